"""The default deployment: every contact alike, in the order of their random ids, so that it tells nothing."""

import math
from collections.abc import Callable, Sequence

from rules.basics.geometry import Box, Point, advance, heading_towards, turned
from rules.pieces.motion import Motion
from rules.views.view import View

SPACING = 5.0
_OPEN_SPACE_GAP = 60


def zone_of(view: View) -> Box | None:
    table = view.field.table
    return view.side(view.viewer).zone or (table and (0, 0, *table))


def _extent(view: View) -> Point:
    return view.field.table or (_OPEN_SPACE_GAP * len(view.sides), _OPEN_SPACE_GAP)


def _home(view: View) -> Box:
    """Where the default goes: the zone or, with none, this side's own strip."""
    if zone := view.side(view.viewer).zone:
        return zone
    place = [side.name for side in view.sides].index(view.viewer)
    width, height = _extent(view)
    strip = width / len(view.sides)
    return place * strip, 0, (place + 1) * strip, height


def _centre(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def places(view: View, number: int) -> list[Point]:
    """A block in the middle of the zone, along its longer side."""
    box = _home(view)
    width, height = box[2] - box[0], box[3] - box[1]
    long, short = max(width, height), min(width, height)
    per_rank = min(number, max(1, int(long // SPACING)))
    ranks = math.ceil(number / max(1, per_rank))
    depth = min(SPACING, short / max(1, ranks))
    x, y = _centre(box)
    offsets = [
        ((slot % per_rank - (per_rank - 1) / 2) * SPACING, (slot // per_rank - (ranks - 1) / 2) * depth)
        for slot in range(number)
    ]
    return [
        (round(x + along, 2), round(y + across, 2)) if width > height else (round(x + across, 2), round(y + along, 2))
        for along, across in offsets
    ]


def default_motion(view: View, at: Point) -> Motion:
    """With no top velocity, it is at rest: each limit then depends on thrust, which any other default would betray."""
    width, height = _extent(view)
    return Motion(at, heading_towards(_centre(_home(view)), (width / 2, height / 2)), view.field.start_velocity or 0)


_Offset = tuple[float, float]
"""In spacings: to starboard, and ahead."""
SHAPES: dict[str, Callable[[int, int], _Offset]] = {
    "line": lambda place, _: (place, 0),
    "column": lambda place, _: (0, -place),
    "wedge": lambda place, _: ((place + 1) // 2 * (-1) ** place, -((place + 1) // 2)),
    "block": lambda place, number: (place % math.ceil(number**0.5), -(place // math.ceil(number**0.5))),
    "spread": lambda place, _: (2.5 * place, 0),
}


def centre_of(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return _centre((min(xs), min(ys), max(xs), max(ys)))


def in_shape(shape: str, number: int, heading: int) -> list[Point]:
    offsets = (SHAPES[shape](place, number) for place in range(number))
    return [
        advance(advance((0, 0), turned(heading, 3), SPACING * side), heading, SPACING * ahead)
        for side, ahead in offsets
    ]


def moved_to(points: Sequence[Point], centre: Point, zone: Box | None) -> list[Point]:
    """As near to there as the zone allows, and squeezed if they would not fit in it."""
    axes = []
    for axis, values in enumerate(zip(*points, strict=True)):
        low, high = (zone[axis], zone[axis + 2]) if zone else (-math.inf, math.inf)
        span, middle = max(values) - min(values), (max(values) + min(values)) / 2
        squeeze = min(1, (high - low) / span) if span else 1
        half = span * squeeze / 2
        wanted = min(max(centre[axis], low + half), high - half)
        axes.append([min(max(round(wanted + (value - middle) * squeeze, 1), low), high) for value in values])
    return list(zip(*axes, strict=True))
