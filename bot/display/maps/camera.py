"""From mu to pixels. Empty space between fleets may be cut out, which leaves each in a panel at the same scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple, Self

from bot.display.maps.canvas import Pixel, Rect
from bot.display.maps.style import WIDTH
from rules.basics.geometry import Box, Point

FRAME: Rect = (0, 116, WIDTH, WIDTH)
"""The part of a square picture below its header."""
MARGINS = (125, 95)
"""At the sides, and above and below, for labels and pointers."""
_GUTTER, _BESIDE_A_GUTTER = 26, 72
_CUT_WIDTH = _GUTTER + 2 * _BESIDE_A_GUTTER
"""In pixels."""
_LEAST_GAP, _MOST_CUTS = 14, 2
_WORTH_CUTTING = (1, 1.12, 1.45, 2, 2.8)
"""How many times closer each number of cuts must bring the view."""
_GRID_STEPS: list[int] = [step * 10**power for power in range(8) for step in (1, 2, 5)]


def room_in(frame: Rect, margins: tuple[float, float] = MARGINS) -> tuple[float, float]:
    return frame[2] - frame[0] - 2 * margins[0], frame[3] - frame[1] - 2 * margins[1]


def bounds(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


class Span(NamedTuple):
    """A stretch of x or of y."""

    low: float
    high: float

    @property
    def length(self) -> float:
        return self.high - self.low


class _Axis:
    """What has to fit across a map, or up it."""

    def __init__(self, held: Sequence[float], spared: Sequence[float], room: float) -> None:
        self._whole, self._room = Span(min(held), max(held)), room
        stops = sorted([*held, *(one for one in spared if self._whole.low < one < self._whole.high)])
        gaps = [Span(low, high) for low, high in pairwise(stops) if high - low >= _LEAST_GAP]
        self._gaps = sorted(gaps, key=lambda gap: -gap.length)[:_MOST_CUTS]
        self.scales = [self._pixels(cuts) / max(self._mu(cuts), 1) for cuts in range(len(self._gaps) + 1)]
        """The most that fits, for each number of cuts."""

    def _pixels(self, cuts: int) -> float:
        return self._room - cuts * _CUT_WIDTH

    def _mu(self, cuts: int) -> float:
        return self._whole.length - sum(gap.length for gap in self._gaps[:cuts])

    def laid_out(self, number: int, scale: float) -> tuple[float, tuple[Span, ...]]:
        """Its centre, and that number of cuts. Room to spare is shared among the panels."""
        spare = self._pixels(number) - self._mu(number) * scale
        margin = (_BESIDE_A_GUTTER + spare / (2 * number + 2)) / scale
        cuts = tuple(Span(gap.low + margin, gap.high - margin) for gap in sorted(self._gaps[:number]))
        return (self._whole.low + _closed_up(self._whole.high, cuts, scale)) / 2, cuts


def _closed_up(value: float, cuts: Sequence[Span], scale: float) -> float:
    """Where a coordinate comes to lie when each cut has shrunk to a gutter."""
    lost = 0.0
    for low, high in cuts:
        if value > low:
            lost += (1 if value > high else (value - low) / (high - low)) * (high - low - _GUTTER / scale)
    return value - lost


def _with_stops_at(points: list[Point], way: int, edge: float) -> list[Point]:
    """A line, with a point added wherever its x (0) or its y (1) passes `edge`."""
    stops = points[:1]
    for start, end in pairwise(points):
        if (start[way] < edge) != (end[way] < edge):
            share = (edge - start[way]) / (end[way] - start[way])
            stops.append((start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share))
        stops.append(end)
    return stops


@dataclass(frozen=True)
class Camera:
    centre: Point
    """With the cuts closed up."""
    scale: float
    """Pixels to the mu."""
    cuts: tuple[tuple[Span, ...], tuple[Span, ...]] = ((), ())
    """The x and the y that are left out."""
    frame: Rect = FRAME

    @classmethod
    def holding(
        cls, points: Sequence[Point], least: float, frame: Rect, margins: tuple[float, float] = MARGINS
    ) -> Self:
        """The closest view of all the points that is `least` mu across or more."""
        (left, bottom, right, top), room = bounds(points), room_in(frame, margins)
        scale = min(room[0] / max(right - left, 1), room[1] / max(top - bottom, 1), WIDTH / least)
        return cls(((left + right) / 2, (bottom + top) / 2), scale, frame=frame)

    @classmethod
    def in_panels(cls, points: Sequence[Point], least: float, frame: Rect, spared: Sequence[Point]) -> Self:
        """As `holding`, with cuts where they bring it much closer. Nothing in `spared` falls into one."""
        room = room_in(frame)
        wide, high = (_Axis([at[way] for at in points], [at[way] for at in spared], room[way]) for way in (0, 1))
        choices = product(enumerate(wide.scales), enumerate(high.scales))
        scales = {(in_x, in_y): min(WIDTH / least, one, other) for (in_x, one), (in_y, other) in choices}
        in_x, in_y = max(scales, key=lambda cuts: scales[cuts] / _WORTH_CUTTING[sum(cuts)])
        scale = scales[in_x, in_y]
        (x, across), (y, up) = wide.laid_out(in_x, scale), high.laid_out(in_y, scale)
        return cls((x, y), scale, (across, up), frame)

    @cached_property
    def middle(self) -> Pixel:
        left, top, right, bottom = self.frame
        return (left + right) / 2, (top + bottom) / 2

    @property
    def is_cut(self) -> bool:
        return any(self.cuts)

    def pixel(self, at: Point) -> Pixel:
        (x, y), (across, up), scale = at, self.cuts, self.scale
        x, y = _closed_up(x, across, scale) if across else x, _closed_up(y, up, scale) if up else y
        return self.middle[0] + (x - self.centre[0]) * scale, self.middle[1] - (y - self.centre[1]) * scale

    def path(self, points: Sequence[Point]) -> list[Pixel]:
        """A line that is true in each panel that it crosses."""
        stops = list(points)
        for way, cuts in enumerate(self.cuts):
            for edge in (edge for cut in cuts for edge in cut):
                stops = _with_stops_at(stops, way, edge)
        return [self.pixel(at) for at in stops]

    def shows(self, at: Point, margin: float = 0) -> bool:
        (x, y), (left, top, right, bottom) = self.pixel(at), self.frame
        in_frame = left + margin <= x <= right - margin and top + margin <= y <= bottom - margin
        return in_frame and not any(low < at[way] < high for way in (0, 1) for low, high in self.cuts[way])

    def spans(self, way: int) -> list[Span]:
        """The x (0) or the y (1) that each column or row of panels shows."""
        half, cuts = (self.frame[way + 2] - self.middle[way]) / self.scale, self.cuts[way]
        lost = sum(cut.length - _GUTTER / self.scale for cut in cuts)
        edges = [self.centre[way] - half, *(edge for cut in cuts for edge in cut), self.centre[way] + half + lost]
        return [Span(low, high) for low, high in zip(edges[::2], edges[1::2], strict=True)]

    @property
    def panels(self) -> list[Box]:
        return [(left, bottom, right, top) for left, right in self.spans(0) for bottom, top in self.spans(1)]

    def gutter(self, way: int, cut: Span) -> Rect:
        (left, bottom), (right, top) = self.pixel((cut.low, cut.low)), self.pixel((cut.high, cut.high))
        return (self.frame[0], top, self.frame[2], bottom) if way else (left, self.frame[1], right, self.frame[3])

    @property
    def gutters(self) -> list[Rect]:
        return [self.gutter(way, cut) for way in (0, 1) for cut in self.cuts[way]]

    def grid(self, way: int) -> list[range]:
        """The x (0) or the y (1) of the grid lines, for each column or row of panels."""
        step = next(step for step in _GRID_STEPS if step * self.scale >= 85)
        return [range(math.ceil(low / step) * step, math.floor(high) + 1, step) for low, high in self.spans(way)]


def arc(centre: Point, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    """On the table, clockwise from north."""
    steps = max(2, round((end - start) / 6))
    return [out_from(centre, radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def out_from(centre: Point, mu: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return centre[0] + mu * math.sin(angle), centre[1] + mu * math.cos(angle)
