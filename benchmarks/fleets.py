"""Varied fleets, drawn by seed from every stock navy, and plain orders for them."""

import json
import random

from rules.designs.design import Design
from rules.files.scenario import Scenario, read_scenario
from rules.files.stock import stock_design, stock_designs
from rules.views.view import View

SIZES = (4, 12, 40)
SIDES = ("red", "blue")
TURNS = 4


def fleet(seed: str, side: str, ships: int) -> list[Design]:
    mobile = [design for design in stock_designs().values() if design.thrust]
    return random.Random(f"{seed}/{side}/{ships}").choices(mobile, k=ships)


def scenario_text(seed: str, ships: int) -> str:
    """The fleets start out of range of most guns, and meet in the second turn."""
    depth = 10 + ships // 4
    return json.dumps(
        {
            "name": f"{ships} a side",
            "table": [160, 120],
            "start_velocity": 6,
            "turns": TURNS,
            "sides": {
                "red": {"zone": [62 - depth, 30, 62, 90], "briefing": "Break their line."},
                "blue": {"zone": [98, 30, 98 + depth, 90], "briefing": "Hold the line."},
            },
            "ship": [
                {"side": side, "design": design.name, "name": f"{design.name} {side[0].upper()}x{number}"}
                for side in SIDES
                for number, design in enumerate(fleet(seed, side, ships), 1)
            ],
        }
    )


def scenario(seed: str, ships: int) -> Scenario:
    return read_scenario(scenario_text(seed, ships), stock_design)


def orders(view: View, rng: random.Random) -> str:
    """A line for each ship, as a player might type them."""
    if view.window == "plot":
        return "\n".join(f"{ship.id} {rng.choice(('+1', '-1', 'P1', 'S1'))}" for ship in view.fleet) or "all steady"
    return "all steady" if view.window == "adjust" else "all auto on"
