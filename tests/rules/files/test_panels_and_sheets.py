"""Designs typed in the books' own layouts: data panels, and the sheets of bioships."""

import pytest

from bot.display.text.reasons import worded
from rules.designs.notation import write_systems
from rules.designs.pricing import points
from rules.files.fleet_file import read_fleets
from rules.files.recognition import describes_a_ship
from tests.reasons import said

PANEL = """GANNET class BATTLESHIP
TECHNICAL SPECIFICATIONS:
Classification: Battleship
Displacement: 12,000 Tonnes (MASS factor 120)
Hull type: Average (Hull Integrity 36)
Crew: 20 officers, 100 ratings (Crew Factor 6) plus fighter pilots
Armament: 2 x Class 1, 3 x Class 2, 1 x Class 3 batteries, 1 Pulse Torpedo launcher
Defences: 4 Point Defence Systems, Level 1 Screens, Grade 7 Armour
Sensor suite: Standard sensors, 3 Fire-control systems, 1 Area-Defence fire control
Drive systems: Main Drive rating 4, FTL (Jump) Drive
Hangar bays: 1 bay holding 6 fighters
TMF: 120  NPV: 403
"""
SMALL_PANEL = """Smew class
Displacement: 1000 Tonnes [MASS Factor 10]
Hull type: Weak (Hull integrity 2)
Armament: 1 x Class 1 battery
Defences: None.
Sensor suite: 1 Fire-control system
Drive systems: Main Drive rating 6 (Advanced), no FTL drive
"""
GANNET = "2x beam-1; 3x beam-2 FP F FS; beam-3 F; torpedo F; 4x pds; screen; 3x fc; adfc; ftl; bay standard"


def ships_in(text):
    (fleet,) = read_fleets(text)
    assert not fleet.left_out
    return fleet.ships


def figures(ship):
    design = ship.design
    return design.name, design.mass, design.hull, design.armour, design.thrust, "; ".join(write_systems(design.systems))


@pytest.mark.parametrize(
    "text",
    [
        PANEL,
        PANEL.upper(),
        PANEL.replace("\n", "\n\n"),
        PANEL.replace("TMF: 120  ", ""),
        PANEL.replace(" (MASS factor 120)", ""),
        PANEL.replace("TMF: 120  NPV: 403\n", "").replace("TECHNICAL SPECIFICATIONS:", "TMF: 120\nNPV: 403"),
    ],
)
def test_a_data_panel(text):
    (ship,) = ships_in(text)
    assert (figures(ship), ship.problems) == (("GANNET", 120, 36, (7,), 4, GANNET), [])
    assert said(ship.differences) == ["costs 421 points here, not the 403 stated, as its fighters are counted"]
    assert 'arcs FP F FS for "3 x class 2"'.lower() in map(str.lower, said(ship.assumed))
    assert describes_a_ship(text)


@pytest.mark.parametrize("gap", ["", "\n"])
def test_each_panel_is_one_ship(gap):
    plain = "Tern\nMass: 10\nHull: 2\nThrust: 2\n"
    ships = ships_in(gap.join([PANEL, SMALL_PANEL, plain, PANEL]))
    assert [ship.design.name for ship in ships] == ["GANNET", "Smew", "Tern", "GANNET"]
    assert figures(ships[1]) == ("Smew", 10, 2, (), 6, "beam-1; fc") and ships[1].design.advanced
    assert ships[0] == ships[3] and not any(ship.problems for ship in ships)


def test_a_panel_that_disagrees_with_itself_is_not_taken():
    (fleet,) = read_fleets(PANEL.replace("TMF: 120", "TMF: 125") + SMALL_PANEL)
    assert said(fleet.left_out) == ['ship "GANNET": its mass is given as both 120 and 125']
    assert "20 fighters" in worded(ships_in(PANEL.replace("6 fighters", "20 fighters"))[0].obstacles[0])


SHEET = """Whelk
Mass 60
Biomass 18
Carapace 3
Power generators: 3/3/4/4
Main drive node
FTL node
1 Stinger node (FP/F/FS)
Pod launcher node (F)
2 Spicules
1 Cortex node
Drone womb
"""


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        SHEET.replace("Power generators: 3/3/4/4", "4 power generators (4/4/3/3)"),
        SHEET.replace("Power generators: 3/3/4/4", "Power generation: 14 (3, 3, 4, 4)"),
        SHEET.replace("generators: 3/3/4/4", "Generator: 14 points").replace("Main drive node", "Thrust: variable"),
        SHEET.replace("Biomass 18", "18 biomass (5/5/4/4)").replace("Main drive node", "Main Drive"),
        SHEET.replace("Main drive node\nFTL node", "Drive systems: Main drive node, FTL drive node"),
        SHEET.replace("1 Cortex", "Sensor suite: 1 Cortex").replace("Mass", "Human Class Equivalent: Cruiser\nTMF"),
        "Whelk, mass 60, biomass 18, carapace 3, power 14, drive node, FTL, stinger FP F FS, pod F, 2 PD spicules, "
        "cortex and a womb",
    ],
)
def test_a_bioship_sheet(text):
    (ship,) = ships_in(text)
    systems = {"generator 14", "drivenode", "ftl", "stinger FP F FS", "pod F", "2x spicule", "cortex", "womb"}
    assert (figures(ship)[:5], set(write_systems(ship.design.systems))) == (("Whelk", 60, 18, (3,), 0), systems)
    assert (points(ship.design), ship.problems, ship.assumed) == (188, [], ())
    assert describes_a_ship(text)


@pytest.mark.parametrize(
    ("power", "cause"),
    [
        ("Power generators: 1/1/6/6", "shares its power unevenly; its four generators would be 3/3/4/4"),
        ("Power: 14\nPower generator 3", "gives its power and also lists generators"),
        ("Power: 14\n4 power generators", '"4 power generators" is not understood'),
    ],
)
def test_power_that_would_change_is_refused(power, cause):
    (obstacle,) = said(ships_in(SHEET.replace("Power generators: 3/3/4/4", power))[0].obstacles)
    assert cause in obstacle


def test_a_missing_drive_node_is_pointed_out():
    assert "no drive node" in worded(ships_in(SHEET.replace("Main drive node\n", ""))[0].assumed[0])
