"""The gutter between two panels, and the range across it."""

import math

from bot.display.maps.camera import Camera
from bot.display.maps.canvas import Canvas, Pixel, Rect, around
from bot.display.maps.layout import Layout
from bot.display.maps.marks import is_small
from bot.display.maps.scene import Scene
from bot.display.maps.style import EDGE, INK, OFF_TABLE, SMALL, text_width

_HEIGHT, _BESIDE_WORDS = 44, 28
_ALONG = (0.05, 0.87, 0.15, 0.77, 0.25, 0.67, 0.35, 0.57, 0.46)


def draw_gutter(canvas: Canvas, gutter: Rect) -> None:
    canvas.box(gutter, OFF_TABLE, EDGE, 2)


def _draw_range(canvas: Canvas, at: Pixel, words: str, way: int) -> None:
    """With a pointer to each of the panels."""
    (x, y), half = at, text_width(words, SMALL) / 2 + _BESIDE_WORDS
    canvas.box((x - half, y - _HEIGHT / 2, x + half, y + _HEIGHT / 2), OFF_TABLE, EDGE, 2)
    canvas.text(at, words, SMALL, INK, 0.5)
    for end, degrees in ((x - half + 16, 270), (x + half - 16, 90)):
        canvas.polygon([around((end, y), 10, degrees + 90 * way + turn) for turn in (0, 120, 240)], INK)


def _nearest_across(camera: Camera, scene: Scene, way: int) -> float:
    """Between the ships on the two sides of a cut, or whatever else a side holds."""
    shown = [mark for mark in (*scene.marks, *scene.vanished()) if camera.shows(mark.at)]
    halves = [[mark for mark in shown if low <= mark.at[way] <= high] for low, high in camera.spans(way)]
    before, after = ([mark for mark in marks if not is_small(mark)] or marks for marks in halves)
    return min((math.dist(one.at, other.at) for one in before for other in after), default=0)


def _spots_on(gutter: Rect, way: int) -> list[Pixel]:
    left, top, right, bottom = gutter
    if way:
        return [(right - (right - left) * share, (top + bottom) / 2) for share in _ALONG]
    return [((left + right) / 2, top + (bottom - top) * share) for share in _ALONG]


def label_gutters(canvas: Canvas, camera: Camera, scene: Scene, layout: Layout) -> None:
    """No other label may then lie across one."""
    for way, cut in enumerate(camera.cuts):
        if cut and (mu := _nearest_across(camera, scene, way)):
            words = f"{mu:.0f} mu"
            width = text_width(words, SMALL) + 2 * _BESIDE_WORDS
            if spot := layout.take_first(_spots_on(camera.gutter(way, cut), way), width, _HEIGHT):
                _draw_range(canvas, spot, words, way)
    for gutter in camera.gutters:
        layout.take(gutter)
