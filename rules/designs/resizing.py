"""A design rebuilt larger or smaller, for a mission's own ships to keep pace with the fleets."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.designs import pricing
from rules.designs.catalogue import CATALOGUE, system_mass
from rules.designs.design import Design
from rules.designs.notation import read_systems, write_system
from rules.designs.system import System

_STEP = 0.9
_NEAR_ENOUGH = 0.05


@lru_cache(maxsize=32)
def resized(design: Design, ratio: float, max_mass: int) -> Design:
    """About that many times as large. Where no such ship is legal, it is the nearest that is."""
    ratio = min(ratio, max_mass / design.mass)
    while abs(ratio - 1) > _NEAR_ENOUGH:
        if rebuilt := _rebuilt(design, ratio, max_mass):
            return rebuilt
        ratio = max(1, ratio * _STEP) if ratio > 1 else min(1, ratio / _STEP)
    return design


def _rebuilt(design: Design, ratio: float, max_mass: int) -> Design | None:
    try:
        systems = read_systems(_entries(design, ratio, max_mass))
    except InputError:
        return None
    armour = tuple(filter(None, (round(boxes * ratio) for boxes in design.armour)))
    parts = replace(design, mass=1, hull=max(1, round(design.hull * ratio)), armour=armour, systems=systems)
    built = pricing.enlarged(parts.finished, max_mass)
    return built and built.finished


def _entries(design: Design, ratio: float, max_mass: int) -> list[str]:
    """The mass that rounding takes from one system goes to the next, or a small ship would be left with none."""
    entries, spare = [], 0.0
    for system, number in Counter(replace(system, id="") for system in design.systems).items():
        if system.kind == "cargo":
            system = replace(system, size=max(1, round(system.size * ratio)))
        elif not _is_for_the_whole_ship(system, max_mass):
            each = max(1, design.mass_of(system))
            spare += each * number * ratio
            number = max(1 if system.kind == "fc" else 0, round(spare / each))
            spare -= each * number
        entries += [f"{number}x {write_system(system)}"] if number else []
    return entries


def _is_for_the_whole_ship(system: System, max_mass: int) -> bool:
    """It grows with the ship by itself, or a second would add nothing."""
    return system_mass(system, 1) != system_mass(system, max_mass) or CATALOGUE[system.kind].shelf == "sensors"
