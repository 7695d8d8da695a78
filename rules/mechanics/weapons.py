"""G3 and G4: the weapons that fire at ships. Each is an entry in `WEAPONS` with its own resolver."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.basics.dice import Chain
from rules.basics.geometry import TOLERANCE
from rules.designs.system import System

Penetration = Literal["piercing", "half", "plain"]
HULL_DEPTH = 99
_BEAM_SCORES = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1))
_PULSERS = {"l": (36, 1), "m": (24, 2), "c": (12, 6)}


class Hit(NamedTuple):
    kind: Penetration
    amount: int
    depth: int = 0
    """How many layers in from the outermost it starts."""


class Outcome(NamedTuple):
    dice: tuple[Chain, ...]
    hits: tuple[Hit, ...] = ()
    knocks_out: bool = False


Roller = Callable[[str], int]
"""Rolls the one die of the given kind that belongs to this shot."""


@dataclass(frozen=True)
class Weapon:
    band_length: Callable[[System], int]
    bands: Callable[[System], int]
    beam_dice: Callable[[System, int], int] | None = None
    """How many beam dice it rolls in a band, counted from 0."""
    resolver: Callable[[System, int, Roller], Outcome] | None = None
    """For a weapon that rolls no beam dice: its outcome in a band."""
    screened: bool = False
    rerolls: bool = True
    control: str | None = "guns"
    """Weapons with the same word share a fire control against one target."""


def beam_score(face: int, screen: int = 0, bonus: int = 0) -> int:
    return _BEAM_SCORES[screen][min(6, face + bonus) - 1]


def beam_hits(dice: Iterable[Chain], screen: int = 0, bonus: int = 0) -> tuple[Hit, ...]:
    """Rerolls are unscreened and unmodified, and each lands a layer deeper."""
    scores = (
        (depth, beam_score(face) if depth else beam_score(face, screen, bonus))
        for chain in dice
        for depth, face in enumerate(chain)
    )
    return tuple(Hit("plain", score, depth) for depth, score in scores if score)


def total(hits: Iterable[Hit]) -> int:
    return sum(hit.amount for hit in hits)


def beam_total(dice: Iterable[Chain], screen: int = 0, bonus: int = 0) -> int:
    return total(beam_hits(dice, screen, bonus))


def _torpedo(_: System, band: int, roll: Roller) -> Outcome:
    if (hit := roll("hit")) < band + 2:
        return Outcome(((hit,),))
    damage = roll("damage")
    return Outcome(((hit, damage),), (Hit("half", damage),))


def _kgun(system: System, band: int, roll: Roller) -> Outcome:
    if (hit := roll("hit")) < band + 2:
        return Outcome(((hit,),))
    damage = roll("damage")
    doubled = damage <= system.size and damage != 6
    return Outcome(((hit, damage),), (Hit("piercing", system.size * (1 + doubled)),))


def _needle(_: System, __: int, roll: Roller) -> Outcome:
    hit = roll("hit")
    return Outcome(((hit,),), (Hit("plain", 1, HULL_DEPTH),) * (hit >= 5), knocks_out=hit == 6)


def _mkp(_: System, __: int, roll: Roller) -> Outcome:
    hit = roll("hit")
    return Outcome(((hit,),), (Hit("piercing", 4),) * beam_score(hit))


WEAPONS: dict[str, Weapon] = {
    "beam": Weapon(lambda _: 12, lambda beam: beam.size, lambda beam, band: beam.size - band, screened=True),
    "subpack": Weapon(lambda _: 6, lambda _: 3, lambda _, band: 3 - band),
    "torpedo": Weapon(lambda _: 6, lambda _: 5, resolver=_torpedo, control="torpedoes"),
    "needle": Weapon(lambda _: 12, lambda _: 1, resolver=_needle, control="needles"),
    "kgun": Weapon(lambda _: 6, lambda _: 5, resolver=_kgun),
    "mkp": Weapon(lambda _: 12, lambda _: 1, resolver=_mkp),
    "scattergun": Weapon(lambda _: 6, lambda _: 1, lambda *_: 1, rerolls=False, control=None),
    "pulser": Weapon(
        lambda pulser: _PULSERS[pulser.variant][0],
        lambda _: 1,
        lambda pulser, _: _PULSERS[pulser.variant][1],
        screened=True,
    ),
}


def reach(system: System) -> int:
    weapon = WEAPONS[system.kind]
    return weapon.band_length(system) * weapon.bands(system)


def band_at(system: System, length: float, poor_sensors: bool = False) -> int | None:
    """The band that holds a target at this range, from 0; None out of reach. H4: damaged sensors push it out."""
    weapon = WEAPONS[system.kind]
    bands = weapon.bands(system)
    if poor_sensors and bands == 1:
        length *= 2
    band = max(0, math.ceil((length - TOLERANCE) / weapon.band_length(system)) - 1) + (poor_sensors and bands > 1)
    return band if band < bands else None
