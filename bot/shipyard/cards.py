"""One design or fleet: showing, copying, renaming, exporting and deleting it."""

import re

from msgspec.structs import replace

from bot.display.message import Message, Row, StatusPicture, Upload
from bot.display.text.markup import escape, small
from bot.display.text.reasons import worded
from bot.display.text.ship_sheet import bill_lines
from bot.shipyard import advice, filing, routes
from bot.shipyard.finding import ShelfItem, find, own, pressed
from bot.shipyard.library import Library, SavedFleet, custom_designs, fingerprint
from bot.shipyard.panels import NameBox, closed, panel
from bot.shipyard.totals import limit_for, roster, surcharge_on, total
from rules.basics.text import fold
from rules.designs import pricing
from rules.designs.design import Design
from rules.files.design_file import read_name
from rules.files.imported import MAX_FLEET_NAME, MAX_NAME
from rules.pickup import DEFAULT_SURCHARGE
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import new_ship

_SOURCES = {"shared": "Shared by this server.", "stock": "From the catalogue."}


def _buttons(entry: ShelfItem) -> list[Row]:
    value, home = entry.value, routes.Browse("home").button("Shipyard")
    if entry.source:
        copying = routes.Item(value, "copy").button("Copy to my library", "primary")
        return [[copying], [routes.Item(value, "open").button("Change a copy"), home]]
    text = routes.Item(value, "text").button("Edit as text")
    return [
        [
            routes.Item(value, "open").button("Change", "primary"),
            routes.Item(value, "copy").button("Copy"),
            text if isinstance(entry.item, Design) else routes.Item(value, "rename").button("Rename"),
        ],
        [routes.Item(value, "delete").button("Delete"), home],
    ]


def _how_to_field(fleet: SavedFleet) -> str:
    options = f"points:{limit_for(fleet.ships, fleet.surcharge)}"
    if fleet.surcharge != DEFAULT_SURCHARGE:
        options += f" fighter_surcharge:{fleet.surcharge}"
    if any(ship.fitted("cloak") for ship in fleet.ships):
        options += " cloaks:True"
    return small(f"To field it, press **Pick a fleet** in a battle such as `/battle new {options}`.")


def card(entry: ShelfItem, *news: str) -> Message:
    item = entry.item
    origin = [small(_SOURCES[entry.source])] if entry.source else []
    if isinstance(item, SavedFleet):
        lines = [f"**{escape(item.name)}** · {total(item.ships, item.surcharge)}", *roster(item)]
        if entry.source != "stock":
            lines += advice.why_it_cannot_fight(item.ships) or [_how_to_field(item)]
        return Message("\n".join([*news, *lines, *origin]), _buttons(entry), panel=True)
    lines = bill_lines(item)
    if extra := surcharge_on([item], DEFAULT_SURCHARGE):
        lines.append(f"A points battle adds {extra} of fighter surcharge, unless its organiser sets another.")
    lines += [f"**Illegal**: {escape(worded(problem))}." for problem in pricing.problems(item)]
    if entry.source != "stock":
        lines += advice.shortcomings(item)
    return Message("\n".join([*news, *lines, *origin]), _buttons(entry), _status_display(item), panel=True)


def _status_display(design: Design) -> StatusPicture:
    ship = new_ship("", "", design, Battlefield())
    return StatusPicture("", ship, "", ship.stores.shots)


def design_sheet(design: Design) -> Message:
    """For a design that is in no library."""
    return Message("\n".join(bill_lines(design)), [], _status_display(design), panel=True)


def show(library: Library, name: str) -> Message:
    return card(find(library, name, stock=True))


def show_pressed(library: Library, value: str) -> Message:
    return card(pressed(library, value))


def _copy(library: Library, entry: ShelfItem, called: str | None) -> Message:
    item = entry.item
    if called:
        item = replace(item, name=read_name(called, "copy", MAX_NAME if isinstance(item, Design) else MAX_FLEET_NAME))
    if not entry.source:
        item = replace(item, name=library.free_name(item))
    if isinstance(item, Design):
        return card(ShelfItem(library.add_design(item)), "Copied to your library.")
    ships = item.ships
    if entry.source == "shared":
        # Its designs come too, or the player could not change them.
        kept = {design: filing.keep_design(library, design, item.name) for design in custom_designs(item)}
        ships = [kept.get(ship.as_new, ship).with_wear(ship.wear) for ship in ships]
    return card(ShelfItem(library.add_fleet(item.name, ships, item.surcharge, item.names)), "Copied to your library.")


def copy(library: Library, name: str, called: str | None) -> Message:
    return _copy(library, find(library, name, stock=True), called)


def copy_pressed(library: Library, value: str) -> Message:
    return _copy(library, pressed(library, value), None)


def name_box(library: Library, value: str) -> NameBox:
    return NameBox("Rename the fleet", routes.RenameFleet(value), pressed(library, value).item.name, MAX_FLEET_NAME)


def rename_fleet(library: Library, value: str, name: str) -> Message:
    fleet = pressed(library, value).item
    assert isinstance(fleet, SavedFleet)
    renamed = replace(fleet, name=read_name(name, "fleet", MAX_FLEET_NAME))
    library.change_fleet(fleet, renamed)
    return card(ShelfItem(renamed), "Renamed.")


def export(library: Library, name: str) -> Message:
    item = find(library, name, stock=True).item
    text = filing.fleet_file(library, item) if isinstance(item, SavedFleet) else filing.design_file(library, item)
    stem = re.sub(r"[^a-z0-9]+", "-", fold(item.name)).strip("-") or "fleet"
    upload = Upload(f"{stem}.toml", text.encode())
    return Message(f"**{escape(item.name)}**, as a file that `/fleet import` reads.", upload=upload)


def _confirmation(item: Design | SavedFleet) -> Message:
    if isinstance(item, SavedFleet):
        question = f"Delete the fleet **{escape(item.name)}**? Your designs stay."
    else:
        question = f"Delete the design **{escape(item.name)}**? Fleets and battles keep their own copies."
    buttons = routes.Scrap(fingerprint(item)).button("Delete", "danger"), routes.Browse("home").button("Keep it")
    return panel([question], [[*buttons]])


def confirm_delete(library: Library, name: str) -> Message:
    return _confirmation(find(library, name, stock=False).item)


def confirm_delete_pressed(library: Library, value: str) -> Message:
    return _confirmation(pressed(library, value).item)


def delete(library: Library, mark: str) -> Message:
    for item in own(library):
        if fingerprint(item) == mark:
            library.remove(item)
            return closed(f"Deleted **{escape(item.name)}**.")
    return closed("That has already been deleted or changed.")
