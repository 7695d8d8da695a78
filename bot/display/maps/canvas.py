"""Drawing in pixels, with smooth edges, and encoding the result."""

import math
from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.display.maps.style import HALO, SPACE, Colour, halo_of, lettering, palette

Pixel = tuple[float, float]
Rect = tuple[float, float, float, float]


def around(centre: Pixel, radius: float, degrees: float) -> Pixel:
    """Degrees run clockwise from straight up."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def direction(start: Pixel, end: Pixel) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def square(at: Pixel, radius: float) -> Rect:
    return at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius


class Canvas:
    """Shapes are drawn too large and reduced, if they are to be `smooth`; text goes on afterwards, at its own size.

    The finished picture is `zoom` times the size that is drawn for.
    """

    def __init__(self, width: int, height: int, background: Colour, zoom: float = 1, smooth: bool = True) -> None:
        self.width, self.height, self._zoom, self._reduction = width, height, zoom, 2 if smooth else 1
        self._scale = zoom * self._reduction
        self._image = Image.new("RGB", (round(width * self._scale), round(height * self._scale)), background)
        self._pen = ImageDraw.Draw(self._image)
        self._plates: list[tuple[Rect, Colour]] = []
        self._texts: list[tuple[Image.Image, tuple[int, int], Colour]] = []

    def _scaled(self, points: Sequence[Pixel]) -> list[Pixel]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _width(self, width: float) -> int:
        return max(1, round(width * self._scale))

    def line(self, points: Sequence[Pixel], colour: Colour, width: float) -> None:
        self._pen.line(self._scaled(points), colour, self._width(width))

    def dashes(self, points: Sequence[Pixel], colour: Colour, width: float, dash: float = 12) -> None:
        for start, end in pairwise(points):
            steps = min(400, max(1, round(math.dist(start, end) / dash)))
            run, rise = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
            for step in range(0, steps, 2):
                x, y = start[0] + run * step, start[1] + rise * step
                self.line([(x, y), (x + run, y + rise)], colour, width)

    def arrow(self, points: Sequence[Pixel], colour: Colour, width: float) -> None:
        end = points[-1]
        head = min(14 + 2 * width, max(12, 0.7 * math.dist(points[0], end)))
        shaft = [points[0], *(at for at in points[1:] if math.dist(at, end) > head)]
        way = direction(shaft[-1], end)
        self.line([*shaft, around(end, -0.8 * head, way)], colour, width)
        self.polygon([end, around(end, -head, way - 25), around(end, -head, way + 25)], colour)

    def oval(self, rect: Rect, fill: Colour | None, outline: Colour | None = None, width: float = 3) -> None:
        self._pen.ellipse(self._scaled([rect[:2], rect[2:]]), fill, outline, self._width(width))

    def polygon(
        self, points: Sequence[Pixel], fill: Colour | None, outline: Colour | None = None, width: float = 3
    ) -> None:
        if fill:
            self._pen.polygon(self._scaled(points), fill)
        if outline:
            self._pen.line(self._scaled([*points, *points[:2]]), outline, self._width(width), joint="curve")

    def box(self, rect: Rect, fill: Colour | None, outline: Colour | None = None, width: float = 2) -> None:
        self._pen.rectangle(self._scaled([rect[:2], rect[2:]]), fill, outline, self._width(width))

    def circle(
        self, centre: Pixel, radius: float, fill: Colour | None, outline: Colour | None = None, width: float = 3
    ) -> None:
        self.oval(square(centre, radius), fill, outline, width)

    def dots(self, centres: Sequence[Pixel], radius: float, colour: Colour) -> None:
        reach = radius * self._scale
        for x, y in self._scaled(centres):
            self._pen.ellipse((x - reach, y - reach, x + reach, y + reach), colour)

    def cross(self, centre: Pixel, radius: float, colour: Colour, width: float, tilt: float = 45) -> None:
        for degrees in (tilt, tilt + 90):
            self.line([around(centre, radius, degrees), around(centre, -radius, degrees)], colour, width)

    def plate(self, rect: Rect, colour: Colour) -> None:
        """A rectangle over every shape and under all text."""
        self._plates.append((rect, colour))

    def text(self, at: Pixel, text: str, size: int, colour: Colour, align: float = 0, halo: bool = False) -> None:
        """`at` is level with the middle of the text; `align` is 0 for its left end and 1 for its right."""
        size = round(size * self._zoom)
        mask = lettering(text, size)
        x, y = round(at[0] * self._zoom - mask.width * align), round(at[1] * self._zoom - mask.height / 2)
        if halo:
            self._texts.append((halo_of(text, size), (x - HALO, y - HALO), SPACE))
        self._texts.append((mask, (x, y), colour))

    def stamp(self, corner: Pixel, other: "Canvas") -> None:
        """Another canvas of the same zoom, on one that is not smooth."""
        self._image.paste(other.finish(), (round(corner[0] * self._zoom), round(corner[1] * self._zoom)))

    def finish(self) -> Image.Image:
        image = self._image.reduce(self._reduction) if self._reduction > 1 else self._image
        pen, zoom = ImageDraw.Draw(image), self._zoom
        for (left, top, right, bottom), colour in self._plates:
            image.paste(colour, (round(left * zoom), round(top * zoom), round(right * zoom), round(bottom * zoom)))
        for mask, corner, colour in self._texts:
            pen.bitmap(corner, mask, colour)
        return image


def arc_points(centre: Pixel, radius: float, start: float, end: float) -> list[Pixel]:
    steps = max(2, round((end - start) / 5))
    return [around(centre, radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=palette(), dither=Image.Dither.NONE)


def png(image: Image.Image) -> bytes:
    out = BytesIO()
    indexed(image).save(out, "PNG", compress_level=2)
    return out.getvalue()
