"""One design or fleet: showing, copying, renaming, exporting, sharing and deleting it."""

import re
from functools import partial

from msgspec.structs import replace

from bot.display.message import Message, Row, StatusPicture, Upload
from bot.display.text.blurbs import fitting_label
from bot.display.text.markup import escape, small
from bot.display.text.reasons import worded
from bot.display.text.rule_sets import rules_name
from bot.display.text.ship_sheet import bill_lines, doubling_lines
from bot.runtime.refusal import Refused
from bot.shipyard import appraisal, editing, importing, routes
from bot.shipyard.appraisal import limit_for, roster, total
from bot.shipyard.library import Library, SavedFleet, fingerprint, is_stock, with_names
from bot.shipyard.panels import NameBox, closed, panel
from bot.shipyard.shelves import NotFound, ShelfItem, choices, find, own, pressed
from rules.basics.rule_set import RuleSet
from rules.basics.text import fold, shortened
from rules.designs import pricing
from rules.designs.design import Design
from rules.files.design_file import read_name
from rules.files.fleet_file import write_kept_fleet, write_kept_ship
from rules.files.imported import MAX_FLEET_NAME, MAX_NAME, Fleet, Imported
from rules.pickup import surcharge_on
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import new_ship

_SOURCES = {"shared": "Shared by this server.", "stock": "From the catalogue."}


def _buttons(entry: ShelfItem) -> list[Row]:
    do, home = partial(routes.Item, entry.value), routes.Browse("home").button("Shipyard")
    if entry.source:
        return [[do("copy").button("Copy to my library", "primary")], [do("open").button("Change a copy"), home]]
    changing: Row = [do("open").button("Change", "primary"), do("copy").button("Copy"), do("rename").button("Rename")]
    as_text: Row = [do("text").button("Edit as text")] if isinstance(entry.item, Design) else []
    return [changing, [*as_text, do("delete").button("Delete"), home]]


def _how_to_field(fleet: SavedFleet, rules: RuleSet) -> str:
    options = f"points:{limit_for(fleet.ships, fleet.surcharge)}"
    if fleet.surcharge != rules.fighter_surcharge:
        options += f" fighter_surcharge:{fleet.surcharge}"
    if any(ship.needing("cloaks") for ship in fleet.ships):
        options += " cloaks:True"
    return small(f"To field it, press **Pick a fleet** in a battle such as `/battle new {options}`.")


def card(library: Library, entry: ShelfItem, *news: str) -> Message:
    item, rules = entry.item, library.rules.rules
    origin = [small(_SOURCES[entry.source])] if entry.source else []
    if isinstance(item, SavedFleet):
        lines = [f"**{escape(item.name)}** · {total(item.ships, item.surcharge)}", *roster(item)]
        if entry.source != "stock":
            lines += appraisal.why_it_cannot_fight(item.ships) or [_how_to_field(item, rules)]
        return Message("\n".join([*news, *lines, *origin]), _buttons(entry), panel=True)
    sheet = design_sheet(item.under(rules))
    lines = [sheet.text]
    if extra := surcharge_on([item], rules.fighter_surcharge):
        lines.append(f"A points battle adds {extra} of fighter surcharge, unless its organiser sets another.")
    lines += [f"**Illegal**: {escape(worded(problem))}." for problem in pricing.problems(item)]
    if entry.source != "stock":
        lines += appraisal.shortcomings(item)
    return replace(sheet, text="\n".join([*news, *lines, *origin]), rows=_buttons(entry))


def design_sheet(design: Design) -> Message:
    """Its bill and its status display, under the rules that it is laid out for."""
    ship = new_ship("", "", design, Battlefield().under(design.layout))
    lines = [
        *bill_lines(design, fitting_label),
        *doubling_lines(design),
        small(f"Its boxes and dice are drawn for {rules_name(design.layout)}."),
    ]
    return Message("\n".join(lines), [], StatusPicture("", ship, "", ship.stores.shots), panel=True)


def show(library: Library, name: str) -> Message:
    return card(library, find(library, name, stock=True))


def show_pressed(library: Library, value: str) -> Message:
    return card(library, pressed(library, value))


def _longest_name(item: Design | SavedFleet) -> int:
    return MAX_NAME if isinstance(item, Design) else MAX_FLEET_NAME


def keep_copy(library: Library, entry: ShelfItem, called: str | None = None) -> Message:
    item = entry.item
    if called:
        item = replace(item, name=read_name(called, "copy", _longest_name(item)))
    if not entry.source:
        item = replace(item, name=library.free_name(item))
    if isinstance(item, Design):
        return card(library, ShelfItem(library.add_design(item)), "Copied to your library.")
    ships = item.ships
    if entry.source == "shared":
        # Its designs come too, or the player could not change them.
        kept = {design: importing.keep_design(library, design, item.name) for design in item.custom_designs}
        ships = [kept.get(ship.as_new, ship).with_wear(ship.wear) for ship in ships]
    return card(
        library, ShelfItem(library.add_fleet(item.name, ships, item.surcharge, item.names)), "Copied to your library."
    )


def copy(library: Library, name: str, called: str | None) -> Message:
    return keep_copy(library, find(library, name, stock=True), called)


def name_box(library: Library, value: str) -> NameBox:
    item = pressed(library, value).item
    title = "Rename the design" if isinstance(item, Design) else "Rename the fleet"
    return NameBox(title, routes.RenameItem(value), item.name, _longest_name(item))


def rename(library: Library, box: routes.RenameItem, name: str) -> Message:
    item = pressed(library, box.value).item
    if isinstance(item, SavedFleet):
        fleet = replace(item, name=read_name(name, "fleet", MAX_FLEET_NAME))
        library.change_fleet(item, fleet)
        return card(library, ShelfItem(fleet), "Renamed.")
    design = replace(item, name=read_name(name, "ship"))
    notes = editing.revise(library, item, design)
    return card(library, ShelfItem(design), "Renamed.", *notes)


def _navies(library: Library, design: Design) -> tuple[str, ...]:
    return tuple(navy for navy, names in library.navies.items() if design.name in names and design in library.designs)


def _fleet_file(library: Library, fleet: SavedFleet) -> str:
    """One that is not the library's own is imported as Copy would bring it."""
    own = fleet in library.fleets
    ships = []
    for design, name in with_names(fleet):
        loose = own and design.as_new not in library.designs and not is_stock(design.as_new)
        navies = _navies(library, design.as_new) if own else ()
        ships.append(Imported(design, called=name, navies=navies, fleet_only=loose))
    return write_kept_fleet(Fleet(fleet.name, ships, surcharge=fleet.surcharge, navy=not own))


def export(library: Library, name: str) -> Message:
    item = find(library, name, stock=True).item
    if isinstance(item, SavedFleet):
        text = _fleet_file(library, item)
    else:
        text = write_kept_ship(Imported(item, navies=_navies(library, item)))
    stem = re.sub(r"[^a-z0-9]+", "-", fold(item.name)).strip("-") or "fleet"
    upload = Upload(f"{stem}.toml", text.encode())
    return Message(f"**{escape(item.name)}**, as a file that `/fleet import` reads.", upload=upload)


def confirm_delete(item: Design | SavedFleet) -> Message:
    if isinstance(item, SavedFleet):
        question = f"Delete the fleet **{escape(item.name)}**? Your designs stay."
    else:
        question = f"Delete the design **{escape(item.name)}**? Fleets and battles keep their own copies."
    buttons = routes.Scrap(fingerprint(item)).button("Delete", "danger"), routes.Browse("home").button("Keep it")
    return panel([question], [[*buttons]])


def ask_to_delete(library: Library, name: str) -> Message:
    return confirm_delete(find(library, name, stock=False).item)


def delete(library: Library, mark: str) -> Message:
    for item in own(library):
        if fingerprint(item) == mark:
            library.remove(item)
            return closed(f"Deleted **{escape(item.name)}**.")
    return closed("That has already been deleted or changed.")


def share(library: Library, shared: Library, name: str) -> Message:
    """The server gets a copy, so nothing that the player does later reaches it."""
    item = find(library, name, stock=False).item
    kept = shared.share(item)
    faults = appraisal.why_it_cannot_fight(kept.ships if isinstance(kept, SavedFleet) else [kept])
    uses = " and copy it" if faults else ", copy it and field it"
    lines = [f"Shared **{escape(kept.name)}**. Everyone here can find it in `/fleet list`{uses}.", *faults]
    if kept.name != item.name:
        lines.append(f"The server already has a {escape(item.name)}. To replace that, withdraw both and share again.")
    return panel([*lines, small("It is a copy: changing yours does not change it. `/fleet withdraw` removes it.")], [])


def withdraw(_: Library, shared: Library, name: str) -> Message:
    try:
        item = find(shared, name, stock=False).item
    except NotFound:
        raise Refused(f'This server shares nothing called "{shortened(name, 100)}".') from None
    shared.remove(item)
    return panel([f"Withdrew **{escape(item.name)}**. Battles and players keep the copies that they have."], [])


def shared_choices(library: Library, typed: str) -> list[tuple[str, str]]:
    return choices(library.server, typed, stock=False)
