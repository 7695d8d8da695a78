"""Which design or fleet a `name` option means, and the choices that it offers."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.display.message import MENU_SIZE
from bot.runtime.refusal import Refused
from bot.shipyard.advice import illegal_mark
from bot.shipyard.library import Library, SavedFleet, custom_designs, fingerprint
from rules.basics.text import fold, listed, shortened
from rules.designs import pricing
from rules.designs.design import Design
from rules.files.stock import stock_fleets

_LABEL = re.compile(
    r"(?P<name>.*) · (?:(?P<fleet>fleet of \d+)|\d+ points)(?: · illegal)?(?: · (?P<source>stock|shared))?"
)

Source = Literal["", "shared", "stock"]
"""Empty for the player's own."""
_NEAREST_FIRST = ("", "shared", "stock")


class ShelfItem(NamedTuple):
    item: Design | SavedFleet
    source: Source = ""

    @property
    def label(self) -> str:
        item = self.item
        kind = f"fleet of {len(item.ships)}" if isinstance(item, SavedFleet) else f"{pricing.points(item)} points"
        mark = illegal_mark(item.ships if isinstance(item, SavedFleet) else [item]) if self.source != "stock" else ""
        return f"{item.name} · {kind}{mark}" + (f" · {self.source}" if self.source else "")

    @property
    def value(self) -> str:
        """A stock design and a player's exact copy of it have the same fingerprint."""
        return f"{self.source}-{fingerprint(self.item)}" if self.source else fingerprint(self.item)

    def has_label(self, label: re.Match[str]) -> bool:
        """Whatever its numbers, which an edit may have changed since."""
        mine = fold(self.item.name), isinstance(self.item, SavedFleet), self.source
        return mine == (label["name"], bool(label["fleet"]), label["source"] or "")


def own(library: Library) -> list[Design | SavedFleet]:
    return [*library.fleets, *library.designs]


def _entries(library: Library, stock: bool, fleets: bool) -> list[ShelfItem]:
    """`stock` brings in all that is not the player's: the server's library too."""
    entries = [ShelfItem(item) for item in own(library)]
    if stock:
        shared = library.server
        in_fleets = (design for fleet in shared.fleets for design in custom_designs(fleet))
        entries += [ShelfItem(fleet, "shared") for fleet in shared.fleets]
        entries += [ShelfItem(design, "shared") for design in dict.fromkeys([*shared.designs, *in_fleets])]
        navies = [SavedFleet(fleet.name, [ship.design for ship in fleet.ships]) for fleet in stock_fleets()]
        entries += [ShelfItem(navy, "stock") for navy in navies]
        entries += [ShelfItem(design, "stock") for navy in navies for design in navy.ships]
    return [entry for entry in entries if fleets or isinstance(entry.item, Design)]


def choices(library: Library, typed: str, *, stock: bool, fleets: bool = True) -> list[tuple[str, str]]:
    label = _LABEL.fullmatch(fold(typed))
    wanted = label["name"] if label else fold(typed)
    found = [entry for entry in _entries(library, stock, fleets) if wanted in fold(entry.item.name)]
    # Otherwise a short name could be crowded out by all those that contain it.
    found.sort(key=lambda entry: fold(entry.item.name) != wanted)
    return [(entry.label, entry.value) for entry in found[:MENU_SIZE]]


def pressed(library: Library, value: str) -> ShelfItem:
    """The one that a button or a menu stood for."""
    for entry in _entries(library, stock=True, fleets=True):
        if entry.value == value:
            return entry
    raise Refused("That has since been changed, deleted or withdrawn. /fleet list shows what there is now.")


def _only_wraps_a_design(item: Design | SavedFleet) -> bool:
    return isinstance(item, SavedFleet) and [fold(ship.name) for ship in item.ships] == [fold(item.name)]


class NotFound(Refused):
    pass


def _nearest(found: list[ShelfItem]) -> ShelfItem:
    source = min((entry.source for entry in found), key=_NEAREST_FIRST.index)
    found = [entry for entry in found if entry.source == source]
    designs = {fold(entry.item.name) for entry in found if isinstance(entry.item, Design)}
    # A design's name means the design, and not a fleet of that one ship.
    found = [entry for entry in found if not (_only_wraps_a_design(entry.item) and fold(entry.item.name) in designs)]
    if len(found) > 1:
        options = listed([f'"{entry.label}"' for entry in found[:6]], "or")
        raise Refused(f"That could be {options}. Pick it from the list.")
    return found[0]


def find(library: Library, text: str, *, stock: bool, fleets: bool = True) -> ShelfItem:
    """By a choice's value or label, by name or by a unique start of it: the player's, else shared, else stock."""
    entries, wanted = _entries(library, stock, fleets), fold(text)
    label = _LABEL.fullmatch(wanted)
    tests: tuple[Callable[[ShelfItem], bool], ...] = (
        lambda entry: entry.value == text,
        lambda entry: label is not None and entry.has_label(label),
        lambda entry: fold(entry.item.name) == wanted,
        lambda entry: fold(entry.item.name).startswith(wanted),
    )
    for test in tests:
        if found := list(filter(test, entries)):
            return _nearest(found)
    what = "nothing" if fleets else "no design"
    raise NotFound(f'You have {what} called "{shortened(text, 100)}". /fleet list shows your library.')
