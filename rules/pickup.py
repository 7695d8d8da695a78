"""A pick-up battle: an empty table, a points limit, and whatever fleets the players bring."""

import math
from collections.abc import Callable, Sequence
from enum import auto
from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.geometry import Box, Point
from rules.basics.reasons import Reason, Why
from rules.designs import pricing
from rules.designs.design import Design
from rules.designs.fighter_types import GROUP_SIZE
from rules.files.reasons import FaultAt
from rules.files.stock import stock_fleets
from rules.pieces.battlefield import SIDES, Battlefield
from rules.pieces.setup import Piece, Setup, SideSetup, worn

MAX_FLEET, MAX_FLEET_SYSTEMS = 40, 2000
LEAST_POINTS, MOST_POINTS = 50, 20_000
DEFAULT_SURCHARGE = 2


class FleetFault(Why):
    SHIP_COUNT = auto()
    TOO_MANY_SYSTEMS = auto()
    OVER_LIMIT = auto()
    CLOAKED = auto()


class FleetTerms(NamedTuple):
    limit: int
    surcharge: int
    cloaks: bool


def pickup_setup(sides: int, table: Point, velocity: int | None, turns: int, options: tuple[str, ...]) -> Setup:
    field = Battlefield(table, (), velocity, turns, options, standing_orders=True)
    return Setup(field, tuple(SideSetup(SIDES[place], _zone(table, place, sides)) for place in range(sides)), ())


def _zone(table: Point, place: int, sides: int) -> Box:
    """Facing ends of the table for two; evenly round it for more."""
    width, height = table
    angle = math.pi + 2 * math.pi * place / sides
    x, y = width * (0.5 + 0.34 * math.cos(angle)), height * (0.5 + 0.34 * math.sin(angle))
    across, along = 0.07 * width, (0.3 if sides == 2 else 0.08) * height
    return round(x - across), round(y - along), round(x + across), round(y + along)


def cost(designs: Sequence[Design], surcharge: int) -> int:
    """F1: the surcharge on each fighter counts against the limit."""
    groups = sum(bool(bay.variant) for design in designs for bay in design.fitted("bay"))
    return sum(map(pricing.points, designs)) + surcharge * GROUP_SIZE * groups


def fleet_faults(designs: Sequence[Design], limit: int, surcharge: int, cloaks: bool) -> list[Reason]:
    own = [fault for design in dict.fromkeys(designs) for fault in _design_faults(design, cloaks)]
    return _excesses(designs, limit, surcharge) + own


def _excesses(designs: Sequence[Design], limit: int, surcharge: int) -> list[Reason]:
    faults = [] if 0 < len(designs) <= MAX_FLEET else [FleetFault.SHIP_COUNT(most=MAX_FLEET)]
    if sum(len(design.systems) for design in designs) > MAX_FLEET_SYSTEMS:
        faults.append(FleetFault.TOO_MANY_SYSTEMS(most=MAX_FLEET_SYSTEMS))
    total = cost(designs, surcharge)
    if total > limit:
        faults.append(FleetFault.OVER_LIMIT(points=total, excess=total - limit))
    return faults


def _design_faults(design: Design, cloaks: bool) -> list[Reason]:
    faults = [FaultAt.SUBJECT(place=design.name, cause=problem) for problem in pricing.problems(design)]
    if design.needing("cloaks") and not cloaks:
        faults.append(FleetFault.CLOAKED(design=design.name))
    return faults


def draft_fleet(limit: int, surcharge: int, cloaks: bool, pick: Callable[[int], int]) -> list[Design]:
    """Warships from one stock fleet, topped up from the first. `pick(n)` is a number below n."""
    navies = [[ship.design for ship in fleet.ships] for fleet in stock_fleets()]
    navies = [navy for navy in navies if all(design.thrust for design in navy)]
    fleet: list[Design] = []
    for navy in (navies[pick(len(navies))], navies[0]):
        allowed = [design for design in navy if not _design_faults(design, cloaks)]
        while fitting := [design for design in allowed if not _excesses([*fleet, design], limit, surcharge)]:
            dearest = sorted(fitting, key=pricing.points)[-3:]
            fleet.append(dearest[pick(len(dearest))])
    return fleet


def with_fleets(setup: Setup, fleets: dict[str, list[Design]]) -> Setup:
    names = [side.name for side in setup.sides]
    brought = (worn(Piece(side, ship.as_new), ship.wear) for side in names for ship in fleets.get(side, ()))
    return replace(setup, pieces=(*setup.pieces, *brought)).under(setup.field.rule_choice)
