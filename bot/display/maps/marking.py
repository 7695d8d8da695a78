"""Puts a scene's marks and their labels on the map."""

import math

from bot.display.maps import style
from bot.display.maps.camera import Camera
from bot.display.maps.canvas import Canvas, Pixel, around
from bot.display.maps.labels import Layout, gap_to, nearest_on
from bot.display.maps.marks import draw_mark
from bot.display.maps.scene import Scene, caption
from bot.display.maps.style import faded, lettering, side_colour
from rules.views.facts import MapMark

FEW, CROWD = 4, 14


def mark_size(scene: Scene) -> int:
    return 21 if len(scene.marks) > CROWD else 40 if len(scene.marks) <= FEW else 30


def _spread(camera: Camera, scene: Scene, size: float) -> list[tuple[MapMark, Pixel]]:
    """Groups stop exactly on their target, so one that would hide another mark is drawn just beside it."""
    marks = [(mark, camera.pixel(mark.at)) for mark in scene.marks if mark.kind != "group"]
    for mark in scene.marks:
        if mark.kind == "group":
            at = camera.pixel(mark.at)
            spots = (at, *(around(at, 1.7 * size, degrees) for degrees in range(30, 390, 60)))
            clear = (spot for spot in spots if all(math.dist(spot, other) > 1.3 * size for _, other in marks))
            marks.append((mark, next(clear, at)))
    return marks


def draw_marks(canvas: Canvas, camera: Camera, scene: Scene, layout: Layout) -> None:
    size, crowded = mark_size(scene), len(scene.marks) > CROWD
    marks = _spread(camera, scene, size)
    for _, (x, y) in marks:
        layout.take((x - size, y - size, x + size, y + size))
    for _, _, poses in () if crowded else scene.courses:
        for x, y in (camera.pixel(pose.at) for pose in poses):
            layout.take((x - size / 2, y - size / 2, x + size / 2, y + size / 2))
    for mark, at in marks:
        rivals = [other for _, other in marks if 0 < math.dist(other, at) < 500]
        _label(canvas, layout, mark, at, rivals, size, crowded, plated=len(marks) > FEW or not scene.fans)
    for mark, at in sorted(marks, key=lambda mark: mark[0].kind != "wreck"):
        draw_mark(canvas, mark, at, size)


def _label(
    canvas: Canvas,
    layout: Layout,
    mark: MapMark,
    at: Pixel,
    rivals: list[Pixel],
    size: float,
    crowded: bool,
    plated: bool,
) -> None:
    """In full beside its own mark; failing that the id alone; failing that further off, on a leader line."""
    text_size, colour = 32 if crowded else round(size * 1.35), side_colour(mark.side)
    beside, anywhere = range(round(size + 8), round(size + 30), 12), range(round(size + 20), 900, 26)
    for brief, gaps, shunned in ((crowded, beside, rivals), (True, beside, rivals), (True, anywhere, [])):
        text = caption(mark, brief)
        mask = lettering(text, text_size)
        if rect := layout.place(at, mask.width + 6, mask.height + (0 if mark.health is None else 9), gaps, shunned):
            break
    else:
        return
    left, top, right, bottom = rect
    if crowded or gaps is anywhere or any(gap_to(rect, rival) < 1.6 * gap_to(rect, at) for rival in rivals):
        canvas.line([at, nearest_on(rect, at)], style.INK, 4)
    if plated:
        canvas.plate(rect, style.SPACE)
    canvas.text((left + 3, top + mask.height / 2), text, text_size, colour)
    if mark.health is not None:
        full = min(right - left - 6, 130)
        canvas.plate((left + 3, bottom - 8, left + 3 + full, bottom - 2), faded(colour, 0.25))
        canvas.plate((left + 3, bottom - 8, left + 3 + full * mark.health, bottom - 2), colour)
