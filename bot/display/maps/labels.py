"""Finds each label a place where it covers no other label and no mark."""

import math
from collections.abc import Sequence

from bot.display.maps.canvas import Pixel, Rect, around

_CELL = 6
_DIRECTIONS = (180, 0, 90, 270, 135, 225, 45, 315, 158, 202, 22, 338, 112, 248, 68, 292)
_UNITS = [around((0, 0), 1, degrees) for degrees in _DIRECTIONS]


class Layout:
    """Each row of cells is the bits of one integer, so testing a rectangle takes a few operations."""

    def __init__(self, frame: Rect) -> None:
        self._frame = frame
        self._rows = [0] * (int(frame[3]) // _CELL + 2)

    def _cells(self, rect: Rect) -> tuple[range, int]:
        left, top, right, bottom = (max(0, int(side) // _CELL) for side in rect)
        return range(top, min(bottom + 1, len(self._rows))), (1 << right + 1) - (1 << left)

    def take(self, rect: Rect) -> None:
        rows, bits = self._cells(rect)
        for row in rows:
            self._rows[row] |= bits

    def _free(self, rect: Rect) -> bool:
        frame = self._frame
        if rect[0] < frame[0] or rect[1] < frame[1] or rect[2] > frame[2] or rect[3] > frame[3]:
            return False
        rows, bits = self._cells(rect)
        return not any(self._rows[row] & bits for row in rows)

    def place(
        self, anchor: Pixel, width: float, height: float, gaps: range, rivals: Sequence[Pixel] = ()
    ) -> Rect | None:
        """The nearest free place within `gaps`, if there is one, that is no closer to any rival than to its anchor."""
        for gap in gaps:
            for right, down in _UNITS:
                x = anchor[0] + right * gap + max(-1, min(1, 1.5 * right)) * width / 2
                y = anchor[1] + down * gap + max(-1, min(1, 1.5 * down)) * height / 2
                rect = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
                if self._free(rect) and all(gap_to(rect, rival) >= gap_to(rect, anchor) for rival in rivals):
                    self.take(rect)
                    return rect
        return None


def nearest_on(rect: Rect, pixel: Pixel) -> Pixel:
    return min(max(pixel[0], rect[0]), rect[2]), min(max(pixel[1], rect[1]), rect[3])


def gap_to(rect: Rect, pixel: Pixel) -> float:
    return math.dist(nearest_on(rect, pixel), pixel)
