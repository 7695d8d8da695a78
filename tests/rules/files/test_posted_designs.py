"""Designs as players post them: the book's words, plain lines and other tools' files."""

import json
from contextlib import suppress

import pytest

from bot.display.text.reasons import worded
from rules.basics.errors import InputError
from rules.designs.notation import write_systems
from rules.files.design_file import read_design, read_ship
from rules.files.fleet_file import read_fleets
from rules.files.recognition import describes_a_ship
from tests.reasons import refused, said

FRAME = {"name": "Tern", "mass": 50, "hull": 15, "thrust": 4}
TERN = read_design(FRAME | {"armour": 3, "systems": ["ftl", "2x fc", "beam-3 FP F FS", "3x pds"]})
LINES = "Tern\nMass: 50\nHull: 15\nThrust: 4\nArmour: 3\nFTL\n2 Fire Controls\nClass 3 Beam (FP/F/FS)\n3 x PDS\n"


def ships_in(text):
    return [ship for fleet in read_fleets(text) for ship in fleet.ships]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Two Class-2 Batteries (FP-FS)", "2x beam-2 FP F FS"),
        ("B3 [fore port, fore] x2", "2x beam-3 FP F"),
        ("2 class 1s", "2x beam-1"),
        ("Beam/2 (6 arcs)", "beam-2 all"),
        ("Class 3 beam, all but aft", "beam-3 AP FP F FS AS"),
        ("K-3 (F)", "kgun-3 F"),
        ("Point Defense Systems (PDS): 4", "4x pds"),
        ("Area Defence Fire Control (2 mass, 8 pts)", "adfc"),
        ("Level 2 Screens", "2x screen"),
        ("Screens: none", ""),
        ("SM Magazine (mass 6)", "magazine 3"),
        ("Magazine (2 ER salvos)", "magazine 2 er"),
        ("SML (FP,F,FS) with 3 salvos", "sml FP F FS; magazine 3"),
        ("2 Salvo Missile Racks (ER, FP/F/FS)", "2x smr er FP F FS"),
        ("Needle missile", "missile needle"),
        ("Fighter Bay (6 torpedo fighters)", "bay torpedo"),
        ("2 long-range fighter groups", "2x bay longrange"),
        ("Cargo hold (12 mass)", "cargo 12"),
        ("Pulser (C) 360°", "pulser-C all"),
        ("Partially streamlined", "streamlining partial"),
    ],
)
def test_the_books_words(written, meant):
    assert "; ".join(write_systems(read_design(FRAME | {"systems": [written]}).systems)) == meant


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ("Salvo Missiles (FP,F,FS)", "could be sml or smr"),
        ("SM Magazine (6)", "in salvos or in mass"),
        ("12 fighters", "fighters or groups"),
        ("Class 2 Beam (port)", "not understood"),
        ("Class 2 Phaser (F)", "not a system"),
        ("Class 3 Beam (2 arcs: F)", "says 2 arcs and names 1"),
        ("2 Class 2 Beams (FP/F/FS, AP/A/AS)", "several sets of arcs"),
        ("PDS PDS", "twice"),
        ("Mine Layer", "needs a number"),
    ],
)
def test_nothing_is_guessed(written, complaint):
    with refused(complaint):
        read_ship(FRAME | {"systems": [written]})


def test_missing_arcs_are_assumed_aloud_and_never_in_a_battle_file():
    table = FRAME | {"systems": ["Class 2 Beam"]}
    assert said(read_ship(table).assumed) == ['arcs FP F FS for "Class 2 Beam"']
    with refused("needs its arcs"):
        read_design(table)


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        LINES.replace("\n", "\r\n\r\n").replace(": ", "\t"),
        LINES.replace(":", " ="),
        LINES.replace("\nMass: 50", " (mass 50)") + "Total mass: 50",
        "".join(f"| {line.replace(':', ' |')} |\n" for line in LINES.splitlines()),
        LINES.replace("Tern", "Ship Name: Tern").replace("Hull", "Damage Points").replace("FTL", "Jump Engines: Yes"),
        "```\n" + LINES.replace("Hull: 15", "Hull: Average\nDamage track: 4/4/4/3") + "```",
        "**Tern-class cruiser**\n- **TMF:** 50 / NPV 167\n- 15 hull boxes\n- 3 x Armor\n- Main Drive (thrust 4)\n"
        "- FTL: yes\nWeapons: FCS x2, Beam-3 FP, F, FS\nDefences:\n* PDS (3)",
        "Tern, mass 50, hull 15, thrust 4, armour 3, FTL, 2 firecons, B3 (FP F FS) and 3 PDS.",
        "Name: Tern   Class: Cruiser\nMass 50 Hull 15 MD4 Armour 3\nSensors: basic\nStrm: none\nJump drive\n2 FC\n"
        "Class-3 battery - FP/F/FS, mass 6\n3 PDAF\nNotes: two PDS, and one spare",
    ],
)
def test_plain_lines(text):
    (ship,) = ships_in(text)
    assert (ship.design, ship.obstacles) == (TERN, ())
    assert describes_a_ship(text)


@pytest.mark.parametrize("gap", ["", "\n"])
def test_several_ships_make_a_fleet(gap):
    (fleet,) = read_fleets(f"Shore patrol\n\n{LINES}{gap}{LINES.replace('Tern', 'Skua').replace('4', '2A')}")
    assert (fleet.name, fleet.ships[0].design) == ("Shore patrol", TERN)
    skua = fleet.ships[1].design
    assert (skua.name, skua.thrust, skua.advanced, skua.systems) == ("Skua", 2, True, TERN.systems)


@pytest.mark.parametrize(
    "line",
    ["2 Phasers", "Warp: 9", "Armour: regenerative", "Sensors: psychic", "Status: destroyed", "Displacement: huge"],
)
def test_a_line_that_is_not_understood_is_named(line):
    (obstacle,) = said(ships_in(LINES + line)[0].obstacles)
    assert line in obstacle


def test_a_system_after_a_class_is_not_taken_for_part_of_it():
    assert said(ships_in(LINES + "Type: Cruiser, 2 phasers")[0].obstacles) == ['"2 phasers" is not a system']


def test_a_ship_that_cannot_be_read_costs_a_list_no_other():
    (fleet,) = read_fleets(f"Skua\nMass: 20\nHull: 5\n\n{LINES}")
    assert [ship.design for ship in fleet.ships] == [TERN]
    assert worded(fleet.left_out[0]).startswith('ship "Skua": no line gives its thrust')


def test_a_ship_may_be_named_after_a_system():
    (ship,) = ships_in(LINES.replace("Tern", "Needle"))
    assert (ship.design.name, ship.design.systems) == ("Needle", TERN.systems)


def test_what_a_list_leaves_unsaid_is_reported():
    (ship,) = ships_in("Ark\nMass 80 (1 pts)\nWeak hull\nThrust 2\n3 hangars\nFighters: 2 heavy")
    assert write_systems(ship.design.systems) == ["2x bay heavy", "bay"]
    for part in ("2 groups", "hull 16", "no FTL", "a bay is empty"):
        assert part in "; ".join(said(ship.assumed))
    assert said(ship.differences) == ["costs 269 points here, not the 1 stated"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (LINES + "Hits: 12", "both 15 and 12"),
        (LINES.replace("Thrust: 4\n", ""), "no line gives its thrust"),
        ("The Tern is a mass 50 cruiser with thrust 4, and she carries a big beam.", "one thing to a line"),
        ("https://example.com/ftShipBuilder/?ship=N4Ig", "export the JSON"),
    ],
)
def test_a_refusal_says_what_to_send(text, complaint):
    assert describes_a_ship(text)
    with refused(complaint):
        read_fleets(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ship: Petrel\nMove: +2\nWeapons: 2 beams at B52",
        "Petrel\nthrust +2",
        "Ship: Petrel\nMass: 30\nHull: 9\nThrust: 6\nMove: +2",
        "Ship: Petrel\nMass: 30\nHull: 9\nthrust -2",
        "Ship: Petrel\nMass: 30\nHull: 9\nWeapons: beam1 at B52",
        "Petrel P1\n# Mass: 80\n# Hull: 20",
        "Petrel steady; that one is mass 80, thrust 4, with beams",
        "Petrel P1 https://example.com/?ship=1",
    ],
)
def test_orders_are_never_a_design(text):
    assert not describes_a_ship(text)


@pytest.mark.parametrize("filler", ["pds, ", "pds\n", "(", "1 ", "a, ", "x\n", "- ", "Mass: 1\n", "1/" * 900 + "\n"])
def test_the_longest_list_is_soon_answered(filler):
    text = LINES + filler * (240_000 // len(filler))
    with suppress(InputError):
        assert ships_in(text)[0].obstacles


MANAGED = {
    "id": "d1",
    "name": "Ark",
    "tmf": 90,
    "hull_boxes": 20,
    "thrust": 2,
    "ftl": True,
    "systems": [
        {"uid": "h", "type": "hangar", "bays": 2},
        {"uid": "l", "type": "sm_launcher", "arcs": ["FP", "F", "FS"]},
        {"uid": "m", "type": "sm_magazine", "capacity": 7, "feeds": ["l"]},
        {"uid": "r", "type": "sm_rack", "load": "std", "arcs": ["FP", "F", "FS"]},
        {"uid": "s", "type": "screen", "level": 2},
        {"uid": "p", "type": "plasma_bolt_launcher", "class": 1, "arcs": ["FP", "F", "FS"]},
        {"uid": "t", "type": "mt_missile"},
    ],
    "default_loadout": {
        "fighters": [{"hangar": "h", "type": "long_range"}],
        "magazines": [{"magazine": "m", "salvos": ["std", "std", "er"]}],
    },
}


@pytest.mark.parametrize("document", [MANAGED, {"kind": "FTDesign", "design": MANAGED}, {"designs": [MANAGED]}])
def test_a_fleet_manager_design(document):
    (ship,) = ships_in(json.dumps(document))
    assert "; ".join(write_systems(ship.design.systems)) == (
        "ftl; bay longrange; bay; sml FP F FS; magazine 2; magazine 1 er; smr FP F FS; 2x screen; "
        "plasma-1 FP F FS; missile"
    )


def test_a_fleet_manager_fleet_names_what_it_cannot_bring():
    odd = MANAGED | {"id": "d2", "systems": [{"type": "wave_gun"}, {"type": "phaser"}], "default_loadout": {}}
    ships = [{"design_id": "d1", "name": "Noah"}, {"design_id": "d2"}, {"design_id": "fb:stock", "name": "Dove"}]
    (fleet,) = read_fleets(json.dumps({"fleet": {"name": "Flood", "ships": ships}, "designs": [MANAGED, odd]}))
    assert (fleet.name, [ship.title for ship in fleet.ships]) == ("Flood", ["Noah", "Ark"])
    (phaser,) = said(fleet.ships[1].obstacles)
    assert ("wave1" in fleet.ships[1].design.by_id, "phaser" in phaser, "Dove" in worded(fleet.left_out[0])) == (
        True,
        True,
        True,
    )


def test_a_game_gives_each_player_a_fleet():
    ship = {"mass": 10, "hull": {"points": 3}}
    placings = [("A1", "Ann", ship), ("B1", "Bo", json.dumps(ship)), ("A2", "Ann", ship)]
    commands = [{"name": "placeShip", "id": name, "owner": owner, "object": one} for name, owner, one in placings]
    fleets = read_fleets(json.dumps({"commands": [*commands, {"name": "moveShip", "id": "A1"}]}))
    assert [(one.name, [s.design.name for s in one.ships]) for one in fleets] == [("Ann", ["A1", "A2"]), ("", ["B1"])]


def test_heavy_weapons_are_read_by_their_book_names():
    (ship,) = ships_in(LINES + "Nova Cannon\nWave Gun\nReflex Field")
    assert not ship.obstacles and {"nova1", "wave1", "reflex1"} <= ship.design.by_id.keys()
