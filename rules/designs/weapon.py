"""G2 to G4: how a gun is declared. The referee, the odds, auto fire and the captain know it by these traits alone."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from rules.designs.hits import Hit
from rules.designs.system import System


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
    loaded: Callable[[System, int, bool], System] | None = None
    """As it is fired: from the power that is put through it, and whether its special load is chosen."""
    hull_cost: int = 0
    """The boxes of its own ship that a shot uses up."""
