"""Run on: who is passed over, what ends it, and what each reader is told afterwards."""

import pytest

from bot.display.maps.framing import camera_for
from bot.display.maps.scene import scene_of
from bot.display.message import PANEL_SIZE, Destination
from bot.display.taps import PagePath
from bot.matches.actions import lateness, order_entry, undeliverable, votes
from bot.matches.messages import lookups, prompts
from rules.basics.windows import Moment
from rules.orders.picks import Pick
from tests.bot.matches.game import brawl, deploying, playing
from tests.bot.transcript import ANN, BOB, CAT, DAY
from tests.bot.twins.fleets import HERON, scenario, ship

LANTERN = ship("red", "Lantern", [20, 60], 3, "fc", "beam-2 all")
MASK = ship("blue", "Mask", [180, 60], 9, "fc", "beam-2 all", "bay standard")
STOPPED = "You are **no longer running on**."


def far_apart(*players, ships=(LANTERN, MASK), table=None, **options):
    return playing(*players, file_text=scenario(*ships, **(table or {})), **options)


def ann_runs_into_turn_2(**options):
    game = far_apart(**options)
    game.send(ANN, "run on")
    game.ready(BOB)
    return game


def typed(game, user, text):
    """Long after the window opened."""
    return game.do(lateness.give_typed, user, text, game.now + 600, None)


def is_running(game, user=ANN):
    return game.match.seat_of(user).run is not None


def test_it_is_offered_and_explained_only_where_it_would_skip_something():
    far, near, placing = far_apart(), brawl(), deploying(scenario="convoy")
    offer = "**Run on** skips ahead until an enemy could be within 36 mu, something happens, or turn 4 begins."
    assert offer in far.look(prompts.prompt, ANN)
    for look in (prompts.prompt, prompts.picture, lookups.panel):
        assert "[Run on](run:1:1.plot" in far.look(look, ANN)
        assert "Run on" not in near.look(look, ANN) + placing.look(look, ANN)
    assert "[Run on]" in far.send(ANN, "+1")
    assert "counts as Ready here, since you would be asked again just as soon" in near.send(ANN, "run on")
    assert "only once all ships are placed" in placing.send(ANN, "run on")
    assert [seat.user for seat in near.match.owing] == [BOB] and not is_running(near)


def test_it_is_not_offered_to_a_side_about_to_fire_but_typed_it_goes_by_what_everyone_sees():
    game = far_apart(ships=(ship("red", "Lantern", [20, 60], 3, "fc", "beam-4 all"), MASK | {"at": [66, 60]}))
    game.send(ANN, "lantern fire B27")
    assert "Run on" not in game.look(prompts.prompt, ANN) and "Run on" in game.look(prompts.prompt, BOB)
    assert "Running on" in game.send(ANN, "run on")


@pytest.mark.parametrize(
    "text", ["+2 run on", "lantern +2 and run on", "+2, then run on please", "lantern +2. Ready until contact."]
)
def test_it_can_follow_orders(text):
    game = far_apart()
    game.send(ANN, text)
    assert is_running(game) and game.orders(ANN) == "R29 +2"


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_the_panel_has_room_for_it(movement):
    game = playing(scenario="carriers", movement=movement)
    rows = lookups.panel(game.reader(ANN)).rows
    assert "Run on" in [item.label for item in rows[-1]]
    assert sum(len(row) + 1 for row in rows) <= PANEL_SIZE


@pytest.mark.parametrize(
    "options", [{}, {"pace": "full", "movement": "vector"}, {"pace": "turn"}, {"rules": "standard"}], ids=str
)
def test_when_all_run_on_there_is_one_post_and_one_prompt_each_with_the_whole_trail(options):
    game = far_apart(**options)
    game.send(ANN, "run on")
    said = game.send(BOB, "Ready until contact!")
    assert said.readers == ["answer", "thread", "channel card", "ann", "bob"]
    assert "**Turns 1 to 3**" in said.to("thread")
    for reader in ("ann", "bob"):
        assert said.messages(reader)[0].text.splitlines()[1].startswith("**Run on has ended:** it lasts three turns")
    for reader in ("thread", "ann"):
        scene = scene_of(said.messages(reader)[0].picture)
        starts = sorted(trail[0] for _, trail in scene.unseen_trails())
        assert starts == [(20, 60), (180, 60)] and all(map(camera_for(scene).shows, starts))


def test_a_shot_ends_it_and_the_posts_dice_cover_the_whole_run():
    gunner = ship("red", "Lantern", [20, 60], 3, "fc", "beam-4 all")
    game = far_apart(ships=(gunner, MASK | {"at": [82, 60]}), rules="high-res")
    game.send(ANN, "run on")
    said = game.send(BOB, "run on")
    assert "**Turn 2, second half**" in said.to("thread") and "[Dice](dice:1:1.plot:2.repair)" in said.to("thread")
    assert "**Run on has ended:** shots have been fired." in said.to("bob")


def test_one_who_runs_on_alone_hears_nothing_and_misses_no_deadline():
    game = far_apart()
    game.send(ANN, "run on")
    assert "@ann" not in game.wait(DAY * 3 / 4)
    assert "ann" not in game.wait(DAY / 4).readers + game.ready(BOB).readers
    ann = game.match.seat_of(ANN)
    assert (ann.misses, ann.asked_at) == (0, None)
    assert game.ready(BOB).readers.count("ann") == 1 and game.stage == Moment(4, "plot")


def test_the_prompt_that_wakes_a_player_says_why_and_has_the_private_news_of_earlier_turns():
    game = far_apart(ships=(LANTERN | {"at": [20, 10], "heading": 6, "velocity": 6}, MASK), pace="full")
    game.send(ANN, "fire2: lantern fire B27; run on")
    game.ready(BOB)
    game.ready(BOB)
    woken = game.send(BOB, "mask launch; ready").to("ann")
    assert "**Run on has ended:** Mask has launched fighters." in woken
    assert (
        "**Refused** `R29 fire B27`" in woken
        and "while you ran on, the helm steered Lantern (slower by 2, then" in woken
    )
    assert "the helm steered" in game.look(prompts.picture, ANN)
    game.ready()
    assert "Run on has ended" not in game.look(prompts.picture, ANN)


def test_it_is_warned_as_ready_is_and_then_loses_no_ship_to_the_edge():
    game = far_apart(ships=(LANTERN | {"at": [20, 3], "heading": 6}, MASK))
    assert "[Run on anyway](run:1:1.plot, danger)" in game.send(ANN, "run on") and not is_running(game)
    game.send(ANN, "run on")
    game.send(BOB, "run on")
    assert game.stage == Moment(4, "plot") and game.ships(ANN)


@pytest.mark.parametrize("text", ["+1", "unready", "undo", "lantern P9"])
def test_any_order_ends_it_and_the_window_waits_again(text):
    game = far_apart()
    game.send(ANN, "run on")
    assert STOPPED in typed(game, ANN, text)
    game.ready(BOB)
    assert game.stage == Moment(1, "plot")


def test_a_tap_ends_it_and_brings_the_prompt():
    game = ann_runs_into_turn_2()
    said = game.do(order_entry.tap, ANN, game.stage, PagePath(), Pick("lantern +1"))
    assert STOPPED in said.answer and "turn 2 · your move" in said.to("ann") and game.orders(ANN) == "R29 +1"


@pytest.mark.parametrize(
    "text",
    ["status", "picture", "range to B27?", "can lantern reach B27?", "nice weather", "say hello", "suggest", "run on"],
)
def test_a_look_or_a_remark_does_not_end_it(text):
    game = ann_runs_into_turn_2()
    said = typed(game, ANN, text)
    assert is_running(game) and "not applied" not in said and "ann" not in said.readers


@pytest.mark.parametrize("text", ["+1", "ready"])
def test_an_order_for_a_window_not_yet_shown_ends_it_and_waits_to_be_confirmed(text):
    game = ann_runs_into_turn_2()
    said = typed(game, ANN, text)
    assert STOPPED in said.answer and "[Use them now]" in said.answer and "turn 2 · your move" in said.to("ann")
    game.ready(BOB)
    assert game.stage == Moment(2, "plot") and not game.orders(ANN)


def test_its_stop_button_outlasts_the_window_but_takes_back_no_later_ready():
    game = ann_runs_into_turn_2()
    assert STOPPED in game.do(order_entry.stop_running, ANN)
    game.ready(ANN)
    assert "You are not running on" in game.do(order_entry.stop_running, ANN)
    assert [seat.user for seat in game.match.owing] == [BOB]


def test_a_player_who_asked_to_be_consulted_is():
    game = far_apart()
    assert "Run on" not in game.send(ANN, "ask")
    game.send(ANN, "run on")
    assert "you asked to be consulted before firing" in game.send(BOB, "run on").to("ann")
    assert game.stage == Moment(1, "fire1")


def test_with_dms_closed_the_thread_pings_only_at_the_end_and_answers_with_what_was_missed():
    game = far_apart()
    game.do(undeliverable.note_unreachable, Destination("user", ANN))
    assert "**Run on** skips ahead" in game.look(lookups.open_panel, ANN, game.stage, in_thread=True)
    game.send(ANN, "run on")
    assert ["pings ann" in game.ready(BOB) for _ in range(3)] == [False, False, True]
    assert "Run on has ended" in game.look(lookups.open_panel, ANN, game.stage, in_thread=True)


def test_the_threads_ready_shows_why_a_run_ended_before_it_commits_anyone():
    game = ann_runs_into_turn_2()
    game.send(BOB, "mask launch; ready")
    held = game.do(order_entry.press, ANN, game.stage, "ready", in_thread=True)
    assert "Mask has launched fighters" in held and not game.match.seat_of(ANN).is_ready(game.stage)
    taken = game.do(order_entry.press, ANN, game.stage, "ready", in_thread=True)
    assert "Ready." in taken.answer and "Run on has ended" not in taken.answer


def test_each_player_of_a_team_runs_on_alone():
    game = far_apart(ships=(LANTERN, LANTERN | {"name": "Wick", "at": [20, 70]}, MASK))
    game.add_teammate(CAT)
    assert "Your side still waits for @cat" in game.send(ANN, "run on")
    assert "ann" not in game.send(CAT, "all +1").readers + game.ready(CAT, BOB).readers
    assert is_running(game) and [seat.user for seat in game.match.owing] == [BOB, CAT]


def test_a_concession_ends_the_run_of_the_side_that_gives_up_and_the_last_one_tells_everyone():
    game = far_apart(ANN, BOB, CAT, ships=(LANTERN, MASK, HERON | {"at": [100, 10], "velocity": 0}))
    game.send(ANN, "run on")
    game.send(CAT, "run on")
    game.ready(BOB)
    assert "cat" in game.do(votes.concede, CAT).readers and not is_running(game, CAT)
    assert "You win" in game.do(votes.concede, BOB).to("ann") and not is_running(game)


def test_a_concession_just_before_the_deadline_costs_one_who_runs_on_no_miss():
    game = far_apart(ANN, BOB, CAT, ships=(LANTERN, MASK, HERON | {"at": [100, 10], "velocity": 0}))
    game.send(ANN, "run on")
    game.ready(BOB, CAT)
    game.wait(DAY - 60)
    assert "ann" not in game.do(votes.concede, CAT).readers
    woken = game.wait(60).to("ann")
    assert "is gone from the map" in woken and "Green concedes" in woken and "deadline passed" not in woken
    assert game.due_in > DAY / 2 and not game.match.seat_of(ANN).misses


def test_a_new_run_has_its_own_three_turns_and_keeps_the_news_of_the_old():
    game = ann_runs_into_turn_2()
    assert "turn 5 begins" in game.send(ANN, "+1; run on")
    said = [game.ready(BOB) for _ in range(3)]
    assert ["ann" in one.readers for one in said] == [False, False, True]
    assert said[-1].messages("ann")[0].picture.trail_from == Moment(1, "plot")


def test_against_a_stand_in_it_plays_at_once_and_whoever_comes_back_is_offered_it():
    game = far_apart(ships=(LANTERN, MASK | {"systems": ["fc"], "thrust": 0}))
    while not game.match.seat_of(BOB).away:
        game.ready(ANN)
        game.wait(DAY)
    turn = game.stage.turn
    assert "three turns at most" in game.send(ANN, "run on").to("ann") and game.stage.turn == turn + 3
    assert "[Run on]" in game.send(BOB, "unready")


def test_a_run_to_the_last_turn_says_so_and_ends_the_battle():
    game = far_apart(table={"turns": 2})
    assert "or the battle ends" in game.send(ANN, "run on")
    assert "A draw on points" in game.send(BOB, "run on").to("thread") and game.stage == "over"
