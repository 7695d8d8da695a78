"""The maps' own drawing code, run on a canvas that keeps outlines in place of pixels."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

import msgspec

from bot.display.maps.canvas import Canvas, Pixel, Rect
from bot.display.maps.marks import draw_mark, draw_pennant, draw_pips, radius_of
from bot.display.maps.status_display import draw_status
from bot.display.maps.style import Colour, side_colour, text_width
from bot.display.message import StatusPicture
from bot.display.replay.model import Figure, Lettering, Shape
from rules.pieces.condition import Condition
from rules.views.facts import MapMark

T = TypeVar("T", bound=Hashable)
_PIPS = (96, 12)
_CHANGING = [name for name in Condition.__struct_fields__ if name != "design"]


def css(colour: Colour | None) -> str:
    return f"#{bytes(colour).hex()}" if colour else ""


class Numbered(Generic[T]):
    """Things that repeat are written once, and referred to by their place."""

    def __init__(self) -> None:
        self._places: dict[T, int] = {}

    def place(self, item: T) -> int:
        return self._places.setdefault(item, len(self._places))

    def all(self) -> list[T]:
        return list(self._places)


def _path(points: Sequence[Pixel]) -> str:
    return "M" + " ".join([f"{x:.1f} {y:.1f}" for x, y in points])


class Sketch(Canvas):
    def __init__(self, width: int = 0, height: int = 0, background: Colour | None = None) -> None:
        self.width, self.height = width, height
        self.shapes: list[Shape] = []
        self.letterings: list[Lettering] = []
        if background:
            self.box((0, 0, width, height), background)

    def line(self, points: Sequence[Pixel], colour: Colour, width: float) -> None:
        self.shapes.append(Shape(_path(points), "", css(colour), width))

    def polygon(
        self, points: Sequence[Pixel], fill: Colour | None, outline: Colour | None = None, width: float = 3
    ) -> None:
        self.shapes.append(Shape(f"{_path(points)}Z", css(fill), css(outline), width))

    def box(self, rect: Rect, fill: Colour | None, outline: Colour | None = None, width: float = 2) -> None:
        left, top, right, bottom = rect
        self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], fill, outline, width)

    def oval(self, rect: Rect, fill: Colour | None, outline: Colour | None = None, width: float = 3) -> None:
        left, top, right, bottom = rect
        level, arc = (top + bottom) / 2, f"A{(right - left) / 2:.1f} {(bottom - top) / 2:.1f} 0 0 0"
        path = f"M{left:.1f} {level:.1f}{arc} {right:.1f} {level:.1f}{arc} {left:.1f} {level:.1f}Z"
        self.shapes.append(Shape(path, css(fill), css(outline), width))

    def plate(self, rect: Rect, colour: Colour) -> None:
        self.box(rect, colour)

    def text(self, at: Pixel, text: str, size: int, colour: Colour, align: float = 0, halo: bool = False) -> None:
        if text:
            spot = round(at[0]), round(at[1])
            self.letterings.append(Lettering(text, spot, size, css(colour), align, text_width(text, size)))


class Figures:
    """Every drawing in one page. Each method gives a figure's place."""

    def __init__(self) -> None:
        self.figures, self.shapes, self.letterings = Numbered[Figure](), Numbered[Shape](), Numbered[Lettering]()
        self._known: dict[Hashable, int] = {}

    def _add(self, sketch: Sketch) -> int:
        shapes = tuple(map(self.shapes.place, sketch.shapes))
        letterings = tuple(map(self.letterings.place, sketch.letterings))
        return self.figures.place(Figure((sketch.width, sketch.height), shapes, letterings))

    def _drawn(self, key: Hashable, draw: Callable[[Canvas], object]) -> int:
        """What `draw` puts round the origin. It is called once for each key."""
        if key not in self._known:
            sketch = Sketch()
            draw(sketch)
            self._known[key] = self._add(sketch)
        return self._known[key]

    def mark(self, mark: MapMark) -> int:
        """Upright: the page turns it."""
        upright = MapMark("", mark.side, mark.kind, (0, 0), mark.heading and 12, mark.size)
        return self._drawn(upright, lambda canvas: draw_mark(canvas, upright, (0, 0), radius_of(upright)))

    def pips(self, side: str, health: float, rows: int) -> int:
        corner, colour = (-_PIPS[0] / 2, -_PIPS[1] / 2), side_colour(side)
        return self._drawn((side, health, rows), lambda canvas: draw_pips(canvas, corner, *_PIPS, health, rows, colour))

    def pennant(self) -> int:
        return self._drawn(draw_pennant, lambda canvas: draw_pennant(canvas, (0, 0)))

    def status(self, picture: StatusPicture) -> int:
        ship = picture.ship
        state = msgspec.json.encode([picture.shots, *(getattr(ship, name) for name in _CHANGING)])
        key = picture.title, ship.design, state
        if key not in self._known:
            self._known[key] = self._add(draw_status(picture, Sketch))
        return self._known[key]
