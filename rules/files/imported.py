"""What every reader of designs gives back."""

from collections.abc import Callable, Iterable
from itertools import chain, repeat
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError, demand
from rules.basics.reasons import Reason
from rules.basics.text import shortened, tidy
from rules.designs import pricing
from rules.designs.catalogue import CATALOGUE, system_mass
from rules.designs.design import Design
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.files.reasons import FileFault, Foreign, Place, Trait
from rules.files.tool_names import HEAVIER_HERE

MAX_SHIPS = 300
MAX_FLEET_NAME = 60
MAX_NAME = 40

T = TypeVar("T")


class Imported(msgspec.Struct, frozen=True):
    design: Design
    obstacles: tuple[Reason, ...] = ()
    """Why `design` is not the whole ship that the file describes."""
    foreign: bool = False
    name_was_cut: bool = False
    assumed: tuple[Reason, ...] = ()
    """What the file left unsaid, and how it was taken."""
    called: str = ""
    """The ship's own name, where it has one besides its design's."""
    navies: tuple[str, ...] = ()
    fleet_only: bool = False
    """Its design is kept in its fleet, and not among the library's designs."""
    notes: tuple[Reason, ...] = ()
    """How it differs here from what the file describes. Each, like an obstacle, reads on from the ship's name."""
    stated_points: int = 0
    """The file's own price for it, if it gives one."""

    @property
    def title(self) -> str:
        return self.called or self.design.name

    @property
    def differences(self) -> list[Reason]:
        """Its notes and its price. A ship that is refused has none."""
        if self.obstacles:
            return []
        ours, stated = pricing.points(self.design), self.stated_points
        if stated in (0, ours):
            return list(self.notes)
        groups = sum(FIGHTER_TYPES[bay.variant].points for bay in self.design.fitted("bay") if bay.variant)
        return [*self.notes, Trait.OTHER_PRICE(ours=ours, stated=stated, by_groups=ours - groups == stated)]

    @property
    def problems(self) -> list[Reason]:
        design = self.design
        found = [*self.obstacles, *pricing.problems(design)]
        heavier = [system for system in design.systems if system.kind in HEAVIER_HERE]
        if self.foreign and heavier and pricing.mass_used(design) > design.mass:
            weighed = [f"{CATALOGUE[system.kind].title} {system_mass(system, design.mass)}" for system in heavier]
            found.append(Foreign.HEAVIER_HERE(systems=weighed))
        return found

    def hindered(self, *obstacles: Reason) -> "Imported":
        return replace(self, obstacles=tuple(dict.fromkeys((*self.obstacles, *obstacles))))

    def named(self, written: object) -> "Imported":
        was_cut = len(tidy(str(written))) > MAX_NAME
        return replace(self, called=shortened(str(written), MAX_NAME), name_was_cut=self.name_was_cut or was_cut)


class Fleet(msgspec.Struct, frozen=True):
    name: str
    ships: list[Imported]
    about: str = ""
    left_out: tuple[Reason, ...] = ()
    """Why each ship that could not be read at all is missing."""
    surcharge: int | None = None
    navy: bool = True
    """Whether its designs are kept together under its name."""
    notes: tuple[Reason, ...] = ()
    """How it differs here from what the file describes, apart from its ships."""

    def with_stated_total(self, stated: int) -> "Fleet":
        ours = sum(pricing.points(ship.design) for ship in self.ships)
        if stated in (0, ours) or self.left_out or any(ship.obstacles for ship in self.ships):
            return self
        return replace(self, notes=(*self.notes, FileFault.OTHER_TOTAL(ours=ours, stated=stated)))


def check_ship_count(total: int) -> None:
    demand(0 < total <= MAX_SHIPS, FileFault.SHIP_COUNT, most=MAX_SHIPS, number=total)


def read_each(name: str, entries: Iterable[T], read: Callable[[T, int], Imported], counts: Iterable[int] = ()) -> Fleet:
    """A ship that cannot be read costs its file nothing else. `read` also takes its number; `counts` repeats it."""
    ships, left_out = [], []
    for number, (entry, times) in enumerate(zip(entries, chain(counts, repeat(1)), strict=False), 1):
        try:
            ships += [read(entry, number)] * times
        except InputError as error:
            left_out += [error.reason] * times
    return Fleet(name, ships, left_out=tuple(left_out))


def ship_label(table: Any, number: int) -> Reason:
    """What to call a ship in an error, before it is known to be sound."""
    written = (table.get("name") or table.get("id") or "") if isinstance(table, dict) else ""
    name = shortened(str(written), MAX_NAME) if isinstance(written, str | int) else ""
    return Place.SHIP(name=name) if name else Place.NUMBERED(what="ship", number=number)
