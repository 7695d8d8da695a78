"""The table: a line for everything in a viewer's picture, in columns."""

import re
import sys
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.display.text.briefing import postures
from bot.display.text.markup import plain
from bot.display.text.words import ago, applying, grouped, lost_systems, place
from rules.basics.geometry import Point
from rules.pieces.condition import Condition
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.views.map_marks import map_marks
from rules.views.view import Contact, View

PHONE_WIDTH = 30
"""The letters of a code block that fit across a screen of 390 px, at 16 px."""
_SHORTEST_NAME = 10
"""Places lose their tenths before names are cut to less, and then the figures get a line of their own."""
_NAMED_FAULTS = 3
_GONE = {"destroyed": "destroyed", "departed": "has left"}
_LEFT_TO_RIGHT = "\u200e"


class Entry(NamedTuple):
    id: str
    side: str
    name: str
    at: Point | None = None
    heading: int | None = None
    motion: Motion | None = None
    strength: str = ""
    notes: Sequence[str] = ()
    """With no place, they are all that is said of it."""


def _hull(ship: Condition) -> str:
    return f"{ship.hull}/{ship.design.boxes}"


def _state(ship: Condition, most: int) -> list[str]:
    if ship.status == "hulk":
        return ["a hulk"]
    armour, whole = sum(ship.armour), sum(ship.design.armour)
    down = lost_systems(ship.down, ship.design, most)
    flags = {
        "out of control": not ship.in_control,
        f"armour {armour}/{whole}": armour < whole,
        f"down: {re.sub(r'(^|, | and )(the|an?) ', lambda found: found[1], down)}": down,
    }
    return [*applying(flags), *map(plain, postures(ship))]


def _own(view: View, ship: Ship, most: int) -> Entry:
    entry = Entry(ship.id, ship.side, view.names[ship.id])
    if ship.status in _GONE:
        return entry._replace(notes=[_GONE[ship.status]])
    if not ship.on_table:
        return entry._replace(notes=[f"due in turn {ship.arrival.turn}" if ship.arrival else "not placed"])
    notes = [*applying({"cloaked": ship.cloaked}), *([] if ship.decoy else _state(ship, most))]
    hull = "" if ship.decoy else _hull(ship)
    return entry._replace(at=ship.at, heading=ship.heading, motion=ship.motion, strength=hull, notes=notes)


def _contact(view: View, contact: Contact, most: int) -> Entry:
    looks = {"signature": f"{contact.size}?", "decoy": "decoy"}.get(contact.kind, "unknown")
    name = view.names.get(contact.id, looks)
    entry = Entry(contact.id, contact.side, name, contact.at, contact.heading, contact.motion)
    if contact.known:
        return entry._replace(strength=_hull(contact.known), notes=_state(contact.known, most))
    if contact.kind == "cloaked":
        return entry._replace(notes=["cloaked, and found here"])
    return entry._replace(strength="" if contact.kind == "decoy" else "?")


def _group_name(kind: str) -> str:
    return {"standard": "fighters", "interceptor": "interceptors"}.get(kind, f"{kind} fighters")


def _ships_and_groups(view: View, most: int) -> Iterator[Entry]:
    yield from (_own(view, ship, most) for ship in view.ships.values() if not ship.decoy or ship.on_table)
    yield from (_contact(view, contact, most) for contact in view.contacts.values())
    for last in view.last_known:
        heading = last.motion.heading if last.motion else None
        note = f"cloaked; here {ago(view, last.move_number)}"
        yield Entry(last.id, last.side, view.names.get(last.id, "unknown"), last.at, heading, last.motion, "", [note])
    for one in view.flights.values():
        notes = applying({"in a dogfight": one.engaged})
        yield Entry(one.id, one.side, _group_name(one.kind), one.at, strength=f"x{one.fighters}", notes=notes)
    for group in view.groups.values():
        if group.fighters and not (group.flying or group.withdrawn) and view.ships[group.carrier].on_table:
            yield Entry(group.id, group.side, _group_name(group.kind), notes=[f"x{group.fighters} aboard"])


def _ordnance(view: View) -> Iterator[Entry]:
    for mark in map_marks(view):
        if mark.id not in (*view.ships, *view.contacts, *view.flights):
            yield Entry(mark.id, mark.side, mark.kind, mark.at, mark.heading if mark.kind == "missile" else None)


def _by_id(entry: Entry) -> list[str]:
    """R9 comes before R10, and a group after its carrier."""
    return [part.zfill(4) for part in re.findall(r"\d+|\D+", entry.id)]


def _width(text: str) -> int:
    shown = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in shown)


def _name_cell(name: str, room: int) -> str:
    """No backtick can end the block, and no name written from the right can carry the figures off with it."""
    name = " ".join(name.replace("`", "'").replace("@", "@\u200b").split())
    if _width(name) > room:
        while _width(name) >= room:
            name = name[:-1]
        name = f"{name.rstrip()}…"
    is_right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return name + _LEFT_TO_RIGHT * is_right_to_left + " " * (room - _width(name))


def _drift(motion: Motion | None) -> str:
    """To the half hour."""
    if not (motion and motion.velocity):
        return ""
    hour, half = divmod(round(motion.course / 15) % 24, 2)
    return f"{hour or 12}{'½' * half}"


def _figures(view: View, entry: Entry, digits: int) -> dict[str, str]:
    """By the heads of their columns."""
    x, y = entry.at or (0, 0)
    return {
        "x,y": place((round(x, digits), round(y, digits))) if entry.at else "",
        "hd": str(entry.heading or ""),
        "sp": str(entry.motion.velocity) if entry.motion else "",
        **({"to": _drift(entry.motion)} if view.field.is_vector else {}),
        "hull": entry.strength,
    }


def _columns(view: View, entries: Sequence[Entry], digits: int) -> dict[str, int]:
    rows = [_figures(view, entry, digits) for entry in entries]
    return {head: max(len(head), *(len(row[head]) for row in rows)) for head in rows[0]}


def table_lines(view: View, width: int | None = None) -> list[str]:
    """Names, and then places, are cut short to fit a `width`. There are no lines if nothing is in the picture."""
    entries = sorted(_ships_and_groups(view, _NAMED_FAULTS if width else 100), key=_by_id)
    entries += sorted(_ordnance(view), key=_by_id)
    if not entries:
        return []
    id_room = max(len(entry.id) for entry in entries)
    longest = max(len("name"), *(_width(entry.name) for entry in entries))
    indent, room = " " * (id_room + 1), (width or sys.maxsize) - id_room - 1

    def spare(digits: int) -> int:
        return room - sum(size + 1 for size in _columns(view, entries, digits).values())

    beside = [digits for digits in (1, 0) if spare(digits) >= min(longest, _SHORTEST_NAME)]
    digits = beside[0] if beside else int(spare(1) >= -1)
    columns, name_room = _columns(view, entries, digits), min(longest, spare(digits) if beside else room)

    def named(key: str, name: str) -> str:
        return f"{key:<{id_room}} {_name_cell(name, name_room)}"

    def row(key: str, name: str, figures: Mapping[str, str]) -> list[str]:
        cells = " ".join(figures[head].rjust(size) for head, size in columns.items())
        return [f"{named(key, name)} {cells}"] if beside else [named(key, name), indent + cells.rjust(room)]

    def noted(lines: list[str], notes: str) -> list[str]:
        if not width:
            return [f"{lines[0]}  {notes}"]
        return [*lines, *textwrap.wrap(notes, width, initial_indent=indent, subsequent_indent=indent)]

    lines = row("id", "name", {head: head for head in columns})
    by_side = grouped(entries, lambda entry: entry.side)
    for side in sorted(by_side, key=lambda side: (side != view.viewer, side)):
        lines.append(side.upper())
        for entry in by_side[side]:
            notes, name = "; ".join(entry.notes), named(entry.id, entry.name).rstrip()
            if entry.at:
                lines += noted(row(entry.id, entry.name, _figures(view, entry, digits)), notes)
            elif width and _width(f"{name}: {notes}") > width:
                lines += noted([name], notes)
            else:
                lines.append(f"{name}: {notes}")
    return [line.rstrip() for line in lines]


def table_key(view: View) -> str:
    drift = " to: the way it drifts," if view.field.is_vector else ""
    return f"hd: heading, as on a clock, sp: speed,{drift} hull: what is left."
