import json

import pytest

from rules.files.scenario import doubts, read_scenario
from rules.files.stock import stock_design, stock_scenarios
from tests.reasons import refused

EXIT = {"side": "red", "kind": "exit", "ships": ["Wren"], "edge": "east", "points": 5}
HOLD = {"side": "red", "kind": "hold", "at": [5, 5], "radius": 3, "points": 5}


def scenario(*objectives, **more):
    ships = [{"side": side, "design": name} for side, name in (("red", "Wren"), ("blue", "Kiln"), ("green", "Flint"))]
    document = {"table": [50, 50], "ship": ships, "objective": objectives, **more}
    return read_scenario(json.dumps(document), stock_design)


def test_case_makes_no_difference_and_one_name_needs_no_list():
    assert scenario(EXIT | {"side": "RED", "kind": "Exit", "ships": " WREN", "edge": "East"}) == scenario(EXIT)


@pytest.mark.parametrize(
    ("objective", "cause"),
    [
        (EXIT | {"side": "white"}, "side must be red, blue or green"),
        (EXIT | {"kind": "escort"}, "kind must be exit, destroy"),
        (EXIT | {"edge": "left"}, "edge must be north"),
        (EXIT | {"edge": None}, 'exit needs edge, as in edge = "east"'),
        (EXIT | {"ships": ["Kiln"]}, 'red has no ship called "Kiln"; name Wren'),
        (EXIT | {"kind": "destroy", "edge": None}, "no enemy of red has a ship .* name Kiln or Flint"),
        (EXIT | {"points": 0}, "points"),
        (HOLD | {"ships": ["Wren"]}, "hold takes only at and radius, not ships"),
        (HOLD | {"at": [5, 60]}, "is off the table"),
        (HOLD | {"at": [5, float("nan")]}, "is off the table"),
    ],
)
def test_a_bad_objective_is_named_with_its_cause(objective, cause):
    with refused(f"objective 2:? {cause}"):
        scenario(HOLD, objective)


def test_the_limits():
    with refused("at most 30"):
        scenario(*[HOLD] * 31)
    with refused(r"briefing.*600"):
        scenario(sides={"red": {"briefing": "x" * 601}})


def test_an_empty_seat_takes_its_objectives_and_its_ships_out_of_the_others():
    hunt = {"side": "red", "kind": "destroy", "points": 5}
    full = scenario(HOLD | {"side": "green"}, hunt | {"ships": ["Flint"]}, hunt | {"ships": ["Kiln", "Flint"]})
    assert [one.ships for one in full.for_sides(["red", "blue"]).objectives] == [("Kiln",)]


def test_the_stock_scenarios_raise_no_doubts_and_all_but_the_plain_fights_have_objectives():
    assert [doubt for one in stock_scenarios().values() for doubt in doubts(one.setup)] == []
    assert [key for key, one in stock_scenarios().items() if not one.setup.objectives] == [
        "duel",
        "skirmish",
        "carriers",
    ]
