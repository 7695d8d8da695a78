import json

import pytest
from msgspec.structs import replace

from bot.display.text.reasons import worded
from rules.designs import pricing
from rules.designs.notation import write_systems
from rules.designs.pricing import enlarged
from rules.designs.system_type import percent
from rules.files.design_file import read_design
from rules.files.document import decode
from rules.files.fleet_file import read_fleets, write_fleet
from rules.files.scenario import read_scenario
from rules.files.stock import stock_design, stock_designs, stock_fleets, stock_scenarios
from tests.fixtures import FIXTURES
from tests.reasons import refused, said

FLEET = (FIXTURES / "fleet.toml").read_text(encoding="utf-8")
BUILDER = json.loads((FIXTURES / "shipbuilder.json").read_text())


def design(*systems, mass=50, **more):
    return read_design({"name": "X", "mass": mass, "hull": 10, "thrust": 0, "systems": list(systems), **more})


def ships_in(text):
    return [ship for fleet in read_fleets(text) for ship in fleet.ships]


@pytest.mark.parametrize(
    ("system", "mass", "points"),
    [
        ("streamlining full", 10, 20),
        ("screen", 3, 9),
        ("3x screen", 9, 27),
        ("beam-2 all", 3, 9),
        ("beam-4 FP F FS", 12, 36),
        ("beam-5 F FS", 20, 60),
        ("torpedo FP F FS", 6, 18),
        ("magazine 3 er", 9, 27),
        ("smr er FP F FS", 5, 15),
        ("bay torpedo", 9, 63),
        ("tender 4", 4, 12),
        ("cloak", 5, 50),
        ("stealth-1", 3, 27),
        ("weasel 100", 1, 33),
        ("decoy 50", 2, 20),
        ("decoy 20 bay", 0, 7),
        ("decoy 20 magazine", 1, 10),
        ("kgun-2 F FS", 4, 16),
        ("kgun-6 F", 14, 56),
        ("pulser-L all", 4, 20),
        ("plasma-3 FP F FS", 15, 45),
        ("array", 20, 80),
    ],
)
def test_d1_prices_on_a_ship_of_mass_50(system, mass, points):
    assert pricing.bill(design(system))[-1][1:] == (mass, points)


def test_d1_halves_round_up():
    assert pricing.mass_used(design("ftl", mass=25, thrust=2)) == 10 + 3 + 3


def test_d1_every_fault_is_named_with_its_size():
    problems = pricing.problems(
        design("beam-2 F", "beam-3 F A", "weasel 100", "decoy 60 bay", "cargo 99", mass=120, thrust=1)
    )
    faults = list(map(worded, problems))
    wanted = ("3 over", "2 under", "must cover 3 or 6", "not adjacent", "21 more", "10 over", "place in a bay")
    assert len(faults) == len(wanted)
    assert all(text in fault for text, fault in zip(wanted, faults, strict=True)), faults


def test_the_catalogue_is_legal_and_survives_export():
    designs = list(stock_designs().values())
    assert len(designs) >= 30
    assert not any(fleet.left_out or fleet.notes for fleet in stock_fleets())
    assert [one.name for one in designs if pricing.problems(one)] == []
    assert [ship.design for ship in ships_in(write_fleet('A "fleet"', designs))] == designs


def test_every_scenario_fits_its_table_and_has_a_limit():
    assert all(scenario.setup.field.turns and scenario.setup.field.table for scenario in stock_scenarios().values())


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + FLEET.encode(),
        FLEET.replace("\n", "\r\n").encode(),
        FLEET.replace("mass", "MASS ")
        .replace("beam-2 FP F FS", " Beam 2  fs, f,fp ")
        .replace("armour", "Armor")
        .encode(),
        FLEET.replace("= 40", '= "40"').replace("2x fc", "2 × FC").replace(" = ", "\u00a0= ").encode(),
        FLEET.replace("É", "E\u0301").encode(),
        f"```toml\n{FLEET}```".encode(),
    ],
)
def test_a_fleet_as_people_save_it(saved):
    assert read_fleets(decode(saved)) == read_fleets(FLEET)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("hull = 13", "hull = 1.5", 'ship "Doorward": hull must be a whole number, not a number with decimals'),
        ("thrust = 6", "trust = 6", 'ship "Étoile": the field "trust" is not understood; did you mean thrust?'),
        ("torpedo F", "torpedoe F", 'ship "Étoile": "torpedoe F" is not a system; did you mean torpedo'),
        ("torpedo F", "beam F", "needs its class"),
        ("mass = 40", "mass = 1001", "mass must be at most 1,000"),
        ("3x pds", "999999x pds", "at most 200 systems"),
        ('"Doorward"', '" "', "ship 1: the ship needs a name"),
    ],
)
def test_a_bad_ship_is_left_out_with_its_name_the_field_and_the_cause(old, new, complaint):
    (fleet,) = read_fleets(FLEET.replace(old, new))
    (reason,) = said(fleet.left_out)
    assert complaint in reason and len(fleet.ships) == 1


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (FLEET.replace("thrust", "trust"), 'ship "Doorward": .* Also, ship "Étoile": '),
        ('{"ships": ' + "[" * 100_000, "nested more than 12"),
        (json.dumps([BUILDER] * 301), "1 to 300 ships"),
        (json.dumps([BUILDER | {"count": 300}] * 300), "1 to 300 ships"),
        ("", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_with_no_ship_to_take_is_refused(text, complaint):
    with refused(complaint):
        read_fleets(text)


def test_other_encodings_are_named():
    with refused("UTF-8"):
        decode(FLEET.encode("utf-16"))


def test_a_shipbuilder_ship_alone_in_a_fleet_or_in_a_list_of_fleets():
    fleet = {"name": "F", "ships": [BUILDER]}
    (alone,), (in_fleet,), (in_list,) = (ships_in(json.dumps(one)) for one in (BUILDER, fleet, [fleet]))
    assert alone == in_fleet == in_list
    wanted = ["ftl", "fc", "bay heavy", "magazine 2", "cargo 2", "beam-2 AP FP F", "pds", "sml FP F FS"]
    assert (write_systems(alone.design.systems), pricing.points(alone.design), alone.problems) == (wanted, 223, [])


def test_what_a_later_edition_added_is_named_and_never_dropped():
    weapons = [
        {"name": "phaser", "class": 2, "leftArc": "F", "numArcs": 1},
        {"name": "torpedoPulse", "modifier": "short"},
    ]
    (ship,) = ships_in(json.dumps(BUILDER | {"weapons": weapons, "armour": [[1, 1]]}))
    parts = '"regenerative armour"', '"class-2 phaser"', '"short torpedoPulse"'
    assert said(ship.obstacles) == [f"has {part}, which FT2.5 lacks" for part in parts]


def test_an_overweight_import_says_why_and_refits_to_the_smallest_legal_mass():
    (ship,) = ships_in(json.dumps(BUILDER | {"systems": [*BUILDER["systems"], {"name": "ecm", "area": True}]}))
    assert "4 over" in worded(ship.problems[0])
    assert "area ECM 6" in worded(ship.problems[1])
    grown = enlarged(ship.design, 1000)
    legal = [
        mass
        for mass in range(60, 80)
        if not pricing.problems(type(grown)(grown.name, mass, 16, 4, (2,), False, grown.systems))
    ]
    assert grown.mass == legal[0]


SCENARIO = 'table = [72, 48]\nship = [{side = "red", design = "Wren"}, {side = "blue", design = "Whisper"}]\n'


@pytest.mark.parametrize(
    "extra",
    ["seed = 1", "dice.beam = 6", 'initiative = ["red", "blue"]', 'orders."1.plot".red = "x"', "sides.red.score = 9"],
)
def test_a_scenario_may_not_load_the_dice(extra):
    with refused("may not"):
        read_scenario(SCENARIO + extra, stock_design)


def test_a_scenario_has_its_designs_checked_and_its_cloaks_declared():
    assert read_scenario(SCENARIO, stock_design).setup.field.options == ("cloaks",)
    with refused("illegal"):
        read_scenario(SCENARIO.replace('design = "Wren"', 'name = "X", mass = 5, hull = 9, thrust = 1'), stock_design)


@pytest.mark.parametrize("thrust", range(0, 21, 2))
@pytest.mark.parametrize("systems", [["5x pds"], ["ftl", "2x screen", "9x fc"], ["cloak", "stealth-1", "cargo 40"]])
def test_a_refit_finds_what_trying_every_mass_would(systems, thrust):
    small = design(*systems, mass=12, thrust=thrust)
    larger = (replace(small, mass=mass, hull=max(small.hull, percent(mass, 10))) for mass in range(13, 1001))
    assert enlarged(small, 1000) == next((ship for ship in larger if not pricing.problems(ship)), None)
