"""Bringing designs into a library, and editing them there."""

import re

from bot.display import routes
from bot.display.message import Message, Row, Upload
from bot.display.text.markup import escape, plain, small
from bot.display.text.ship_sheet import summary
from bot.shipyard.library import MAX_DESIGNS, Library, fingerprint
from rules.basics.text import count
from rules.designs import pricing
from rules.designs.design import Design
from rules.designs.refit import refit
from rules.files.design_file import MAX_MASS
from rules.files.document import unfenced
from rules.files.fleet_file import Fleet, read_fleets
from rules.pickup import MAX_FLEET, cost

_MOST_LINES = 30


def looks_like_a_fleet(text: str) -> bool:
    return bool(
        re.search(r"^[\s`]*(?:json\s*)?(\{|\[\s*\{)|^\s*(\[\[\s*ship|mass\s*=)", text, re.IGNORECASE | re.MULTILINE)
    )


def pasted(text: str) -> str:
    """With straight quotes where a phone has put curly ones round a value."""
    quotes = r"(?<=[=\[,:{])(\s*)[“”„]|[“”](?=\s*(?:[\],:}]|$))"
    return re.sub(quotes, lambda found: f'{found[1] or ""}"', unfenced(text), flags=re.MULTILINE)


def _refit_offer(library: Library, designs: list[Design]) -> tuple[list[str], list[Row]]:
    grown = {design: larger for design in dict.fromkeys(designs) if (larger := refit(design, MAX_MASS))}
    lines = [
        f"A refit makes {escape(old.name)} mass {new.mass}, for {pricing.points(new)} points."
        for old, new in grown.items()
    ]
    library.refittable = list(dict.fromkeys([*library.refittable, *map(fingerprint, grown)]))[-MAX_DESIGNS:]
    return lines[:_MOST_LINES], [
        [routes.Refit().button(f"Refit {count(len(grown), 'ship')}", "primary")]
    ] if grown else []


def import_fleets(library: Library, texts: list[str]) -> Message:
    """An illegal design is kept, to be edited or refitted. One with a system that FT2.5 lacks cannot be."""
    fleets = [fleet for text in texts for fleet in read_fleets(text)]
    kept: list[Design] = []
    faults: list[str] = []
    notes: list[str] = []
    for fleet in fleets:
        ships = []
        for ship in fleet.ships:
            design = ship.design if ship.lacking else library.add_design(ship.design)
            ships += [] if ship.lacking else [design]
            if problems := ship.problems:
                fate = "is not imported" if ship.lacking else "cannot fight yet"
                faults.append(f"**{escape(design.name)}** {fate}: {escape('; '.join(problems[:6]))}.")
        kept += ships
        notes += _keep_fleet(library, fleet, ships)
    designs = list(dict.fromkeys(kept))
    lines = [f"Imported {count(len(designs), 'design')}.", *notes[:_MOST_LINES]]
    if len(designs) <= _MOST_LINES // 2:
        lines += [small(f"{escape(design.name)} · {summary(design)}") for design in designs]
    faults = list(dict.fromkeys(faults))
    offers, rows = _refit_offer(library, designs)
    if len(faults) <= _MOST_LINES:
        return Message("\n".join(lines + faults + offers), rows)
    details = Upload("faults.txt", plain("\n".join(faults)).encode())
    return Message(
        "\n".join([*lines, f"{len(faults)} ships have faults: see the file.", *offers]), rows, upload=details
    )


def _keep_fleet(library: Library, fleet: Fleet, ships: list[Design]) -> list[str]:
    if not ships or not (fleet.name or len(fleet.ships) > 1):
        return []
    if len(ships) > MAX_FLEET:
        return [f"{len(ships)} ships are too many for one fleet ({MAX_FLEET}), so they are kept as designs only."]
    saved = library.add_fleet(fleet.name or "Imported fleet", ships)
    return [f"Fleet **{escape(saved.name)}**: {count(len(ships), 'ship')}, {cost(ships, 0)} points."]


def refit_offered(library: Library) -> Message:
    lines = []
    for design in list(library.designs):
        if fingerprint(design) in library.refittable and (larger := refit(design, MAX_MASS)):
            library.revise(design, larger)
            hull = f", with hull {larger.hull}" if larger.hull != design.hull else ""
            lines.append(f"**{escape(larger.name)}** is refitted{hull}: {summary(larger)}.")
    library.refittable = []
    return Message("\n".join(lines) or "Nothing is waiting for a refit.")


def save_edit(library: Library, opened: str, text: str) -> Message:
    """`opened` is the fingerprint of the design that the box was filled from. If that has gone, this is a new one."""
    ships = [ship for fleet in read_fleets(pasted(text)) for ship in fleet.ships]
    if len(ships) != 1 or ships[0].foreign:
        return import_fleets(library, [pasted(text)])
    design = ships[0].design
    if old := next((one for one in library.designs if fingerprint(one) == opened), None):
        library.revise(old, design)
    else:
        design = library.add_design(design)
    problems = [f"It cannot fight yet: {escape('; '.join(found))}."] if (found := pricing.problems(design)) else []
    offers, rows = _refit_offer(library, [design])
    return Message("\n".join([f"Saved **{escape(design.name)}** · {summary(design)}", *problems, *offers]), rows)
