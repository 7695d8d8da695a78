"""All that a player can choose from, sorted on to shelves that each fit one menu."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.display.message import MENU_SIZE, Option
from bot.display.paging import menu_page, pages
from bot.display.text.ship_sheet import drive_words
from bot.display.text.words import ship_class
from bot.shipyard.finding import ShelfItem, Source
from bot.shipyard.library import Library, SavedFleet, custom_designs, fingerprint
from bot.shipyard.totals import price
from rules.basics.text import count
from rules.designs.design import Design
from rules.designs.notation import type_name
from rules.files.stock import stock_fleets

_PLAIN_FITTINGS = ("ftl", "fc", "pds", "magazine")
_TURN = "more-"


class Shelf(NamedTuple):
    key: str
    title: str
    about: str
    entries: list[ShelfItem]

    @property
    def designs(self) -> list[Design]:
        return [entry.item for entry in self.entries if isinstance(entry.item, Design)]


def _shelved(key: str, title: str, about: str, items: Iterable[Design | SavedFleet], source: Source) -> list[Shelf]:
    parts = pages([ShelfItem(item, source) for item in items])
    return [
        Shelf(
            f"{key}-{number * MENU_SIZE}",
            title + (f" ({number + 1} of {len(parts)})" if len(parts) > 1 else ""),
            f"{about} · {count(len(part), 'design' if isinstance(part[0].item, Design) else 'fleet')}",
            part,
        )
        for number, part in enumerate(parts)
    ]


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
        key, designs = f"shared-{fingerprint([fleet.name])}", custom_designs(fleet)
        shelves += _shelved(key, f"Ships of {fleet.name}", "Shared", designs, "shared")
    for number, stock in enumerate(stock_fleets()):
        entries = [ShelfItem(ship.design, "stock") for ship in stock.ships]
        shelves.append(Shelf(f"stock-{number}", stock.name, stock.about, entries))
    return shelves


def all_shelves(library: Library) -> list[Shelf]:
    return [
        *_shelved("fleets", "Your fleets", "Private", library.fleets, ""),
        *_shelved("sharedfleets", "This server's fleets", "Shared", library.server.fleets, "shared"),
        *design_shelves(library),
    ]


def page_turned_to(value: str) -> int | None:
    number = value.removeprefix(_TURN)
    return int(number) if value.startswith(_TURN) and number.isdecimal() else None


def shelf_options(shelves: list[Shelf], chosen: str, page: int | None = None) -> list[Option]:
    """That page of them, or else the one with the chosen shelf."""
    options = [Option(shelf.title, shelf.key, shelf.about, shelf.key == chosen) for shelf in shelves]
    if page is None:
        page = next((place // (MENU_SIZE - 1) for place, option in enumerate(options) if option.chosen), 0)
    return menu_page(options, page, lambda number: f"{_TURN}{number}")


def outline(design: Design) -> str:
    arms = dict.fromkeys(type_name(system) for system in design.systems if system.kind not in _PLAIN_FITTINGS)
    return f"{ship_class(design)}, {drive_words(design)}: {', '.join(arms) or 'unarmed'}"


def for_sale(designs: list[Design], surcharge: int) -> list[Option]:
    return [Option(f"{one.name} · {price(one, surcharge)}", fingerprint(one), outline(one)) for one in designs]
