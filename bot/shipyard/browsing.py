"""Finding, showing, exporting and deleting what a library and the catalogue hold."""

import re
from collections import Counter

from bot.display import routes
from bot.display.message import Message, StatusPicture, Upload
from bot.display.paging import pages
from bot.display.text.markup import escape, small
from bot.display.text.ship_sheet import bill_lines, summary
from bot.shipyard.library import Library, SavedFleet, fingerprint
from rules.basics.errors import InputError
from rules.basics.text import count, fold, listed
from rules.designs import pricing
from rules.designs.design import Design
from rules.files.fleet_file import write_fleet
from rules.files.stock import stock_fleets
from rules.pickup import cost
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import new_ship

DesignOrFleet = Design | SavedFleet


def _own(library: Library) -> list[DesignOrFleet]:
    return [*library.fleets, *library.designs]


def _catalogue() -> list[DesignOrFleet]:
    navies = [SavedFleet(fleet.name, [ship.design for ship in fleet.ships]) for fleet in stock_fleets()]
    return [*navies, *(design for navy in navies for design in navy.ships)]


def _label(item: DesignOrFleet, own: bool) -> str:
    kind = f"fleet of {len(item.ships)}" if isinstance(item, SavedFleet) else f"{pricing.points(item)} points"
    return f"{item.name} · {kind}" + (" · stock" if not own else "")


def choices(library: Library, typed: str, *, stock: bool, fleets: bool = True) -> list[tuple[str, str]]:
    own = _own(library)
    items = [(item, True) for item in own] + [(item, False) for item in _catalogue() if stock]
    wanted = [
        (item, mine) for item, mine in items if fold(typed) in fold(item.name) and (fleets or isinstance(item, Design))
    ]
    return [(_label(item, mine), fingerprint(item)) for item, mine in wanted[:25]]


def find(library: Library, text: str, *, stock: bool, fleets: bool = True) -> DesignOrFleet:
    """By fingerprint, by name or by a unique start of it; the player's own before the catalogue's."""
    own = _own(library)
    shelves = [
        [item for item in shelf if fleets or isinstance(item, Design)] for shelf in (own, _catalogue() if stock else [])
    ]
    tests = (
        lambda item: fingerprint(item) == text,
        lambda item: fold(item.name) == fold(text),
        lambda item: fold(item.name).startswith(fold(text)),
    )
    for test in tests:
        for shelf in shelves:
            if len(found := list(filter(test, shelf))) > 1:
                raise InputError(
                    f"That could be {listed([_label(item, True) for item in found[:6]], 'or')}. Pick it from the list."
                )
            if found:
                return found[0]
    raise InputError(f'You have nothing called "{text[:60]}". /fleet list shows your library.')


def roster(designs: list[Design]) -> list[str]:
    return [
        f"{n} x {escape(d.name)} · {summary(d)}" + (" · **illegal**" if pricing.problems(d) else "")
        for d, n in Counter(designs).items()
    ]


def overview(library: Library) -> Message:
    lines = [
        f"**{escape(f.name)}** · {count(len(f.ships), 'ship')} · {cost(f.ships, 0)} points" for f in library.fleets
    ]
    names = [f"{escape(d.name)} ({'illegal' if pricing.problems(d) else pricing.points(d)})" for d in library.designs]
    if names:
        lines.append("**Your designs**, with their points")
    lines += [", ".join(page) for page in pages(names, 10)]
    lines = lines or [
        "Your library is empty. `/fleet import` brings your designs, and `/fleet build` picks from these:"
    ]
    lines.append("**The catalogue**")
    for fleet in stock_fleets():
        ships = ", ".join(f"{ship.design.name} ({pricing.points(ship.design)})" for ship in fleet.ships)
        lines += [f"{fleet.name}. {fleet.about}", small(ships)]
    return Message("\n".join(lines))


def show(item: DesignOrFleet) -> Message:
    if isinstance(item, SavedFleet):
        return Message("\n".join([f"**{escape(item.name)}** · {cost(item.ships, 0)} points", *roster(item.ships)]))
    ship = new_ship("", "", item, Battlefield())
    faults = [f"**Illegal**: {escape(problem)}." for problem in pricing.problems(item)]
    return Message("\n".join(bill_lines(item) + faults), picture=StatusPicture("", ship, "", ship.stores.shots))


def as_file(name: str, designs: list[Design]) -> Upload:
    stem = re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-") or "fleet"
    return Upload(f"{stem}.toml", write_fleet(name, designs).encode())


def export(item: DesignOrFleet) -> Message:
    upload = as_file(item.name, item.ships if isinstance(item, SavedFleet) else [item])
    return Message(f"**{escape(item.name)}**, as a file that `/fleet import` reads.", upload=upload)


def confirm_delete(item: DesignOrFleet) -> Message:
    spared = "Its designs stay." if isinstance(item, SavedFleet) else "Fleets and battles keep their own copies."
    return Message(
        f"Delete **{escape(item.name)}**? {spared}", [[routes.Scrap(fingerprint(item)).button("Delete", "danger")]]
    )


def delete(library: Library, mark: str) -> Message:
    gone = [item.name for item in _own(library) if fingerprint(item) == mark]
    library.fleets = [fleet for fleet in library.fleets if fingerprint(fleet) != mark]
    library.designs = [design for design in library.designs if fingerprint(design) != mark]
    return Message(f"Deleted **{escape(gone[0])}**." if gone else "That has already been deleted or changed.")
