"""Paints a scene from the ground up, under a strip with its title and the whole table in miniature."""

from PIL import Image

from bot.display.maps import style
from bot.display.maps.camera import FRAME, MIDDLE, Camera, bounds
from bot.display.maps.canvas import Canvas, Pixel, Rect, direction, square
from bot.display.maps.ground import (
    circles_of,
    draw_coordinates,
    draw_ground,
    draw_whereabouts,
    ends_of,
    exits_of,
    label_objectives,
    shared_colour,
)
from bot.display.maps.labels import draw_label, labels_of
from bot.display.maps.layout import Layout
from bot.display.maps.lines import draw_focus, draw_links, draw_motion, draw_tethers
from bot.display.maps.marks import draw_mark, draw_pointer
from bot.display.maps.pins import pins_of
from bot.display.maps.scene import Scene
from bot.display.maps.style import SMALL, TEXT, WIDTH, faded, fitted, side_colour
from rules.basics.geometry import Box, Point

_FOOTER = 62
_HEAVY_FIRE = 10
_INSET = (190, FRAME[1] - 16)


def paint(scene: Scene, camera: Camera, zoom: float = 1) -> Image.Image:
    canvas = Canvas(WIDTH, WIDTH, style.SPACE, zoom)
    floor = WIDTH - _FOOTER if scene.footer else WIDTH
    layout, pins = Layout((*FRAME[:3], floor)), pins_of(scene, camera, floor)
    for pin in pins:
        layout.take(square(pin.at, pin.radius * 0.8))
    draw_ground(canvas, camera, scene)
    for side, at in scene.debris:
        canvas.cross(camera.pixel(at), 14, faded(side_colour(side), 0.5), 6)
    if scene.whereabouts:
        draw_whereabouts(canvas, camera, scene, layout)
    draw_motion(canvas, camera, scene, pins, layout)
    draw_links(canvas, camera, scene, pins, layout)
    draw_tethers(canvas, camera, pins)
    for pin in reversed(pins):
        if pin.mark.id == scene.focus:
            draw_focus(canvas, camera, scene, pin, layout)
        if pin.away is None:
            draw_mark(canvas, pin.mark, pin.at, pin.radius)
        else:
            draw_pointer(canvas, pin.at, direction(MIDDLE, pin.at), side_colour(pin.mark.side))
    # Coordinates give way to labels, except in deployment, where a spot is picked by them.
    if scene.zones:
        draw_coordinates(canvas, camera, scene, layout, floor)
    for label in labels_of(scene, pins, layout):
        draw_label(canvas, label, scene.ground.rules.rows, plated=len(scene.links) > _HEAVY_FIRE)
    label_objectives(canvas, camera, scene, layout)
    if not scene.zones:
        draw_coordinates(canvas, camera, scene, layout, floor)
    _draw_header(canvas, camera, scene)
    if scene.footer:
        canvas.box((0, floor, WIDTH, WIDTH), style.OFF_TABLE)
        size = 54 if scene.over and style.text_width(scene.footer, 54) < WIDTH - 20 else TEXT
        canvas.text((WIDTH / 2, floor + _FOOTER / 2), style.fitted(scene.footer, size, WIDTH), size, style.FIRE, 0.5)
    return canvas.finish()


def draw_title(canvas: Canvas, title: str, room: float = WIDTH - 40) -> None:
    """What comes before the first dot is the battle's name, which matters less than the rest."""
    canvas.box((0, 0, WIDTH, FRAME[1]), style.OFF_TABLE)
    canvas.line([(0, FRAME[1]), (WIDTH, FRAME[1])], style.GRID, 3)
    name, _, rest = (style.drawable_part(part) for part in title.partition(" · "))
    if name and rest:
        canvas.text((20, 30), fitted(name, SMALL, room), SMALL, style.FAINT)
    main = (rest[:1].upper() + rest[1:]) or name
    size = 46 if style.text_width(main, 46) <= room else SMALL
    canvas.text((20, 78 if name and rest else FRAME[1] / 2), fitted(main, size, room), size, style.INK)


def _draw_header(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    draw_title(canvas, scene.title, WIDTH - _INSET[0] - 40)
    beyond = [] if scene.ground.table else [camera.box[:2], camera.box[2:]]
    left, bottom, right, top = bounds([*scene.extent(), *beyond])
    scale = min(_INSET[0] / max(right - left, 1), _INSET[1] / max(top - bottom, 1))

    def pixel(at: Point) -> Pixel:
        x, y = min(max(at[0], left), right), min(max(at[1], bottom), top)
        return WIDTH - 10 - (right - x) * scale, FRAME[1] / 2 + ((top + bottom) / 2 - y) * scale

    def rect(box: Box) -> Rect:
        return (*pixel((box[0], box[3])), *pixel((box[2], box[1])))

    canvas.box(rect((left, bottom, right, top)), style.SPACE, style.EDGE)
    terrain = [(cloud.at, cloud.radius, style.DUST) for cloud in scene.ground.clouds]
    terrain += [(asteroid.at, asteroid.radius, style.ROCK) for asteroid in scene.ground.asteroids]
    for at, radius, colour in terrain:
        canvas.oval(rect(square(at, radius)), colour)
    for side, zone in scene.zones:
        canvas.box(rect(zone), faded(side_colour(side), 0.42))
    for (at, radius), colours in circles_of(scene.objectives).items():
        canvas.circle(pixel(at), min(radius * scale, _INSET[1] / 2), None, shared_colour(colours), 2)
    canvas.box(rect(camera.box), None, style.INK)
    for edge, colours in exits_of(scene.objectives).items():
        canvas.line([pixel(end) for end in ends_of(scene.ground, edge)], colours[0], 6)
    for mark in scene.marks:
        if mark.kind != "wreck":
            canvas.circle(pixel(mark.at), 2.5 if mark.kind == "group" else 4.5, side_colour(mark.side))
