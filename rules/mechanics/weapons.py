"""G2 to G4: the weapons that fire at ships. Each declares its traits in `WEAPONS`, and is known by them alone."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from rules.basics.geometry import TOLERANCE
from rules.designs.system import System
from rules.mechanics.hits import HULL_DEPTH, Hit, beam_score
from rules.mechanics.point_defence import LIGHT_BEAM, LIGHT_GUN, PDS, POD, SCATTER, Defence
from rules.pieces.ship import Ship

_PULSERS = {"l": (36, 1), "m": (24, 2), "c": (12, 6)}
LEECH_DAMAGE = 2


class Shot(msgspec.Struct, frozen=True):
    """One weapon's shot at one target: what the referee rolls, and what the odds and auto fire weigh."""

    weapon: System
    band: int
    """Counted from 0."""
    screen: int = 0
    """The target's screen level, dust included."""
    cloud_number: int = 1
    """G7: the least on its ship's cloud die that lets it fire."""


class Effect(msgspec.Struct, frozen=True):
    hits: tuple[Hit, ...] = ()
    knocks_out: bool = False


Roller = Callable[[str], int]
"""Rolls the shot's next die of the given kind."""
Resolver = Callable[[Shot, Roller], Effect]


@dataclass(frozen=True)
class BeamDice:
    number: Callable[[Shot], int]
    screened: bool
    rerolls: bool = True

    def screen(self, shot: Shot) -> int:
        return shot.screen if self.screened else 0


@dataclass(frozen=True)
class Weapon:
    band_length: Callable[[System], int]
    bands: Callable[[System], int]
    effect: BeamDice | Resolver
    """A resolver rolls whatever dice it likes, a fixed number at most, and reads `shot.screen` if screens count."""
    control: str | None = "guns"
    """Weapons with the same word share a fire control against one target. None needs none, and gets no assist."""
    picks_system: bool = False
    """It can be aimed at one system, and so fires only when it is named."""
    hits_on: Callable[[Shot], int] | None = None
    """Where its first die only hits or misses, the least that hits."""
    defence: Callable[[System], Defence | None] = lambda _: None
    reflected: bool = False
    """X4: a reflex field rolls against what it scores."""


def _by_band(shot: Shot) -> int:
    return shot.band + 2


def _torpedo(shot: Shot, roll: Roller) -> Effect:
    if roll("hit") < _by_band(shot):
        return Effect()
    return Effect((Hit("half", roll("damage")),))


def _kgun(shot: Shot, roll: Roller) -> Effect:
    if roll("hit") < _by_band(shot):
        return Effect()
    size = shot.weapon.size
    return Effect((Hit("piercing", 2 * size if roll("damage") <= min(size, 5) else size),))


def _needle(_: Shot, roll: Roller) -> Effect:
    hit = roll("hit")
    return Effect((Hit("plain", 1, HULL_DEPTH),), knocks_out=hit == 6) if hit >= 5 else Effect()


def _mkp(_: Shot, roll: Roller) -> Effect:
    return Effect((Hit("piercing", 4),) * beam_score(roll("hit")))


def _pod(shot: Shot, roll: Roller) -> Effect:
    if roll("hit") < shot.band + 3:
        return Effect()
    return Effect((Hit("plain", LEECH_DAMAGE) if shot.weapon.variant == "leech" else Hit("piercing", roll("damage")),))


WEAPONS: dict[str, Weapon] = {
    "beam": Weapon(
        lambda _: 12,
        lambda beam: beam.size,
        BeamDice(lambda shot: shot.weapon.size - shot.band, screened=True),
        defence=lambda beam: LIGHT_BEAM if beam.size == 1 else None,
        reflected=True,
    ),
    "subpack": Weapon(lambda _: 6, lambda _: 3, BeamDice(lambda shot: 3 - shot.band, screened=False)),
    "torpedo": Weapon(lambda _: 6, lambda _: 5, _torpedo, control="torpedoes", hits_on=_by_band),
    "needle": Weapon(lambda _: 12, lambda _: 1, _needle, control="needles", picks_system=True),
    "kgun": Weapon(
        lambda _: 6, lambda _: 5, _kgun, hits_on=_by_band, defence=lambda gun: LIGHT_GUN if gun.size == 1 else None
    ),
    "mkp": Weapon(lambda _: 12, lambda _: 1, _mkp),
    "scattergun": Weapon(
        lambda _: 6,
        lambda _: 1,
        BeamDice(lambda _: 1, screened=False, rerolls=False),
        control=None,
        defence=lambda _: SCATTER,
    ),
    "pulser": Weapon(
        lambda pulser: _PULSERS[pulser.variant][0],
        lambda _: 1,
        BeamDice(lambda shot: _PULSERS[shot.weapon.variant][1], screened=True),
        defence=lambda _: PDS,
        reflected=True,
    ),
    # B4: `charged` gives a stinger its power as its size.
    "stinger": Weapon(
        lambda _: 12, lambda _: 6, BeamDice(lambda shot: shot.weapon.size >> shot.band, screened=True), reflected=True
    ),
    "pod": Weapon(lambda _: 6, lambda _: 4, _pod, hits_on=lambda shot: shot.band + 3, defence=lambda _: POD),
}
_FOR_DEFENCE_ONLY = {"pds": PDS, "spicule": PDS}


def charged(weapon: System, power: int, leech: bool = False) -> System:
    """B4, B5: a stinger with the power that is put through it, or a pod with its load."""
    if weapon.kind == "stinger":
        return replace(weapon, size=max(0, power))
    return replace(weapon, variant="leech") if leech and weapon.kind == "pod" else weapon


def defence_of(system: System) -> Defence | None:
    return WEAPONS[system.kind].defence(system) if system.kind in WEAPONS else _FOR_DEFENCE_ONLY.get(system.kind)


def defenders(ship: Ship) -> dict[System, Defence]:
    """Its working, unspent weapons that can defend, in design order."""
    return {one: defence for one in ship.design.systems if (defence := defence_of(one)) and ship.usable(one)}


def must_be_named(ship: Ship, weapon: System) -> bool:
    return WEAPONS[weapon.kind].picks_system or weapon.id in ship.stores.shots or weapon.kind == "pod"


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
