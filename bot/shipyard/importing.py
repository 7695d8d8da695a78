"""Bringing designs and fleets into a library, with an offer to enlarge those that are overweight."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.display.message import Message, Row, Upload
from bot.display.text.markup import escape, plain, sentence, small
from bot.display.text.reasons import worded
from bot.display.text.ship_sheet import summary
from bot.shipyard import appraisal, routes
from bot.shipyard.appraisal import damage_note, total
from bot.shipyard.library import Library, fingerprint, is_stock, with_latest, with_names
from rules.basics.reasons import Reason
from rules.basics.text import count, fold
from rules.designs import pricing
from rules.designs.design import Design
from rules.designs.pricing import enlarged
from rules.files.design_file import MAX_MASS
from rules.files.fleet_file import read_fleets
from rules.files.imported import MAX_NAME, Fleet, Imported
from rules.files.stock import known_designs
from rules.pieces.setup import MAX_FLEET

_MOST_LINES = 30
_MOST_REASONS = 6
_MOST_CHARACTERS = 6000
_OFFERS_KEPT = 30


def keep_design(library: Library, design: Design, navy: str) -> Design:
    """A new design joins that navy. One that the library has already stays where it is."""
    held = len(library.designs)
    kept = library.add_design(design)
    if len(library.designs) > held:
        library.file_under(navy, [kept])
    return kept


def keep_ship(library: Library, ship: Imported, navy: str, in_a_fleet: bool) -> Design:
    """Gives its design under the library's name for it, with its damage."""
    if in_a_fleet and not ship.navies and (ship.fleet_only or is_stock(ship.design.as_new)):
        return ship.design
    kept = keep_design(library, ship.design.as_new, "" if ship.navies else navy)
    for name in ship.navies:
        library.file_under(name, [kept])
    return kept.with_wear(ship.design.wear)


def with_own_names(library: Library, fleet: Fleet) -> Fleet:
    """A battle knows a named ship only by its own name, so its survivors come back under that."""
    saved = [*library.server.fleets, *library.fleets]
    designs = {replace(design.as_new, name=name): design for one in saved for design, name in with_names(one) if name}

    def known(ship: Imported) -> Imported:
        written = ship.design
        if ship.called or written.as_new not in designs or written.as_new in library.designs:
            return ship
        return replace(ship, design=designs[written.as_new].with_wear(written.wear), called=written.name)

    return replace(fleet, ships=list(map(known, fleet.ships)))


def fleets_in(library: Library, text: str) -> list[Fleet]:
    """A class is looked up in the player's library, then in the server's, then in the catalogue."""
    designs = []
    for shelf in (library, library.server):
        designs += shelf.designs
        designs += [ship.as_new for fleet in shelf.fleets for ship in fleet.ships]
    return read_fleets(text, known_designs(designs))


def renaming(ship: Imported, kept: Design) -> list[str]:
    """How what is kept differs from what was written: its name, its price, and whatever was assumed."""
    name, notes = f"**{escape(kept.name)}**", []
    if fold(kept.name) != fold(ship.design.name):
        notes.append(f"You have a different {escape(ship.design.name)}, so this one is {name}.")
    elif ship.name_was_cut:
        cut = max(kept.name, ship.called, key=len)
        notes.append(f"A name has {MAX_NAME} characters at most, so one is cut to **{escape(cut)}**.")
    if ship.assumed:
        notes.append(f"For {name} I assumed: {_joined(ship.assumed)}.")
    return notes + [f"{name} {escape(worded(one))}." for one in ship.differences]


def import_fleets(library: Library, texts: list[str]) -> Message:
    return keep_fleets(library, [fleet for text in texts for fleet in fleets_in(library, text)])


def keep_fleets(library: Library, fleets: list[Fleet]) -> Message:
    """An illegal design is kept, to be edited or refitted. One that cannot be read whole is not."""
    kept: list[Design] = []
    remarks: list[str] = []
    notes: list[str] = []
    for fleet in fleets:
        fleet = with_own_names(library, fleet) if fleet.navy else fleet
        ships, names = _keep_ships(library, fleet, remarks)
        kept += [ship.as_new for ship in ships]
        notes += _keep_fleet(library, fleet, ships, names)
    designs = [design for design in dict.fromkeys(kept) if design in library.designs]
    head = [f"Imported {count(len(designs), 'design')}."] if designs else []
    lines = [*head, *notes[:_MOST_LINES]] or ["Nothing was imported."]
    if len(designs) <= _MOST_LINES // 2:
        lines += [small(f"{escape(design.name)} · {summary(design)}") for design in designs]
    remarks = list(dict.fromkeys(remarks))
    offers, rows = offer_to_enlarge(library, designs)
    if len(remarks) <= _MOST_LINES and sum(map(len, remarks)) <= _MOST_CHARACTERS:
        return Message("\n".join(lines + remarks + offers), rows)
    details = Upload("faults.txt", plain("\n".join(remarks)).encode())
    pointer = f"The file lists {len(remarks)} faults, assumptions and changes."
    return Message("\n".join([*lines, pointer, *offers]), rows, upload=details)


def _keep_ships(library: Library, fleet: Fleet, remarks: list[str]) -> tuple[list[Design], list[str]]:
    """Gives those that are kept, and their own names. It adds to the remarks."""
    alone = is_lone_design(fleet)
    ships, names = [], []
    navy = fleet.name if fleet.navy and not alone else ""
    as_a_fleet = not alone and sum(not ship.obstacles for ship in fleet.ships) <= MAX_FLEET
    remarks += [f"Not imported: {escape(sentence(worded(reason)))}" for reason in fleet.left_out]
    remarks += [f"Note: {escape(worded(note))}." for note in fleet.notes]
    for ship in fleet.ships:
        if ship.obstacles:
            remarks.append(f"**{escape(ship.title)}** is not imported: {_joined(ship.obstacles)}.")
            continue
        design = keep_ship(library, ship, navy, as_a_fleet)
        ships.append(design)
        names.append(ship.called)
        remarks += renaming(ship, design)
        if problems := ship.problems:
            more = f"; and {len(problems) - _MOST_REASONS} more" if len(problems) > _MOST_REASONS else ""
            remarks.append(f"**{escape(design.name)}** cannot fight yet: {_joined(problems[:_MOST_REASONS])}{more}.")
        if alone:
            remarks += appraisal.shortcomings(design)
    return ships, names


def _joined(reasons: Sequence[Reason]) -> str:
    return escape("; ".join(map(worded, reasons)))


def is_lone_design(fleet: Fleet) -> bool:
    """One ship, under no name but its own. A damaged one is a fleet, since a design has no damage."""
    if len(fleet.ships) != 1 or fleet.surcharge is not None:
        return False
    ship = fleet.ships[0]
    of_a_fleet = ship.design.wear or ship.called or ship.fleet_only
    return not of_a_fleet and fold(fleet.name) in ("", fold(ship.design.name))


def _keep_fleet(library: Library, fleet: Fleet, ships: list[Design], names: list[str]) -> list[str]:
    if not ships or is_lone_design(fleet):
        return []
    if len(ships) > MAX_FLEET:
        lost = ["damage"] if any(ship.wear for ship in ships) else []
        lost += ["names"] if any(names) else []
        kept_as = f"designs only, without their {' or '.join(lost)}" if lost else "designs only"
        return [f"{len(ships)} ships are too many for one fleet ({MAX_FLEET}), so they are kept as {kept_as}."]
    saved = library.add_fleet(fleet.name or "Imported fleet", ships, fleet.surcharge, names)
    listed = len(fleet.ships) + len(fleet.left_out)
    size = f"{len(ships)} of its {listed} ships" if len(ships) < listed else count(len(ships), "ship")
    price = total(ships, saved.surcharge) + appraisal.illegal_mark(ships)
    lead = "" if "fleet" in fold(saved.name).split() else "Fleet "
    return [f"{lead}**{escape(saved.name)}**: {size}{damage_note(ships)}, {price}."]


def _first(lines: list[str]) -> list[str]:
    return [*lines[:_MOST_LINES], f"And {len(lines) - _MOST_LINES} more."] if len(lines) > _MOST_LINES else lines


def offer_to_enlarge(library: Library, designs: list[Design]) -> tuple[list[str], list[Row]]:
    """Those that are overweight. The button refits those that it was shown with, and no others."""
    grown, lines = [], []
    for design in designs:
        if new := enlarged(design, MAX_MASS):
            grown.append(fingerprint(design))
            lines.append(f"A refit makes {escape(design.name)} mass {new.mass}, for {pricing.points(new)} points.")
    if not grown:
        return [], []
    key = fingerprint(grown)
    library.refit_offers = with_latest(library.refit_offers, key, grown, _OFFERS_KEPT)
    return _first(lines), [[routes.Enlarge(key).button(f"Refit {count(len(grown), 'ship')}", "primary")]]


def enlarge(library: Library, key: str) -> Message:
    if key not in library.refit_offers:
        return Message("That offer has lapsed. For a new one, open the design with `/fleet edit` and submit it.")
    marks = set(library.refit_offers[key])
    lines = []
    for design in [design for design in library.designs if fingerprint(design) in marks]:
        if larger := enlarged(design, MAX_MASS):
            library.revise(design, larger)
            hull = f", with hull {larger.hull}" if larger.hull != design.hull else ""
            lines.append(f"**{escape(larger.name)}** is refitted{hull}: {summary(larger)}.")
    return Message("\n".join(_first(lines)) or "That has already been refitted, changed or deleted.")
