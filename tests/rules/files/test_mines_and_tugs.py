import json

import pytest

from bot.display.text.reasons import worded
from rules.designs.notation import write_systems
from rules.designs.pricing import bill, problems
from rules.files.design_file import read_design
from rules.files.fleet_file import read_fleets

FRAME = {"name": "Mule", "mass": 60, "hull": 10, "thrust": 2}
BUILT = {"mass": 60, "hull": {"points": 10}}
MANAGED = {"tmf": 60, "hull_boxes": 10}


@pytest.mark.parametrize(
    ("system", "mass", "points"),
    [("minelayer 3", 5, 12), ("minesweeper", 5, 15), ("ortillery", 3, 9), ("tug 48", 10, 20)],
)
def test_prices(system, mass, points):
    assert bill(read_design(FRAME | {"systems": [system]}))[-1] == (system, mass, points)


def test_a_tug_needs_ftl():
    assert "needs an FTL drive" in worded(problems(read_design(FRAME | {"systems": ["tug 40"]}))[0])


@pytest.mark.parametrize(
    "document",
    [
        FRAME | {"systems": ["FTL", "Tug Drive (40)", "Mine Layer (3 mines)", "Mine Sweeper", "Ortillery"]},
        BUILT
        | {
            "systems": [
                {"name": "ftl", "transferMass": 40},
                {"name": "mineLayer", "capacity": 3},
                *({"name": name} for name in ("mineSweeper", "ortillery")),
            ]
        },
        MANAGED
        | {
            "ftl": True,
            "systems": [
                {"type": "tug_drive", "tow_mass": 40},
                {"type": "minelayer", "mines": 3},
                *({"type": name} for name in ("minesweeper", "ortillery")),
            ],
        },
    ],
)
def test_each_reader_takes_them(document):
    (ship,) = read_fleets(json.dumps(document))[0].ships
    assert not ship.obstacles
    assert write_systems(ship.design.systems) == ["ftl", "tug 40", "minelayer 3", "minesweeper", "ortillery"]
