"""The default deployment: every contact alike, in the order of their random ids, so that it tells nothing."""

import math

from rules.basics.geometry import Box, Point, heading_towards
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
