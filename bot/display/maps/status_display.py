"""A ship's status display, as players know it from the books."""

import itertools
from collections.abc import Callable
from typing import Generic, TypeVar

from PIL import Image

from bot.display.hooks import Chip, added
from bot.display.maps import style
from bot.display.maps.canvas import Canvas, Pixel, arc_points, around
from bot.display.maps.marks import draw_mark, draw_pips, hull_of
from bot.display.maps.scene import hull_left
from bot.display.maps.style import FAINT, HARM, INK, SMALL, TEXT, WIDTH, Colour, faded, fitted, text_width
from bot.display.message import StatusPicture
from bot.display.text.builds import build_words
from bot.display.text.words import dotted, id_words, system_title
from rules.basics.geometry import ARCS, divide_up
from rules.designs.catalogue import CATALOGUE
from rules.designs.system import System
from rules.mechanics.sensors import size_class
from rules.mechanics.ship_class import ship_class
from rules.views.facts import MapMark

_MARGIN = 20
_INNER = WIDTH - 2 * _MARGIN
_COLUMNS, _WEAPON_HEIGHT, _SYSTEM_HEIGHT = 2, 104, 54
_CELL = _INNER / _COLUMNS
_HULL_LEFT, _HULL_WIDTH = 140, 680
_BOXES_A_LINE, _LEAST_PITCH = 24, 38
_Surface = TypeVar("_Surface", bound=Canvas)


class _Display(Generic[_Surface]):
    """Drawn from the top down; `y` is where the next part starts."""

    def __init__(self, picture: StatusPicture, surface: Callable[[int, int, Colour], _Surface]) -> None:
        self.ship, self.shots, self.side = picture.ship, picture.shots, picture.side or "blue"
        self.colour = style.side_colour(self.side)
        design = self.ship.design
        self.words = build_words(design)
        self.weapons = [system for system in design.systems if system.arcs]
        self.chips, self.blocks = self._flowed(), self.words.blocks(self.ship)
        self.rows = [boxes for boxes in design.rows if boxes]
        self.layers = [design.rules.doubling * boxes for boxes in design.armour]
        self.per_line = min(_BOXES_A_LINE, max([design.rows[0], *self.layers]))
        self.box = min(46, _HULL_WIDTH // self.per_line)
        self.wide = min(92, _HULL_WIDTH // self.per_line)
        tracks = sum(self._lines(boxes) for boxes in (*self.rows, *self.layers)) * max(self.box, _LEAST_PITCH)
        weapons = divide_up(len(self.weapons), _COLUMNS) * _WEAPON_HEIGHT
        chips = (len(self.chips) + sum(map(len, self.blocks.values()))) * _SYSTEM_HEIGHT
        self.canvas = surface(WIDTH, 238 + tracks + weapons + chips + 42 * len(self.blocks), style.SPACE)
        self.y = 0.0

    def _lines(self, boxes: int) -> int:
        return max(1, divide_up(boxes, self.per_line))

    def heading(self, title: str) -> None:
        ship, design = self.ship, self.ship.design
        size = size_class(design.mass)
        self.canvas.box((0, 0, WIDTH, 124), style.OFF_TABLE)
        draw_mark(self.canvas, MapMark("", self.side, "ship", (0, 0), 3, size), (84, 62), hull_of(size).radius)
        self.canvas.text((160, 38), fitted(title, 48, WIDTH - 370), 48, self.colour)
        draw_pips(self.canvas, (WIDTH - _MARGIN - 176, 28), 176, 24, hull_left(ship), len(design.rows), self.colour)
        state = ship.status if ship.status != "active" else "rolled" if ship.rolled else ""
        facts = dotted(ship_class(design), f"mass {design.mass}", self.words.complement(ship), state)
        self.canvas.text((160, 90), facts, SMALL, FAINT)
        self.y = 134

    def _ink(self, name: str) -> Colour:
        return HARM if name in self.ship.down else INK

    def _notes(self, system: System) -> str:
        """Its id, and whatever else is not in its name."""
        full = self.ship.design.full_loads.get(system.id)
        shots = f"{self.shots[system.id]}/{full}" if full and self.shots is not None else ""
        size = "" if system.arcs else str(system.size or "")
        if system.kind == "magazine":
            size = "" if shots else str(full)
        name = "" if system.id == system_title(system).lower() else id_words(system)
        state = "for good" if system.id in self.ship.wrecked else self.words.system_state(self.ship, system)
        variant = "" if system.variant in CATALOGUE[system.kind].forms else system.variant
        return dotted(name, f"{size} {variant}".strip(), shots, state)

    def systems(self) -> None:
        for place, weapon in enumerate(self.weapons):
            line, column = divmod(place, _COLUMNS)
            x, y = _MARGIN + column * _CELL + 46, self.y + (line + 0.5) * _WEAPON_HEIGHT
            lit = faded(self.colour, 0.3) if weapon.id in self.ship.down else self.colour
            for number, arc in enumerate(ARCS):
                start, end = number * 60 - 27, number * 60 + 27
                band = [*arc_points((x, y), 45, start, end), *arc_points((x, y), 24, start, end)[::-1]]
                self.canvas.polygon(band, lit if arc in weapon.arcs else style.GRID)
            self.canvas.text((x, y), str(weapon.size or ""), SMALL, INK, 0.5)
            title, room = system_title(weapon), _CELL - 108
            if text_width(title, SMALL) > room:
                # The ring shows its class too.
                title = title.removeprefix(f"class-{weapon.size} ")
            size = TEXT if text_width(title, TEXT) <= room else SMALL
            self.canvas.text((x + 58, y - 20), fitted(title, size, room), size, self._ink(weapon.id))
            self.canvas.text((x + 58, y + 20), fitted(self._notes(weapon), SMALL, room), SMALL, FAINT)
            if weapon.id in self.ship.down:
                self.canvas.cross((x, y), 52, HARM, 7)
        self.y += divide_up(len(self.weapons), _COLUMNS) * _WEAPON_HEIGHT + 8
        for chips in self.chips:
            self._chips(chips)
        self.y += 12

    def _width(self, chip: Chip) -> int:
        return text_width(chip.title, SMALL) + text_width(chip.notes, SMALL) + 36 + 28 * self.ship.down.count(chip.id)

    def _flowed(self) -> list[list[Chip]]:
        """The drive and the other systems, as many to a line as fit."""
        ship = self.ship
        drive = dotted(f"thrust {self.words.thrust(ship)}", "for good" if "drive" in ship.wrecked else "")
        systems = [one for one in ship.design.systems if not one.arcs and one.kind not in self.words.drawn_apart]
        chips = [Chip(system.id, system_title(system), self._notes(system)) for system in systems]
        lines = [[Chip("drive", "drive", drive)]]
        for chip in chips + added(lambda feature: feature.chips(ship)):
            if sum(map(self._width, [*lines[-1], chip])) > _INNER:
                lines.append([])
            lines[-1].append(chip)
        return lines

    def _chips(self, chips: list[Chip]) -> None:
        x, level = float(_MARGIN), self.y + _SYSTEM_HEIGHT / 2
        spare = (_INNER - sum(map(self._width, chips))) / len(chips)
        for chip in chips:
            hits, right = self.ship.down.count(chip.id), x + self._width(chip) + spare
            self.canvas.box((x + 3, level - 24, right - 3, level + 24), faded(HARM, 0.18) if hits else style.GRID)
            self.canvas.text((x + 12, level), chip.title, SMALL, self._ink(chip.id))
            self.canvas.text((x + 22 + text_width(chip.title, SMALL), level), chip.notes, SMALL, FAINT)
            for hit in range(hits):
                self.canvas.cross((right - 22 - 24 * hit, level), 14, HARM, 5)
            x = right
        self.y += _SYSTEM_HEIGHT

    def _track(self, label: str, boxes: int, note: str = "") -> list[Pixel]:
        """Labels one row of boxes, and gives their centres."""
        pitch = max(self.box, _LEAST_PITCH)
        self.canvas.text((_MARGIN, self.y + pitch / 2), label, SMALL, FAINT)
        self.canvas.text((WIDTH - _MARGIN, self.y + pitch / 2), note, SMALL, FAINT, 1)
        spots = [divmod(box, self.per_line) for box in range(boxes)]
        centres = [(_HULL_LEFT + (column + 0.5) * self.wide, self.y + (line + 0.5) * pitch) for line, column in spots]
        self.y += self._lines(boxes) * pitch
        return centres

    def armour(self) -> None:
        for layer, boxes in reversed(list(enumerate(self.layers))):
            label = self.words.armour if len(self.layers) == 1 else f"shell {layer + 1}"
            for number, centre in enumerate(self._track(label, boxes)):
                if number < boxes - self.ship.armour[layer]:
                    self.canvas.circle(centre, self.box * 0.42, None, FAINT, 2)
                    self.canvas.cross(centre, self.box * 0.45, HARM, 3)
                else:
                    self.canvas.circle(centre, self.box * 0.42, faded(FAINT, 0.6), INK, 2)

    def hull(self) -> None:
        ship, design = self.ship, self.ship.design
        left = dotted(f"{self.words.hull} {ship.hull}/{design.boxes}", f"{ship.spent} spent" if ship.spent else "")
        self.canvas.text((WIDTH - _MARGIN, self.y + 18), f"d{design.rules.threshold_die} fails on", SMALL, FAINT, 1)
        self.canvas.text((_MARGIN, self.y + 18), left, SMALL, INK)
        self.y += 42
        numbers = itertools.count(1)
        for row, boxes in enumerate(self.rows, 1):
            fails_on = f"{design.rules.threshold_number(row)}+" if row < len(self.rows) else ""
            for centre in self._track(f"row {row}", boxes, fails_on):
                self._hull_box(next(numbers), centre)
        self.y += 16

    def _hull_box(self, number: int, centre: Pixel) -> None:
        ship, design, half, (x, y) = self.ship, self.ship.design, self.box / 2, centre
        lost = number <= ship.damage
        rect = x - self.wide / 2 + 2, y - half + 2, x + self.wide / 2 - 2, y + half - 2
        self.canvas.box(rect, style.OFF_TABLE if lost else faded(FAINT, 0.42))
        if number > design.boxes - ship.spent:
            self.canvas.circle(centre, half * 0.6, style.SPACE, FAINT, 2)
        if number in design.crew_boxes or number in ship.crew:
            star = [around(centre, half * (0.78, 0.34)[point % 2], point * 36) for point in range(10)]
            self.canvas.polygon(star, style.FIRE if number in ship.crew else faded(FAINT, 0.5))
        if ship.crew.count(number) > 1:
            self.canvas.text((x + half, y), f"×{ship.crew.count(number)}", SMALL, style.FIRE)
        if lost:
            self.canvas.cross(centre, half, HARM, 3)

    def last_blocks(self) -> None:
        for title, lines in self.blocks.items():
            self.canvas.text((_MARGIN, self.y + 20), title, SMALL, FAINT)
            self.y += 42
            for line in lines:
                self._chips(line)


def draw_status(picture: StatusPicture, surface: Callable[[int, int, Colour], _Surface]) -> _Surface:
    """On a new surface, of the width, height and background that it asks for."""
    display = _Display(picture, surface)
    name = picture.ship.design.name
    display.heading(f"{picture.title} {name if style.drawable(name) else ''}".strip() or "Design")
    display.systems()
    display.armour()
    display.hull()
    display.last_blocks()
    return display.canvas


def paint_status(picture: StatusPicture) -> Image.Image:
    return draw_status(picture, Canvas).finish()
