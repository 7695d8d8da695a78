"""Which parts of a map are taken, and where a label can still go."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise

from bot.display.maps.canvas import Pixel, Rect, around
from rules.basics.geometry import closest_on_leg

Size = tuple[float, float]

_CELL = 4
_DIRECTIONS = (180, 0, 90, 270, 135, 225, 45, 315, 158, 202, 22, 338, 112, 248, 68, 292)
_UNITS = [around((0, 0), 1, degrees) for degrees in _DIRECTIONS]
_WAYS = [(right, down, max(-1, min(1, 1.5 * right)), max(-1, min(1, 1.5 * down))) for right, down in _UNITS]
"""With how far a label that lies that way is pushed out, in halves of its own width and height."""
_BY_A_MARK, _ACROSS_A_MARK, _FURTHEST_RIVAL = 44, 18, 520
_MOST_LEADERS_TRIED = 14
_A_FAULT = 60
"""How much longer a leader may be, to keep clear of one more mark."""
_PLAINLY, _BEYOND_DOUBT = 1.35, 2.2
"""How many times further from a label any other mark must be, and had better be."""


class _Cells:
    """Each row of cells is the bits of one integer, so testing a rectangle takes a few operations."""

    def __init__(self, height: float) -> None:
        self._rows = [0] * (int(height) // _CELL + 2)

    def take(self, rect: Rect) -> None:
        left, top, right, bottom = rect
        if right >= 0 and bottom >= 0:
            bits = (2 << int(right) // _CELL) - (1 << (int(left) // _CELL if left > 0 else 0))
            rows = slice(int(top) // _CELL if top > 0 else 0, int(bottom) // _CELL + 1)
            self._rows[rows] = [row | bits for row in self._rows[rows]]

    def take_point(self, x: float, y: float) -> None:
        """Inside the frame. It takes two rows, since `free` looks at every other one."""
        row, bit = int(y) // _CELL, 1 << int(x) // _CELL
        self._rows[row] |= bit
        self._rows[row + 1] |= bit

    def free(self, rect: Rect) -> bool:
        """Of a rectangle inside the frame. A crowded map asks thousands of times, and is mostly told no."""
        left, top, right, bottom = rect
        rows, last = self._rows, int(bottom) // _CELL
        bits = (2 << int(right) // _CELL) - (1 << int(left) // _CELL)
        if rows[last] & bits:
            return False
        for row in rows[int(top) // _CELL : last : 2]:  # noqa: SIM110
            if row & bits:
                return False
        return True


class Neighbours:
    """The other marks round an anchor, nearest first."""

    def __init__(self, anchor: Pixel, others: Iterable[Pixel]) -> None:
        self.anchor = anchor
        self._others = sorted(others, key=partial(math.dist, anchor))
        self._distances = [math.dist(anchor, other) for other in self._others]

    def within(self, distance: float) -> list[Pixel]:
        return self._others[: bisect_left(self._distances, distance)]


class Layout:
    def __init__(self, frame: Rect) -> None:
        self._bounds = frame[0] + 4, frame[1] + 4, frame[2] - 4, frame[3] - 4
        self._taken, self._shunned = _Cells(frame[3]), _Cells(frame[3])
        self._labels: list[Rect] = []

    def take(self, rect: Rect) -> None:
        self._taken.take(rect)

    def shun(self, points: Sequence[Pixel]) -> None:
        """A line that labels keep off where they can."""
        left, top, right, bottom = self._bounds
        for start, end in pairwise(points):
            steps = min(60, 1 + int(math.dist(start, end) / 24))
            run, rise = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
            for step in range(1, steps + 1):
                x, y = start[0] + run * step, start[1] + rise * step
                if left < x < right and top < y < bottom:
                    self._shunned.take_point(x, y)

    def is_on_a_line(self, rect: Rect) -> bool:
        return not self._shunned.free(rect)

    def _inside(self, rect: Rect) -> bool:
        left, top, right, bottom = self._bounds
        return rect[0] >= left and rect[1] >= top and rect[2] <= right and rect[3] <= bottom

    def take_first(self, centres: Sequence[Pixel], width: float, height: float) -> Pixel | None:
        """The first that is free, and if it can be, off every line."""
        rects = {(x, y): (x - width / 2, y - height / 2, x + width / 2, y + height / 2) for x, y in centres}
        free = [centre for centre, rect in rects.items() if self._inside(rect) and self._taken.free(rect)]
        best = min(free, key=lambda centre: self.is_on_a_line(rects[centre]), default=None)
        if best:
            self.take(rects[best])
        return best

    def _places(self, anchor: Pixel, width: float, height: float, gaps: range, flip: int = 1) -> Iterator[Rect]:
        """One that would overhang a side of the frame slides back in."""
        (from_x, from_y), across, up, free = anchor, width / 2, height / 2, self._taken.free
        left, top, right, bottom = self._bounds
        left, top, right, bottom = left + across, top + up, right - across, bottom - up
        for gap in gaps:
            for east, south, out_east, out_south in _WAYS:
                x, y = from_x + east * gap + out_east * across, from_y + flip * (south * gap + out_south * up)
                x = left if x < left else right if x > right else x
                if top <= y <= bottom and free(rect := (x - across, y - up, x + across, y + up)):
                    yield rect

    def claim(self, rect: Rect) -> None:
        self._labels.append(rect)
        self.take((rect[0] - 8, rect[1] - 2, rect[2] + 8, rect[3] + 2))

    def beside(self, near: Neighbours, size: Size, gaps: range, above: bool = False) -> Rect | None:
        """The nearest free place that is plainly nearer its anchor than any rival: if it can be, off every line."""
        in_between = on_a_line = None
        for rect in self._places(near.anchor, *size, gaps, -1 if above else 1):
            clear = not self.is_on_a_line(rect)
            if clear and _belongs(rect, near, _BEYOND_DOUBT):
                return rect
            if not (in_between or (on_a_line and not clear)) and _belongs(rect, near, _PLAINLY):
                in_between, on_a_line = (rect, None) if clear else (None, rect)
        return in_between or on_a_line

    def _labels_across(self, anchor: Pixel, rect: Rect) -> int:
        """How many a leader to there would cross, near enough."""
        (x, y), (to_x, to_y) = anchor, nearest_on(rect, anchor)
        stops = [(x + (to_x - x) * share, y + (to_y - y) * share) for share in (0.35, 0.6, 0.85)]
        return sum(a < x < c and b < y < d for x, y in stops for a, b, c, d in self._labels)

    def lead(self, near: Neighbours, size: Size, least: int) -> Rect | None:
        """A place further off: if it can be, one that sits by no other mark, with a leader that crosses none."""
        anchor, best, least_cost = near.anchor, None, math.inf
        for rect in islice(self._places(anchor, *size, range(least, 800, 22)), _MOST_LEADERS_TRIED):
            length = gap_to(rect, anchor)
            if length < least_cost:
                faults = len(list(_in_the_way(rect, near))) + 2 * self._labels_across(anchor, rect)
                cost = length + _A_FAULT * (faults + 2 * self.is_on_a_line(rect))
                if cost < least_cost:
                    best, least_cost = rect, cost
        if best:
            self.shun([anchor, nearest_on(best, anchor)])
            self.claim(best)
        return best


def _in_the_way(rect: Rect, near: Neighbours) -> Iterator[Pixel]:
    """The marks that a label there would sit by, or that its leader would cross."""
    anchor, end = near.anchor, nearest_on(rect, near.anchor)
    length, run, rise = math.dist(anchor, end), end[0] - anchor[0], end[1] - anchor[1]
    left, top, right, bottom = rect[0] - _BY_A_MARK, rect[1] - _BY_A_MARK, rect[2] + _BY_A_MARK, rect[3] + _BY_A_MARK
    for at in near.within(length + rect[2] - rect[0] + 60):
        x, y = at
        # Each first test is cheap, and rules out most.
        if (left < x < right and top < y < bottom and gap_to(rect, at) < _BY_A_MARK) or (
            abs((x - anchor[0]) * rise - (y - anchor[1]) * run) <= _ACROSS_A_MARK * length
            and math.dist(closest_on_leg(anchor, end, at), at) < _ACROSS_A_MARK
        ):
            yield at


def _belongs(rect: Rect, near: Neighbours, times: float) -> bool:
    """The eye goes by a long label's middle as much as by its nearest edge."""
    middle = (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2
    edge, centre = times * gap_to(rect, near.anchor), math.dist(middle, near.anchor)
    for rival in near.within(min(_FURTHEST_RIVAL, centre + max(centre, edge + math.dist(middle, rect[:2])))):
        if math.dist(middle, rival) < centre or gap_to(rect, rival) < edge:
            return False
    return True


def nearest_on(rect: Rect, pixel: Pixel) -> Pixel:
    (left, top, right, bottom), (x, y) = rect, pixel
    return left if x < left else right if x > right else x, top if y < top else bottom if y > bottom else y


def gap_to(rect: Rect, pixel: Pixel) -> float:
    return math.dist(nearest_on(rect, pixel), pixel)
