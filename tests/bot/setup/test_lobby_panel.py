"""Changing a lobby's terms, and agreeing to them."""

import pytest
from msgspec.structs import replace

from bot.delivery.posts import posts_of
from bot.display.message import PANEL_SIZE, Destination, Message, Note
from bot.matches.actions import amending, lobby, organising, seating, undeliverable
from bot.matches.model.amendments import PATIENCE
from bot.matches.model.terms import SavedSet, ServerSettings
from bot.matches.typed_terms import SavedText
from bot.runtime.refusal import Refused
from bot.setup import battles
from bot.setup.form import SavedListing, Tap
from rules.basics.rule_choice import RuleChoice
from rules.designs.catalogue import CATALOGUE
from rules.files.stock import stock_design
from rules.limits.model import Barred
from rules.limits.names import name_of
from rules.limits.typed import read_limits
from rules.pieces.battlefield import SIDES
from tests.bot.matches.game import CLOSE_QUARTERS, Game, gathering, new_match, terms
from tests.bot.setup.tapping import Panel
from tests.bot.transcript import ANN, BOB, CAT, ORG

SMALL, LARGE = [stock_design("Flint")], [stock_design("Lantern"), stock_design("Lantern")]


def test_the_panel_shows_only_what_applies():
    panel = Panel(gathering())
    assert panel.chosen == [
        "Mission: Duel at Kestrel",
        "High Resolution with sensors",
        "You play: Red",
        "Table: 94 x 64",
        "Terrain: Open space",
        "Deadline: 24 hours",
    ]
    assert panel.labels == ["More", "Save", "Done"]
    panel.choose("Mission", "The Ember Nebula")
    assert list(panel.menus) == ["Mission", "Rules", "You play", "Deadline"]
    assert not any(one.secret for one in panel.message.picture.objectives)
    panel.choose("Mission", "Pick-up")
    panel.choose("Terrain", "Thick dust")
    assert "Points" in panel.menus and panel.labels == ["More", "Limits", "Save", "Done"]
    first = panel.message.picture.field.clouds
    panel.choose("Terrain", "Reshuffle")
    assert panel.message.picture.field.clouds not in ((), first)


def test_every_page_fits_discord():
    sets = [SavedSet(f"{number} {'x' * 37}", RuleChoice.STANDARD, read_limits("no fighters")) for number in range(20)]
    saved = [SavedListing(number, f"{number} {'y' * 37}", "z" * 400, BOB) for number in range(20)]
    game = gathering(points=777, terrain="mixed", limits="no nova, max mass 77", table="99x77", turns=77)
    panel = Panel(game, server=ServerSettings(sets=sets), scenarios=saved)
    for tap in (("main", "mission", ">1"), ("main", "points", "x"), ("more", "turns", "x"), ("limits",), ("save",)):
        panel.send(*tap)
        rows = panel.message.rows
        assert sum(1 if isinstance(row[0], Note) else 1 + len(row) for row in rows) <= PANEL_SIZE
        for menu in panel.menus.values():
            assert len({one.value for one in menu.options}) == len(menu.options) <= 25
            assert all(len(one.value) <= 100 for one in menu.options)
    assert game.match.amendments.edition == 0


def test_the_longest_lobby_is_one_post():
    file = f'name = "{"_" * 40}"\nabout = "{"*" * 400}"\ntable = [999, 999]\n'
    for place, side in enumerate(SIDES):
        file += f"[sides.{side}]\nbudget = {1000 + place}\nzone = [{place * 100}, 0, {place * 100 + 90}, 90]\n"
        for y in range(200, 700, 100):
            file += f'[[objective]]\nside = "{side}"\nkind = "hold"\nat = [{50 + place}, {y}]\nradius = 9\npoints = 9\n'
    barred = [f"no {name_of(Barred(kind))}" for kind in CATALOGUE if kind not in ("beam", "fc")][:40]
    (post,) = posts_of(gathering(file_text=file, limits=", ".join(barred)).opening.messages("thread lobby")[0], False)
    assert "Fleet limits" in post.text and "It begins when" in post.text


def test_switching_mission_and_back_loses_nothing_and_asks_nobody():
    game = gathering(points=600, sides=3, table="large", terrain="asteroids", limits="no fighters", cloaks=True)
    game.do(seating.join, BOB)
    game.do(lobby.choose_fleet, BOB, LARGE)
    before, panel = game.match, Panel(game)
    panel.choose("Mission", "The Tallow convoy")
    assert game.match.terms.scenario.setup.field.table == (160, 100) and not game.match.fleets
    panel.choose("Mission", "Pick-up")
    assert (game.match.terms, game.match.fleets) == (before.terms, before.fleets)
    assert "bob" not in game.do(amending.finish, ANN).readers and not game.match.to_agree


def test_a_bad_tap_changes_nothing_and_says_why():
    game = gathering(points=600, rules="standard", deadline="2h")
    before, panel = game.match.terms, Panel(game)
    assert "**Not changed.** A table is small" in panel.send("main", "table", "5x5")
    assert "**Not changed.** The Tallow convoy is about telling" in panel.choose("Mission", "convoy")
    assert "That scenario has been deleted" in panel.send("main", "mission", "#4")
    assert game.match.terms == before and "Deadline: 2 hours" in panel.chosen
    panel.send("main", "points", " 1,500 pts")
    assert game.match.terms.points == 1500


def test_a_lobby_does_not_begin_while_it_is_being_changed():
    game = gathering()
    panel = Panel(game)
    assert "organiser is changing the terms" in game.do(seating.join, BOB) and game.stage == "lobby"
    for length in ("12 hours", "2 days", "3 days"):
        assert "bob" not in panel.choose("Deadline", length).readers
    question = game.do(amending.finish, ANN).to("bob")
    assert "- **3 days to answer each time**" in question and "[Agree](consent:1:3, success) [Leave]" in question
    panel.choose("Rules", "Standard Full Thrust")
    assert "bob" not in game.do(amending.finish, ANN).readers
    stale = game.do(amending.agree, BOB, 3).answer
    assert "changed again" in stale and "**Standard Full Thrust" in stale and game.stage == "lobby"
    assert "The battle has begun" in game.do(amending.agree, BOB, 4).answer
    assert game.match.battle.state.field.rule_choice is RuleChoice.STANDARD
    assert game.do(battles.tap, ANN, Tap(ServerSettings(), [])) == "refused: Battle 1 has already begun."


def test_an_organiser_who_never_finishes_is_asked_like_anyone():
    game = gathering()
    Panel(game).choose("Table", "Large")
    game.do(seating.join, BOB, "blue", 1)
    assert game.wait(PATIENCE).readers == ["ann", "thread lobby", "channel card"] and game.stage == "lobby"
    game.do(amending.agree, ANN, 1)
    assert game.match.live


def test_a_stale_join_gives_a_seat_but_is_no_agreement():
    game = gathering()
    Panel(game).choose("Terrain", "A few asteroids")
    assert "[Join blue](joinon:1:blue:1, success)" in game.do(amending.finish, ANN)
    said = game.do(seating.join, BOB, "blue")
    assert "- 4 asteroids" in said.answer and "bob" not in said.readers and "@bob · yet to agree" in said
    assert game.do(amending.agree, CAT, 1).startswith("refused: You are not playing")
    assert "until @bob agrees" in game.do(lobby.start, ANN) and game.stage == "lobby"
    game.do(seating.leave_before_the_start, BOB)
    game.do(seating.join, CAT, "blue", 1)
    assert game.match.live and game.do(seating.leave_before_the_start, CAT).startswith("refused")


def test_a_player_whose_dms_are_closed_is_asked_in_the_thread():
    game = gathering(scenario="melee")
    game.do(seating.join, BOB)
    Panel(game).choose("Deadline", "2 days")
    game.do(amending.finish, ANN)
    assert "press **Agree**" in game.do(undeliverable.note_unreachable, Destination("user", BOB)).to("thread")
    game.do(amending.agree, BOB, 1)
    Panel(game).choose("Deadline", "3 days")
    assert "(pings bob) @bob: the terms have changed" in game.do(amending.finish, ANN).to("thread")


def test_going_back_to_old_terms_asks_those_who_came_since():
    game = gathering(scenario="melee")
    panel = Panel(game)
    panel.choose("Deadline", "2 days")
    game.do(seating.join, BOB)
    game.add_teammate(CAT)
    panel.choose("Deadline", "24 hours")
    assert {"bob", "cat"} <= set(game.do(amending.finish, ANN).readers)
    assert (game.match.amendments.edition, game.match.to_agree) == (0, [BOB, CAT])


def test_nobody_is_unseated_by_fewer_sides():
    game = gathering(points=300, sides=4)
    game.do(seating.join, BOB, "green")
    game.do(organising.seat, ANN, CAT, "yellow")
    game.do(lobby.add_computer, ANN)
    panel = Panel(game)
    assert "has 2 sides, and 3 are taken or kept" in panel.choose("Mission", "Duel")
    panel.send("more", "sides", "3")
    assert ([seat.side for seat in game.match.seats], game.match.reserved) == (["red", "green"], {"blue": CAT})
    game.do(organising.decline, CAT)
    panel.send("main", "mission", "duel")
    assert "You play Blue" in game.do(amending.finish, ANN).to("bob")


def test_an_organiser_cannot_learn_whether_a_secret_fleet_fits():
    seen = []
    for fleet in (SMALL, LARGE):
        game = gathering(ORG, plays=False, points=600)
        game.do(seating.join, BOB)
        game.do(lobby.choose_fleet, BOB, fleet)
        panel = Panel(game, ORG)
        steps = [panel.choose("Points", "200"), game.do(amending.finish, ORG), game.do(lobby.start, ORG)]
        seen.append([(step.readers, [mail for mail in step.mail if mail[0] != "bob"]) for step in steps])
    assert seen[0] == seen[1]
    said = game.do(amending.agree, BOB, 1)
    assert said.readers == ["answer"] and "Your fleet no longer fits" in said and "[Pick a fleet]" in said
    assert "@bob · yet to agree" in game.do(seating.join, CAT, None, 1)
    game.do(lobby.draw_fleet, CAT, 1)
    game.do(lobby.choose_fleet, BOB, SMALL)
    assert game.match.live


def test_going_back_does_not_show_who_agreed_with_a_fleet_that_did_not_fit():
    seen = []
    for has_pressed in (False, True):
        game = gathering(ORG, plays=False, points=600)
        game.do(seating.join, BOB)
        game.do(lobby.choose_fleet, BOB, LARGE)
        Panel(game, ORG).choose("Points", "200")
        game.do(amending.finish, ORG)
        if has_pressed:
            game.do(amending.agree, BOB, 1)
        seen.append([Panel(game, ORG).choose("Points", "600"), game.do(amending.finish, ORG).answer])
    assert seen[0] == seen[1]


def test_one_who_picked_a_fleet_for_terms_that_were_undone_is_asked():
    game = gathering(points=200)
    game.do(seating.join, BOB)
    panel = Panel(game)
    panel.choose("Points", "600")
    game.do(lobby.choose_fleet, BOB, LARGE)
    panel.choose("Points", "200")
    assert "bob" in game.do(amending.finish, ANN).readers


def test_a_term_that_is_lifted_is_named():
    game = gathering(points=600, friendly=True, limits="no fighters")
    game.do(seating.join, BOB)
    panel = Panel(game)
    panel.send("more", "friendly", "False")
    panel.send("limits", "none")
    assert "No longer: Fleet limits: no fighters · Friendly" in game.do(amending.finish, ANN).to("bob")


def test_a_rematch_keeps_the_choices_though_a_file_was_set_aside():
    game = gathering(file_text=CLOSE_QUARTERS)
    Panel(game).choose("Mission", "Duel")
    game.do(lobby.add_computer, ANN)
    choices = lobby.plan_rematch(game.match, ANN).terms.choices
    assert (choices.mission, choices.upload) == ("duel", None)


def test_the_computer_draws_a_fleet_for_the_new_terms():
    game = Game.opened(new_match(replace(terms(points=2000), practice=True)), computer=True)
    panel = Panel(game)
    panel.choose("Points", "200")
    assert len(game.match.fleets["blue"]) <= 3 and game.match.terms.practice
    panel.send("more", "sides", "3")
    assert not game.match.terms.practice


@pytest.mark.parametrize(
    "options", [{}, {"scenario": "melee", "sides": 3, "turns": 5}, {"points": 400, "cloaks": True, "table": "50x60"}]
)
def test_a_lobby_that_kept_no_choices_is_changed_one_term_at_a_time(options):
    opened = replace(terms(deadline="8pm London", movement="vector", **options), choices=None)
    game = Game.opened(new_match(opened))
    Panel(game).send("more", "pace", "turn")
    assert game.match.terms.as_played == replace(opened, pace="turn").as_played


def test_only_its_author_may_copy_a_scenario_with_secrets():
    game = gathering(file_text=CLOSE_QUARTERS)
    panel = Panel(game)
    game.do(seating.join, BOB)
    assert game.do(battles.tap, BOB, Tap(ServerSettings(), [])) == "refused: Only the organiser can change the terms."
    panel.choose("Mission", "Duel")
    panel.choose("Mission", "Brawl")
    assert "Export a file" in panel.press("Save") and battles.scenario_file(game.commit.snapshot, ANN, None).secret
    panel.send("main", "mission", "#1", picked=SavedText(CLOSE_QUARTERS, "sealed"))
    assert "Export" not in panel.press("Save")
    panel.send("main", "mission", "file")
    Panel(game).choose("Deadline", "2 days")
    game.do(seating.leave, ANN)
    assert "only they can save or export it" in Panel(game, BOB).press("Save")
    with pytest.raises(Refused, match="Someone else wrote"):
        battles.scenario_file(game.commit.snapshot, BOB, None)


def test_a_missions_panel_gives_each_budget_a_choice_of_side_and_its_station():
    game = Game.opened(new_match(terms(scenario="raid", points=800, limits="no fighters")), computer=True)
    panel, budgets = Panel(game), game.match.terms.scenario.budgets
    assert f"Points: Red {budgets['red']}, Blue {budgets['blue']}" in panel.chosen
    assert [mark.id for mark in panel.message.picture.marks] == ["station"]
    assert all(one.points % 5 == 0 for one in panel.message.picture.objectives)
    assert "fighter" not in panel.press("More").answer.lower()
    panel.send("main", "side", "blue")
    assert (game.match.seat_of(ANN).side, list(game.match.fleets)) == ("blue", ["red"])
    file = battles.scenario_file(game.commit.snapshot, ANN, None).text
    assert not Panel(gathering(file_text=file)).message.picture.marks


def test_the_organiser_cannot_take_the_side_of_another_person():
    game = gathering(scenario="melee")
    panel = Panel(game)
    game.do(seating.join, BOB, "blue")
    assert "no longer free" in panel.choose("You play", "Blue") and game.match.seat_of(ANN).side == "red"


def test_a_refused_fleet_is_told_every_kind_of_fault():
    game = gathering(points=100, limits="max mass 20")
    refusal = game.do(lobby.choose_fleet, ANN, LARGE)
    assert "over the limit" in refusal and "Lantern is mass" in refusal


def test_the_lobby_says_what_changed_and_a_player_is_told_of_points_left_unspent():
    game = gathering(points=200)
    game.do(seating.join, BOB, "blue")
    game.do(lobby.choose_fleet, BOB, SMALL)
    panel = Panel(game)
    panel.choose("Points", "1000")
    panel.send("limits", "limits", "capitals 50%")
    said = game.do(amending.finish, ANN)
    post = said.to("thread lobby")
    assert "changed:** Mission: 1000-point battle · Fleets of up to 1000 points · Fleet limits: at most 50%" in post
    assert "of the budget (500 points)" in post and "unspent" not in post
    assert "of its 1000 points unspent" in said.to("bob")


def test_every_built_in_mission_has_a_short_line():
    assert max(len(one.detail) for one in Panel(gathering()).menus["Mission"].options) <= 80


def test_a_list_does_not_swallow_the_line_after_it():
    (post,) = posts_of(Message("- a\n- b\n**Next**\n1. c\n-# small\n```\n- d\ne\n```"))
    assert post.text == "- a\n- b\n\n**Next**\n1. c\n\n-# small\n```\n- d\ne\n```"


def test_some_terrain_always_lies_between_the_sides():
    game = gathering(points=600)
    panel = Panel(game)
    panel.choose("Terrain", "A few asteroids")
    for _ in range(12):
        panel.choose("Terrain", "Reshuffle")
        assert any(abs(one.at[1] - 36) < 18 for one in game.match.terms.scenario.setup.field.asteroids)
