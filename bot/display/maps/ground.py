"""What lies under the marks: the table, its grid, terrain, zones, objectives, gun arcs and sensor range."""

import math
import random
from collections.abc import Iterator, Sequence

from bot.display.maps import style
from bot.display.maps.canvas import Canvas, Pixel, arc_points, around
from bot.display.maps.framing import FRAME, Camera, bounds
from bot.display.maps.labels import Layout
from bot.display.maps.marks import silhouette
from bot.display.maps.scene import Fan, Scene
from bot.display.maps.style import FAINT, FIRE, SMALL, WIDTH, Colour, faded, side_colour, text_width
from bot.display.text.words import grouped
from rules.basics.geometry import Point
from rules.pieces.battlefield import Battlefield, Edge
from rules.pieces.objective import Objective

_SKY = random.Random(0)
_STARS = [(_SKY.uniform(0, WIDTH), _SKY.uniform(0, WIDTH), _SKY.uniform(0.8, 1.8)) for _ in range(70)]
_OUTWARDS: dict[Edge, int] = {"north": 0, "east": 90, "south": 180, "west": 270}
_ARC, _CHEVRON_PITCH = 30, 110
"""In pixels."""
_MOST_ARCS = 720


def draw_ground(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    for fan in scene.fans:
        canvas.polygon(_fan_edge(camera, fan), faded(side_colour(fan.side), 0.06))
    for cloud in scene.ground.clouds:
        radius = min(cloud.radius * camera.scale, 20_000)
        canvas.circle(camera.pixel(cloud.at), radius, style.DUST, faded(side_colour("violet"), 0.36), 3)
    for side, zone in scene.zones:
        (left, bottom), (right, top) = camera.pixel(zone[:2]), camera.pixel(zone[2:])
        canvas.box((left, top, right, bottom), faded(side_colour(side), 0.18), faded(side_colour(side), 0.6), 3)
    for swathe in scene.swathes:
        draw_swathe(canvas, [camera.pixel(at) for at in swathe.corners], swathe.side, swathe.swept)
    xs, ys = camera.grid()
    for across in (camera.pixel((x, 0))[0] for x in xs):
        canvas.line([(across, FRAME[1]), (across, FRAME[3])], style.GRID, 2)
    for down in (camera.pixel((0, y))[1] for y in ys):
        canvas.line([(0, down), (WIDTH, down)], style.GRID, 2)
    if table := scene.ground.table:
        (left, bottom), (right, top) = camera.pixel((0, 0)), camera.pixel(table)
        for beyond in ((0, 0, left, WIDTH), (right, 0, WIDTH, WIDTH), (0, 0, WIDTH, top), (0, bottom, WIDTH, WIDTH)):
            if beyond[0] < beyond[2] and beyond[1] < beyond[3]:
                canvas.box(beyond, style.OFF_TABLE)
        canvas.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], None, style.EDGE, 4)
    for x, y, radius in _STARS:
        canvas.circle((x, y), radius, faded(FAINT, 0.42))
    for fan in scene.fans:
        _fan_lines(canvas, camera, fan)
    _sensor_rings(canvas, camera, scene)
    for asteroid in scene.ground.asteroids:
        radius = min(asteroid.radius * camera.scale, 20_000)
        canvas.circle(camera.pixel(asteroid.at), radius, style.ROCK, style.ROCK_RIM, 3)
    for (at, radius), colours in circles_of(scene.objectives).items():
        draw_hold(canvas, camera.pixel(at), min(radius * camera.scale, 20_000), colours)
    for edge, start, end, colours in _exits_in_frame(camera, scene):
        draw_exit(canvas, start, end, edge, colours)
    for due in scene.due:
        draw_due(canvas, camera.pixel(due.at), due.heading, side_colour(scene.viewer))


def draw_swathe(canvas: Canvas, outline: Sequence[Pixel], side: str, swept: bool) -> None:
    if swept:
        canvas.polygon(outline, faded(FIRE, 0.25), faded(side_colour(side), 0.5), 2)
    else:
        canvas.polygon(outline, faded(side_colour(side), 0.25), FIRE, 3)


def draw_due(canvas: Canvas, at: Pixel, heading: int, colour: Colour) -> None:
    canvas.circle(at, 27, None, faded(colour, 0.5), 3)
    canvas.polygon(silhouette(None, at, heading, 16), faded(colour, 0.5))


def draw_coordinates(canvas: Canvas, camera: Camera, field: Battlefield, layout: Layout, floor: float) -> None:
    """Each only where nothing else is."""
    xs, ys = camera.grid()
    places = [(x, camera.pixel((x, 0))[0], floor - 24) for x in xs if field.holds((x, 0))]
    places += [(y, 8 + text_width(str(y), SMALL) / 2, camera.pixel((0, y))[1]) for y in ys if field.holds((0, y))]
    for number, x, y in places:
        if layout.take_if_free((x, y), text_width(str(number), SMALL), 30):
            canvas.text((x, y), str(number), SMALL, faded(FAINT, 0.75), 0.5, halo=True)


def _fan_edge(camera: Camera, fan: Fan) -> list[Pixel]:
    centre, edge = camera.pixel(fan.pose.at), []
    for arc, reach in enumerate(fan.reaches):
        start = fan.pose.heading * 30 + arc * 60 - 30
        edge += arc_points(centre, reach * camera.scale, start, start + 60)
    return edge


def _fan_lines(canvas: Canvas, camera: Camera, fan: Fan) -> None:
    centre, colour = camera.pixel(fan.pose.at), faded(side_colour(fan.side), 0.25)
    for arc, reach in enumerate(fan.reaches):
        start = fan.pose.heading * 30 + arc * 60 - 30
        canvas.line([centre, around(centre, max(reach, fan.reaches[arc - 1]) * camera.scale, start)], colour, 2)
        for ring in fan.rings[arc]:
            canvas.line(arc_points(centre, ring * camera.scale, start, start + 60), colour, 2)


def _sensor_rings(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    """Only the outline of all the rings together."""
    rings = [(side, camera.pixel(at), reach * camera.scale) for side, at, reach in scene.sensor_rings]
    for side, centre, radius in rings:
        dots = min(360, max(12, round(radius / 3.5)))
        for dot in range(dots):
            x, y = pixel = around(centre, radius, 360 * dot / dots)
            if 0 < x < WIDTH and 0 < y < WIDTH and all(math.dist(pixel, at) >= limit - 1 for _, at, limit in rings):
                canvas.circle(pixel, 3, faded(side_colour(side), 0.65))


def draw_whereabouts(canvas: Canvas, camera: Camera, scene: Scene, layout: Layout) -> None:
    for fan in scene.fans:
        canvas.polygon(_fan_edge(camera, fan), None, faded(side_colour(fan.side), 0.7), 4)
    area = sorted(set(map(camera.pixel, scene.whereabouts)))
    if len(area) > 1:
        canvas.polygon(_half_hull(area) + _half_hull(area[::-1]), faded(FIRE, 0.36), FIRE, 5)
    else:
        canvas.circle(area[0], 14, FIRE)
    layout.take(bounds(area))


def _half_hull(ordered: list[Pixel]) -> list[Pixel]:
    """One side of the convex hull, by the monotone chain."""
    chain: list[Pixel] = []
    for x, y in ordered:
        while len(chain) > 1:
            (ax, ay), (bx, by) = chain[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            chain.pop()
        chain.append((x, y))
    return chain[:-1]


def circles_of(objectives: Sequence[Objective]) -> dict[tuple[Point, float], list[Colour]]:
    alike = grouped(objectives, lambda one: (one.at, one.radius))
    return {(at, radius): [side_colour(one.side) for one in same] for (at, radius), same in alike.items() if at}


def exits_of(objectives: Sequence[Objective]) -> dict[Edge, list[Colour]]:
    alike = grouped(objectives, lambda one: one.edge)
    return {edge: [side_colour(one.side) for one in same] for edge, same in alike.items() if edge}


def shared_colour(colours: Sequence[Colour]) -> Colour:
    return colours[0] if len(set(colours)) == 1 else FAINT


def ends_of(field: Battlefield, edge: Edge) -> tuple[Point, Point]:
    """Left to right, or top to bottom."""
    assert field.table
    width, height = field.table
    ends: dict[Edge, tuple[Point, Point]] = {
        "north": ((0, height), (width, height)),
        "east": ((width, height), (width, 0)),
        "south": ((0, 0), (width, 0)),
        "west": ((0, height), (0, 0)),
    }
    return ends[edge]


def draw_hold(canvas: Canvas, centre: Pixel, radius: float, colours: Sequence[Colour]) -> None:
    """The sides that want it take turns round its rim."""
    arcs = len(colours) * min(_MOST_ARCS // len(colours), max(6, round(6.3 * radius / _ARC / len(colours))))
    for arc in range(arcs):
        rim = [around(centre, radius, 360 * (arc + step / 3) / arcs) for step in range(4)]
        colour = faded(colours[arc % len(colours)], 0.7)
        canvas.line(rim, colour, 6)
        canvas.line([rim[0], around(centre, radius - min(16, radius / 3), 360 * arc / arcs)], colour, 4)


def draw_exit(canvas: Canvas, start: Pixel, end: Pixel, edge: Edge, colours: Sequence[Colour]) -> None:
    canvas.line([start, end], faded(colours[0], 0.8), 9)
    number, way = max(1, round((end[0] - start[0] + end[1] - start[1]) / _CHEVRON_PITCH)), _OUTWARDS[edge]
    for place in range(number):
        x, y = (one + (other - one) * (place + 0.5) / number for one, other in zip(start, end, strict=True))
        tip = around((x, y), -14, way)
        chevron = [around(tip, -26, way - 45), tip, around(tip, -26, way + 45)]
        canvas.line(chevron, faded(colours[place % len(colours)], 0.8), 6)


def _exits_in_frame(camera: Camera, scene: Scene) -> Iterator[tuple[Edge, Pixel, Pixel, list[Colour]]]:
    for edge, colours in exits_of(scene.objectives).items():
        (left, top), (right, bottom) = (camera.pixel(end) for end in ends_of(scene.ground, edge))
        start, end = (max(left, 0), max(top, FRAME[1])), (min(right, WIDTH), min(bottom, WIDTH))
        if start[0] <= end[0] and start[1] <= end[1]:
            yield edge, start, end, colours


def label_objectives(canvas: Canvas, camera: Camera, scene: Scene, layout: Layout) -> None:
    """Each only where nothing else is."""

    def label(text: str, colours: Sequence[Colour], spots: Sequence[Pixel]) -> None:
        if spot := next((spot for spot in spots if layout.take_if_free(spot, text_width(text, SMALL), 36)), None):
            canvas.text(spot, text, SMALL, shared_colour(colours), 0.5, halo=True)

    for (at, radius), colours in circles_of(scene.objectives).items():
        label("hold", colours, [around(camera.pixel(at), radius * camera.scale + 30, way) for way in (0, 180, 45, 225)])
    for edge, (left, top), (right, bottom), colours in _exits_in_frame(camera, scene):
        along = [(left + (right - left) * share, top + (bottom - top) * share) for share in (0.5, 0.15, 0.85)]
        label("exit", colours, [around(spot, -72, _OUTWARDS[edge]) for spot in along])
