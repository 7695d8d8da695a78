"""S2 and S3: where ships and decoys start, and how pulsers are set."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import product
from typing import Self

import msgspec
from msgspec.structs import replace

from rules.basics.errors import IllegalOrder
from rules.basics.geometry import Box, Point, advance, heading_towards, inside, near, turn_between, turned
from rules.orders.families.ordnance import stowed_decoy
from rules.orders.faults import BadDeployment, BadMove, BadPlace, expect, require
from rules.orders.order import BaseOrder, OrderContext, of_type, spell
from rules.orders.phrases import spell_point
from rules.orders.places import PLAINEST, Way
from rules.pieces.motion import Motion
from rules.pieces.setup import top_start
from rules.pieces.ship import DECOY_THRUST, Ship
from rules.views.view import View

SPACING = 5.0
_OPEN_SPACE_GAP = 60
_LONGEST_CHAIN = 6
_MOST_SLOTS = 40
_BLOCK = 9
"""The size that a block is taken to be, while it is filled a ship at a time."""
_ELBOW_ROOM = 0.9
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


def spot(view: View, way: tuple[int, int]) -> Point:
    """That way from the zone's centre, a little inside its edge."""
    box = _home(view)
    x, y = (
        middle + sign * max(0, (box[axis + 2] - box[axis]) / 2 - SPACING / 2)
        for axis, (middle, sign) in enumerate(zip(_centre(box), way, strict=True))
    )
    return x, y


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


class Relative(msgspec.Struct, frozen=True):
    """To start as another ship does."""

    anchor: str
    ways: tuple[Way, ...] = ()
    """With none, on whichever side has room."""
    gap: float | None = None
    alongside: bool = True
    """It takes its place from that ship too, and not only its heading and velocity."""

    def words(self) -> str:
        if not self.alongside:
            return f"match {self.anchor}"
        gap = "" if self.gap is None else f"{self.gap:g} "
        if not self.ways:
            return f"{gap}beside {self.anchor}"
        if len(self.ways) == 1 and self.ways[0] in PLAINEST:
            return " of ".join((gap + PLAINEST[self.ways[0]], self.anchor))
        sense = "" if len(self.ways) > 1 else " relative" if self.ways[0].from_the_bow else " true"
        return f"{gap}bearing {self.ways[0].clock}{sense} from {self.anchor}"


class Deploy(BaseOrder, frozen=True):
    at: Point | None = None
    heading: int | None = None
    velocity: int | None = None
    cloaked: int = 0
    decoy: str = ""
    """The decoy system that is placed, where it is not the ship itself."""
    relative: Relative | None = None
    shape: str | None = None
    """It takes the first free place in that shape."""
    amends: bool = False
    """What it leaves out stays as it was written. A checked order has none of these three."""

    windows = ("deploy",)
    once_a_sentence = True

    def words(self) -> tuple[object, ...]:
        return (
            self.decoy,
            "start" if self.amends else "deploy",
            self.shape,
            self.relative and self.relative.words(),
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

    def filled_from(self, other: "Deploy") -> Self:
        return replace(
            self,
            at=self.at or other.at,
            heading=other.heading if self.heading is None else self.heading,
            velocity=other.velocity if self.velocity is None else self.velocity,
            cloaked=self.cloaked or other.cloaked,
        )

    def completed_from(self, earlier: Iterable[BaseOrder]) -> Self:
        old = [one for one in of_type(earlier, Deploy, self.unit) if one.slot == self.slot] if self.amends else []
        if not old:
            return self
        return self.filled_from(replace(old[0], heading=None, velocity=None) if self.relative else old[0])

    def checked(self, context: OrderContext) -> Self:
        view, ship = context.view, _deploying(context, self.unit)
        top = ship.max_start
        if self.decoy:
            stowed_decoy(context, ship, self.decoy)
            require(self.at or self.relative, BadDeployment.DECOY_WITHOUT_PLACE)
            scores = [side.score for side in view.sides]
            top = top_start(view.field, DECOY_THRUST, view.side(view.viewer).score, min(scores))
            default = _default(view, ship.id, places(view, 1)[0]).motion
        else:
            require(not ship.placed, BadDeployment.ALREADY_PLACED, ship=ship.id)
            default = deployments(view, context.others)[ship.id].motion
        if self.relative:
            anchor = _start_of(context, self, self.relative.anchor)
            default = anchor if self.relative.alongside else replace(anchor, at=default.at)
        heading = default.heading if self.heading is None else self.heading
        at = self.at or default.at
        if self.relative and self.relative.alongside:
            at = _first_free(context, _beside(self, self.relative, default))
        elif self.shape:
            at = _first_free(context, [_slot(self.shape, place, at, heading) for place in range(_MOST_SLOTS)])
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


def _start_of(context: OrderContext, order: Deploy, anchor: str) -> Motion:
    require(order.decoy or anchor != order.unit, BadDeployment.BESIDE_ITSELF)
    placing = deployments(context.view, context.others).get(anchor)
    return placing.motion if placing else context.view.ships[anchor].motion


def _slot(shape: str, place: int, first: Point, heading: int) -> Point:
    """A line grows both ways from its first place, so that it stays centred on it."""
    step = (place + 1) // 2 * (-1) ** place if shape in ("line", "spread") else place
    side, ahead = SHAPES[shape](step, _BLOCK)
    return advance(advance(first, turned(heading, 3), SPACING * side), heading, SPACING * ahead)


def _beside(order: Deploy, relative: Relative, anchor: Motion) -> Iterator[Point]:
    """The places that fit its words, the best first. With no gap given, a shallow zone may close it up."""
    ways = sorted({way.on_the_map(anchor.heading) for way in relative.ways})
    if len(ways) > 1:
        rivals = (replace(order, relative=replace(relative, ways=(way,))) for way in relative.ways)
        raise IllegalOrder(BadPlace.BOW_OR_MAP(), *map(spell, rivals))
    ways = ways or [turned(anchor.heading, 3), turned(anchor.heading, -3)]
    is_abeam = turn_between(anchor.heading, ways[0]) in (3, -3)
    for gap in (SPACING, 4, 3, 2, 1) if relative.gap is None else (relative.gap,):
        for place, way in product(range(_MOST_SLOTS), ways):
            first = advance(anchor.at, way, gap)
            if order.shape in ((None, "line") if is_abeam else ("column",)):
                yield advance(first, way, SPACING * place)
            else:
                yield _slot(order.shape or "line", place, first, anchor.heading)


def _first_free(context: OrderContext, wanted: Iterable[Point]) -> Point:
    view, zone = context.view, zone_of(context.view)
    taken = [order.motion.at for order in of_type(context.others, Deploy)]
    taken += [ship.at for ship in view.fleet if ship.placed]
    points = [(round(x, 2), round(y, 2)) for x, y in wanted]
    if zone:
        points = [at for at in points if inside(at, zone)]
        require(points, BadDeployment.OUTSIDE_ZONE, low=spell_point(zone[:2]), high=spell_point(zone[2:]))
    return next((at for at in points if not any(near(at, other, _ELBOW_ROOM) for other in taken)), points[0])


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


def towards_the_enemy(view: View) -> int:
    """Those that are placed, or else their zones."""
    zones = [_centre(side.zone) for side in view.sides if side.zone and side.name != view.viewer]
    marks = [contact.at for contact in view.contacts.values()] or zones or [_centre((0, 0, *_extent(view)))]
    return heading_towards(_centre(_home(view)), centre_of(marks))


def deployments(view: View, orders: Sequence[BaseOrder]) -> dict[str, Deploy]:
    """Where each unplaced ship will start. A cloaked one takes no slot, so that it leaves no gap."""
    written = {order.unit: order for order in of_type(orders, Deploy) if not order.decoy}
    waiting = [ship for ship in view.fleet if not ship.placed]
    shown = [s.id for s in waiting if not s.cloaked and not (s.id in written and written[s.id].cloaked)]
    slots = dict(zip(shown, places(view, len(shown)), strict=True))
    middle = places(view, 1)[0]
    return {s.id: written.get(s.id) or _default(view, s.id, slots.get(s.id, middle)) for s in waiting}


def formed(view: View, written: Sequence[BaseOrder], wanted: Deploy, x: float | None, y: float | None) -> list[Deploy]:
    """Every unplaced ship of the writer's, in the shape and with the motion that is `wanted`, centred there."""
    now = [order for unit, order in deployments(view, written).items() if view.commands(unit)]
    expect(view.window == "deploy" and now, BadDeployment.NOTHING_TO_FORM)
    now = [replace(replace(wanted, at=None, shape=None).filled_from(order), unit=order.unit) for order in now]
    points = [order.motion.at for order in now]
    middle = centre_of(points)
    if wanted.shape:
        # A cloaked ship takes no place of its own, so that it leaves no gap.
        shown = [order for order in now if not order.cloaked and not view.ships[order.unit].cloaked] or now
        slots = dict(zip(shown, in_shape(wanted.shape, len(shown), now[0].motion.heading), strict=True))
        points = [slots.get(order, centre_of(list(slots.values()))) for order in now]
    centre = middle[0] if x is None else x, middle[1] if y is None else y
    return [replace(order, at=at) for order, at in zip(now, moved_to(points, centre, zone_of(view)), strict=True)]


def anchors_first(orders: Sequence[object]) -> list[int]:
    """The order in which to take a message's lines, so that a ship is placed before any that is placed beside it."""
    placings = {place: one for place, one in enumerate(orders) if isinstance(one, Deploy)}
    last = {one.unit: place for place, one in placings.items() if not one.decoy}
    turns = {place: (place, 0) for place in range(len(orders))}
    for _ in range(_LONGEST_CHAIN):
        latest: dict[str, tuple[int, int]] = {}
        for place, order in placings.items():
            waits = [turns[place], latest.get(order.unit, (0, 0))]
            if order.relative and order.relative.anchor in last and order.relative.anchor != order.unit:
                after, depth = turns[last[order.relative.anchor]]
                waits.append((after, depth + 1))
            turns[place] = latest[order.unit] = max(waits)
    return sorted(turns, key=lambda place: turns[place])


def choices(view: View, ship: Ship) -> Iterator[DeploymentOrder]:
    if not ship.placed:
        yield deployments(view, ())[ship.id]
    yield from (Tune(ship.id, pulser.id, setting) for pulser in ship.design.fitted("pulser") for setting in "lmc")
