"""From mu to pixels. Empty space between fleets may be cut out, which leaves each in a panel at the same scale."""

import math
from collections.abc import Iterator, Sequence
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
_LEAST_GAP = 14
"""In mu."""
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


class _Axis(NamedTuple):
    """What has to fit across a map, or up it, and the empty stretch of that which is to be cut out, if any."""

    whole: Span
    room: float
    gap: Span | None = None

    @property
    def most_scale(self) -> float:
        if not self.gap:
            return self.room / max(self.whole.length, 1)
        return (self.room - _CUT_WIDTH) / max(self.whole.length - self.gap.length, 1)

    def laid_out(self, scale: float) -> tuple[float, Span | None]:
        """Its centre and its cut. Room to spare is shared among the four margins."""
        cut = None
        if self.gap:
            spare = self.room - _CUT_WIDTH - (self.whole.length - self.gap.length) * scale
            margin = (_BESIDE_A_GUTTER + spare / 4) / scale
            cut = Span(self.gap.low + margin, self.gap.high - margin)
        return (self.whole.low + _closed_up(self.whole.high, cut, scale)) / 2, cut


def _axes(held: Sequence[float], spared: Sequence[float], room: float) -> Iterator[_Axis]:
    """Whole, and cut at its widest gap. With more cuts than one, a map would be a puzzle."""
    whole = Span(min(held), max(held))
    yield _Axis(whole, room)
    stops = sorted([*held, *(one for one in spared if whole.low < one < whole.high)])
    gap = max((Span(*ends) for ends in pairwise(stops)), key=lambda gap: gap.length, default=whole)
    if gap.length >= _LEAST_GAP:
        yield _Axis(whole, room, gap)


def _closed_up(value: float, cut: Span | None, scale: float) -> float:
    """Where a coordinate comes to lie when the cut has shrunk to a gutter."""
    if not cut or value <= cut.low:
        return value
    return value - min(1, (value - cut.low) / cut.length) * (cut.length - _GUTTER / scale)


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
    cuts: tuple[Span | None, Span | None] = (None, None)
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
    def in_panels(
        cls, points: Sequence[Point], least: float, frame: Rect, spared: Sequence[Point], worth: float
    ) -> Self:
        """As `holding`, with each cut that brings it `worth` times closer. Nothing in `spared` falls into one."""

        def scale_of(axes: Sequence[_Axis]) -> float:
            return min(WIDTH / least, *(axis.most_scale for axis in axes))

        room = room_in(frame)
        ways = (_axes([at[way] for at in points], [at[way] for at in spared], room[way]) for way in (0, 1))
        best = max(product(*ways), key=lambda axes: scale_of(axes) / worth ** sum(bool(axis.gap) for axis in axes))
        (x, across), (y, up) = (axis.laid_out(scale_of(best)) for axis in best)
        return cls((x, y), scale_of(best), (across, up), frame)

    @cached_property
    def middle(self) -> Pixel:
        left, top, right, bottom = self.frame
        return (left + right) / 2, (top + bottom) / 2

    @property
    def is_cut(self) -> bool:
        return any(self.cuts)

    def pixel(self, at: Point) -> Pixel:
        (x, y), (across, up), scale = at, self.cuts, self.scale
        x, y = _closed_up(x, across, scale), _closed_up(y, up, scale)
        return self.middle[0] + (x - self.centre[0]) * scale, self.middle[1] - (y - self.centre[1]) * scale

    def path(self, points: Sequence[Point]) -> list[Pixel]:
        """A line that is true in each panel that it crosses."""
        stops = list(points)
        for way, cut in enumerate(self.cuts):
            for edge in cut or ():
                stops = _with_stops_at(stops, way, edge)
        return [self.pixel(at) for at in stops]

    def shows(self, at: Point, margin: float = 0) -> bool:
        (x, y), (left, top, right, bottom) = self.pixel(at), self.frame
        in_frame = left + margin <= x <= right - margin and top + margin <= y <= bottom - margin
        return in_frame and not any(cut and cut.low < at[way] < cut.high for way, cut in enumerate(self.cuts))

    def spans(self, way: int) -> list[Span]:
        """The x (0) or the y (1) that each column or row of panels shows."""
        half, cut = (self.frame[way + 2] - self.middle[way]) / self.scale, self.cuts[way]
        low, high = self.centre[way] - half, self.centre[way] + half
        if not cut:
            return [Span(low, high)]
        return [Span(low, cut.low), Span(cut.high, high + cut.length - _GUTTER / self.scale)]

    @property
    def panels(self) -> list[Box]:
        return [(left, bottom, right, top) for left, right in self.spans(0) for bottom, top in self.spans(1)]

    def gutter(self, way: int, cut: Span) -> Rect:
        (left, bottom), (right, top) = self.pixel((cut.low, cut.low)), self.pixel((cut.high, cut.high))
        return (self.frame[0], top, self.frame[2], bottom) if way else (left, self.frame[1], right, self.frame[3])

    @property
    def gutters(self) -> list[Rect]:
        return [self.gutter(way, cut) for way, cut in enumerate(self.cuts) if cut]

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
