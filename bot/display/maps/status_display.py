"""A ship's status display, as players know it from the books."""

from PIL import Image

from bot.display.maps import style
from bot.display.maps.canvas import Canvas, Pixel, arc_points, around
from bot.display.maps.style import FAINT, HARM, INK, Colour, faded
from bot.display.message import StatusPicture
from rules.basics.geometry import ARCS, divide_up
from rules.designs.catalogue import CATALOGUE
from rules.designs.design import ROWS, threshold_number
from rules.designs.system import ALTERNATE_CORE, CORE, System
from rules.mechanics.sensors import size_class
from rules.pieces.condition import Condition

WIDTH = 1100
_MARGIN = 36
_INNER = WIDTH - 2 * _MARGIN
_WEAPON_COLUMNS, _WEAPON_HEIGHT = 6, 176
_SYSTEM_COLUMNS, _SYSTEM_HEIGHT = 3, 62
_HULL_LEFT, _HULL_WIDTH = 150, 800
_BOXES_A_LINE = 32


class _Display:
    """Drawn from the top down; `y` is where the next part starts."""

    def __init__(self, picture: StatusPicture) -> None:
        self.ship: Condition = picture.ship
        self.shots = picture.shots
        self.colour = style.side_colour(picture.side or "blue")
        design = self.ship.design
        self.weapons = [system for system in design.systems if system.arcs]
        self.others = [system for system in design.systems if not system.arcs]
        self.per_line = min(_BOXES_A_LINE, max([design.rows[0], *(2 * boxes for boxes in design.armour)]))
        self.box = min(46, _HULL_WIDTH // self.per_line)
        lines = sum(self._lines(boxes) for boxes in (*design.rows, *(2 * boxes for boxes in design.armour)))
        height = 470 + lines * max(self.box, 34) + divide_up(len(self.weapons), _WEAPON_COLUMNS) * _WEAPON_HEIGHT
        height += divide_up(len(self.others) + 1, _SYSTEM_COLUMNS) * _SYSTEM_HEIGHT
        self.canvas = Canvas(WIDTH, height, style.SPACE)
        self.y = 0.0

    def _lines(self, boxes: int) -> int:
        return max(1, divide_up(boxes, self.per_line))

    def heading(self, title: str) -> None:
        ship, design = self.ship, self.ship.design
        self.canvas.text((_MARGIN, 50), title, 52 if len(title) < 34 else 40, self.colour)
        facts = [
            size_class(design.mass),
            f"mass {design.mass}",
            f"hull {ship.hull}/{design.boxes}",
            f"crew {len(ship.crew)}",
        ]
        if ship.rolled:
            facts.append("rolled")
        if ship.status != "active":
            facts.append(ship.status)
        self.canvas.text((_MARGIN, 104), " · ".join(facts), 32, FAINT)
        self.y = 146

    def _ink(self, name: str) -> Colour:
        return HARM if name in self.ship.down else INK

    def _shots(self, system: System) -> str:
        full = CATALOGUE[system.kind].shots
        return f"{self.shots[system.id]}/{full(system)}" if full and self.shots is not None else ""

    def weapon_rosettes(self) -> None:
        for place, weapon in enumerate(self.weapons):
            line, column = divmod(place, _WEAPON_COLUMNS)
            x, y = _MARGIN + (column + 0.5) * _INNER / _WEAPON_COLUMNS, self.y + line * _WEAPON_HEIGHT + 52
            lit = faded(self.colour, 0.3) if weapon.id in self.ship.down else self.colour
            for number, arc in enumerate(ARCS):
                start, end = number * 60 - 27, number * 60 + 27
                band = [*arc_points((x, y), 50, start, end), *arc_points((x, y), 29, start, end)[::-1]]
                self.canvas.polygon(band, lit if arc in weapon.arcs else style.GRID)
            core = str(weapon.size or "") or (
                (weapon.variant if CATALOGUE[weapon.kind].tunable else weapon.kind[0]).upper()
            )
            self.canvas.text((x, y), core, 36, INK, 0.5)
            self.canvas.text((x, y + 72), weapon.id, 29, self._ink(weapon.id), 0.5)
            notes = [
                self._shots(weapon),
                "er" if weapon.variant == "er" else "",
                "for good" if weapon.id in self.ship.wrecked else "",
            ]
            self.canvas.text((x, y + 102), " ".join(filter(None, notes)), 26, FAINT, 0.5)
            if weapon.id in self.ship.down:
                self.canvas.cross((x, y), 62, INK, 7)
        self.y += divide_up(len(self.weapons), _WEAPON_COLUMNS) * _WEAPON_HEIGHT

    def _chip(self, at: Pixel, width: float, name: str, text: str) -> None:
        x, y = at
        failed = name in self.ship.down
        self.canvas.box(
            (x + 4, y + 4, x + width - 4, y + _SYSTEM_HEIGHT - 4), faded(HARM, 0.18) if failed else style.GRID
        )
        if name in self.ship.wrecked:
            text += " (for good)"
        size = 30 if style.lettering(text, 30).width < width - 60 else 23
        self.canvas.text((x + 16, y + _SYSTEM_HEIGHT / 2), text, size, self._ink(name))
        for hit in range(self.ship.down.count(name)):
            self.canvas.cross((x + width - 26 - 26 * hit, y + _SYSTEM_HEIGHT / 2), 15, HARM, 5)

    def system_chips(self) -> None:
        design, width = self.ship.design, _INNER / _SYSTEM_COLUMNS
        thrust = f"{self.ship.thrust} of {design.thrust}" if "drive" in self.ship.down else str(design.thrust)
        chips = [("drive", f"drive: thrust {thrust}" + ("A" if design.advanced else ""))]
        for system in self.others:
            detail = f"{system.size or ''} {system.variant}".strip()
            if system.kind == "magazine":
                detail = system.variant if self.shots is not None else f"{2 * system.size} {system.variant}".strip()
            chips.append((system.id, " · ".join(filter(None, [system.id, detail, self._shots(system)]))))
        for place, (name, text) in enumerate(chips):
            line, column = divmod(place, _SYSTEM_COLUMNS)
            self._chip((_MARGIN + column * width, self.y + line * _SYSTEM_HEIGHT), width, name, text)
        self.y += divide_up(len(chips), _SYSTEM_COLUMNS) * _SYSTEM_HEIGHT + 24

    def _track(self, label: str, boxes: int, note: str = "") -> list[Pixel]:
        """Labels one row of boxes, and gives their centres."""
        pitch = max(self.box, 34)
        self.canvas.text((_MARGIN, self.y + pitch / 2), label, 28, FAINT)
        self.canvas.text((WIDTH - _MARGIN, self.y + pitch / 2), note, 28, FAINT, 1)
        spots = [divmod(box, self.per_line) for box in range(boxes)]
        centres = [(_HULL_LEFT + (column + 0.5) * self.box, self.y + (line + 0.5) * pitch) for line, column in spots]
        self.y += self._lines(boxes) * pitch
        return centres

    def armour(self) -> None:
        layers = self.ship.design.armour
        for layer in reversed(range(len(layers))):
            boxes = 2 * layers[layer]
            for number, centre in enumerate(self._track("armour" if len(layers) == 1 else f"shell {layer + 1}", boxes)):
                lost = number < boxes - self.ship.armour[layer]
                self.canvas.circle(
                    centre, self.box * 0.42, None if lost else faded(FAINT, 0.6), FAINT if lost else INK, 2
                )
                if lost:
                    self.canvas.cross(centre, self.box * 0.45, HARM, 3)

    def hull(self) -> None:
        ship, design, half = self.ship, self.ship.design, self.box / 2
        self.canvas.text((WIDTH - _MARGIN, self.y + 18), "fails on", 26, FAINT, 1)
        self.y += 36
        number = 0
        for row in range(1, ROWS + 1):
            checked = row < len(design.row_ends)
            for x, y in self._track(f"row {row}", design.rows[row - 1], f"{threshold_number(row)}+" if checked else ""):
                number += 1
                lost = number <= ship.damage
                self.canvas.box(
                    (x - half + 1, y - half + 1, x + half - 1, y + half - 1), faded(HARM, 0.18) if lost else None, FAINT
                )
                if number in design.crew_boxes or number in ship.crew:
                    star = [around((x, y), half * (0.78, 0.34)[point % 2], point * 36) for point in range(10)]
                    self.canvas.polygon(star, style.FIRE if number in ship.crew else faded(FAINT, 0.5))
                if (sharing := ship.crew.count(number)) > 1:
                    self.canvas.text((x + half + 6, y), f"×{sharing}", 28, style.FIRE)
                if lost:
                    self.canvas.cross((x, y), half, HARM, 3)
        self.y += 16

    def core_blocks(self) -> None:
        width = _INNER / 3
        for title, block in (
            ("core: 12+ at row 4, 10+ at row 6", CORE),
            ("alternate core: at every threshold", ALTERNATE_CORE),
        ):
            self.canvas.text((_MARGIN, self.y + 20), title, 28, FAINT)
            for column, name in enumerate(block):
                self._chip((_MARGIN + column * width, self.y + 40), width, name, name)
            self.y += 46 + _SYSTEM_HEIGHT


def paint_status(picture: StatusPicture) -> Image.Image:
    display = _Display(picture)
    name = picture.ship.design.name
    display.heading(f"{picture.title} {name if style.drawable(name) else ''}".strip() or "Design")
    display.weapon_rosettes()
    display.system_chips()
    display.armour()
    display.hull()
    display.core_blocks()
    return display.canvas.finish()
