"""Paints a scene from the ground up, under a strip with its title and the whole table in miniature."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import assert_never

from PIL import Image

from bot.display.maps import ground, style
from bot.display.maps.canvas import Canvas, Pixel, Rect, arc_points, around, direction, square
from bot.display.maps.framing import CROWD, FRAME, MIDDLE, Camera, Pin, bounds, pins_of
from bot.display.maps.labels import Layout, draw_label, labels_of
from bot.display.maps.marks import SYMBOLS, draw_mark, draw_pennant, draw_pointer, silhouette
from bot.display.maps.scene import Scene
from bot.display.maps.style import FIRE, HARM, INK, SMALL, SPACE, TEXT, WIDTH, Colour, faded, fitted, side_colour
from bot.display.text.legend import LinkKind
from rules.basics.geometry import Box, Point, distance
from rules.mechanics.movement import movement_on
from rules.mechanics.ordnance import STRIKE_RADIUS
from rules.views.facts import MapMark

_FOOTER = 62
_HEAVY_FIRE = 10
_CHEVRON_PITCH = 56
_LONGEST_COURSE = 2 * WIDTH
_INSET = (190, FRAME[1] - 16)


def paint(scene: Scene, camera: Camera, zoom: float = 1) -> Image.Image:
    canvas = Canvas(WIDTH, WIDTH, SPACE, zoom)
    floor = WIDTH - _FOOTER if scene.footer else WIDTH
    layout, pins = Layout((*FRAME[:3], floor)), pins_of(scene, camera, floor)
    for pin in pins:
        layout.take(square(pin.at, pin.radius * 0.8))
    ground.draw_ground(canvas, camera, scene)
    for side, at in scene.debris:
        canvas.cross(camera.pixel(at), 14, faded(side_colour(side), 0.5), 6)
    if scene.whereabouts:
        ground.draw_whereabouts(canvas, camera, scene, layout)
    _draw_motion(canvas, camera, scene, pins, layout)
    _draw_links(canvas, camera, scene, pins, layout)
    for pin in pins:
        # A ship that is drawn aside is tethered to where it really is.
        at = camera.pixel(pin.mark.at)
        if pin.away is None and pin.mark.kind != "group" and math.dist(at, pin.at) > pin.radius:
            canvas.dashes([at, pin.at], side_colour(pin.mark.side), 2, 4)
    for pin in reversed(pins):
        if pin.mark.id == scene.focus:
            _draw_focus(canvas, camera, scene, pin, layout)
        if pin.away is None:
            draw_mark(canvas, pin.mark, pin.at, pin.radius)
            if pin.mark.id in scene.flagged and pin.mark.kind == "ship":
                draw_pennant(canvas, pin.at)
        else:
            draw_pointer(canvas, pin.at, direction(MIDDLE, pin.at), side_colour(pin.mark.side))
    # Coordinates give way to labels, except in deployment, where a spot is picked by them.
    if scene.zones:
        ground.draw_coordinates(canvas, camera, scene.ground, layout, floor)
    for label in labels_of(scene, pins, layout):
        rows = scene.rows.get(label.pin.mark.id, scene.ground.rules.rows)
        draw_label(canvas, label, rows, plated=len(scene.links) > _HEAVY_FIRE)
    ground.label_objectives(canvas, camera, scene, layout)
    if not scene.zones:
        ground.draw_coordinates(canvas, camera, scene.ground, layout, floor)
    _draw_header(canvas, camera, scene)
    if scene.footer:
        canvas.box((0, floor, WIDTH, WIDTH), style.OFF_TABLE)
        size = 54 if scene.over and style.text_width(scene.footer, 54) < WIDTH - 20 else TEXT
        canvas.text((WIDTH / 2, floor + _FOOTER / 2), fitted(scene.footer, size, WIDTH), size, FIRE, 0.5)
    return canvas.finish()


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
    beyond = [] if scene.ground.table else [camera.box[:2], camera.box[2:]]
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
    canvas.box(rect(camera.box), None, INK)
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
            points = [camera.pixel(at) for at in trail[-1 - scene.ground.rules.legs_a_move if crowded else 0 :]]
            canvas.line(points, faded(side_colour(side), 0.25), 4)
    for side, trail in scene.unseen_trails():
        _draw_unseen_trail(canvas, [camera.pixel(at) for at in trail], faded(side_colour(side), 0.5), crowded)
    shown = {pin.mark.id for pin in pins if pin.away is None}
    # Where there is a lot to see, the courses that the viewer has no say in give way.
    # Under vector movement they stay, since a ship's shape no longer says where it is going.
    busy = (crowded or bool(scene.damage)) and not scene.ground.is_vector
    for course in scene.courses:
        wanted = not busy or (course.side == scene.viewer and not crowded) or course.bent
        if wanted and course.id in shown and course.id != scene.focus:
            points, colour = [camera.pixel(at) for at in course.points], faded(side_colour(course.side), 0.5)
            canvas.dashes(points, colour, 3, 9)
            for at in _stops(scene, points):
                canvas.circle(at, 5, colour)
            canvas.polygon(silhouette(None, points[-1], course.poses[-1].heading, 15), colour)
            for leg in () if crowded else pairwise(points):
                layout.shun(*leg)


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


def _draw_links(canvas: Canvas, camera: Camera, scene: Scene, pins: Sequence[Pin], layout: Layout) -> None:
    by_id = {mark.id: (mark, pin) for pin in pins if pin.away is None for mark in pin.marks}
    crowded = len(pins) > CROWD

    def on_mark(key: str, at: Point) -> bool:
        return key in by_id and distance(by_id[key][0].at, at) < 0.1

    def end_of(key: str, at: Point) -> tuple[Pixel, float]:
        """A mark may be drawn a little aside, or have moved on since it fired."""
        return (by_id[key][1].at, by_id[key][1].radius) if on_mark(key, at) else (camera.pixel(at), 6)

    rings: dict[str, float] = {"salvo": movement_on(scene.ground).salvo_radius, "plasma": STRIKE_RADIUS}
    rings |= {kind: symbol.ring for kind, symbol in SYMBOLS.items()}
    for mark in scene.marks:
        if mark.kind in rings:
            colour = faded(side_colour(mark.side), 0.5)
            canvas.circle(camera.pixel(mark.at), rings[mark.kind] * camera.scale, None, colour)
    for at, mu in scene.ranges_kept:
        draw_range_kept(canvas, camera.pixel(at), mu * camera.scale, side_colour(scene.viewer))
    for link in sorted(scene.links, key=lambda link: link.damage):
        (start, clear), (end, short) = end_of(link.source, link.start), end_of(link.target, link.end)
        way, room = direction(start, end), math.dist(start, end)
        if link.spent and link.source not in by_id:
            start, clear = start if room > short + 60 else around(end, -short - 60, way), 12
            room = math.dist(start, end)
            draw_mark(canvas, MapMark("", link.side, link.spent, link.start, round(way / 30)), start, clear)
            layout.shun(start, start)
        squeeze = max(0, min(1, (room - 22) / (clear + short)))
        tail, tip = around(start, clear * squeeze, way), around(end, -short * squeeze, way)
        if link.kind == "threat":
            canvas.circle(end, short + 8, None, HARM, 4)
        if link.kind != "miss" or not crowded:
            weight = min(4 + link.damage * 0.6, 12) * (0.6 if crowded else 1)
            # Fire fades where its target has moved on or is out of frame, and gives way to a course in focus.
            faint = link.kind == "hit" and (scene.focus or not on_mark(link.target, link.end))
            strength = 0.42 if faint else 0.7 if crowded else 1
            draw_link(canvas, link.kind, tail, tip, faded(side_colour(link.side), strength), weight)
        if not crowded and link.kind != "course":
            layout.shun(tail, tip)


def draw_range_kept(canvas: Canvas, centre: Pixel, radius: float, colour: Colour) -> None:
    step = 30 if radius < _CHEVRON_PITCH else 10
    for degrees in range(0, 360, step):
        canvas.line(arc_points(centre, radius, degrees, degrees + step / 2), faded(colour, 0.6), 4)


def _draw_standing_course(canvas: Canvas, start: Pixel, end: Pixel, colour: Colour) -> None:
    """Chevrons, and a ring at its goal."""
    way, ink = direction(start, end), faded(colour, 0.6)
    for along in range(_CHEVRON_PITCH // 4, min(round(math.dist(start, end)), _LONGEST_COURSE), _CHEVRON_PITCH):
        tip = around(start, along, way)
        canvas.line([around(tip, -14, way - 40), tip, around(tip, -14, way + 40)], ink, 4)
    canvas.circle(end, 9, None, ink, 4)


def draw_link(canvas: Canvas, kind: LinkKind, start: Pixel, end: Pixel, colour: Colour, weight: float) -> None:
    way = direction(start, end)
    match kind:
        case "hit" | "miss":
            # Each keeps to its own right, so that two ships firing at each other show two arrows.
            start, end = around(start, 10, way + 90), around(end, 10, way + 90)
            canvas.arrow(start, end, *((colour, weight) if kind == "hit" else (faded(colour, 0.42), 2)))
        case "order":
            canvas.dashes([start, end], faded(INK, 0.7), 3, 6)
            canvas.arrow(around(end, -14, way), end, faded(INK, 0.7), 2)
        case "course":
            _draw_standing_course(canvas, start, end, colour)
        case "threat":
            canvas.arrow(start, end, FIRE, 5)
        case "dogfight":
            canvas.line([start, end], FIRE, 3)
            canvas.cross(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), 15, FIRE, 6)
        case _:
            assert_never(kind)
