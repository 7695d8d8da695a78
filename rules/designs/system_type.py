from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec.structs import replace

from rules.basics.geometry import divide_rounded
from rules.basics.reasons import Reason
from rules.designs.system import System
from rules.designs.weapon import Defence, Weapon
from rules.designs.wear import Wear

if TYPE_CHECKING:
    from rules.designs.design import Design

Weight = Callable[[System, int], int]
"""A system's mass, from the system and its ship's mass."""
Price = Callable[[System, int], int]
"""A system's points, from the system and its own mass."""
Shelf = Literal["guns", "defences", "missiles", "fighters", "sensors", "alien", "living", "other", "later"]
Race = Literal["human", "kravak", "phalon", "savasku"]

ALL_ROUND = (6,)
ANY_ARCS = (1, 2, 3, 4, 5, 6)
AMOUNTS = range(1, 1001)


class Form(NamedTuple):
    """A variant that players know as a system in its own right."""

    title: str
    shelf: Shelf
    names: tuple[str, ...]
    """What else they call it, in orders and designs, each as `fold` leaves it."""
    words: tuple[str, ...]
    """What may mark it in a design, apart from its kind's name."""


@dataclass(frozen=True)
class SystemType:
    title: str
    shelf: Shelf
    """Where the designer offers it."""
    mass: Weight
    points: Price
    example: str = ""
    """How it is written, where its name alone is not enough."""
    names: tuple[str, ...] = ()
    """What else players call it, each as `fold` leaves it."""
    design_names: tuple[str, ...] = ()
    """Those that in an order might mean something else, such as `hold` or `b`."""
    classes: Sequence[int] = ()
    """The numbers that may follow a dash, as in `beam-3`."""
    amounts: Sequence[int] = ()
    """The numbers that may follow a space, as in `magazine 3`."""
    first_amount: int = 0
    """What the designer offers; with none, twice the ship's mass."""
    variants: tuple[str, ...] = ("",)
    """The words that may follow. An empty one, or else `default`, stands when none is written."""
    default: str | None = None
    forms: Mapping[str, Form] = field(default_factory=dict)
    """By variant."""
    arcs: Callable[[System], tuple[int, ...]] | None = None
    """How many adjacent arcs it may cover."""
    shots: Callable[[System], int] | None = None
    """As designed."""
    doubled: bool = True
    """Whether the rule set multiplies those."""
    weapon: Weapon | None = None
    """How it fires at a ship."""
    defence: Callable[[System], Defence | None] = lambda _: None
    attacks: bool = False
    """It harms ships, and not as a `weapon`."""
    fires_ahead: bool = False
    """It does so in a fire phase, with no target."""
    can_fail: bool = True
    mended_early: bool = False
    tunable: bool = False
    """Its variant is a setting, written `pulser-L` and chosen at deployment."""
    fed_by: str | None = None
    """The kind of system that holds its shots."""
    serves_as: str | None = None
    """`Design.fitted` also finds it under that kind, whose job it does."""
    race: Race | None = None
    """The aliens whose technology it is."""
    option: str = ""
    """The battlefield's option that it needs."""
    faults: Callable[[System, "Design"], Iterable[Reason]] = lambda *_: ()
    """What makes it illegal in that design."""

    def title_of(self, variant: str) -> str:
        return self.forms.get(variant, self).title

    def shelf_of(self, variant: str) -> Shelf:
        return self.forms.get(variant, self).shelf

    @property
    def is_armament(self) -> bool:
        return self.attacks or self.weapon is not None


class Build:
    """What follows from how a design is made. This is the usual way: a crewed machine."""

    repair_hull_cost = 0
    """The boxes that each repair uses up."""
    race: Race | None = None
    """The aliens who alone make ships so."""
    names: tuple[str, ...] = ()
    """What players call such a ship."""

    def is_of(self, design: "Design") -> bool:
        return True

    def finished(self, design: "Design") -> "Design":
        """The designer may have just taken out what made it another build."""
        return design if design.crewed else replace(design, crewed=True, advanced=False)

    def has_drive(self, design: "Design") -> bool:
        return bool(design.thrust)

    def top_thrust(self, design: "Design") -> int:
        return design.thrust

    def parts(self, design: "Design") -> tuple[System, ...]:
        """What it has in place of core systems. They fail in turn, spread evenly over the hull's rows."""
        return ()

    def faults(self, design: "Design") -> list[Reason]:
        return []


class Equipment(NamedTuple):
    """What a feature's `systems.py` declares."""

    systems: Mapping[str, SystemType]
    """An entry for a kind that the catalogue has takes its place."""
    build: Build | None = None
    wear_faults: Callable[[Wear, "Design"], Iterable[Reason]] = lambda *_: ()
    """Why a file cannot give that design such damage."""
    later: Callable[["Design"], Iterable[str]] = lambda _: ()
    """The titles of what that design has of it from the editions after FT2.5, besides systems on their shelf."""
    box_price: Callable[["Design"], Fraction | None] = lambda _: None
    """What each box of that design's hull costs, where that is not the usual."""
    faults: Callable[["Design"], Iterable[Reason]] = lambda _: ()
    """What makes that design illegal, besides its systems' own faults."""


def percent(ship_mass: int, share: int) -> int:
    return max(1, divide_rounded(ship_mass * share, 100))


def flat(value: int) -> Callable[..., int]:
    return lambda *_: value


def its_size(system: System, *_: int) -> int:
    return system.size


def share_of_ship(share: int, least: int = 1) -> Weight:
    return lambda _, ship_mass: max(least, percent(ship_mass, share))


def per_mass(points: int) -> Price:
    return lambda _, mass: points * mass


def covers(*counts: int) -> Callable[[System], tuple[int, ...]]:
    return lambda _: counts
