"""Showing, exporting and deleting what a library and the catalogue hold."""

import re

from bot.display import routes
from bot.display.message import Message, StatusPicture, Upload
from bot.display.paging import pages
from bot.display.text.markup import escape, small
from bot.display.text.ship_sheet import bill_lines
from bot.shipyard.finding import find, own
from bot.shipyard.library import Library, SavedFleet, fingerprint
from bot.shipyard.totals import roster, surcharge_on, total
from rules.basics.text import count, fold
from rules.designs import pricing
from rules.files.design_file import write_design
from rules.files.fleet_file import write_fleet
from rules.files.stock import stock_fleets
from rules.pickup import DEFAULT_SURCHARGE
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import new_ship


def overview(library: Library) -> Message:
    lines = [
        f"**{escape(f.name)}** · {count(len(f.ships), 'ship')} · {total(f.ships, f.surcharge)}" for f in library.fleets
    ]
    if unsaved := [f"{escape(d.name)} ({count(len(d.ships), 'ship')})" for d in library.drafts if d.ships]:
        lines += [f"**Not saved yet**: {', '.join(unsaved)}", small("`/fleet build` with its name carries one on.")]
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


def show(library: Library, name: str) -> Message:
    item = find(library, name, stock=True).item
    if isinstance(item, SavedFleet):
        head = f"**{escape(item.name)}** · {total(item.ships, item.surcharge)}"
        return Message("\n".join([head, *roster(item.ships, item.surcharge)]))
    lines = bill_lines(item)
    if extra := surcharge_on([item], DEFAULT_SURCHARGE):
        lines.append(f"A points battle adds {extra} of fighter surcharge, unless its organiser sets another.")
    lines += [f"**Illegal**: {escape(problem)}." for problem in pricing.problems(item)]
    ship = new_ship("", "", item, Battlefield())
    return Message("\n".join(lines), picture=StatusPicture("", ship, "", ship.stores.shots))


def export(library: Library, name: str) -> Message:
    item = find(library, name, stock=True).item
    text = write_fleet(item.name, item.ships) if isinstance(item, SavedFleet) else write_design(item)
    stem = re.sub(r"[^a-z0-9]+", "-", fold(item.name)).strip("-") or "fleet"
    upload = Upload(f"{stem}.toml", text.encode())
    return Message(f"**{escape(item.name)}**, as a file that `/fleet import` reads.", upload=upload)


def confirm_delete(library: Library, name: str) -> Message:
    item = find(library, name, stock=False).item
    if isinstance(item, SavedFleet):
        question = f"Delete the fleet **{escape(item.name)}**? Your designs stay."
    else:
        question = f"Delete the design **{escape(item.name)}**? Fleets and battles keep their own copies."
    return Message(question, [[routes.Scrap(fingerprint(item)).button("Delete", "danger")]])


def delete(library: Library, mark: str) -> Message:
    for item in own(library):
        if fingerprint(item) == mark:
            if isinstance(item, SavedFleet):
                library.fleets.remove(item)
            else:
                library.designs.remove(item)
            return Message(f"Deleted **{escape(item.name)}**.")
    return Message("That has already been deleted or changed.")
