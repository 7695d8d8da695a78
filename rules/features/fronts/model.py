import math
from collections.abc import Mapping

from msgspec.structs import replace

from rules.basics.geometry import Point, advance, turned, within
from rules.designs.catalogue import CATALOGUE
from rules.features.fronts.systems import FrontWeapon, Stretch
from rules.pieces.battlefield import Battlefield
from rules.pieces.feature_pieces import Front
from rules.pieces.ship import Ship

PHASES = {kind: item.phases for kind, item in CATALOGUE.items() if isinstance(item, FrontWeapon)}


def front_from(ship: Ship, kind: str) -> Front:
    return Front(ship.id, ship.side, kind, ship.at, ship.heading)


def _offset(front: Front, at: Point) -> tuple[float, float]:
    """How far along the line a point lies, and how far to one side."""
    run, rise = advance((0, 0), front.heading, 1)
    x, y = at[0] - front.start[0], at[1] - front.start[1]
    return x * run + y * rise, abs(x * rise - y * run)


def _length(field: Battlefield, front: Front) -> float:
    """A2: to where its line first meets an asteroid."""
    length = PHASES[front.kind][-1][-1].far
    end = advance(front.start, front.heading, length)
    for asteroid in field.asteroids:
        if asteroid.is_crossed(front.start, end):
            along, aside = _offset(front, asteroid.at)
            length = min(length, along - math.sqrt(max(0.0, asteroid.radius**2 - aside**2)))
    return length


def stretches(field: Battlefield, front: Front) -> list[Stretch]:
    """Those that it sweeps in its coming fire phase, as far as they get."""
    length = _length(field, front)
    return [one._replace(far=min(one.far, length)) for one in PHASES[front.kind][front.phase] if one.near < length]


def stretch_over(field: Battlefield, front: Front, at: Point) -> Stretch | None:
    along, aside = _offset(front, at)
    for one in stretches(field, front):
        if within(one.near, along) and within(along, one.far) and within(aside, one.width / 2):
            return one
    return None


def swept(field: Battlefield, front: Front, places: Mapping[str, Point]) -> dict[str, Stretch]:
    """Those in its way in its coming fire phase."""
    over = {key: stretch_over(field, front, at) for key, at in places.items() if key != front.ship}
    return {key: stretch for key, stretch in over.items() if stretch}


def flown_on(field: Battlefield, front: Front) -> Front | None:
    """For the next fire phase; None if it is spent."""
    later = replace(front, phase=front.phase + 1)
    return later if later.phase < len(PHASES[front.kind]) and stretches(field, later) else None


def corners(front: Front, stretch: Stretch) -> list[Point]:
    near, far = (advance(front.start, front.heading, length) for length in (stretch.near, stretch.far))
    abeam, half = turned(front.heading, 3), stretch.width / 2
    return [advance(at, abeam, aside) for at, aside in ((near, half), (far, half), (far, -half), (near, -half))]
