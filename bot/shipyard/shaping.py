"""The changes that the designer makes. Each gives a design that a file could hold, though it may be overweight."""

from msgspec.structs import replace

from bot.shipyard.fittings import legal
from rules.designs.catalogue import CATALOGUE
from rules.designs.design import Design
from rules.designs.notation import read_systems, write_system
from rules.designs.system import System
from rules.designs.system_type import percent
from rules.files.design_file import MAX_MASS, MAX_THRUST


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


def least_hull(mass: int) -> int:
    return percent(mass, 10)


def with_mass(design: Design, mass: int) -> Design:
    """The least hull stays the least, since growing may have forced it up. Nor does shrinking leave a ship all hull."""
    mass, hull = _within(mass, 1, MAX_MASS), design.hull
    if hull <= least_hull(design.mass):
        hull = least_hull(mass)
    elif hull <= design.mass // 2:
        hull = min(hull, mass // 2)
    return with_hull(replace(design, mass=mass), hull)


def scaled_to(design: Design, mass: int) -> Design:
    """With the same share of its mass in hull."""
    if design.hull <= least_hull(design.mass):
        return with_mass(design, mass)
    return with_hull(with_mass(design, mass), round(design.hull * mass / design.mass))


def with_hull(design: Design, hull: int) -> Design:
    return replace(design, hull=_within(hull, least_hull(design.mass), design.mass))


def with_thrust(design: Design, thrust: int) -> Design:
    return replace(design, thrust=_within(thrust, 0, MAX_THRUST))


def with_more_armour(design: Design, layer: int, boxes: int) -> Design:
    layers = [*design.armour, *[0] * (layer + 1 - len(design.armour))]
    layers[layer] = _within(layers[layer] + boxes, 0, MAX_MASS)
    while layers and not layers[-1]:
        layers.pop()
    return replace(design, armour=tuple(layers))


def like(design: Design, written: str) -> list[System]:
    return [system for system in design.systems if write_system(system) == written]


def with_system(design: Design, written: str) -> Design:
    """After its like, so that the bill lists them together."""
    entries = list(map(write_system, design.systems))
    place = len(entries) - entries[::-1].index(written) if written in entries else len(entries)
    return replace(design, systems=read_systems([*entries[:place], written, *entries[place:]])).finished


def without_system(design: Design, system: System) -> Design:
    return replace(design, systems=read_systems(write_system(one) for one in design.systems if one != system)).finished


def resized(system: System, change: int) -> System:
    item = CATALOGUE[system.kind]
    sizes = item.classes or item.amounts
    return legal(replace(system, size=_within(system.size + change, sizes[0], sizes[-1])))
