"""The crop: from mu to pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bot.display.maps.canvas import Pixel, Rect
from bot.display.maps.style import WIDTH
from rules.basics.geometry import Box, Point

FRAME: Rect = (0, 116, WIDTH, WIDTH)
"""The part of the square below the header."""
MIDDLE: Pixel = (WIDTH / 2, (FRAME[1] + FRAME[3]) / 2)
_ROOM = (WIDTH - 2 * 135, FRAME[3] - FRAME[1] - 2 * 115)
"""What is left inside a margin for labels and edge arrows."""
_GRID_STEPS: list[int] = [step * 10**power for power in range(8) for step in (1, 2, 5)]


def bounds(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@dataclass(frozen=True)
class Camera:
    centre: Point
    scale: float
    """Pixels to the mu."""

    @classmethod
    def holding(cls, points: Sequence[Point], least: float, room: tuple[float, float] = _ROOM) -> Self:
        """The closest view of all the points that is `least` mu across or more."""
        left, bottom, right, top = bounds(points)
        scale = min(room[0] / max(right - left, 1), room[1] / max(top - bottom, 1), WIDTH / least)
        return cls(((left + right) / 2, (bottom + top) / 2), scale)

    def pixel(self, at: Point) -> Pixel:
        return MIDDLE[0] + (at[0] - self.centre[0]) * self.scale, MIDDLE[1] - (at[1] - self.centre[1]) * self.scale

    def shows(self, at: Point, margin: float = 0) -> bool:
        x, y = self.pixel(at)
        return FRAME[0] + margin <= x <= FRAME[2] - margin and FRAME[1] + margin <= y <= FRAME[3] - margin

    @property
    def box(self) -> Box:
        across, up = WIDTH / 2 / self.scale, (FRAME[3] - MIDDLE[1]) / self.scale
        return self.centre[0] - across, self.centre[1] - up, self.centre[0] + across, self.centre[1] + up

    @property
    def grid_step(self) -> int:
        return next(step for step in _GRID_STEPS if step * self.scale >= 85)

    def grid(self) -> tuple[range, range]:
        """The x and y of the grid lines in view."""
        step, (left, bottom, right, top) = self.grid_step, self.box

        def lines(low: float, high: float) -> range:
            return range(int(low // step + 1) * step, int(high // 1) + 1, step)

        return lines(left, right), lines(bottom, top)
