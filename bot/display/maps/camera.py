"""The crop: from mu to pixels."""

from collections.abc import Sequence

from bot.display.maps.canvas import Pixel, Rect
from rules.basics.geometry import Point
from rules.pieces.battlefield import Battlefield

_LEAST_HEIGHT = 34
_MARGIN = 5
_GRID_STEPS: list[int] = [step * 10**power for power in range(8) for step in (1, 2, 5)]


class Camera:
    def __init__(self, points: Sequence[Point], field: Battlefield, frame: Rect) -> None:
        xs, ys = zip(*(points or [(0, 0), field.table or (72, 48)]), strict=True)
        width, height = frame[2] - frame[0], frame[3] - frame[1]
        wanted_x, wanted_y = (1.12 * (max(axis) - min(axis)) + 2 * _MARGIN for axis in (xs, ys))
        self.frame = frame
        self.scale: float = min(width / wanted_x, height / max(wanted_y, _LEAST_HEIGHT))
        self._left: float = (max(xs) + min(xs) - width / self.scale) / 2
        self._top: float = (max(ys) + min(ys) + height / self.scale) / 2

    def pixel(self, at: Point) -> Pixel:
        return self.frame[0] + (at[0] - self._left) * self.scale, self.frame[1] + (self._top - at[1]) * self.scale

    def shows(self, pixel: Pixel) -> bool:
        return self.frame[0] <= pixel[0] <= self.frame[2] and self.frame[1] <= pixel[1] <= self.frame[3]

    @property
    def grid_step(self) -> int:
        return next(step for step in _GRID_STEPS if step * self.scale >= 130)

    def grid(self) -> tuple[range, range]:
        """The x and y of the grid lines in view."""
        step = self.grid_step
        right = self._left + (self.frame[2] - self.frame[0]) / self.scale
        bottom = self._top - (self.frame[3] - self.frame[1]) / self.scale

        def lines(low: float, high: float) -> range:
            return range(int(low // step + 1) * step, int(high // 1) + 1, step)

        return lines(self._left, right), lines(bottom, self._top)
