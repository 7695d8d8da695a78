"""Every ship, group and contact that a viewer knows of, as one list."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from bot.display.hooks import added
from bot.display.maps import style
from bot.display.maps.camera import FRAME
from bot.display.maps.canvas import Canvas
from bot.display.maps.captions import caption
from bot.display.maps.chart import draw_title
from bot.display.maps.marks import draw_mark, draw_pips, radius_of
from bot.display.maps.scene import hull_left, hull_rows, marks_of
from bot.display.maps.style import FAINT, FIRE, SMALL, TEXT, WIDTH, Colour, fitted, side_colour, wrapped
from bot.display.message import RosterPicture
from bot.display.text.briefing import postures
from bot.display.text.scores import role_beside_class
from bot.display.text.words import dotted, length, system_name, system_title
from rules.basics.geometry import distance
from rules.basics.text import listed
from rules.mechanics.sensors import size_class
from rules.mechanics.ship_class import ship_class
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship
from rules.views.facts import MapMark, MarkKind
from rules.views.view import View

_LEFT, _LINE, _HEADING, _PIPS = 116, 38, 56, 176
_NAMED_FAULTS = 3


class RosterLine(NamedTuple):
    mark: MapMark
    name: str
    speed: str = ""
    notes: tuple[tuple[str, Colour], ...] = ()

    @property
    def lines(self) -> list[tuple[str, Colour]]:
        return [(line, ink) for text, ink in self.notes for line in wrapped(text, SMALL, WIDTH - _LEFT - 16)]

    @property
    def height(self) -> int:
        return 58 + _LINE * len(self.lines)


def _trouble(ship: Condition) -> str:
    if ship.status != "active":
        return ship.status
    by_id = ship.design.by_id
    vital = [system_name(key) for key in ship.down if key not in by_id]
    names = list(dict.fromkeys(vital + [system_title(by_id[key]) for key in ship.down if key in by_id]))
    named = names if len(names) <= _NAMED_FAULTS else [*names[: _NAMED_FAULTS - 1], "more"]
    parts = ["" if ship.in_control else "out of control", f"{listed(named)} down" if named else ""]
    return dotted(*parts, *postures(ship))


def _look(view: View, ship: Ship) -> str:
    seen = view.looks[ship.id]
    if ship.cloaked:
        return f"cloaked, located by {listed(list(seen.located_by))}" if seen.located_by else "cloaked, unseen"
    if not view.field.has_sensors:
        return ""
    disguise = f"looks like a {seen.size or 'bogey'}"
    if not seen.identified_by:
        return disguise
    everyone = len(seen.identified_by) == len(view.sides) - 1
    return "identified" if everyone else f"known to {listed(list(seen.identified_by))}, else {disguise}"


def _role(view: View, track: str) -> str:
    return style.drawable_part(role_beside_class(view, track))


def _named(mark: MapMark) -> str:
    return f"{mark.id} {mark.name}" if mark.name and style.drawable(mark.name) else mark.id


def _piece(mark: MapMark) -> str:
    """A group's `name` is its type."""
    return f"{caption(mark)} {mark.name}" if mark.kind == "group" else caption(mark)


def _own(view: View, marks: dict[str, MapMark]) -> Iterator[RosterLine]:
    for ship in sorted(view.ships.values(), key=lambda ship: ship.status != "active"):
        size, active = "decoy" if ship.decoy else size_class(ship.design.mass), ship.status == "active"
        kind: MarkKind = "wreck" if ship.status == "destroyed" else "decoy" if ship.decoy else "ship"
        health = hull_left(ship) if active and not ship.decoy else None
        mark = marks.get(ship.id) or MapMark(ship.id, ship.side, kind, ship.at, None, size, view.names[ship.id], health)
        called = "decoy" if ship.decoy else ship_class(ship.design)
        called = dotted(called, _role(view, ship.id))
        about = dotted(called, _look(view, ship)) if active else called
        speed = f"speed {ship.velocity}" if active and ship.placed else ""
        state = (f"due in turn {ship.arrival.turn}", FAINT) if ship.arrival else (_trouble(ship), FIRE)
        yield RosterLine(mark, _named(mark), speed, ((about, FAINT), state))


def _contacts(view: View, marks: dict[str, MapMark]) -> Iterator[RosterLine]:
    own = [ship for ship in view.fleet if ship.placed]

    def nearest(mark: MapMark) -> tuple[float, str]:
        return min(((distance(ship.at, mark.at), ship.id) for ship in own), default=(0, ""))

    others = [mark for mark in marks.values() if mark.id not in view.ships and mark.id not in view.groups]
    for mark in sorted(others, key=lambda mark: (mark.id not in view.contacts, nearest(mark))):
        gap, ship = nearest(mark)
        away, contact = f"{length(gap)} from {ship}" if ship else "", view.contacts.get(mark.id)
        if not contact:
            yield RosterLine(mark, _piece(mark), away)
            continue
        about = dotted(ship_class(contact.known.design) if contact.known else "", _role(view, mark.id), away)
        notes = ((about, FAINT), (_trouble(contact.known) if contact.known else "", FIRE))
        speed = f"speed {contact.velocity}" if contact.motion else ""
        yield RosterLine(mark, _named(mark) if contact.known else caption(mark), speed, notes)


def _draw_entry(canvas: Canvas, entry: RosterLine, top: float, rows: int) -> None:
    mark, colour, right = entry.mark, side_colour(entry.mark.side), WIDTH - 16.0
    posed = MapMark(mark.id, mark.side, mark.kind, mark.at, 3, mark.size)
    icon = Canvas(_LEFT, min(entry.height, 96), style.SPACE)
    draw_mark(icon, posed, (62, icon.height / 2), radius_of(mark) * 0.8)
    canvas.stamp((0, top), icon)
    canvas.line([(16, top), (right, top)], style.GRID, 2)
    canvas.text((right, top + 30), entry.speed, SMALL, style.INK, 1)
    right -= max(140, style.text_width(entry.speed, SMALL)) + 12
    if mark.health is not None:
        right -= _PIPS
        draw_pips(canvas, (right, top + 20), _PIPS, 22, mark.health, rows, colour)
    canvas.text((_LEFT, top + 30), fitted(entry.name, TEXT, right - _LEFT - 10), TEXT, colour)
    for number, (line, ink) in enumerate(entry.lines, 1):
        canvas.text((_LEFT, top + 30 + number * _LINE), line, SMALL, ink)


def paint_roster(picture: RosterPicture) -> Image.Image:
    view, marks = picture.view, {mark.id: mark for mark in marks_of(picture.view)}
    groups = [RosterLine(*unit) for unit in added(lambda feature: feature.roster(view))]
    others = "Contacts" if view.field.has_sensors else "Enemy ships" if view.ships else "Ships"
    parts = {"Your ships": list(_own(view, marks)), "Your fighters": groups, others: list(_contacts(view, marks))}
    sections = {title: entries for title, entries in parts.items() if entries}
    height = sum(_HEADING + sum(entry.height for entry in entries) for entries in sections.values())
    top, rows = FRAME[1], hull_rows(view)
    # It can be ten screens long, and only its icons have slanting edges.
    canvas = Canvas(WIDTH, round(top) + height + 12, style.SPACE, smooth=False)
    draw_title(canvas, picture.title)
    for title, entries in sections.items():
        canvas.box((0, top, WIDTH, top + _HEADING), style.GRID)
        canvas.text((20, top + _HEADING / 2), title, TEXT, style.INK)
        top += _HEADING
        for entry in entries:
            _draw_entry(canvas, entry, top, rows.get(entry.mark.id, 0))
            top += entry.height
    return canvas.finish()
