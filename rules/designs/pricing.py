"""D1: what a design weighs and costs, whether it is legal, and the least mass at which it would be."""

from collections.abc import Callable, Iterator
from enum import auto
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.geometry import arc_run, divide_rounded
from rules.basics.reasons import Reason, Why
from rules.designs.catalogue import CATALOGUE, EQUIPMENT, system_mass, system_points
from rules.designs.design import USUAL_ROWS, Design
from rules.designs.notation import write_system
from rules.designs.system import System
from rules.designs.system_type import percent

_USUAL_BOX_PRICE = Fraction(2)
_MOST_ROUNDS = 100
"""Of enlarging. Enough where 95% of the mass goes to percentages. Where all of it does, growing gains nothing."""


class Illegality(Why):
    OVERWEIGHT = auto()
    HULL_TOO_THIN = auto()
    SYSTEM = auto()
    ARC_COUNT = auto()
    ARCS_APART = auto()


class BillLine(NamedTuple):
    item: str
    mass: int
    points: int


def _drive_mass(design: Design) -> int:
    return percent(design.mass, 5 * design.thrust) if design.thrust else 0


def drive_points(design: Design) -> int:
    return _drive_mass(design) * (3 if design.advanced else 2)


def box_price(design: Design) -> Fraction:
    """Of its hull."""
    return next(filter(None, (feature.box_price(design) for feature in EQUIPMENT)), _USUAL_BOX_PRICE)


def hull_points(design: Design) -> int:
    price = box_price(design)
    return divide_rounded(design.hull * price.numerator, price.denominator)


def hull_title(design: Design) -> str:
    return f"hull {design.hull}" + (f" in {design.hull_rows} rows" if design.hull_rows != USUAL_ROWS else "")


def _frame(design: Design) -> list[BillLine]:
    drive_name = f"{'advanced ' if design.advanced else ''}drive, thrust {design.thrust}"
    lines = [BillLine("basic cost", 0, design.mass), BillLine(hull_title(design), design.hull, hull_points(design))]
    for layer, boxes in enumerate(design.armour, 1):
        lines.append(BillLine(f"armour {boxes}, layer {layer}", boxes, 2 * layer * boxes))
    return [*lines, BillLine(drive_name, _drive_mass(design), drive_points(design))]


def bill(design: Design, name: Callable[[System], str] = write_system) -> list[BillLine]:
    entries = _frame(design)
    for text, run in groupby(design.systems, name):
        systems = list(run)
        mass = sum(system_mass(system, design.mass) for system in systems)
        price = sum(system_points(system, design.mass) for system in systems)
        entries.append(BillLine(text if len(systems) == 1 else f"{len(systems)}x {text}", mass, price))
    return entries


def mass_used(design: Design) -> int:
    return sum(entry.mass for entry in _frame(design)) + sum(system_mass(s, design.mass) for s in design.systems)


@lru_cache(maxsize=512)
def points(design: Design) -> int:
    return sum(entry.points for entry in _frame(design)) + sum(system_points(s, design.mass) for s in design.systems)


def problems(design: Design) -> list[Reason]:
    """Each thing that makes the design illegal, and by how much."""
    found = []
    used, least = mass_used(design), percent(design.mass, 10)
    if used > design.mass:
        found.append(Illegality.OVERWEIGHT(used=used, mass=design.mass, over=used - design.mass))
    if design.hull < least:
        found.append(Illegality.HULL_TOO_THIN(hull=design.hull, under=least - design.hull, least=least))
    for system in design.systems:
        faults = (*_arc_faults(system), *CATALOGUE[system.kind].faults(system, design))
        found += [Illegality.SYSTEM(system=system.id, written=write_system(system), fault=fault) for fault in faults]
    found += design.build.faults(design)
    return found + [fault for feature in EQUIPMENT for fault in feature.faults(design)]


def _arc_faults(system: System) -> Iterator[Reason]:
    allowed, covered = CATALOGUE[system.kind].arcs, len(system.arcs)
    if allowed and covered not in allowed(system):
        yield Illegality.ARC_COUNT(covered=covered, allowed=allowed(system))
    elif allowed and system.arcs != arc_run(system.arcs[0], covered):
        yield Illegality.ARCS_APART()


def enlarged(design: Design, max_mass: int) -> Design | None:
    """The ship at the smallest legal mass, with any hull which that demands; None if mass is not the trouble."""
    # Only the few systems that grow with the ship are weighed again in each round.
    growing = tuple(s for s in design.systems if system_mass(s, 1) != system_mass(s, max_mass))
    frame = replace(design, systems=growing)
    fixed = mass_used(design) - mass_used(frame)
    mass = design.mass
    for _ in range(_MOST_ROUNDS):
        frame = replace(frame, mass=mass, hull=max(design.hull, percent(mass, 10)))
        used = fixed + mass_used(frame)
        if used <= mass:
            grown = replace(frame, systems=design.systems)
            return grown if mass > design.mass and not problems(grown) else None
        if used > max_mass:
            break
        # A larger ship never uses less, so no mass below `used` can fit.
        mass = used
    return None
