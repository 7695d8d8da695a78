"""N1, N4, N5, N9 and L1. The usual test ship has 16 boxes, in rows of 4, and 3 crew."""

import pytest
from msgspec.structs import replace

from rules.basics.rule_set import HIGH_RESOLUTION, STANDARD
from rules.files.stock import stock_design
from rules.views import facts
from tests.rules.table import play, ship

ORGANS = ("generator 22", "drivenode", "cortex")


def shot_at(*systems, beams=1, dice=None, rules="standard", **more):
    """Each beam does one point."""
    red, blue = ship("R1", "fc", f"{beams}x beam-1"), ship("B1", *systems, at=(0, 5), **more)
    window = "1.fire" if rules == "standard" else "1.fire1"
    return play(red, blue, orders={window: "R1 fire B1"}, dice={"beam": 4, **(dice or {})}, rules=rules)


def rolled(game, kind):
    return [roll for step in game.steps for roll in step.resolution.dice if kind in roll.key.split("/")]


def test_nothing_is_doubled_and_a_crew_unit_serves_twenty_mass():
    systems = ("sml FP F FS", "magazine 3", "subpack F")
    own = play(ship("R1", *systems, mass=81, hull=26, armour=[2, 1], damage=12), rules="standard")["R1"]
    assert (own.design.rows, own.armour, own.crew) == ((7, 7, 6, 6), [2, 1], [18, 24, 26])
    assert own.stores.shots == {"magazine1": 3, "subpack1": 1}


@pytest.mark.parametrize(("damage", "beams", "fails_on"), [(3, 1, 6), (7, 1, 5), (11, 1, 4), (3, 5, 4), (3, 9, 2)])
def test_a_threshold_is_a_d6_with_a_bonus_for_each_extra_row(damage, beams, fails_on):
    game = shot_at("fc", damage=damage, beams=beams, dice={"threshold": [fails_on - 1, fails_on]})
    assert game["B1"].down == ["fc1"]
    assert {roll.sides for roll in rolled(game, "threshold")} == {6}


def test_no_core_die_is_rolled_at_the_first_row():
    game = shot_at(damage=3, dice={"core": 6, "altcore": 12})
    assert game.facts(facts.Threshold) and not rolled(game, "core") and not rolled(game, "altcore")


@pytest.mark.parametrize(("damage", "beams", "fails_on"), [(7, 1, 6), (11, 1, 5), (3, 5, 5)])
def test_each_core_system_rolls_its_own_die_and_needs_one_more(damage, beams, fails_on):
    game = shot_at(damage=damage, beams=beams, dice={"core": [fails_on, fails_on - 1, fails_on], "effect": 3})
    assert game["B1"].down == ["bridge", "power"] and not rolled(game, "which")


def test_a_core_system_that_is_down_has_no_die():
    game = shot_at(damage=7, down=["bridge"], dice={"core": [6, 1], "effect": 6})
    assert game["B1"].down == ["bridge", "life"] and len(rolled(game, "core")) == 2


@pytest.mark.parametrize("order", ["emergency 2", "emergency off", "emergency lots"])
def test_there_is_no_immediate_repair(order):
    game = play(ship("R1"), orders={"1.plot": f"R1 {order}"}, rules="standard", refusals=1)
    assert "no emergency repairs" in game.refused[0]


def test_there_is_no_alternate_core_to_name():
    game = play(ship("R1"), orders={"1.repair": "R1 repair computer"}, rules="standard", refusals=1)
    assert game.refused == ['it has no "computer"']


@pytest.mark.parametrize(("level", "by_row"), [(1, [1, 1, 0, 0]), (2, [2, 2, 1, 0])])
def test_stealth_goes_with_rows_two_and_three(level, by_row):
    ships = [ship(f"R{row}", f"stealth-{level}", damage=4 * row) for row in range(4)]
    game = play(*ships, rules="standard")
    assert [game[one["id"]].stealth for one in ships] == by_row


def test_a_bioship_loses_a_generator_with_each_row():
    game = shot_at(*ORGANS, thrust=0, damage=7, dice={"core": 6})
    assert game["B1"].down == ["generator1", "generator2"]


def test_a_tiny_bioship_loses_its_generators_at_the_same_rows_however_it_is_laid():
    assert shot_at(*ORGANS, thrust=0, hull=3, rows=6, damage=1)["B1"].down == ["generator1", "generator2"]


@pytest.mark.parametrize(
    ("rules", "rows", "layout"),
    [(STANDARD, 3, (5, 4, 4)), (STANDARD, 6, (3, 2, 2, 2, 2, 2)), (HIGH_RESOLUTION, 5, (3,) * 6 + (2,) * 4)],
)
def test_hull_is_laid_in_the_designs_own_rows(rules, rows, layout):
    assert replace(stock_design("Wren"), hull=13, hull_rows=rows).under(rules).rows == layout


def test_the_numbers_run_on_down_to_two():
    game = shot_at("fc", hull=12, rows=6, damage=9, dice={"threshold": [1, 2], "core": [2, 2, 3]})
    assert game["B1"].down == ["fc1", "power"]
    assert shot_at(hull=12, rows=6, damage=21, dice={"threshold": 2}, rules="high-res")["B1"].down == ["drive"]


@pytest.mark.parametrize(("row", "fails_on"), [(2, None), (4, 12), (7, None), (8, 8), (9, None), (10, 6)])
def test_the_core_block_rolls_at_every_even_row_from_the_fourth(row, fails_on):
    def hits(die):
        dice = {"core": die, "which": 5}
        return shot_at(hull=12, rows=6, damage=2 * row - 1, dice=dice, rules="high-res")["B1"].down

    assert (hits(fails_on - 1), hits(fails_on)) == ([], ["power"]) if fails_on else not hits(12)


def test_a_drive_check_goes_by_the_rows_lost():
    def velocity(die):
        orders, own = {"1.adjust": "R1 +1"}, ship("R1", hull=12, rows=6, damage=20)
        return play(own, orders=orders, dice={"strain": die})["R1"].velocity

    assert (velocity(2), velocity(3)) == (1, 0)
