import pytest

from bot.display.maps.draw import draw
from bot.display.message import MapPicture
from bot.display.text import briefing
from bot.display.text.lines import texts
from bot.display.text.story import story
from rules.basics.errors import InputError
from rules.captain.commanders import captain
from rules.referee.steps.scoring import running_scores
from rules.views.facts import Destroyed
from tests.rules.table import play, ship

FTL = {"arrives": 2, "by": "ftl"}


@pytest.mark.parametrize("more", [{}, {"by": "ftl"}, {"cloaked": 2}, {"down": ["bridge"]}])
def test_a_battle_looks_the_same_with_and_without_a_ship_that_is_due(more):
    present = ship("R1", "fc"), ship("B1", "superior", at=(0, 20))
    due = ship("R2", "superior", "areaecm", "cloak", "bay standard", at=(2, 2), arrives=3, **more)
    terms = {"until": "2.fire2", "options": ["aces"], "dice": {"sensor": 4, "sweep": 6}}
    games = [play(*ships, orders={"1.fire1": "B1 sweep"}, **terms) for ships in (present, (*present, due))]
    for viewer in ("blue", "public"):
        one, other = (
            (game.battle.view(viewer), [step.facts(viewer) for step in game.steps], running_scores(game.battle.state))
            for game in games
        )
        assert one == other
    assert games[0].battle.awaited() == games[1].battle.awaited()


def test_it_takes_no_orders_keeps_its_side_in_and_scores_for_nobody():
    orders = {"1.plot": "R1 +1; R1 auto on; R1 launch; R1a move 5,5"}
    game = play(ship("R1", "bay standard", arrives=5, damage=4), orders=orders, refusals=4, turns=2, until="2.repair")
    assert game.refused[0] == "R1 has not arrived yet"
    assert (game.state.result.cause, game.state.result.scores["blue"]) == ("points", 0)


def test_its_owner_is_told_of_it():
    game = play(ship("R1", "bay standard", at=(5, 5), **FTL), ship("B1", at=(30, 30)))
    view = game.battle.view("red")
    assert "due in turn 2, by FTL" in "".join(texts(briefing.standing_lines(view, {})))
    assert draw(MapPicture("", view, {})) and not captain(view)


def test_an_ftl_arrival_hurts_the_hull_of_all_within_6_but_the_cloaked():
    ships = ship("R1", armour=[3], **FTL), ship("B1", at=(0, 8)), ship("B2", at=(0, 8.1))
    hidden = ship("B3", "cloak", at=(0, 3), cloaked=2)
    game = play(*ships, hidden, dice={"scatter": 2, "bearing": 12, "damage": 3}, until="1.repair")
    assert [game[key].damage for key in ("R1", "B1", "B2", "B3")] == [3, 3, 0, 0]
    told = "".join(texts(story(game.battle.view("blue"), game.steps[-1].facts("blue"))))
    assert "drops out of FTL" in told and "takes 3" in told


@pytest.mark.parametrize("field", [{"table": [12, 50]}, {"asteroid": [{"at": [14, 10], "radius": 1}]}])
def test_it_blows_up_off_the_table_or_in_an_asteroid(field):
    ships = ship("R1", at=(10, 10), **FTL), ship("B1", at=(11, 11))
    game = play(*ships, dice={"scatter": 4, "bearing": 3}, until="1.repair", **field)
    assert game.facts(Destroyed, "blue") and game.state.result.winner == "blue" and not game["B1"].damage


def test_a_bridge_hit_that_it_was_set_up_with_runs_out_after_it_arrives():
    late = ship("R1", arrives=2, down=["bridge"])
    assert [play(late, until=until)["R1"].in_control for until in ("2.fire2", "2.repair")] == [False, True]


def test_one_due_in_turn_1_is_there_for_the_first_plot():
    assert play(ship("R1", arrives=1), orders={"1.plot": "R1 +2"})["R1"].velocity == 2


@pytest.mark.parametrize("keys", [{"by": "ftl"}, {"arrives": 2, "at": None}, {"arrives": 0}, {**FTL, "by": "sea"}])
def test_a_bad_arrival_is_an_input_error(keys):
    with pytest.raises(InputError):
        play(ship("R1", **keys))
