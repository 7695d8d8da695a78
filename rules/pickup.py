"""A pick-up battle: an empty table, a points limit, and whatever fleets the players bring."""

import math
from collections.abc import Sequence
from enum import auto
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.basics.geometry import Box, Point
from rules.basics.reasons import Reason, Why
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.designs import pricing
from rules.designs.catalogue import system_points
from rules.designs.design import Design
from rules.designs.fighter_types import GROUP_SIZE
from rules.files.reasons import FaultAt
from rules.limits.model import NO_LIMITS, Limits, fighter_bays, is_capital, objections, points_in_share
from rules.pieces.battlefield import SIDES, Battlefield
from rules.pieces.objective import FLAGSHIP, FLEET, Objective, same_role
from rules.pieces.setup import MAX_FLEET, Piece, Setup, SideSetup, worn

MAX_FLEET_SYSTEMS = 2000
DEFAULT_SURCHARGE = DEFAULT_RULES.rules.fighter_surcharge


class FleetFault(Why):
    SHIP_COUNT = auto()
    TOO_MANY_SYSTEMS = auto()
    OVER_LIMIT = auto()
    CLOAKED = auto()
    OVER_SHARE = auto()


class FleetTerms(NamedTuple):
    budget: int
    surcharge: int
    cloaks: bool
    limits: Limits = NO_LIMITS
    rules: RuleChoice = DEFAULT_RULES


class Share(NamedTuple):
    """A part of the budget, in points."""

    what: Literal["capital ships", "fighters"]
    spent: int
    most: int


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
    return sum(map(pricing.points, designs)) + surcharge_on(designs, surcharge)


def surcharge_on(designs: Sequence[Design], surcharge: int) -> int:
    return surcharge * GROUP_SIZE * sum(map(_groups, designs))


@lru_cache(maxsize=512)
def _groups(design: Design) -> int:
    """A library holds many copies of one design, and each would otherwise sort its systems."""
    return len(design.full_groups)


def shares(designs: Sequence[Design], terms: FleetTerms) -> list[Share]:
    """Each that the limits set. With a share of 0 the ships themselves are barred."""
    limits, found = terms.limits, []
    if limits.capital_share:
        spent = cost(list(filter(is_capital, designs)), terms.surcharge)
        found.append(Share("capital ships", spent, points_in_share(limits.capital_share, terms.budget)))
    if limits.fighter_share:
        bays = sum(system_points(bay, design.mass) for design in designs for bay in fighter_bays(design))
        spent = bays + surcharge_on(designs, terms.surcharge)
        found.append(Share("fighters", spent, points_in_share(limits.fighter_share, terms.budget)))
    return found


def fleet_faults(designs: Sequence[Design], terms: FleetTerms) -> list[Reason]:
    """Why it may not be brought. Every way into a battle or a league asks this."""
    own = [fault for design in dict.fromkeys(designs) for fault in design_faults(design, terms)]
    return excesses(designs, terms) + list(dict.fromkeys(own))


def excesses(designs: Sequence[Design], terms: FleetTerms) -> list[Reason]:
    """The faults of a fleet as a whole."""
    faults = [] if 0 < len(designs) <= MAX_FLEET else [FleetFault.SHIP_COUNT(most=MAX_FLEET)]
    if sum(len(design.systems) for design in designs) > MAX_FLEET_SYSTEMS:
        faults.append(FleetFault.TOO_MANY_SYSTEMS(most=MAX_FLEET_SYSTEMS))
    total = cost(designs, terms.surcharge)
    if total > terms.budget:
        faults.append(FleetFault.OVER_LIMIT(points=total, excess=total - terms.budget))
    for what, spent, most in shares(designs, terms):
        if spent > most:
            faults.append(FleetFault.OVER_SHARE(what=what, points=spent, most=most, excess=spent - most))
    return faults


@lru_cache(maxsize=512)
def design_faults(design: Design, terms: FleetTerms) -> tuple[Reason, ...]:
    """Those of one ship, whatever is beside it. Builders and refits ask of the same ships again and again."""
    faults = [FaultAt.SUBJECT(place=design.name, cause=problem) for problem in pricing.problems(design)]
    if design.needing("cloaks") and not terms.cloaks:
        faults.append(FleetFault.CLOAKED(design=design.name))
    return *faults, *objections(design, terms.limits)


def with_fleets(setup: Setup, fleets: dict[str, list[Design]]) -> Setup:
    brought = (piece for side in setup.sides for piece in _brought(setup, side, fleets.get(side.name, [])))
    return replace(setup, pieces=(*setup.pieces, *brought)).under(setup.field.rule_choice)


def _brought(setup: Setup, side: SideSetup, fleet: list[Design]) -> list[Piece]:
    roles = (FLEET,) if side.budget else ()
    pieces = [worn(Piece(side.name, ship.as_new, roles=roles), ship.wear) for ship in fleet]
    if fleet and side.budget and not setup.gives_flagship(side.name):
        place = fleet.index(flagship(fleet))
        pieces[place] = replace(pieces[place], roles=(FLEET, FLAGSHIP))
    return pieces


def flagship(fleet: Sequence[Design]) -> Design:
    """The dearest ship, or the first of those that are."""
    return max(fleet, key=pricing.points)


def flagships_wanted(setup: Setup, objectives: Sequence[Objective]) -> tuple[str, ...]:
    """The sides that bring a flagship which one of these is about."""
    about = [one for one in objectives if any(same_role(role, FLAGSHIP) for role in one.roles)]
    sides = (side.name for side in setup.sides if side.budget and not setup.gives_flagship(side.name))
    return tuple(side for side in sides if any(one.concerns(side) for one in about))
