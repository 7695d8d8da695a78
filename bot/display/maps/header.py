"""The strip above a map: its title, and the whole table in the corner, where it can cover no mark."""

from bot.display.maps import style
from bot.display.maps.camera import FRAME, Camera, bounds
from bot.display.maps.canvas import Canvas, Pixel
from bot.display.maps.objectives import circles_of, ends_of, exits_of, shared_colour
from bot.display.maps.scene import Scene
from bot.display.maps.style import SMALL, WIDTH, faded, fitted, side_colour
from rules.basics.geometry import Box, Point

_INSET = (190, FRAME[1] - 16)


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


def draw_header(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    draw_title(canvas, scene.title, WIDTH - _INSET[0] - 40)
    beyond = [] if scene.ground.table else [camera.box[:2], camera.box[2:]]
    left, bottom, right, top = bounds([*scene.extent(), *beyond])
    scale = min(_INSET[0] / max(right - left, 1), _INSET[1] / max(top - bottom, 1))

    def pixel(at: Point) -> Pixel:
        x, y = min(max(at[0], left), right), min(max(at[1], bottom), top)
        return WIDTH - 10 - (right - x) * scale, FRAME[1] / 2 + ((top + bottom) / 2 - y) * scale

    def rect(box: Box) -> tuple[float, float, float, float]:
        return (*pixel((box[0], box[3])), *pixel((box[2], box[1])))

    canvas.box(rect((left, bottom, right, top)), style.SPACE, style.EDGE)
    terrain = [(cloud.at, cloud.radius, style.DUST) for cloud in scene.ground.clouds]
    terrain += [(asteroid.at, asteroid.radius, style.ROCK) for asteroid in scene.ground.asteroids]
    for (x, y), radius, colour in terrain:
        canvas.oval(rect((x - radius, y - radius, x + radius, y + radius)), colour)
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
