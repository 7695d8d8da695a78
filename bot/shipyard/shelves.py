"""All that a player can choose from: by name, by a button, or from shelves that each fit one menu."""

import re
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from bot.display.message import MENU_SIZE, Option, menu_page, pages
from bot.display.text.builds import build_words
from bot.display.text.words import system_title
from bot.runtime.refusal import Refused
from bot.shipyard.appraisal import illegal_mark, price, waste_mark
from bot.shipyard.library import Library, SavedFleet, fingerprint, is_stock
from rules.basics.text import count, fold, listed, shortened
from rules.designs import pricing
from rules.designs.design import Design
from rules.designs.system import System
from rules.drafting import open_navies
from rules.files.stock import stock_fleets
from rules.mechanics.ship_class import ship_class
from rules.pickup import FleetTerms, design_faults

_LABEL = re.compile(
    r"(?P<name>.*) · (?:(?P<fleet>fleet of \d+)|\d+ points)(?: · illegal)?(?: · (?P<source>stock|shared))?"
)

Source = Literal["", "shared", "stock"]
"""Empty for the player's own."""
_PLAIN_FITTINGS = ("ftl", "fc", "pds", "magazine")
_TURN = "more-"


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
    """The nearest source first. `stock` brings in all that is not the player's: the server's library too."""
    entries = [ShelfItem(item) for item in own(library)]
    if stock:
        shared = library.server
        in_fleets = (design for fleet in shared.fleets for design in fleet.custom_designs)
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
    found = [entry for entry in found if entry.source == found[0].source]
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


class Shelf(NamedTuple):
    key: str
    title: str
    about: str
    entries: list[ShelfItem]

    @property
    def designs(self) -> list[Design]:
        return [entry.item for entry in self.entries if isinstance(entry.item, Design)]

    def allows_any(self, terms: FleetTerms) -> bool:
        return any(not design_faults(design, terms) for design in self.designs)


def _shelved(key: str, title: str, about: str, items: Iterable[Design | SavedFleet], source: Source) -> list[Shelf]:
    parts = pages([ShelfItem(item, source) for item in items])
    shelves = []
    for number, part in enumerate(parts):
        which = f" ({number + 1} of {len(parts)})" if len(parts) > 1 else ""
        size = count(len(part), "design" if isinstance(part[0].item, Design) else "fleet")
        shelves.append(Shelf(f"{key}-{number * MENU_SIZE}", title + which, f"{about} · {size}", part))
    return shelves


def unfiled(library: Library) -> list[Design]:
    filed = {name for names in library.navies.values() for name in names}
    return [design for design in library.designs if design.name not in filed]


def design_shelves(library: Library) -> list[Shelf]:
    by_name, shared = {design.name: design for design in library.designs}, library.server
    shelves = _shelved("own", "Your designs", "Private", unfiled(library), "")
    for navy, names in library.navies.items():
        shelves += _shelved(f"navy-{fingerprint([navy])}", navy, "Your navy", map(by_name.__getitem__, names), "")
    shelves += _shelved("shared", "This server's designs", "Shared", shared.designs, "shared")
    for fleet in shared.fleets:
        key = f"shared-{fingerprint([fleet.name])}"
        shelves += _shelved(key, f"Ships of {fleet.name}", "Shared", fleet.custom_designs, "shared")
    for number, stock in enumerate(stock_fleets()):
        entries = [ShelfItem(ship.design, "stock") for ship in stock.ships]
        shelves.append(Shelf(f"stock-{number}", stock.name, stock.about, entries))
    return shelves


def shelves_under(library: Library, terms: FleetTerms) -> list[Shelf]:
    """Without the stock navies that the limits bar altogether. There is always one that has an allowed ship."""
    shelves = design_shelves(library)
    if not terms.limits:
        return shelves
    stock = [shelf for shelf in shelves if shelf.entries[0].source == "stock"]
    allowed = [shelf for shelf in stock if shelf.allows_any(terms)]
    others = [shelf for shelf in shelves if shelf not in stock]
    drafted = (design for navy in open_navies(terms) for design in navy if not is_stock(design))
    return [*others, *_shelved("stripped", "Stripped stock ships", "Without what is barred", drafted, ""), *allowed]


def all_shelves(library: Library) -> list[Shelf]:
    private = _shelved("fleets", "Your fleets", "Private", library.fleets, "")
    shared = _shelved("sharedfleets", "This server's fleets", "Shared", library.server.fleets, "shared")
    return private + shared + design_shelves(library)


def page_turned_to(value: str) -> int | None:
    number = value.removeprefix(_TURN)
    return int(number) if value.startswith(_TURN) and number.isdecimal() else None


def shelf_options(shelves: list[Shelf], chosen: str, page: int | None = None) -> list[Option]:
    """That page of them, or else the one with the chosen shelf."""
    options = [Option(shelf.title, shelf.key, shelf.about, shelf.key == chosen) for shelf in shelves]
    if page is None:
        page = next((place // (MENU_SIZE - 1) for place, option in enumerate(options) if option.chosen), 0)
    return menu_page(options, page, lambda number: f"{_TURN}{number}")


def _in_outline(system: System) -> str:
    return f"poses as mass {system.size}" if system.kind == "weasel" else system_title(system)


def outline(design: Design) -> str:
    arms = dict.fromkeys(_in_outline(system) for system in design.systems if system.kind not in _PLAIN_FITTINGS)
    return f"{ship_class(design)}, {build_words(design).drive(design)}: {', '.join(arms) or 'unarmed'}"


def for_sale(designs: list[Design], terms: FleetTerms) -> list[Option]:
    return [
        Option(
            f"{one.name} · {price(one, terms.surcharge)}",
            fingerprint(one),
            waste_mark([one], terms.rules) + (f"Mass {one.mass} · " if terms.limits.most_mass else "") + outline(one),
        )
        for one in designs
    ]
