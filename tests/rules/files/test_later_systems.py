"""Hull rows, grasers and long-range torpedoes: their prices, and how each format writes them."""

import json

import pytest

from bot.display.text.reasons import worded
from bot.display.text.ship_sheet import bill_lines
from rules.campaign.refit import repair_bill
from rules.designs import pricing
from rules.designs.book_words import read_outfit
from rules.designs.notation import write_systems
from rules.designs.wear import Wear
from rules.files.design_file import read_design, write_design
from rules.files.fleet_file import read_fleets
from tests.examples import check


def design(*systems, **more):
    return read_design({"name": "Tern", "mass": 90, "hull": 15, "thrust": 0, "systems": list(systems), **more})


def imported(text, **known):
    return read_fleets(text, known)[0].ships[0]


def outline(ship):
    rows = f"{ship.design.hull} in {ship.design.hull_rows}"
    return ", ".join([rows, *write_systems(ship.design.systems), *map(worded, ship.obstacles)])


@pytest.mark.parametrize(
    ("hull", "prices"), [(15, [45, 30, 23, 15]), (4, [12, 8, 6, 4]), (3, [6, 6, 6, 6]), (1, [2, 2, 2, 2])]
)
def test_a_hull_is_priced_by_its_rows_unless_it_is_tiny(hull, prices):
    assert [pricing.points(design(hull=hull, rows=rows)) - 90 for rows in (3, 4, 5, 6)] == prices


def test_a_box_is_repaired_for_what_it_cost_rounded_up():
    assert [repair_bill(design(rows=rows).with_wear(Wear(damage=1)), 0) for rows in (3, 4, 5, 6)] == [3, 2, 2, 1]


def test_the_weapons_mass_and_points():
    def cost(written):
        built = design(written)
        return " ".join([str(pricing.bill(built)[-1][1:]), *(worded(one) for one in pricing.problems(built))])

    check(
        cost,
        """
        graser-1 F → (2, 8)
        graser-1 F FS → (3, 12)
        graser-1 FP F FS → (3, 12)
        graser-1 FP F FS AS → (4, 16)
        graser-1 noreroll all → (4, 12)
        graser-2 F → (9, 36)
        graser-2 all → (24, 96)
        graser-3 noreroll F FS → (30, 90)
        torpedo long F → (8, 24)
        torpedo long FP F FS → (12, 36)
        torpedo FP F FS → (6, 18)
        """,
    )
    assert pricing.problems(design("torpedo long all")) and pricing.problems(design("graser-2 FP FS"))


def test_a_bioship_has_none_of_them():
    faults = pricing.problems(design("generator 8", "graser-1 F", rows=5))
    assert len(faults) == 2 and worded(faults[1]) == "a bioship's hull has 4 rows, not 5"


def test_a_design_that_has_any_is_marked():
    later = design("2x graser-1 F", "graser-2 F", "torpedo long F", rows=5)
    assert later.later == ("5-row hull", "graser", "long-range torpedo")
    assert bill_lines(later)[0].endswith("later systems") and "5-row hull, graser and" in bill_lines(later)[-1]
    assert not design("torpedo F").later and not design(hull=3, rows=3).later


def test_they_survive_a_file_and_a_list_by_class():
    later = design("graser-2 noreroll F", "torpedo long F FS", rows=6)
    assert imported(write_design(later)).design == later
    assert imported("2x Tern", tern=later).design == imported('ships = ["Tern"]', tern=later).design == later


def test_the_weapons_as_people_type_them():
    check(
        lambda text: ", ".join(write_systems(read_outfit([text])[0])),
        """
        2 x Class 2 Grasers (FP/F/FS) → 2x graser-2 FP F FS
        G1 all round → graser-1 all
        Class 3 Graser Battery (F) → graser-3 F
        Class 2 Graser (F, no re-rolls) → graser-2 noreroll F
        no-reroll graser class 1, 3 arcs → graser-1 noreroll FP F FS
        Class 2 Heavy Graser (F) → graser-2 noreroll F
        Class 2 Heavy High-Intensity Graser (F) → graser-2 F
        HiG-1 (F) → graser-1 F
        Class 4 Graser (F) → refused: "Class 4 Graser (F)" needs a number from 1 to 3; write it like "graser-2 F"
        2 LRPTs (F) → 2x torpedo long F
        Long-Range Pulse Torpedo (FP-FS) → torpedo long FP F FS
        Torpedo (long range, F) → torpedo long F
        LR pulse torpedo launcher x2 → 2x torpedo long F
        2 Long range torpedoes → 2x torpedo long F
        2 Pulse Torpedoes → 2x torpedo F
        """,
    )


def test_rows_as_people_type_them():
    check(
        lambda text: outline(imported(f"Tern\nMass 50\n{text}\nThrust 4")),
        """
        Hull 15 (5 rows) → 15 in 5
        Hull: 15 in five rows → 15 in 5
        Hull 15 ¶ Three-row hull → 15 in 3
        Hull 15 ¶ Rows: six → 15 in 6
        Hull 15 ¶ Advanced hull → 15 in 3
        Hull 5/5/5 → 15 in 3
        Hull 15 5 5 5 → 15 in 3
        Hull: 3 rows of 5 → 15 in 3
        Hull 15; 3/3/3/3/3 → 15 in 5
        Hull 15 ¶ Hull rows: 3 (5/5/5) → 15 in 3
        Hull: 9 (Military) ¶ Damg: 2/2/2/1/1/1 → 9 in 6
        Hull 1/1/0/0 → 2 in 4
        Hull 2 (1/1/) → 2 in 4
        Hull 21 ¶ Damage: 14/4/3 → 21 in 4, "Damage: 14/4/3" is not understood
        """,
    )


@pytest.mark.parametrize(
    ("rule_set", "system", "expected"),
    [
        ("fb", {"type": "graser", "class": 2}, "graser-2 F"),
        ("fb", {"type": "graser", "class": 3, "no_reroll": True}, "graser-3 noreroll F"),
        ("fb", {"type": "lrpt"}, "torpedo long F"),
        ("fb", {"type": "pulse_torpedo", "class": 2}, 'torpedo F, has "class = 2" in its pulse torpedo'),
        ("ftcd", {"type": "graser", "no_reroll": False}, "graser-1 F"),
        ("ftcd", {"type": "pulse_torpedo", "class": 2}, "torpedo long F"),
        ("ftpc", {"type": "pulse_torpedo", "range": "long"}, "torpedo long F"),
        ("ftpc", {"type": "heavy_graser", "class": 2, "intensity": "standard"}, "graser-2 noreroll F"),
        ("ftpc", {"type": "heavy_graser", "class": 2, "intensity": "high"}, "graser-2 F"),
        ("ftpc", {"type": "graser", "class": 2}, 'has "light graser"'),
    ],
)
def test_fleet_managers_weapons(rule_set, system, expected):
    table = {"ruleset": rule_set, "tmf": 90, "hull_boxes": 15, "hull_rows": 5, "systems": [system | {"arcs": ["F"]}]}
    assert outline(imported(json.dumps(table))).partition(", which")[0] == f"15 in 5, {expected}"


def test_fleet_managers_advanced_hull_has_three_rows():
    table = {"ruleset": "ftcd", "tmf": 90, "hull_boxes": 15, "hull_rows": 4, "hull_advanced": True}
    assert outline(imported(json.dumps(table))) == "15 in 3"


@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        ({"name": "graser", "class": 2, "heavy": True, "highIntensity": True}, "graser-2 F FS"),
        ({"name": "graser", "class": 1, "heavy": True, "highIntensity": False}, "graser-1 noreroll F FS"),
        ({"name": "graser", "class": 2, "heavy": False}, 'has "class-2 light graser"'),
        ({"name": "torpedoPulse", "modifier": "long"}, "torpedo long F FS"),
    ],
)
def test_ftshipbuilders_weapons(weapon, expected):
    table = {"mass": 90, "hull": {"points": 15, "rows": 6}, "weapons": [weapon | {"leftArc": "F", "numArcs": 2}]}
    assert outline(imported(json.dumps(table))).partition(", which")[0] == f"15 in 6, {expected}"
