"""Finds each label a place where it covers no other label and no mark."""

import math
from collections.abc import Iterator, Sequence

from bot.display.maps.canvas import Pixel, Rect, around
from rules.basics.geometry import closest_on_leg

_CELL = 4
_DIRECTIONS = (180, 0, 90, 270, 135, 225, 45, 315, 158, 202, 22, 338, 112, 248, 68, 292)
_UNITS = [around((0, 0), 1, degrees) for degrees in _DIRECTIONS]
_PLAINLY = 1.3
"""How many times further from a label any other mark must be."""


class _Cells:
    """Each row of cells is the bits of one integer, so testing a rectangle takes a few operations."""

    def __init__(self, height: float) -> None:
        self._rows = [0] * (int(height) // _CELL + 2)

    def _span(self, rect: Rect) -> tuple[int, int, int]:
        left, top, right, bottom = (max(0, int(side) // _CELL) for side in rect)
        return top, min(bottom + 1, len(self._rows)), (1 << right + 1) - (1 << left)

    def take(self, rect: Rect) -> None:
        top, bottom, bits = self._span(rect)
        for row in range(top, bottom):
            self._rows[row] |= bits

    def free(self, rect: Rect) -> bool:
        top, bottom, bits = self._span(rect)
        return not any(row & bits for row in self._rows[top:bottom:2]) and not self._rows[bottom - 1] & bits


class Layout:
    def __init__(self, frame: Rect) -> None:
        self._frame = frame
        self._taken, self._shunned = _Cells(frame[3]), _Cells(frame[3])

    def take(self, rect: Rect) -> None:
        self._taken.take(rect)

    def shun(self, start: Pixel, end: Pixel) -> None:
        """A line that labels keep off where they can."""
        steps = min(60, 1 + int(math.dist(start, end) / 26))
        for step in range(steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            if self._inside((x, y, x, y)):
                self._shunned.take((x - 5, y - 5, x + 5, y + 5))

    def _inside(self, rect: Rect) -> bool:
        frame = self._frame
        return (
            rect[0] >= frame[0] + 4 and rect[1] >= frame[1] + 4 and rect[2] <= frame[2] - 4 and rect[3] <= frame[3] - 4
        )

    def free(self, rect: Rect) -> bool:
        return self._inside(rect) and self._taken.free(rect)

    def _places(self, anchor: Pixel, width: float, height: float, gaps: range, flip: int = 1) -> Iterator[Rect]:
        for gap in gaps:
            for right, down in _UNITS:
                x = anchor[0] + right * gap + max(-1, min(1, 1.5 * right)) * width / 2
                y = anchor[1] + flip * (down * gap + max(-1, min(1, 1.5 * down)) * height / 2)
                rect = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
                if self.free(rect):
                    yield rect

    def _claim(self, rect: Rect | None) -> Rect | None:
        if rect:
            self.take((rect[0] - 8, rect[1] - 2, rect[2] + 8, rect[3] + 2))
        return rect

    def place(
        self, anchor: Pixel, width: float, height: float, gaps: range, rivals: Sequence[Pixel], above: bool = False
    ) -> Rect | None:
        """The nearest free place within `gaps`, if there is one, that is plainly nearer its anchor than any rival."""
        on_a_line = None
        for rect in self._places(anchor, width, height, gaps, -1 if above else 1):
            clear = self._shunned.free(rect)
            if clear or not on_a_line:
                if not _belongs(rect, anchor, rivals):
                    continue
                if clear:
                    return self._claim(rect)
                on_a_line = rect
        return self._claim(on_a_line)

    def lead(self, anchor: Pixel, width: float, height: float, least: int, others: Sequence[Pixel]) -> Rect | None:
        """A place further off: if it can be, one that sits by no other mark, with a leader that crosses none."""
        best, fewest = None, math.inf
        for tried, rect in enumerate(self._places(anchor, width, height, range(least, 800, 22))):
            end = nearest_on(rect, anchor)
            near = [other for other in others if math.dist(other, anchor) < math.dist(end, anchor) + width + 60]
            faults = sum(gap_to(rect, at) < 44 or math.dist(closest_on_leg(anchor, end, at), at) < 18 for at in near)
            if faults < fewest:
                best, fewest = rect, faults
            if not faults or tried > 12:
                break
        if best:
            self.shun(anchor, nearest_on(best, anchor))
        return self._claim(best)


def _belongs(rect: Rect, anchor: Pixel, rivals: Sequence[Pixel]) -> bool:
    """The eye goes by a long label's middle as much as by its nearest edge."""
    middle = (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2
    edge, centre = _PLAINLY * gap_to(rect, anchor), math.dist(middle, anchor)
    return all(math.dist(middle, rival) >= centre and gap_to(rect, rival) >= edge for rival in rivals)


def nearest_on(rect: Rect, pixel: Pixel) -> Pixel:
    return min(max(pixel[0], rect[0]), rect[2]), min(max(pixel[1], rect[1]), rect[3])


def gap_to(rect: Rect, pixel: Pixel) -> float:
    return math.dist(nearest_on(rect, pixel), pixel)
