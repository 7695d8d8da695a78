"""A ship's status display, as players know it from the books."""

from typing import NamedTuple

from PIL import Image

from bot.display.maps import style
from bot.display.maps.canvas import Canvas, Pixel, arc_points, around
from bot.display.maps.hulls import hull_of
from bot.display.maps.marks import draw_mark, draw_pips
from bot.display.maps.scene import hull_left
from bot.display.maps.style import FAINT, HARM, INK, SMALL, TEXT, WIDTH, Colour, faded, fitted, text_width
from bot.display.message import StatusPicture
from bot.display.text.words import ship_class, system_name, system_title
from rules.basics.geometry import ARCS, divide_up
from rules.basics.rule_set import HIGH_RESOLUTION
from rules.designs.catalogue import CATALOGUE
from rules.designs.system import ALTERNATE_CORE, CORE, System
from rules.features.bioships.systems import generators, thrust_bought
from rules.mechanics.sensors import size_class
from rules.pieces.condition import Condition
from rules.views.facts import MapMark

_MARGIN = 20
_INNER = WIDTH - 2 * _MARGIN
_COLUMNS, _WEAPON_HEIGHT, _SYSTEM_HEIGHT = 2, 104, 54
_CELL = _INNER / _COLUMNS
_HULL_LEFT, _HULL_WIDTH = 140, 680
_BOXES_A_LINE, _LEAST_PITCH = 24, 38
_DRAWN_APART = ("generator", "drivenode")
_CORE_BLOCKS = (("core: 12+ at row 4, 10+ at row 6", CORE), ("alternate core: at every threshold", ALTERNATE_CORE))


class _Chip(NamedTuple):
    id: str
    title: str
    notes: str
    hits: int

    @property
    def width(self) -> int:
        return text_width(self.title, SMALL) + text_width(self.notes, SMALL) + 36 + 28 * self.hits


class _Display:
    """Drawn from the top down; `y` is where the next part starts."""

    def __init__(self, picture: StatusPicture) -> None:
        self.ship: Condition = picture.ship
        self.shots = picture.shots
        self.colour = style.side_colour(picture.side or "blue")
        self.side = picture.side or "blue"
        design = self.ship.design
        self.weapons = [system for system in design.systems if system.arcs]
        self.chips = self._flowed(
            [system for system in design.systems if not system.arcs and system.kind not in _DRAWN_APART]
        )
        self.per_line = min(_BOXES_A_LINE, max([design.rows[0], *(2 * boxes for boxes in design.armour)]))
        self.box = min(46, _HULL_WIDTH // self.per_line)
        self.wide = min(92, _HULL_WIDTH // self.per_line)
        lines = sum(self._lines(boxes) for boxes in (*design.rows, *(2 * boxes for boxes in design.armour)))
        height = 430 + lines * max(self.box, _LEAST_PITCH) + divide_up(len(self.weapons), _COLUMNS) * _WEAPON_HEIGHT
        height -= 42 * design.bioship
        self.canvas = Canvas(WIDTH, height + len(self.chips) * _SYSTEM_HEIGHT, style.SPACE)
        self.y = 0.0

    def _lines(self, boxes: int) -> int:
        return max(1, divide_up(boxes, self.per_line))

    def heading(self, title: str) -> None:
        ship, design = self.ship, self.ship.design
        size = size_class(design.mass)
        self.canvas.box((0, 0, WIDTH, 124), style.OFF_TABLE)
        draw_mark(self.canvas, MapMark("", self.side, "ship", (0, 0), 3, size), (84, 62), hull_of(size).radius)
        self.canvas.text((160, 38), fitted(title, 48, WIDTH - 370), 48, self.colour)
        draw_pips(self.canvas, (WIDTH - _MARGIN - 176, 28), 176, 24, hull_left(ship), self.colour)
        state = ship.status if ship.status != "active" else "rolled" if ship.rolled else ""
        facts = [
            ship_class(design),
            f"mass {design.mass}",
            f"power {ship.power}" if design.bioship else f"crew {len(ship.crew)}",
            state,
        ]
        self.canvas.text((160, 90), " · ".join(filter(None, facts)), SMALL, FAINT)
        self.y = 134

    def _ink(self, name: str) -> Colour:
        return HARM if name in self.ship.down else INK

    def _notes(self, system: System) -> str:
        """Its id, and whatever else is not in its name."""
        full = CATALOGUE[system.kind].shots
        shots = f"{self.shots[system.id]}/{full(system)}" if full and self.shots is not None else ""
        size = "" if system.arcs else str(system.size or "")
        if system.kind == "magazine":
            size = "" if shots else str(2 * system.size)
        name = "" if system.id == system_title(system).lower() else system.id
        lost = "for good" if system.id in self.ship.wrecked else ""
        lost = lost or "powered" * (system.id in self.ship.powered)
        return " · ".join(filter(None, [name, f"{size} {system.variant}".strip(), shots, lost]))

    def weapon_rosettes(self) -> None:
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
            size = TEXT if text_width(title, TEXT) <= room else SMALL
            self.canvas.text((x + 58, y - 20), fitted(title, size, room), size, self._ink(weapon.id))
            self.canvas.text((x + 58, y + 20), fitted(self._notes(weapon), SMALL, room), SMALL, FAINT)
            if weapon.id in self.ship.down:
                self.canvas.cross((x, y), 52, HARM, 7)
        self.y += divide_up(len(self.weapons), _COLUMNS) * _WEAPON_HEIGHT + 8

    def _chip(self, name: str, title: str, notes: str) -> _Chip:
        return _Chip(name, title, notes, self.ship.down.count(name))

    def _flowed(self, systems: list[System]) -> list[list[_Chip]]:
        """The drive and the other systems, as many to a line as fit."""
        ship, design = self.ship, self.ship.design
        thrust = f"{ship.thrust} of {design.thrust}" if "drive" in ship.down else str(design.thrust)
        thrust = f"up to {thrust_bought(design, ship.power, ship.down.count('drive'))}" if design.bioship else thrust
        notes = (
            f"thrust {thrust}"
            + "A" * (design.advanced and not design.bioship)
            + " · for good" * ("drive" in ship.wrecked)
        )
        lines = [[self._chip("drive", "drive", notes)]]
        chips = [self._chip(system.id, system_title(system), self._notes(system)) for system in systems]
        for chip in (*chips, *(_Chip(name, name, "feeding", 0) for name, _ in ship.leeches)):
            if sum(other.width for other in lines[-1]) + chip.width > _INNER:
                lines.append([])
            lines[-1].append(chip)
        return lines

    def _chips(self, chips: list[_Chip]) -> None:
        x, level = float(_MARGIN), self.y + _SYSTEM_HEIGHT / 2
        spare = (_INNER - sum(chip.width for chip in chips)) / len(chips)
        for chip in chips:
            failed, right = chip.hits > 0, x + chip.width + spare
            self.canvas.box((x + 3, level - 24, right - 3, level + 24), faded(HARM, 0.18) if failed else style.GRID)
            self.canvas.text((x + 12, level), chip.title, SMALL, self._ink(chip.id))
            self.canvas.text((x + 22 + text_width(chip.title, SMALL), level), chip.notes, SMALL, FAINT)
            for hit in range(chip.hits):
                self.canvas.cross((right - 22 - 24 * hit, level), 14, HARM, 5)
            x = right
        self.y += _SYSTEM_HEIGHT

    def system_chips(self) -> None:
        for line in self.chips:
            self._chips(line)
        self.y += 12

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
        layers = self.ship.design.armour
        for layer in reversed(range(len(layers))):
            boxes = 2 * layers[layer]
            for number, centre in enumerate(
                self._track(
                    ("shell" if self.ship.design.bioship else "armour") if len(layers) == 1 else f"shell {layer + 1}",
                    boxes,
                )
            ):
                lost = number < boxes - self.ship.armour[layer]
                self.canvas.circle(
                    centre, self.box * 0.42, None if lost else faded(FAINT, 0.6), FAINT if lost else INK, 2
                )
                if lost:
                    self.canvas.cross(centre, self.box * 0.45, HARM, 3)

    def hull(self) -> None:
        ship, design, half = self.ship, self.ship.design, self.box / 2
        self.canvas.text((WIDTH - _MARGIN, self.y + 18), "fails on", SMALL, FAINT, 1)
        self.canvas.text(
            (_MARGIN, self.y + 18),
            f"{'biomass' if design.bioship else 'hull'} {ship.hull}/{design.boxes}"
            + f" · {ship.spent} spent" * bool(ship.spent),
            SMALL,
            INK,
        )
        self.y += 42
        number = 0
        for row in range(1, HIGH_RESOLUTION.rows + 1):
            checked = row < len(design.row_ends)
            for x, y in self._track(
                f"row {row}", design.rows[row - 1], f"{design.rules.threshold_number(row)}+" if checked else ""
            ):
                number += 1
                lost = number <= ship.damage
                self.canvas.box(
                    (x - self.wide / 2 + 2, y - half + 2, x + self.wide / 2 - 2, y + half - 2),
                    style.OFF_TABLE if lost else faded(FAINT, 0.42),
                )
                if number > design.boxes - ship.spent:
                    self.canvas.circle((x, y), half * 0.6, style.SPACE, FAINT, 2)
                if number in design.crew_boxes or number in ship.crew:
                    star = [around((x, y), half * (0.78, 0.34)[point % 2], point * 36) for point in range(10)]
                    self.canvas.polygon(star, style.FIRE if number in ship.crew else faded(FAINT, 0.5))
                if (sharing := ship.crew.count(number)) > 1:
                    self.canvas.text((x + half, y), f"×{sharing}", SMALL, style.FIRE)
                if lost:
                    self.canvas.cross((x, y), half, HARM, 3)
        self.y += 16

    def generators(self) -> None:
        self.canvas.text((_MARGIN, self.y + 20), "generators: lost with rows 2, 4, 6 and 8", SMALL, FAINT)
        self.y += 42
        chips = [self._chip(name, name, f"power {power}") for name, power in generators(self.ship.design).items()]
        self._chips(chips[:2])
        self._chips(chips[2:])

    def core_blocks(self) -> None:
        for title, block in _CORE_BLOCKS:
            self.canvas.text((_MARGIN, self.y + 20), title, SMALL, FAINT)
            self.y += 42
            self._chips(
                [self._chip(name, system_name(name), "for good" * (name in self.ship.wrecked)) for name in block]
            )


def paint_status(picture: StatusPicture) -> Image.Image:
    display = _Display(picture)
    name = picture.ship.design.name
    display.heading(f"{picture.title} {name if style.drawable(name) else ''}".strip() or "Design")
    display.weapon_rosettes()
    display.system_chips()
    display.armour()
    display.hull()
    if picture.ship.design.bioship:
        display.generators()
    else:
        display.core_blocks()
    return display.canvas.finish()
