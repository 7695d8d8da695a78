import json

import pytest

from rules.features.fighters.facts import Morale, PilotsRolled, PilotsShown
from rules.files.fleet_file import read_fleets
from tests.reasons import said
from tests.rules.files.test_documents import BUILDER
from tests.rules.table import play, ship

ATTACK = {"1.plot": "R1 launch; R1a attack B1"}


def raid(kind="standard", *defences, until="1.fire1", **dice):
    ships = ship("R1", f"bay {kind}"), ship("B1", *defences, at=(0, 10))
    return play(*ships, options=["aces"], orders=ATTACK, until=until, dice=dice)


def test_nothing_is_rolled_without_the_option():
    assert not play(ship("R1", "bay standard")).facts(PilotsRolled)


def test_an_ace_adds_a_torpedo_die():
    assert raid("torpedo", pilots=6, hit=4)["B1"].damage == 28


@pytest.mark.parametrize(("die", "held"), [(5, True), (6, False)])
def test_a_turkey_rolls_for_morale_at_full_strength(die, held):
    assert [fact.held for fact in raid(pilots=1, morale=die).facts(Morale)] == [held]


@pytest.mark.parametrize(("pilots", "held"), [(6, True), (3, False)])
def test_an_ace_steadies_a_group_that_has_lost_fighters(pilots, held):
    assert [fact.held for fact in raid("standard", "pds", pilots=pilots, pd=4, morale=6).facts(Morale)] == [held]


@pytest.mark.parametrize(
    ("kind", "pilots", "dice", "kills"),
    [
        ("standard", 1, 1, 0),
        ("standard", 1, 4, 0),
        ("standard", 1, [6, 5, 1], 2),
        ("attack", 1, [6, 1], 0),
        ("standard", 6, [1] * 6 + [4], 1),
    ],
)
def test_dogfights(kind, pilots, dice, kills):
    ships = ship("R1", "bay standard"), ship("B1", f"bay {kind}", at=(0, 10))
    orders = {"1.plot": "R1 launch; B1 launch", "1.adjust": "R1a intercept B1a"}
    forced = {"pilots": [3, pilots], "dogfight": dice}
    assert 6 - play(*ships, options=["aces"], orders=orders, until="1.fire2", dice=forced)["R1a"].fighters == kills


def test_pilots_are_secret_until_they_roll():
    ace, turkey, average = (raid(pilots=die, until="1.plot") for die in (6, 1, 3))
    for viewer in ("blue", "public"):
        seen = [(g.battle.view(viewer), [step.facts(viewer) for step in g.steps]) for g in (ace, turkey, average)]
        assert seen[0] == seen[1] == seen[2]
    shown = raid(pilots=6, until="1.fire2")
    assert len(shown.facts(PilotsShown, "blue")) == 1 and shown.battle.view("blue").flights["R1a"].pilots == "ace"


def test_an_imported_design_cannot_choose_its_pilots():
    export = json.dumps(BUILDER | {"fighters": [{"type": "standard", "skill": "ace"}]})
    (obstacle,) = said(read_fleets(export)[0].ships[0].obstacles)
    assert "rolled for" in obstacle
