"""Dust clouds and asteroids, scattered so that every side faces the same."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.dice import derive
from rules.basics.errors import demand
from rules.basics.geometry import Box, Point, distance
from rules.basics.reasons import Why
from rules.pieces.battlefield import Asteroid, Cloud
from rules.pieces.setup import Setup


class Terrain(Enum):
    """The values are what people type."""

    OPEN = "open space"
    DUST = "dust"
    THICK_DUST = "thick dust"
    ASTEROIDS = "asteroids"
    ASTEROID_FIELD = "asteroid field"
    MIXED = "mixed"


class TerrainFault(Why):
    NO_ROOM = auto()


class _Kind(NamedTuple):
    """Its lengths are for the usual table."""

    least_radius: float
    most_radius: float
    from_ships: float
    apart: float


class _Circle(NamedTuple):
    at: Point
    radius: float


_CLOUD = _Kind(least_radius=6, most_radius=10, from_ships=2, apart=1)
_ASTEROID = _Kind(least_radius=2, most_radius=4.5, from_ships=8, apart=5)
_CLOUDS = {Terrain.DUST: 4, Terrain.THICK_DUST: 8, Terrain.MIXED: 2}
_ASTEROIDS = {Terrain.ASTEROIDS: 4, Terrain.ASTEROID_FIELD: 12, Terrain.MIXED: 6}
_USUAL_AREA = 108 * 72
_TRIES = 400
_STEPS = 1000
_FIRST_SPREAD = 0.4
"""The first fall in this share of the table, between the sides, where they matter. Later ones spread out."""
_UNEVEN = 0.03
"""The share of the table by which the sides may miss being evenly spaced."""


def _table(setup: Setup) -> Point:
    assert setup.field.table
    return setup.field.table


def _middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _homes(setup: Setup) -> list[Point]:
    return [_middle((side.zone[:2], side.zone[2:])) for side in setup.sides if side.zone]


def _copies(setup: Setup, point: Point) -> list[Point]:
    """The point as each side has it, by turning the table about the middle of their zones."""
    (width, height), (x, y) = _table(setup), _middle(_homes(setup))
    across, along = (point[0] - x) / width, (point[1] - y) / height
    copies = []
    for place in range(len(setup.sides)):
        angle = 2 * math.pi * place / len(setup.sides)
        cos, sin = math.cos(angle), math.sin(angle)
        turned = x + width * (across * cos - along * sin), y + height * (across * sin + along * cos)
        copies.append((round(turned[0], 1), round(turned[1], 1)))
    return copies


def can_be_scattered(setup: Setup) -> bool:
    """Whether the sides' zones are evenly spaced, as any two are."""
    homes = _homes(setup)
    if len(homes) < len(setup.sides):
        return False
    slack = _UNEVEN * max(_table(setup))
    return all(any(distance(copy, home) <= slack for home in homes) for copy in _copies(setup, homes[0]))


def _gap_to_box(point: Point, box: Box) -> float:
    nearest = min(max(point[0], box[0]), box[2]), min(max(point[1], box[1]), box[3])
    return distance(point, nearest)


def _is_clear(setup: Setup, circle: _Circle, kind: _Kind) -> bool:
    """Of the table's edge, of wherever ships start or arrive, and of the heart of each circle that is to be held."""
    (x, y), (width, height) = circle.at, _table(setup)
    gaps = [_gap_to_box(circle.at, side.zone) for side in setup.sides if side.zone]
    gaps += [distance(circle.at, piece.at) for piece in setup.pieces if piece.at]
    hearts = [distance(circle.at, one.at) - one.radius / 2 for one in setup.objectives if one.at]
    inside = min(x, y, width - x, height - y, *hearts) >= circle.radius
    return inside and min(gaps) >= circle.radius + kind.from_ships


def _drawn_in(point: Point, centre: Point, spread: float) -> Point:
    return centre[0] + spread * (point[0] - centre[0]), centre[1] + spread * (point[1] - centre[1])


def _scatter(
    setup: Setup, usual: _Kind, number: int, others: Sequence[_Circle], share: Callable[[], float]
) -> list[_Circle]:
    """About so many, in sets of one for each side. A crowded table gets smaller ones, and fewer."""
    width, height = _table(setup)
    scale = math.sqrt(width * height / _USUAL_AREA)
    kind = _Kind(*(length * scale for length in usual))
    circles: list[_Circle] = []
    for attempt in range(_TRIES):
        if len(circles) >= number:
            break
        shrinking = 1 - attempt / (2 * _TRIES)
        radius = round(shrinking * (kind.least_radius + share() * (kind.most_radius - kind.least_radius)), 1)
        tried = list(circles)
        spread = min(1, _FIRST_SPREAD + (1 - _FIRST_SPREAD) * len(circles) / number + attempt / _TRIES)
        anywhere = share() * width, share() * height
        for at in _copies(setup, _drawn_in(anywhere, _middle(_homes(setup)), spread)):
            apart = all(distance(at, one.at) >= radius + one.radius + kind.apart for one in (*others, *tried))
            if not apart or not _is_clear(setup, _Circle(at, radius), kind):
                break
            tried.append(_Circle(at, radius))
        else:
            circles = tried
    demand(not number or (circles and circles[0].radius), TerrainFault.NO_ROOM)
    return circles


def with_terrain(setup: Setup, terrain: Terrain, shuffle: int) -> Setup:
    """In place of its own. Each `shuffle` gives another layout."""
    draws = count()

    def share() -> float:
        return derive(b"terrain", f"{shuffle}/{next(draws)}", _STEPS) / _STEPS

    clouds = _scatter(setup, _CLOUD, _CLOUDS.get(terrain, 0), (), share)
    asteroids = _scatter(setup, _ASTEROID, _ASTEROIDS.get(terrain, 0), clouds, share)
    field = replace(
        setup.field,
        clouds=tuple(Cloud(*one) for one in clouds),
        asteroids=tuple(Asteroid(*one) for one in asteroids),
    )
    return replace(setup, field=field)
