"""D1: what a design weighs and costs, and whether it is legal."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rules.basics.geometry import arc_run
from rules.basics.text import listed
from rules.designs.biology import biology_faults
from rules.designs.catalogue import CATALOGUE, percent, system_mass, system_points
from rules.designs.design import Design
from rules.designs.notation import write_system
from rules.designs.system import System

MAX_DECOY_SIGNATURE = 50


class BillLine(NamedTuple):
    item: str
    mass: int
    points: int


def _drive_mass(design: Design) -> int:
    return percent(design.mass, 5 * design.thrust) if design.thrust else 0


def drive_points(design: Design) -> int:
    return _drive_mass(design) * (3 if design.advanced else 2)


def _frame(design: Design) -> list[BillLine]:
    drive_name = f"{'advanced ' if design.advanced else ''}drive, thrust {design.thrust}"
    return [
        BillLine("basic cost", 0, design.mass),
        BillLine(f"hull {design.hull}", design.hull, 2 * design.hull),
        *(
            BillLine(f"armour {boxes}, layer {layer}", boxes, 2 * layer * boxes)
            for layer, boxes in enumerate(design.armour, 1)
        ),
        BillLine(drive_name, _drive_mass(design), drive_points(design)),
    ]


def bill(design: Design) -> list[BillLine]:
    entries = _frame(design)
    for text, run in groupby(design.systems, write_system):
        systems = list(run)
        entries.append(
            BillLine(
                text if len(systems) == 1 else f"{len(systems)}x {text}",
                sum(system_mass(system, design.mass) for system in systems),
                sum(system_points(system, design.mass) for system in systems),
            )
        )
    return entries


def mass_used(design: Design) -> int:
    return sum(entry.mass for entry in _frame(design)) + sum(system_mass(s, design.mass) for s in design.systems)


@lru_cache(maxsize=512)
def points(design: Design) -> int:
    return sum(entry.points for entry in _frame(design)) + sum(system_points(s, design.mass) for s in design.systems)


def problems(design: Design) -> list[str]:
    """Each thing that makes the design illegal, and by how much."""
    found = []
    if (used := mass_used(design)) > design.mass:
        found.append(f"uses {used} mass of {design.mass}: {used - design.mass} over")
    if design.hull < (least := percent(design.mass, 10)):
        found.append(f"hull {design.hull} is {least - design.hull} under the least for its mass, {least}")
    for system in design.systems:
        found += [f"{system.id} ({write_system(system)}) {fault}" for fault in _faults(system, design)]
    found += biology_faults(design)
    return found


def _faults(system: System, design: Design) -> list[str]:
    faults = []
    if allowed := CATALOGUE[system.kind].arcs:
        covered = len(system.arcs)
        if covered not in allowed(system):
            faults.append(f"covers {covered} of the arcs; it must cover {listed([*map(str, allowed(system))], 'or')}")
        elif system.arcs != arc_run(system.arcs[0], covered):
            faults.append("covers arcs that are not adjacent")
    if system.kind == "weasel" and system.size <= design.mass:
        faults.append(f"needs a signature above the ship's mass: at least {design.mass + 1 - system.size} more")
    if system.kind == "array" and design.thrust:
        faults.append(f"needs thrust 0, not {design.thrust}")
    if system.kind == "tug" and not design.fitted("ftl"):
        faults.append("needs an FTL drive (ftl)")
    if system.kind == "decoy":
        if system.size > MAX_DECOY_SIGNATURE:
            faults.append(f"is {system.size - MAX_DECOY_SIGNATURE} over the top signature, {MAX_DECOY_SIGNATURE}")
        if system.variant == "bay" and system.id not in design.decoy_bays:
            faults.append("needs a place in a bay")
        if system.variant == "magazine" and not design.fitted("sml"):
            faults.append("needs a salvo launcher (sml)")
    return faults
