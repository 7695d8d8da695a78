"""Objectives on a map: the circles to hold and the edges to leave by, in the colours of the sides concerned."""

from collections import defaultdict
from collections.abc import Sequence

from bot.display.maps.camera import FRAME, Camera
from bot.display.maps.canvas import Canvas, Pixel, around
from bot.display.maps.layout import Layout
from bot.display.maps.style import FAINT, SMALL, WIDTH, Colour, faded, side_colour, text_width
from rules.basics.geometry import Point
from rules.pieces.battlefield import Battlefield, Edge
from rules.pieces.objective import Objective

_OUTWARDS: dict[Edge, int] = {"north": 0, "east": 90, "south": 180, "west": 270}
_ARC, _CHEVRON_PITCH = 30, 110
"""In pixels."""
_MOST_ARCS = 720


def circles_of(objectives: Sequence[Objective]) -> dict[tuple[Point, float], list[Colour]]:
    circles = defaultdict(list)
    for objective in objectives:
        if objective.at:
            circles[objective.at, objective.radius].append(side_colour(objective.side))
    return circles


def exits_of(objectives: Sequence[Objective]) -> dict[Edge, list[Colour]]:
    exits = defaultdict(list)
    for objective in objectives:
        if objective.edge:
            exits[objective.edge].append(side_colour(objective.side))
    return exits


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


def _part_in_frame(camera: Camera, field: Battlefield, edge: Edge) -> tuple[Pixel, Pixel] | None:
    (left, top), (right, bottom) = (camera.pixel(end) for end in ends_of(field, edge))
    start, end = (max(left, 0), max(top, FRAME[1])), (min(right, WIDTH), min(bottom, WIDTH))
    return (start, end) if start[0] <= end[0] and start[1] <= end[1] else None


def draw_objectives(canvas: Canvas, camera: Camera, field: Battlefield, objectives: Sequence[Objective]) -> None:
    for (at, radius), colours in circles_of(objectives).items():
        draw_hold(canvas, camera.pixel(at), min(radius * camera.scale, 20_000), colours)
    for edge, colours in exits_of(objectives).items():
        if part := _part_in_frame(camera, field, edge):
            draw_exit(canvas, *part, edge, colours)


def label_objectives(
    canvas: Canvas, camera: Camera, field: Battlefield, objectives: Sequence[Objective], layout: Layout
) -> None:
    """Each only where nothing else is."""

    def label(text: str, colours: Sequence[Colour], spots: Sequence[Pixel]) -> None:
        if spot := next((spot for spot in spots if layout.take_if_free(spot, text_width(text, SMALL), 36)), None):
            canvas.text(spot, text, SMALL, shared_colour(colours), 0.5, halo=True)

    for (at, radius), colours in circles_of(objectives).items():
        label("hold", colours, [around(camera.pixel(at), radius * camera.scale + 30, way) for way in (0, 180, 45, 225)])
    for edge, colours in exits_of(objectives).items():
        if part := _part_in_frame(camera, field, edge):
            (left, top), (right, bottom) = part
            along = [(left + (right - left) * share, top + (bottom - top) * share) for share in (0.5, 0.15, 0.85)]
            label("exit", colours, [around(spot, -72, _OUTWARDS[edge]) for spot in along])
