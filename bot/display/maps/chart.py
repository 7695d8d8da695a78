"""Paints a scene, from the ground up."""

from collections.abc import Callable

from PIL import Image

from bot.display.maps import style
from bot.display.maps.camera import FRAME, MIDDLE, Camera
from bot.display.maps.canvas import Canvas, direction
from bot.display.maps.ground import draw_coordinates, draw_ground
from bot.display.maps.header import draw_header
from bot.display.maps.labels import draw_label, draw_leader, labels_of
from bot.display.maps.layout import Layout
from bot.display.maps.lines import draw_focus, draw_links, draw_motion, draw_tethers, square
from bot.display.maps.marks import draw_mark, draw_pointer
from bot.display.maps.objectives import label_objectives
from bot.display.maps.pins import pins_of
from bot.display.maps.scene import Scene
from bot.display.maps.style import TEXT, WIDTH, faded, side_colour

_FOOTER = 62
_HEAVY_FIRE = 10


def paint(
    scene: Scene, camera: Camera, zoom: float = 1, under_marks: Callable[[Canvas, Layout], None] | None = None
) -> Image.Image:
    canvas = Canvas(WIDTH, WIDTH, style.SPACE, zoom)
    floor = WIDTH - _FOOTER if scene.footer else WIDTH
    layout, pins = Layout((*FRAME[:3], floor)), pins_of(scene, camera, floor)
    for pin in pins:
        layout.take(square(pin.at, pin.radius * 0.8))
    draw_ground(canvas, camera, scene)
    for side, at in scene.debris:
        canvas.cross(camera.pixel(at), 14, faded(side_colour(side), 0.5), 6)
    if under_marks:
        under_marks(canvas, layout)
    draw_motion(canvas, camera, scene, pins, layout)
    draw_links(canvas, camera, scene, pins, layout)
    draw_tethers(canvas, camera, pins)
    for pin in reversed(pins):
        if pin.mark.id == scene.focus:
            draw_focus(canvas, camera, scene, pins, layout)
        if pin.away is None:
            draw_mark(canvas, pin.mark, pin.at, pin.radius)
        else:
            draw_pointer(canvas, pin.at, direction(MIDDLE, pin.at), side_colour(pin.mark.side))
    # Coordinates give way to labels, except in deployment, where a spot is picked by them.
    if scene.zones:
        draw_coordinates(canvas, camera, scene, layout, floor)
    for label in labels_of(scene, pins, layout):
        if label.led:
            draw_leader(canvas, label)
        draw_label(canvas, label, scene.ground.rules.rows, plated=len(scene.links) > _HEAVY_FIRE)
    label_objectives(canvas, camera, scene.ground, scene.objectives, layout)
    if not scene.zones:
        draw_coordinates(canvas, camera, scene, layout, floor)
    draw_header(canvas, camera, scene)
    if scene.footer:
        canvas.box((0, floor, WIDTH, WIDTH), style.OFF_TABLE)
        size = 54 if scene.over and style.text_width(scene.footer, 54) < WIDTH - 20 else TEXT
        canvas.text((WIDTH / 2, floor + _FOOTER / 2), style.fitted(scene.footer, size, WIDTH), size, style.FIRE, 0.5)
    return canvas.finish()
