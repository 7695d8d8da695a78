import json

import pytest

from bot.display.text.reasons import worded
from rules.designs.pricing import points
from rules.files.design_file import read_design
from rules.files.fleet_file import read_fleets
from rules.files.recognition import lists_classes
from rules.files.stock import known_designs, stock_design
from tests.reasons import refused, said

PYRE, WREN = stock_design("Pyre"), stock_design("Wren")
OWN = [read_design({"name": name, "mass": 10, "hull": 3, "thrust": 2}) for name in ("Type 22", "Two Rivers", "Needle")]
KNOWN = known_designs(OWN)
TERN = "Tern\nMass 50\nHull 15\nThrust 4\n"


def fleet_in(text):
    (fleet,) = read_fleets(text, KNOWN)
    return fleet


def names(fleet):
    return [ship.design.name for ship in fleet.ships]


@pytest.mark.parametrize(
    "text",
    [
        "Strike force\n1x Pyre\n2x Wren",
        "**Strike force** (500 pts)\r\n\r\n- 1 × PYRE\r\n- 2× wren\r\n",
        "# Strike force\nAdmiral: Bo\nCapital ships:\n1. Pyre\nEscorts:\n2. Wren x2  # new",
        "Fleet: Strike force\nOne Pyre-class battleship\nTwo Wrens",
        "Strike force: 1x Pyre, 1 Wren and 1 Wren",
        "Strike force\nPyre\nWren\nWren",
        "Strike force\nPyre x1, Wren x2",
        "Strike force\n1x Pyre, Wren and Wren",
        "Strike force\nPyre (x1)\nWren: 2\n0x Kiln",
        f"Strike force\n| Qty | Class | Points |\n|---|---|---|\n| 1 | Pyre | {points(PYRE)} |\n| 2 | Wren | 54 |",
        f"Strike force\n1x Pyre - {points(PYRE)} pts\n2x Wren @ 27 = 54\nTotal: {points(PYRE) + 54}",
    ],
)
def test_a_list_as_people_type_it(text):
    fleet = fleet_in(text)
    assert (fleet.name, [ship.design for ship in fleet.ships]) == ("Strike force", [PYRE, WREN, WREN])
    assert not (fleet.left_out or fleet.notes or any(ship.differences or ship.called for ship in fleet.ships))
    assert lists_classes(text, KNOWN)


@pytest.mark.parametrize(
    "text",
    [
        'ships = ["Pyre", "2x Wren"]',
        '[[ship]]\nname = "Pyre"\n[[ship]]\ndesign = "wren"\ncount = 2',
        json.dumps({"ships": [{"class": "Pyre"}, {"design": "Wren"}, "Wren"]}),
    ],
)
def test_a_fleet_file_may_name_classes_too(text):
    assert [ship.design for ship in fleet_in(text).ships] == [PYRE, WREN, WREN]


def test_a_class_in_a_file_keeps_its_own_name_and_its_damage():
    (ship,) = fleet_in('[[ship]]\ndesign = "Pyre"\nname = "Ember"\ndamage = 1').ships
    assert (ship.called, ship.design.as_new, ship.design.wear.damage) == ("Ember", PYRE, 1)


def test_a_design_may_be_called_like_a_count_or_a_system():
    assert names(fleet_in("Type 22\nTwo Rivers\n2x Needle\n1x Type 22")) == [
        *(one.name for one in OWN),
        "Needle",
        "Type 22",
    ]


def test_ships_keep_their_own_names():
    fleet = fleet_in("3x Wren (Pike, Javelin)\nPyre “no regrets”\nOld Smoky - Kiln class")
    assert [ship.called for ship in fleet.ships] == ["Pike", "Javelin", "", "no regrets", "Old Smoky"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1x Pyer", 'there is no design called "Pyer"; did you mean Pyre?'),
        ("Pyre with extra PDS", "there is no design called"),
        ("1x Pyre (no FTL)", "A list cannot change a design"),
        ("1x Pyre (Heavy Fighters)", "A list cannot change a design"),
        ("1x Pyre (Ash, Ember)", "2 names for 1 ship"),
    ],
)
def test_a_line_that_is_not_understood_is_left_out_by_name(line, cause):
    fleet = fleet_in(f"1x Wren\n{line}")
    (reason,) = said(fleet.left_out)
    assert cause in reason and names(fleet) == ["Wren"]


@pytest.mark.parametrize("text", ["2 Lansers\n3 Wrens", "2 Lansers, 3 Wrens", "Lanser\n3 Wrens", "Wren x3, Lanser"])
def test_a_misspelt_class_is_taken_for_neither_a_title_nor_a_name(text):
    fleet = fleet_in(text)
    assert "did you mean Lancer?" in worded(fleet.left_out[0]) and not fleet.name
    assert [(ship.design, ship.called) for ship in fleet.ships] == [(WREN, "")] * 3


def test_a_ship_may_be_named_like_a_class():
    assert [ship.called for ship in fleet_in("2x Pyre (Wren, Kiln)").ships] == ["Wren", "Kiln"]


def test_another_price_is_pointed_out():
    fleet = fleet_in("2x Wren (60 pts)\nTotal: 60")
    assert said(fleet.ships[0].differences) == ["costs 27 points here, not the 30 stated"]
    assert said(fleet.notes) == ["the ships cost 54 points here, not the 60 stated"]


@pytest.mark.parametrize("text", [f"Patrol\n2x Tern\n1x Wren\n\n{TERN}", f"Patrol\n\n2x {TERN}\n1x Wren"])
def test_a_list_may_count_a_design_that_it_describes(text):
    fleet = fleet_in(text)
    assert (fleet.name, names(fleet)) == ("Patrol", ["Tern", "Tern", "Wren"])


def test_a_described_ship_that_is_refused_is_not_replaced_by_its_namesake():
    fleet = fleet_in(f"2x Wren\nMass 10\nHull 2\n\n{TERN}")
    assert names(fleet) == ["Tern"] and "Wren" in worded(fleet.left_out[0])


@pytest.mark.parametrize("text", ["999999x Wren", "1x Wren\n" * 5000, f"999999x {TERN}"], ids=len)
def test_too_many_are_refused_at_once(text):
    with refused(r"300 ships|600 lines"):
        fleet_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "Wren",
        "Wren: 2",
        "Wren P2\n2x Pyre",
        "1 Wren hold",
        "Wren fire at B52\n2x beam-2",
        "Wren\nhold\nPyre\nP1",
        "2 more",
    ],
)
def test_orders_are_never_a_list(text):
    assert not lists_classes(text, KNOWN)
