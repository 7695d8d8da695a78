"""One player's designs and fleets. A fleet holds its own copies, so deleting a design never breaks one."""

import zlib
from collections.abc import Callable, Sequence
from itertools import count
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.designs.design import Design
from rules.files.design_file import MAX_NAME, write_design
from rules.files.fleet_file import MAX_FLEET_NAME

MAX_DESIGNS = 400
MAX_FLEETS = 60


class SavedFleet(msgspec.Struct, frozen=True):
    name: str
    ships: list[Design]


class FleetDraft(msgspec.Struct):
    """The fleet in the builder."""

    number: int
    name: str
    limit: int
    surcharge: int
    cloaks: bool = True
    battle: int | None = None
    ships: list[Design] = []
    shelf: str = "stock-0"


def fingerprint(thing: Design | SavedFleet) -> str:
    """Names it in a button, and changes when it does."""
    return f"{zlib.crc32(msgspec.json.encode(thing)):08x}"


def _free_name(name: str, taken: Sequence[str], longest: int) -> str:
    used = {fold(other) for other in taken}
    numbered = (f"{name[: longest - len(str(n)) - 3]} ({n})" if n > 1 else name for n in count(1))
    return next(option for option in numbered if fold(option) not in used)


class Library(msgspec.Struct):
    designs: list[Design] = []
    fleets: list[SavedFleet] = []
    draft: FleetDraft | None = None
    drafts_begun: int = 0
    refittable: list[str] = []
    """The fingerprints of the designs that a refit has been offered for."""

    def add_design(self, design: Design) -> Design:
        """Never overwrites: a different design with the same name gets a number."""
        for old in self.designs:
            names = (fold(old.name), fold(old.name.rpartition(" (")[0]))
            if fold(design.name) in names and replace(old, name=design.name) == design:
                return old
        if len(self.designs) >= MAX_DESIGNS:
            raise InputError(f"A library holds {MAX_DESIGNS} designs at most. Delete some first; nothing was added.")
        self.designs.append(replace(design, name=_free_name(design.name, [old.name for old in self.designs], MAX_NAME)))
        return self.designs[-1]

    def add_fleet(self, name: str, ships: list[Design]) -> SavedFleet:
        if same := [fleet for fleet in self.fleets if fleet.ships == ships and fold(fleet.name).startswith(fold(name))]:
            return same[0]
        if len(self.fleets) >= MAX_FLEETS:
            raise InputError(f"A library holds {MAX_FLEETS} fleets at most. Delete some first; nothing was added.")
        self.fleets.append(SavedFleet(_free_name(name, [fleet.name for fleet in self.fleets], MAX_FLEET_NAME), ships))
        return self.fleets[-1]

    def revise(self, old: Design, new: Design) -> None:
        """Changes a design, here and in the owner's fleets."""
        if any(other != old and fold(other.name) == fold(new.name) for other in self.designs):
            raise InputError(f'You already have another design called "{new.name}".')
        for ships in (self.designs, *(fleet.ships for fleet in self.fleets), self.draft.ships if self.draft else []):
            ships[:] = [new if design == old else design for design in ships]


T = TypeVar("T")


def _decoded(body: bytes | None) -> Library:
    return msgspec.json.decode(body, type=Library) if body else Library()


def look(body: bytes | None, question: Callable[[Library], T]) -> T:
    return question(_decoded(body))


def edit(body: bytes | None, deed: Callable[[Library], T]) -> tuple[T, bytes]:
    library = _decoded(body)
    return deed(library), msgspec.json.encode(library)


def as_files(library: Library) -> tuple[list[str], dict[str, list[str]]]:
    """Its designs, and each fleet's."""
    fleets = {fleet.name: list(map(write_design, fleet.ships)) for fleet in library.fleets}
    return list(map(write_design, library.designs)), fleets
