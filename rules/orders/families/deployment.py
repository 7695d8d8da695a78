"""S2 and S3: where ships and decoys start, and how pulsers are set."""

import math
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import AmbiguousOrder, IllegalOrder, MalformedOrder
from rules.basics.geometry import Box, Point, advance, heading_towards, inside, turned
from rules.orders.families.ordnance import stowed_decoy
from rules.orders.family import Family
from rules.orders.faults import BadDeployment, BadMove, expect, require
from rules.orders.order import BaseOrder, OrderContext, of_type
from rules.orders.phrases import POINT, matched_point, spell_point, split_into
from rules.pieces.motion import Motion
from rules.pieces.setup import top_start
from rules.pieces.ship import DECOY_THRUST, Ship
from rules.views.view import View

SPACING = 5.0
_OPEN_SPACE_GAP = 60
SHAPES: dict[str, Callable[[int, int], Point]] = {
    "line": lambda place, _: (place, 0),
    "column": lambda place, _: (0, -place),
    "wedge": lambda place, _: ((place + 1) // 2 * (-1) ** place, -((place + 1) // 2)),
    "block": lambda place, number: (place % math.ceil(number**0.5), -(place // math.ceil(number**0.5))),
    "spread": lambda place, _: (2.5 * place, 0),
}
"""For each place among a number of ships, its offset in spacings: to starboard, and ahead."""


def zone_of(view: View) -> Box | None:
    table = view.field.table
    return view.side(view.viewer).zone or (table and (0, 0, *table))


def _extent(view: View) -> Point:
    return view.field.table or (_OPEN_SPACE_GAP * len(view.sides), _OPEN_SPACE_GAP)


def _home(view: View) -> Box:
    """Where the default goes: the zone or, with none, this side's own strip."""
    place = [side.name for side in view.sides].index(view.viewer)
    width, height = _extent(view)
    strip = width / len(view.sides)
    return view.side(view.viewer).zone or (place * strip, 0, (place + 1) * strip, height)


def _centre(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def places(view: View, number: int) -> list[Point]:
    """The default: a block along the zone's longer side, filled in the order of random ids so that it tells nothing."""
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


def centre_of(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return _centre((min(xs), min(ys), max(xs), max(ys)))


def in_shape(shape: str, number: int, heading: int) -> list[Point]:
    offsets = (SHAPES[shape](place, number) for place in range(number))
    abeam = turned(heading, 3)
    return [advance(advance((0, 0), abeam, SPACING * side), heading, SPACING * ahead) for side, ahead in offsets]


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


class Deploy(BaseOrder, frozen=True):
    at: Point | None = None
    heading: int | None = None
    velocity: int | None = None
    cloaked: int = 0
    decoy: str = ""
    """The decoy system that is placed, where it is not the ship itself."""

    windows = ("deploy",)

    def words(self) -> tuple[object, ...]:
        return (
            self.decoy,
            "deploy",
            self.at and spell_point(self.at),
            self.heading and f"heading {self.heading}",
            self.velocity is not None and f"velocity {self.velocity}",
            self.cloaked and f"cloaked {self.cloaked}",
        )

    @property
    def slot(self) -> Hashable:
        return Deploy, self.decoy

    @property
    def motion(self) -> Motion:
        """Of a checked order."""
        assert self.at is not None and self.heading is not None and self.velocity is not None
        return Motion(self.at, self.heading, self.velocity)

    def checked(self, context: OrderContext) -> Self:
        view, ship = context.view, _deploying(context, self.unit)
        top = ship.max_start
        if self.decoy:
            stowed_decoy(context, ship, self.decoy)
            require(self.at, BadDeployment.DECOY_WITHOUT_PLACE)
            scores = [side.score for side in view.sides]
            top = top_start(view.field, DECOY_THRUST, view.side(view.viewer).score, min(scores))
            default = _default(view, ship.id, places(view, 1)[0]).motion
        else:
            require(not ship.placed, BadDeployment.ALREADY_PLACED, ship=ship.id)
            default = deployments(view, context.others)[ship.id].motion
        at = self.at or default.at
        heading = default.heading if self.heading is None else self.heading
        velocity = default.velocity if self.velocity is None else self.velocity
        zone = zone_of(view)
        if zone and not inside(at, zone):
            raise IllegalOrder(BadDeployment.OUTSIDE_ZONE(low=spell_point(zone[:2]), high=spell_point(zone[2:])))
        require(1 <= heading <= 12, BadMove.NOT_A_HEADING)
        require(velocity <= top, BadDeployment.TOO_FAST, unit=self.decoy or ship.id, most=top)
        return type(self)(ship.id, at, heading, velocity, self.cloaked, self.decoy)


class Tune(BaseOrder, frozen=True):
    system: str
    setting: str

    windows = ("deploy",)

    def words(self) -> tuple[object, ...]:
        return self.system, self.setting.upper()

    @property
    def slot(self) -> Hashable:
        return Tune, self.system

    def checked(self, context: OrderContext) -> Self:
        _deploying(context, self.unit)
        return self


DeploymentOrder = Deploy | Tune


def _deploying(context: OrderContext, unit: str) -> Ship:
    view = context.view
    order = [side.name for side in view.sides]
    require(view.deploying and order.index(view.deploying) <= order.index(view.viewer), BadDeployment.TOO_LATE)
    return context.able(unit)


def _default(view: View, unit: str, at: Point) -> Deploy:
    """With no top velocity, it is at rest: each limit then depends on thrust, which any other default would betray."""
    width, height = _extent(view)
    heading = heading_towards(_centre(_home(view)), (width / 2, height / 2))
    return Deploy(unit, at, heading, view.field.start_velocity or 0)


def deployments(view: View, orders: Sequence[BaseOrder]) -> dict[str, Deploy]:
    """Where each unplaced ship will start. A cloaked one takes no slot, so that it leaves no gap."""
    written = {order.unit: order for order in of_type(orders, Deploy) if not order.decoy}
    waiting = [ship for ship in view.fleet if not ship.placed]
    shown = [s.id for s in waiting if not s.cloaked and not (s.id in written and written[s.id].cloaked)]
    slots = dict(zip(shown, places(view, len(shown)), strict=True))
    middle = places(view, 1)[0]
    return {s.id: written.get(s.id) or _default(view, s.id, slots.get(s.id, middle)) for s in waiting}


_DEPLOY_PART = re.compile(
    r"(?P<word>heading|velocity|speed|cloaked|cloak|h|v) ?(?P<amount>[0-9]{1,4})(?![0-9.])" rf"|{POINT}|at\b|[ ,]"
)


def _read(unit: str, text: str, decoy: str = "") -> Deploy:
    parts = split_into(_DEPLOY_PART, text)
    if parts is None:
        raise MalformedOrder(BadDeployment.UNREADABLE())
    points = [matched_point(part) for part in parts if part["x"]]
    amounts = [(part["word"][0].replace("s", "v"), int(part["amount"])) for part in parts if part["word"]]
    given = dict(amounts)
    if len(points) > 1 or len(given) < len(amounts):
        raise AmbiguousOrder(BadDeployment.UNREADABLE())
    return Deploy(unit, points[0] if points else None, given.get("h"), given.get("v"), given.get("c", 0), decoy)


_FORMATION = re.compile(
    rf"formation:?(?: (?P<shape>[a-z]{{2,}}))??(?: (?:at )?{POINT}| (?P<axis>[xy]) (?P<value>-?[0-9]{{1,6}}))?"
)


def read_formation(view: View, written: Sequence[BaseOrder], text: str) -> list[Deploy] | None:
    """Moves every unplaced ship of the writer's, and keeps the rest of each one's order."""
    found = _FORMATION.fullmatch(text)
    if not found:
        return None
    expect(found["shape"] in (None, *SHAPES) and text != "formation", BadDeployment.NO_SUCH_FORMATION, shapes=[*SHAPES])
    now = [order for unit, order in deployments(view, written).items() if view.commands(unit)]
    expect(view.window == "deploy" and now, BadDeployment.NOTHING_TO_FORM)
    points = [order.motion.at for order in now]
    x, y = matched_point(found) if found["x"] else centre_of(points)
    if found["axis"]:
        x, y = (float(found["value"]), y) if found["axis"] == "x" else (x, float(found["value"]))
    if found["shape"]:
        # A cloaked ship takes no place of its own, so that it leaves no gap.
        shown = [order for order in now if not order.cloaked and not view.ships[order.unit].cloaked] or now
        slots = dict(zip(shown, in_shape(found["shape"], len(shown), now[0].motion.heading), strict=True))
        points = [slots.get(order, centre_of(list(slots.values()))) for order in now]
    return [replace(order, at=at) for order, at in zip(now, moved_to(points, (x, y), zone_of(view)), strict=True)]


def _read_setting(ship: Ship, pulser: str, text: str) -> Tune:
    expect(text in ("l", "m", "c", "long", "medium", "close"), BadDeployment.NO_SUCH_SETTING)
    return Tune(ship.id, pulser, text[0])


def _read_decoy(ship: Ship, decoy: str, text: str) -> Deploy | None:
    return _read(ship.id, text.removeprefix("deploy").strip(), decoy) if text.startswith("deploy") else None


def _choices(view: View, ship: Ship) -> Iterator[DeploymentOrder]:
    if not ship.placed:
        yield deployments(view, ())[ship.id]
    yield from (Tune(ship.id, pulser.id, setting) for pulser in ship.design.fitted("pulser") for setting in "lmc")


FAMILY = Family(
    DeploymentOrder,
    ship_verbs={"deploy": lambda _, ship, text: _read(ship.id, text)},
    system_verbs={"pulser": _read_setting, "decoy": _read_decoy},
    ship_choices=_choices,
)
