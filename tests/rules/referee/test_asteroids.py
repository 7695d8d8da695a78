import pytest

from bot.display.text.perils import hazard_lines
from rules.captain.commanders import captain
from rules.doctrine.paths import path
from rules.views.facts import Dodged, DodgeRolled
from tests.rules.table import play, ship


def rock(x, y, radius):
    return {"at": [x, y], "radius": radius}


@pytest.mark.parametrize(("x", "refusals", "seen"), [(1.9, 3, "signature"), (2, 0, "ship")])
def test_the_inside_blocks_a_line_and_the_rim_does_not(x, refusals, seen):
    ships = ship("R1", "fc", "beam-3 F", "smr FP F FS", "plasma-1 FP F FS", "missile"), ship("B1", at=(0, 20))
    orders = {"1.plot": "R1 salvo at B1; R1 plasma at B1; R1 missile at B1", "1.fire1": "R1 fire B1"}
    game = play(*ships, asteroid=[rock(x, 10, 2)], orders=orders, refusals=refusals)
    assert game.sees("red", "B1") == seen and all("asteroid" in reason for reason in game.refused)


def test_auto_fire_passes_over_a_ship_behind_one():
    ships = ship("R1", "fc", "beam-2 all"), ship("B1", at=(0, 8)), ship("B2", at=(11, 0))
    game = play(*ships, asteroid=[rock(0, 4, 1)], orders={"1.fire1": "R1 auto on"}, dice={"beam": 4})
    assert (game["B1"].damage, game["B2"].damage) == (0, 2)


@pytest.mark.parametrize(("die", "status"), [(4, "destroyed"), (5, "active")])
def test_others_see_only_the_outcome_of_a_dodge(die, status):
    game = play(ship("R1", velocity=9), asteroid=[rock(0, 2, 1)], dice={"dodge": die}, until="1.plot")
    assert game["R1"].status == status
    assert game.facts(DodgeRolled, "red") and game.facts(Dodged, "blue") and not game.facts(DodgeRolled, "blue")


def test_a_cloaked_ship_does_not_roll():
    game = play(ship("R1", "cloak", velocity=20, cloaked=2), asteroid=[rock(0, 5, 2)], until="1.plot")
    assert game["R1"].status == "active" and not game.facts(Dodged)


def test_a_survivor_is_carried_through_overlapping_asteroids_as_forecast():
    mover, rocks = ship("R1", velocity=4, heading=1), [rock(1.5, 2, 2), rock(2, 4, 1.5)]
    view = play(mover, asteroid=rocks).battle.view("red")
    game = play(mover, asteroid=rocks, until="1.adjust")
    assert game["R1"].at == pytest.approx(path(view, view.ships["R1"], {})[-1].at)
    assert game["R1"].at[1] > 6.8 and len(game.facts(Dodged)) == 1


def test_the_prompt_warns_and_the_computer_steers_round():
    ships = ship("R1", "fc", "beam-2 all", velocity=10), ship("B1", at=(0, 60))
    battle = play(*ships, asteroid=[rock(0, 9, 2)]).battle
    view = battle.view("red")
    (warning,) = hazard_lines(view, {})
    assert "asteroid" in warning and "83%" in warning and "is safe" in warning
    assert not list(hazard_lines(view, battle.write("red", captain(view)).sheet))
