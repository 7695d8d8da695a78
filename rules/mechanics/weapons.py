"""G2 to G4: what a ship's guns can do, by their traits in the catalogue."""

import math
from collections.abc import Iterable

from rules.basics.geometry import TOLERANCE
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.defence import Defence
from rules.designs.system import System
from rules.pieces.ship import Ship


def loaded(weapon: System, power: int, special: bool = False) -> System:
    load = WEAPONS[weapon.kind].loaded
    return load(weapon, power, special) if load else weapon


def defence_of(system: System) -> Defence | None:
    return CATALOGUE[system.kind].defence(system)


def defenders(ship: Ship) -> dict[System, Defence]:
    """Its working, unspent weapons that can defend, in design order."""
    defences = {system: defence_of(system) for system in ship.design.systems}
    return {system: defence for system, defence in defences.items() if defence and ship.usable(system)}


def must_be_named(ship: Ship, weapon: System) -> bool:
    traits = WEAPONS[weapon.kind]
    return traits.picks_system or weapon.id in ship.stores.shots or traits.hull_cost > 0


def unasked(ship: Ship) -> list[System]:
    """The weapons that fire without being named."""
    return [weapon for weapon in ship.ready(*WEAPONS) if not must_be_named(ship, weapon)]


def reach(system: System) -> int:
    weapon = WEAPONS[system.kind]
    return weapon.band_length(system) * weapon.bands(system)


def band_step(systems: Iterable[System]) -> int:
    """Each of their bands ends at a multiple of this."""
    return math.gcd(*[WEAPONS[system.kind].band_length(system) for system in systems])


def band_at(system: System, length: float, poor_sensors: bool = False) -> int | None:
    """The band that holds a target at this range, from 0; None out of reach. H4: damaged sensors push it out."""
    weapon = WEAPONS[system.kind]
    bands = weapon.bands(system)
    if poor_sensors and bands == 1:
        length *= 2
    band = max(0, math.ceil((length - TOLERANCE) / weapon.band_length(system)) - 1)
    if poor_sensors and bands > 1:
        band += 1
    return band if band < bands else None
