"""Paints a scene, back to front."""

import math
from collections.abc import Callable

from PIL import Image

from bot.display.maps import style
from bot.display.maps.camera import Camera
from bot.display.maps.canvas import Canvas, arc_points, around
from bot.display.maps.labels import Layout
from bot.display.maps.marking import draw_marks, mark_size
from bot.display.maps.marks import dart
from bot.display.maps.scene import Fan, Scene
from bot.display.maps.style import faded, side_colour
from rules.basics.geometry import distance
from rules.mechanics.ordnance import STRIKE_RADIUS

WIDTH, HEIGHT = 1600, 1200
FRAME = (0.0, 76.0, float(WIDTH), HEIGHT - 56.0)
_RANGE_STEP = 12


def paint(
    scene: Scene,
    camera: Camera | None = None,
    scale: int = 2,
    under_marks: Callable[[Canvas, Layout], None] | None = None,
) -> Image.Image:
    camera = camera or Camera(scene.points(), scene.ground, FRAME)
    canvas = Canvas(WIDTH, HEIGHT, style.SPACE, scale)
    layout = Layout(FRAME)
    size = mark_size(scene)
    _ground(canvas, camera, scene, layout)
    if under_marks:
        under_marks(canvas, layout)
    _sensor_rings(canvas, camera, scene)
    _motion(canvas, camera, scene, size)
    _links(canvas, camera, scene, size)
    draw_marks(canvas, camera, scene, layout)
    _margins(canvas, camera, scene)
    return canvas.finish()


def _ground(canvas: Canvas, camera: Camera, scene: Scene, layout: Layout) -> None:
    for fan in scene.fans:
        if fan.filled:
            _fan_fill(canvas, camera, fan)
    for cloud in scene.ground.clouds:
        canvas.circle(camera.pixel(cloud.at), min(cloud.radius * camera.scale, 20_000), style.DUST)
    if table := scene.ground.table:
        (left, bottom), (right, top) = camera.pixel((0, 0)), camera.pixel(table)
        for beyond in ((0, 0, left, HEIGHT), (right, 0, WIDTH, HEIGHT), (0, 0, WIDTH, top), (0, bottom, WIDTH, HEIGHT)):
            if beyond[0] < beyond[2] and beyond[1] < beyond[3]:
                canvas.box(beyond, style.OFF_TABLE)
    xs, ys = camera.grid()
    for x in xs:
        across = camera.pixel((x, 0))[0]
        canvas.line([(across, FRAME[1]), (across, FRAME[3])], style.GRID, 2)
        if 70 < across < WIDTH - 30:
            canvas.text((across, FRAME[3] - 22), str(x), 30, style.FAINT, 0.5)
            layout.take((across - 30, FRAME[3] - 40, across + 30, FRAME[3]))
    for y in ys:
        down = camera.pixel((0, y))[1]
        canvas.line([(0, down), (WIDTH, down)], style.GRID, 2)
        if FRAME[1] + 20 < down < FRAME[3] - 50:
            canvas.text((10, down), str(y), 30, style.FAINT)
            layout.take((0, down - 18, 64, down + 18))
    if table:
        canvas.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], None, style.EDGE, 4)
    for side, (x1, y1, x2, y2) in scene.zones:
        corners = [camera.pixel(corner) for corner in ((x1, y1), (x2, y1), (x2, y2), (x1, y2), (x1, y1))]
        canvas.dashes(corners, faded(side_colour(side), 0.7), 3, 16)
        across, down = (corners[2][0] + corners[3][0]) / 2, corners[2][1] - 26
        canvas.text((across, down), f"{side} zone", 38, faded(side_colour(side), 0.8), 0.5)
        layout.take((across - 100, down - 22, across + 100, down + 22))
    for fan in scene.fans:
        _fan_lines(canvas, camera, fan)


def _fan_fill(canvas: Canvas, camera: Camera, fan: Fan) -> None:
    centre = camera.pixel(fan.pose.at)
    for arc, reach in enumerate(fan.reaches):
        start = fan.pose.heading * 30 + arc * 60 - 30
        wedge = [centre, *arc_points(centre, reach * camera.scale, start, start + 60)]
        canvas.polygon(wedge, faded(side_colour(fan.side), 0.09))


def _fan_lines(canvas: Canvas, camera: Camera, fan: Fan) -> None:
    centre, colour = camera.pixel(fan.pose.at), faded(side_colour(fan.side), 0.3 if fan.filled else 0.42)
    stroke = canvas.line if fan.filled else canvas.dashes
    for arc, reach in enumerate(fan.reaches):
        start = fan.pose.heading * 30 + arc * 60 - 30
        stroke([centre, around(centre, max(reach, fan.reaches[arc - 1]) * camera.scale, start)], colour, 2)
        for ring in {*range(_RANGE_STEP, reach, _RANGE_STEP), reach} - {0}:
            stroke(arc_points(centre, ring * camera.scale, start, start + 60), colour, 2)


def _sensor_rings(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    """Only the outline of all the rings together."""
    for side, at, reach in scene.sensor_rings:
        centre, radius = camera.pixel(at), reach * camera.scale
        others = [
            (camera.pixel(o), r * camera.scale - 1) for _, o, r in scene.sensor_rings if distance(o, at) < r + reach
        ]
        dots = min(360, max(12, round(radius / 4)))
        for dot in range(dots):
            pixel = around(centre, radius, 360 * dot / dots)
            if camera.shows(pixel) and all(math.dist(pixel, other) >= limit for other, limit in others):
                canvas.circle(pixel, 3.5, faded(side_colour(side), 0.65))


def _motion(canvas: Canvas, camera: Camera, scene: Scene, size: float) -> None:
    for side, trail in scene.trails:
        if len(trail) > 1:
            canvas.line([camera.pixel(at) for at in trail], faded(side_colour(side), 0.42), 4)
    for side, start, poses in scene.courses:
        colour = faded(side_colour(side), 0.8)
        canvas.dashes([camera.pixel(at) for at in (start, *(pose.at for pose in poses))], colour, 3, 9)
        for pose in poses[:-1]:
            canvas.circle(camera.pixel(pose.at), 6, colour)
        canvas.polygon(dart(camera.pixel(poses[-1].at), poses[-1].heading, size * 0.55), faded(side_colour(side), 0.55))


def _links(canvas: Canvas, camera: Camera, scene: Scene, size: float) -> None:
    for mark in scene.marks:
        if mark.kind in ("salvo", "plasma"):
            canvas.circle(
                camera.pixel(mark.at), STRIKE_RADIUS * camera.scale, None, faded(side_colour(mark.side), 0.75)
            )
    for link in scene.links:
        start, end, colour = camera.pixel(link.start), camera.pixel(link.end), side_colour(link.side)
        if link.kind in ("hit", "miss"):
            # Each keeps to its own right, so that two ships firing at each other show two lines.
            angle = math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) + 90
            start, end = around(start, 7, angle), around(end, 7, angle)
            canvas.line([start, end], colour if link.kind == "hit" else faded(colour, 0.35), 3)
            if link.kind == "hit":
                canvas.circle(camera.pixel(link.end), 1.15 * size, None, style.FIRE, 3)
        elif link.kind == "order":
            canvas.dashes([start, end], style.INK, 2, 6)
        elif link.kind == "threat":
            canvas.line([start, end], style.FIRE, 5)
            canvas.circle(end, 1.5 * size, None, style.HARM, 4)
        else:
            canvas.line([start, end], style.FIRE, 3)
            canvas.circle(
                ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2),
                math.dist(start, end) / 2 + 2.5 * size,
                None,
                style.FIRE,
            )


def _margins(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    canvas.box((0, 0, WIDTH, FRAME[1]), style.OFF_TABLE)
    canvas.box((0, FRAME[3], WIDTH, HEIGHT), style.OFF_TABLE)
    title = style.drawable_part(scene.title)
    canvas.text((20, FRAME[1] / 2), title, 44 if len(title) < 70 else 32, style.INK)
    level = (FRAME[3] + HEIGHT) / 2
    canvas.text((20, level), scene.key, 32, style.FAINT)
    step = camera.grid_step
    left, right = WIDTH - 24 - step * camera.scale, WIDTH - 24
    canvas.line([(left, level - 10), (left, level + 4), (right, level + 4), (right, level - 10)], style.FAINT, 3)
    canvas.text((left - 14, level), f"{step} mu", 32, style.FAINT, 1)
