"""The limits as a value, and what they say of one design."""

from collections.abc import Iterator
from enum import auto

import msgspec

from rules.basics.reasons import Reason, Why
from rules.designs.design import Design
from rules.designs.system import System
from rules.designs.system_type import Race
from rules.limits.technology import RACES, components, races_of
from rules.mechanics.sensors import SIZES

LARGEST_CRUISER = SIZES["heavy cruiser"]
"""Anything heavier is a capital ship."""


class Barred(msgspec.Struct, frozen=True, order=True, omit_defaults=True):
    """A kind of component; or only one class or variant of it."""

    kind: str
    size: int = 0
    variant: str = ""

    def covers(self, other: "System | Barred") -> bool:
        return self.kind == other.kind and self.size in (0, other.size) and self.variant in ("", other.variant)


class Limits(msgspec.Struct, frozen=True, omit_defaults=True):
    """Those that bar a thing name what is barred. A share is a percentage of the budget, and 0 allows none."""

    races: tuple[Race, ...] = ()
    systems: tuple[Barred, ...] = ()
    bars_later: bool = False
    most_mass: int | None = None
    capital_share: int | None = None
    fighter_share: int | None = None

    def __bool__(self) -> bool:
        return self != NO_LIMITS

    def plus(self, other: "Limits") -> "Limits":
        """Where both give a number, the other's stands."""
        barred = {*self.systems, *other.systems}
        widest = (one for one in barred if not any(wider.covers(one) for wider in barred - {one}))
        return Limits(
            tuple(race for race in RACES if race in self.races + other.races),
            tuple(sorted(widest)),
            self.bars_later or other.bars_later,
            self.most_mass if other.most_mass is None else other.most_mass,
            self.capital_share if other.capital_share is None else other.capital_share,
            self.fighter_share if other.fighter_share is None else other.fighter_share,
        )

    def minus(self, other: "Limits") -> "Limits":
        """A number goes if the other gives any."""
        return Limits(
            tuple(race for race in self.races if race not in other.races),
            tuple(one for one in self.systems if one not in other.systems),
            self.bars_later and not other.bars_later,
            self.most_mass if other.most_mass is None else None,
            self.capital_share if other.capital_share is None else None,
            self.fighter_share if other.fighter_share is None else None,
        )

    def bars(self, component: System) -> bool:
        return any(one.covers(component) for one in self.systems)


NO_LIMITS = Limits()


class Disallowed(Why):
    RACE = auto()
    SYSTEM = auto()
    LATER = auto()
    TOO_HEAVY = auto()
    CAPITAL = auto()
    FIGHTERS = auto()


def is_capital(design: Design) -> bool:
    return design.mass > LARGEST_CRUISER


def fighter_bays(design: Design) -> list[System]:
    """Those that hold a group, and whatever makes its own."""
    return [bay for bay in design.fitted("bay") if bay.variant or bay.kind != "bay"]


def objections(design: Design, limits: Limits) -> Iterator[Reason]:
    """What keeps it out of any fleet under those limits."""
    if not limits:
        return
    name, parts = design.name, components(design)
    for race in races_of(design):
        if race in limits.races:
            yield Disallowed.RACE(design=name, race=race)
    for barred in limits.systems:
        if any(map(barred.covers, parts)):
            yield Disallowed.SYSTEM(design=name, barred=barred)
    if limits.bars_later and design.later:
        yield Disallowed.LATER(design=name, systems=design.later)
    if limits.most_mass and design.mass > limits.most_mass:
        yield Disallowed.TOO_HEAVY(design=name, mass=design.mass, most=limits.most_mass)
    if limits.capital_share == 0 and is_capital(design):
        yield Disallowed.CAPITAL(design=name, over=LARGEST_CRUISER)
    if limits.fighter_share == 0 and fighter_bays(design):
        yield Disallowed.FIGHTERS(design=name)


def points_in_share(share: int, budget: int) -> int:
    return budget * share // 100
