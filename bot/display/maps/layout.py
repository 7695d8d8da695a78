"""Finds each label a place where it covers no other label and no mark."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from bot.display.maps.canvas import Pixel, Rect, around
from rules.basics.geometry import closest_on_leg

_CELL = 4
_DIRECTIONS = (180, 0, 90, 270, 135, 225, 45, 315, 158, 202, 22, 338, 112, 248, 68, 292)
_UNITS = [around((0, 0), 1, degrees) for degrees in _DIRECTIONS]
_WAYS = [(right, down, max(-1, min(1, 1.5 * right)), max(-1, min(1, 1.5 * down))) for right, down in _UNITS]
"""With how far a label that lies that way is pushed out, in halves of its own width and height."""
_BY_A_MARK, _ACROSS_A_MARK, _FURTHEST_RIVAL = 44, 18, 520
_MOST_LEADERS_TRIED = 14
_PLAINLY = 1.3
"""How many times further from a label any other mark must be."""


class _Cells:
    """Each row of cells is the bits of one integer, so testing a rectangle takes a few operations."""

    def __init__(self, height: float) -> None:
        self._rows = [0] * (int(height) // _CELL + 2)

    def take(self, rect: Rect) -> None:
        left, top, right, bottom = (max(0, int(side) // _CELL) for side in rect)
        bits = (1 << right + 1) - (1 << left)
        self._rows[top : bottom + 1] = [row | bits for row in self._rows[top : bottom + 1]]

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

    def take(self, rect: Rect) -> None:
        self._taken.take(rect)

    def shun(self, start: Pixel, end: Pixel) -> None:
        """A line that labels keep off where they can."""
        steps = min(60, 1 + int(math.dist(start, end) / 26))
        for step in range(steps + 1):
            x, y = start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps
            if self._inside((x, y, x, y)):
                self._shunned.take((x - 5, y - 5, x + 5, y + 5))

    def _inside(self, rect: Rect) -> bool:
        left, top, right, bottom = self._bounds
        return rect[0] >= left and rect[1] >= top and rect[2] <= right and rect[3] <= bottom

    def take_if_free(self, centre: Pixel, width: float, height: float) -> bool:
        x, y = centre
        rect = x - width / 2, y - height / 2, x + width / 2, y + height / 2
        free = self._inside(rect) and self._taken.free(rect)
        if free:
            self.take(rect)
        return free

    def _places(self, anchor: Pixel, width: float, height: float, gaps: range, flip: int = 1) -> Iterator[Rect]:
        (from_x, from_y), across, up = anchor, width / 2, height / 2
        inside, free = self._inside, self._taken.free
        for gap in gaps:
            for right, down, out_right, out_down in _WAYS:
                x, y = from_x + right * gap + out_right * across, from_y + flip * (down * gap + out_down * up)
                rect = (x - across, y - up, x + across, y + up)
                if inside(rect) and free(rect):
                    yield rect

    def _claim(self, rect: Rect | None) -> Rect | None:
        if rect:
            self.take((rect[0] - 8, rect[1] - 2, rect[2] + 8, rect[3] + 2))
        return rect

    def place(self, near: Neighbours, width: float, height: float, gaps: range, above: bool = False) -> Rect | None:
        """The nearest free place within `gaps`, if there is one, that is plainly nearer its anchor than any rival."""
        on_a_line = None
        for rect in self._places(near.anchor, width, height, gaps, -1 if above else 1):
            clear = self._shunned.free(rect)
            if clear or not on_a_line:
                if not _belongs(rect, near):
                    continue
                if clear:
                    return self._claim(rect)
                on_a_line = rect
        return self._claim(on_a_line)

    def lead(self, near: Neighbours, width: float, height: float, least: int) -> Rect | None:
        """A place further off: if it can be, one that sits by no other mark, with a leader that crosses none."""
        anchor, best, fewest = near.anchor, None, None
        for rect in islice(self._places(anchor, width, height, range(least, 800, 22)), _MOST_LEADERS_TRIED):
            faults = len(list(islice(_in_the_way(rect, near), fewest)))
            if fewest is None or faults < fewest:
                best, fewest = rect, faults
            if not faults:
                break
        if best:
            self.shun(anchor, nearest_on(best, anchor))
        return self._claim(best)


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


def _belongs(rect: Rect, near: Neighbours) -> bool:
    """The eye goes by a long label's middle as much as by its nearest edge."""
    middle = (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2
    edge, centre = _PLAINLY * gap_to(rect, near.anchor), math.dist(middle, near.anchor)
    rivals = near.within(min(_FURTHEST_RIVAL, centre + max(centre, edge + math.dist(middle, rect[:2]))))
    return all(math.dist(middle, rival) >= centre for rival in rivals) and all(
        gap_to(rect, rival) >= edge for rival in rivals
    )


def nearest_on(rect: Rect, pixel: Pixel) -> Pixel:
    (left, top, right, bottom), (x, y) = rect, pixel
    return left if x < left else right if x > right else x, top if y < top else bottom if y > bottom else y


def gap_to(rect: Rect, pixel: Pixel) -> float:
    return math.dist(nearest_on(rect, pixel), pixel)
