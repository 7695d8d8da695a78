"""Paints a scene from the ground up, under a strip with its title and the whole table in miniature."""

from collections.abc import Sequence
from itertools import pairwise

from PIL import Image

from bot.display.maps import gaps, ground, style
from bot.display.maps.arrows import arrows_of, draw_arrows
from bot.display.maps.camera import FRAME, Camera, bounds
from bot.display.maps.canvas import Canvas, Pixel, Rect, direction, square
from bot.display.maps.labels import draw_label, labels_of
from bot.display.maps.layout import Layout
from bot.display.maps.marks import draw_mark, draw_pennant, draw_pointer, draw_true_place, silhouette
from bot.display.maps.pins import CROWD, Pin, pins_of
from bot.display.maps.scene import Scene
from bot.display.maps.style import FIRE, INK, SMALL, SPACE, TEXT, WIDTH, Colour, faded, fitted, side_colour
from rules.basics.geometry import Box, Point

_HEAVY_FIRE = 10
_INSET = (190, FRAME[1] - 16)


def paint(scene: Scene, camera: Camera, zoom: float = 1) -> Image.Image:
    canvas = Canvas(WIDTH, scene.height or (WIDTH if scene.footer else int(camera.frame[3])), SPACE, zoom)
    layout, pins = Layout(camera.frame), pins_of(scene, camera)
    for pin in pins:
        layout.take(square(pin.at, pin.radius * 0.8))
    ground.draw_ground(canvas, camera, scene)
    if scene.whereabouts:
        ground.draw_whereabouts(canvas, camera, scene, layout)
    _draw_motion(canvas, camera, scene, pins, layout)
    for gutter in camera.gutters:
        gaps.draw_gutter(canvas, gutter)
    arrows = arrows_of(scene, camera, pins)
    _draw_pins(canvas, camera, scene, pins, layout)
    # An arrow that went under a third ship would seem to start or end there.
    draw_arrows(canvas, scene, arrows, len(pins) > CROWD, layout)
    if focus := next((pin for pin in pins if pin.mark.id == scene.focus), None):
        _draw_focus(canvas, camera, scene, focus, layout)
        _draw_pins(canvas, camera, scene, [focus], layout)
    gaps.label_gutters(canvas, camera, scene, layout)
    # Most coordinates give way to labels, except in deployment, where a spot is picked by them.
    ground.draw_coordinates(canvas, camera, scene.ground, layout, ends_only=not scene.zones)
    for label in labels_of(scene, pins, layout):
        rows = scene.rows.get(label.pin.mark.id, scene.ground.rules.rows)
        draw_label(canvas, label, rows, plated=len(pins) > CROWD or len(arrows) > _HEAVY_FIRE)
    ground.label_objectives(canvas, camera, scene, layout)
    ground.draw_coordinates(canvas, camera, scene.ground, layout)
    if not scene.height:
        _draw_header(canvas, camera, scene)
    if scene.footer:
        _draw_footer(canvas, scene, camera.frame[3])
    return canvas.finish()


def _draw_footer(canvas: Canvas, scene: Scene, top: float) -> None:
    canvas.box((0, top, WIDTH, canvas.height), style.OFF_TABLE)
    size = 54 if scene.over and style.text_width(scene.footer, 54) < WIDTH - 20 else TEXT
    canvas.text((WIDTH / 2, (top + canvas.height) / 2), fitted(scene.footer, size, WIDTH), size, FIRE, 0.5)


def _draw_pins(canvas: Canvas, camera: Camera, scene: Scene, pins: Sequence[Pin], layout: Layout) -> None:
    aside = [(pin, at) for pin in pins for at in pin.true_places(camera)]
    for pin, at in aside:
        canvas.line([at, pin.at], side_colour(pin.mark.side), 2)
    for pin in reversed(pins):
        if pin.away is None:
            draw_mark(canvas, pin.mark, pin.at, pin.radius)
            if any(mark.id in scene.flagged and mark.kind == "ship" for mark in pin.marks):
                draw_pennant(canvas, pin.at)
                layout.take(square((pin.at[0] + 14, pin.at[1] - 22), 14))
        else:
            draw_pointer(canvas, pin.at, direction(camera.middle, pin.at), side_colour(pin.mark.side))
    for pin, at in aside:
        draw_true_place(canvas, at, side_colour(pin.mark.side))


def draw_title(canvas: Canvas, title: str, room: float = WIDTH - 40) -> None:
    """What comes before the first dot is the battle's name, which matters less than the rest."""
    canvas.box((0, 0, WIDTH, FRAME[1]), style.OFF_TABLE)
    canvas.line([(0, FRAME[1]), (WIDTH, FRAME[1])], style.GRID, 3)
    name, _, rest = map(style.drawable_part, title.partition(" · "))
    if name and rest:
        canvas.text((20, 30), fitted(name, SMALL, room), SMALL, style.FAINT)
    main = (rest[:1].upper() + rest[1:]) or name
    size = 46 if style.text_width(main, 46) <= room else SMALL
    canvas.text((20, 78 if name and rest else FRAME[1] / 2), fitted(main, size, room), size, INK)


def _draw_header(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    draw_title(canvas, scene.title, WIDTH - _INSET[0] - 40)
    beyond = [] if scene.ground.table else [corner for box in camera.panels for corner in (box[:2], box[2:])]
    left, bottom, right, top = bounds([*scene.extent(), *beyond])
    scale = min(_INSET[0] / max(right - left, 1), _INSET[1] / max(top - bottom, 1))

    def pixel(at: Point) -> Pixel:
        x, y = min(max(at[0], left), right), min(max(at[1], bottom), top)
        return WIDTH - 10 - (right - x) * scale, FRAME[1] / 2 + ((top + bottom) / 2 - y) * scale

    def rect(box: Box) -> Rect:
        return (*pixel((box[0], box[3])), *pixel((box[2], box[1])))

    canvas.box(rect((left, bottom, right, top)), SPACE, style.EDGE)
    for cloud in scene.ground.clouds:
        canvas.oval(rect(square(cloud.at, cloud.radius)), style.DUST)
    for asteroid in scene.ground.asteroids:
        canvas.oval(rect(square(asteroid.at, asteroid.radius)), style.ROCK)
    for side, zone in scene.zones:
        canvas.box(rect(zone), faded(side_colour(side), 0.42))
    for (at, radius), colours in ground.circles_of(scene.objectives).items():
        canvas.circle(pixel(at), min(radius * scale, _INSET[1] / 2), None, ground.shared_colour(colours), 2)
    for panel in camera.panels:
        canvas.box(rect(panel), None, INK)
    for edge, colours in ground.exits_of(scene.objectives).items():
        canvas.line([pixel(end) for end in ground.ends_of(scene.ground, edge)], colours[0], 6)
    for mark in scene.marks:
        if mark.kind != "wreck":
            canvas.circle(pixel(mark.at), 2.5 if mark.kind == "group" else 4.5, side_colour(mark.side))


def _stops(scene: Scene, course: Sequence[Pixel]) -> Sequence[Pixel]:
    """Where, short of its end, ships fire."""
    return course[1:-1] if scene.ground.rules.has_mid_turn else ()


def _draw_unseen_trail(canvas: Canvas, points: Sequence[Pixel], colour: Colour, crowded: bool) -> None:
    """With a ring where it began."""
    if len(points) > 1:
        canvas.line(points, colour, 4 if crowded else 7)
        canvas.circle(points[0], 7 if crowded else 11, SPACE, colour, 4)


def _draw_motion(canvas: Canvas, camera: Camera, scene: Scene, pins: Sequence[Pin], layout: Layout) -> None:
    crowded = len(pins) > CROWD
    for side, trail in scene.trails:
        if len(trail) > 1:
            points = camera.path(trail[-1 - scene.ground.rules.legs_a_move if crowded else 0 :])
            canvas.line(points, faded(side_colour(side), 0.25), 4)
    for side, trail in scene.unseen_trails():
        _draw_unseen_trail(canvas, camera.path(trail), faded(side_colour(side), 0.5), crowded)
    shown = {mark.id for pin in pins if pin.away is None for mark in pin.marks}
    # Where there is a lot to see, the courses that the viewer has no say in give way.
    # Under vector movement they stay, since a ship's shape no longer says where it is going.
    busy = (crowded or bool(scene.damage)) and not scene.ground.is_vector
    for course in scene.courses:
        wanted = not busy or (course.side == scene.viewer and not crowded) or course.bent
        if wanted and course.id in shown and course.id != scene.focus:
            points, colour = [camera.pixel(at) for at in course.points], faded(side_colour(course.side), 0.5)
            canvas.dashes(camera.path(course.points), colour, 3, 9)
            for at in _stops(scene, points):
                canvas.circle(at, 5, colour)
            canvas.polygon(silhouette(None, points[-1], course.poses[-1].heading, 15), colour)
            if not crowded:
                layout.shun(points)


def _draw_focus(canvas: Canvas, camera: Camera, scene: Scene, pin: Pin, layout: Layout) -> None:
    """Its course is the one white line on the map, and no label may cover it."""
    canvas.circle(pin.at, pin.radius + 7, None, faded(INK, 0.6), 3)
    for course in (course for course in scene.courses if course.id == scene.focus):
        points = [camera.pixel(at) for at in course.points]
        canvas.line(points, SPACE, 15)
        canvas.line(points, INK, 8)
        ghost = silhouette(pin.mark.size, points[-1], course.poses[-1].heading, pin.radius * 0.85)
        canvas.polygon(ghost, faded(side_colour(course.side), 0.42), INK, 4)
        for at in _stops(scene, points):
            canvas.circle(at, 11, INK, SPACE, 2)
        for (x1, y1), (x2, y2) in pairwise(points):
            for step in range(9):
                layout.take(square((x1 + (x2 - x1) * step / 8, y1 + (y2 - y1) * step / 8), 10))
        layout.take(square(points[-1], pin.radius * 0.8))
