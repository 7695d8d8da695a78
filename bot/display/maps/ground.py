"""What lies under the marks: the table, its grid, terrain, zones, objectives, gun arcs and sensor range."""

import math
import random
from collections.abc import Iterator, Sequence

from bot.display.maps import style
from bot.display.maps.camera import Camera, arc, bounds, out_from
from bot.display.maps.canvas import Canvas, Pixel, around
from bot.display.maps.layout import Layout
from bot.display.maps.marks import ring_of, silhouette
from bot.display.maps.scene import Fan, Scene
from bot.display.maps.style import FAINT, FIRE, SMALL, WIDTH, Colour, faded, side_colour, text_width
from bot.display.text.words import grouped
from rules.basics.geometry import Point
from rules.pieces.battlefield import Battlefield, Edge
from rules.pieces.objective import Objective

_SKY = random.Random(0)
_STARS = [(_SKY.uniform(0, WIDTH), _SKY.uniform(0, WIDTH)) for _ in range(60)]
OUTWARDS: dict[Edge, int] = {"north": 0, "east": 90, "south": 180, "west": 270}
_ARC, _CHEVRON_PITCH, _LARGEST = 30, 110, 20_000
"""In pixels."""
_MOST_ARCS = 720


def draw_ground(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    for fan in scene.fans:
        canvas.polygon(_fan_edge(camera, fan), faded(side_colour(fan.side), 0.06))
    for cloud in scene.ground.clouds:
        draw_disc(canvas, camera, cloud.at, cloud.radius, style.DUST, style.DUST_RIM)
    for side, zone in scene.zones:
        (left, bottom), (right, top) = camera.pixel(zone[:2]), camera.pixel(zone[2:])
        canvas.box((left, top, right, bottom), faded(side_colour(side), 0.18), faded(side_colour(side), 0.6), 3)
    for swathe in scene.swathes:
        draw_swathe(canvas, camera.path([*swathe.corners, swathe.corners[0]]), swathe.side, swathe.swept)
    for across in (camera.pixel((x, 0))[0] for xs in camera.grid(0) for x in xs):
        canvas.line([(across, camera.frame[1]), (across, camera.frame[3])], style.GRID, 2)
    for down in (camera.pixel((0, y))[1] for ys in camera.grid(1) for y in ys):
        canvas.line([(0, down), (WIDTH, down)], style.GRID, 2)
    if table := scene.ground.table:
        (left, bottom), (right, top) = camera.pixel((0, 0)), camera.pixel(table)
        for beyond in ((0, 0, left, WIDTH), (right, 0, WIDTH, WIDTH), (0, 0, WIDTH, top), (0, bottom, WIDTH, WIDTH)):
            if beyond[0] < beyond[2] and beyond[1] < beyond[3]:
                canvas.box(beyond, style.OFF_TABLE)
        canvas.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], None, style.EDGE, 4)
    canvas.dots(_STARS, 1.2, faded(FAINT, 0.42))
    for fan in scene.fans:
        _fan_lines(canvas, camera, fan)
    _sensor_rings(canvas, camera, scene)
    for asteroid in scene.ground.asteroids:
        draw_disc(canvas, camera, asteroid.at, asteroid.radius, style.ROCK, style.ROCK_RIM)
    for (at, radius), colours in circles_of(scene.objectives).items():
        draw_hold(canvas, camera, at, radius, colours)
    for edge, start, end, colours in _exits_in_frame(camera, scene):
        draw_exit(canvas, start, end, edge, colours)
    for due in scene.due:
        draw_due(canvas, camera.pixel(due.at), due.heading, side_colour(scene.viewer))
    for side, at in scene.debris:
        canvas.cross(camera.pixel(at), 14, faded(side_colour(side), 0.5), 6)
    _draw_reaches(canvas, camera, scene)


def draw_disc(canvas: Canvas, camera: Camera, at: Point, mu: float, fill: Colour | None, outline: Colour) -> None:
    mu = min(mu, _LARGEST / camera.scale)
    if not camera.is_cut:
        canvas.circle(camera.pixel(at), mu * camera.scale, fill, outline)
        return
    rim = camera.path(arc(at, mu))
    canvas.polygon(rim, fill)
    canvas.line(rim, outline, 3)


def _draw_reaches(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    """Of ordnance, and the ranges that standing courses keep."""
    for mark in scene.marks:
        if mu := ring_of(mark, scene.ground):
            draw_disc(canvas, camera, mark.at, mu, None, faded(side_colour(mark.side), 0.5))
    for at, mu in scene.ranges_kept:
        draw_range_kept(canvas, camera, at, mu, side_colour(scene.viewer))


def draw_range_kept(canvas: Canvas, camera: Camera, at: Point, mu: float, colour: Colour) -> None:
    step = 30 if mu * camera.scale < 2 * _ARC else 10
    for degrees in range(0, 360, step):
        canvas.line(camera.path(arc(at, mu, degrees, degrees + step / 2)), faded(colour, 0.6), 4)


def draw_swathe(canvas: Canvas, outline: Sequence[Pixel], side: str, swept: bool) -> None:
    canvas.polygon(outline, *swathe_colours(side, swept), 2 if swept else 3)


def swathe_colours(side: str, swept: bool) -> tuple[Colour, Colour]:
    """Its fill and its outline."""
    return (faded(FIRE, 0.25), faded(side_colour(side), 0.5)) if swept else (faded(side_colour(side), 0.25), FIRE)


def draw_due(canvas: Canvas, at: Pixel, heading: int, colour: Colour) -> None:
    canvas.circle(at, 27, None, faded(colour, 0.5), 3)
    canvas.polygon(silhouette(None, at, heading, 16), faded(colour, 0.5))


def draw_coordinates(
    canvas: Canvas, camera: Camera, field: Battlefield, layout: Layout, ends_only: bool = False
) -> None:
    """Each only where nothing else is. Two along each side of a panel are enough to count from."""

    def draw(way: int, number: int) -> bool:
        at, width = (0, number) if way else (number, 0), text_width(str(number), SMALL)
        spot = (8 + width / 2, camera.pixel(at)[1]) if way else (camera.pixel(at)[0], camera.frame[3] - 24)
        is_in_corner = way and spot[1] > camera.frame[3] - 56
        fits = field.holds(at) and not is_in_corner and layout.take_first([spot], width, 30) is not None
        if fits:
            canvas.text(spot, str(number), SMALL, faded(FAINT, 0.75), 0.5)
        return fits

    for way in (0, 1):
        for lines in camera.grid(way):
            for numbers in (lines, lines[::-1]) if ends_only else (lines,):
                for number in numbers:
                    if draw(way, number) and ends_only:
                        break


def _fan_edge(camera: Camera, fan: Fan) -> list[Pixel]:
    edge = []
    for number, reach in enumerate(fan.reaches):
        start = fan.pose.heading * 30 + number * 60 - 30
        edge += arc(fan.pose.at, reach, start, start + 60)
    return camera.path([*edge, edge[0]])


def _fan_lines(canvas: Canvas, camera: Camera, fan: Fan) -> None:
    centre, colour = fan.pose.at, faded(side_colour(fan.side), 0.25)
    for number, reach in enumerate(fan.reaches):
        start = fan.pose.heading * 30 + number * 60 - 30
        canvas.line(camera.path([centre, out_from(centre, max(reach, fan.reaches[number - 1]), start)]), colour, 2)
        for ring in fan.rings[number]:
            canvas.line(camera.path(arc(centre, ring, start, start + 60)), colour, 2)


def _sensor_rings(canvas: Canvas, camera: Camera, scene: Scene) -> None:
    """Only the outline of all the rings together."""
    rings, panels = scene.sensor_rings, camera.panels
    for side, centre, reach in rings:
        dots, colour = min(360, max(12, round(reach * camera.scale / 4))), faded(side_colour(side), 0.65)
        rim = [out_from(centre, reach, 360 * dot / dots) for dot in range(dots)]
        rim = [(x, y) for left, bottom, right, top in panels for x, y in rim if left < x < right and bottom < y < top]
        for _, other, limit in rings:
            rim = [spot for spot in rim if math.dist(spot, other) > limit - 0.05]
        canvas.dots([camera.pixel(spot) for spot in rim], 3, colour)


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


def draw_hold(canvas: Canvas, camera: Camera, centre: Point, mu: float, colours: Sequence[Colour]) -> None:
    """The sides that want it take turns round its rim."""
    mu = min(mu, _LARGEST / camera.scale)
    turns = min(_MOST_ARCS // len(colours), max(12, round(6.3 * mu * camera.scale / _ARC / len(colours))))
    arcs, inner = len(colours) * turns, mu - min(16 / camera.scale, mu / 3)
    for number in range(arcs):
        start, colour = 360 * number / arcs, faded(colours[number % len(colours)], 0.7)
        x, y = corner = camera.pixel(out_from(centre, mu, start))
        if -_ARC < x < canvas.width + _ARC and -_ARC < y < canvas.height + _ARC:
            notch, end = out_from(centre, inner, start), out_from(centre, mu, start + 360 / arcs)
            canvas.line([camera.pixel(notch), corner, camera.pixel(end)], colour, 5)


def draw_exit(canvas: Canvas, start: Pixel, end: Pixel, edge: Edge, colours: Sequence[Colour]) -> None:
    canvas.line([start, end], faded(colours[0], 0.8), 9)
    number, way = max(1, round((end[0] - start[0] + end[1] - start[1]) / _CHEVRON_PITCH)), OUTWARDS[edge]
    for place in range(number):
        x, y = (one + (other - one) * (place + 0.5) / number for one, other in zip(start, end, strict=True))
        tip = around((x, y), -14, way)
        chevron = [around(tip, -26, way - 45), tip, around(tip, -26, way + 45)]
        canvas.line(chevron, faded(colours[place % len(colours)], 0.8), 6)


def _exits_in_frame(camera: Camera, scene: Scene) -> Iterator[tuple[Edge, Pixel, Pixel, list[Colour]]]:
    for edge, colours in exits_of(scene.objectives).items():
        (left, top), (right, bottom) = (camera.pixel(end) for end in ends_of(scene.ground, edge))
        start, end = (max(left, 0), max(top, camera.frame[1])), (min(right, WIDTH), min(bottom, camera.frame[3]))
        if start[0] <= end[0] and start[1] <= end[1]:
            yield edge, start, end, colours


def label_objectives(canvas: Canvas, camera: Camera, scene: Scene, layout: Layout) -> None:
    """Each only where nothing else is."""

    def label(text: str, colours: Sequence[Colour], spots: Sequence[Pixel]) -> None:
        if spot := layout.take_first(spots, text_width(text, SMALL), 36):
            canvas.text(spot, text, SMALL, shared_colour(colours), 0.5, halo=True)

    for (at, radius), colours in circles_of(scene.objectives).items():
        beside = [out_from(at, radius + 36 / camera.scale, way) for way in (0, 180, 45, 225, 135, 315)]
        label("hold", colours, [camera.pixel(spot) for spot in beside])
    for edge, (left, top), (right, bottom), colours in _exits_in_frame(camera, scene):
        along = [(left + (right - left) * share, top + (bottom - top) * share) for share in (0.5, 0.15, 0.85)]
        label("exit", colours, [around(spot, -72, OUTWARDS[edge]) for spot in along])
