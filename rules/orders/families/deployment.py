"""S2 and S3: where ships and decoys start, and how pulsers are set."""

import re
from collections.abc import Hashable, Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import AmbiguousOrder, IllegalOrder, MalformedOrder
from rules.basics.geometry import Point, inside
from rules.orders.context import OrderContext, require
from rules.orders.families.decoys import stowed_decoy
from rules.orders.family import Family
from rules.orders.faults import BadDeployment, BadMove
from rules.orders.formation import SHAPES, centre_of, default_motion, in_shape, moved_to, places, zone_of
from rules.orders.order import BaseOrder, of_type
from rules.orders.phrases import POINT, matched_point, spell_point, split_into
from rules.pieces.motion import Motion
from rules.pieces.setup import top_start
from rules.pieces.ship import DECOY_THRUST, Ship
from rules.views.view import View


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
            default = default_motion(view, places(view, 1)[0])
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
    motion = default_motion(view, at)
    return Deploy(unit, at, motion.heading, motion.velocity)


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
    places = [matched_point(part) for part in parts if part["x"]]
    amounts = [(part["word"][0].replace("s", "v"), int(part["amount"])) for part in parts if part["word"]]
    given = dict(amounts)
    if len(places) > 1 or len(given) < len(amounts):
        raise AmbiguousOrder(BadDeployment.PART_TWICE())
    return Deploy(unit, places[0] if places else None, given.get("h"), given.get("v"), given.get("c", 0), decoy)


_FORMATION = re.compile(
    rf"formation:?(?: (?P<shape>[a-z]{{2,}}))??(?: (?:at )?{POINT}| (?P<axis>[xy]) (?P<value>-?[0-9]{{1,6}}))?"
)


def read_formation(view: View, written: Sequence[BaseOrder], text: str) -> list[Deploy] | None:
    """Moves every unplaced ship of the writer's, and keeps the rest of each one's order."""
    found = _FORMATION.fullmatch(text)
    if not found:
        return None
    if found["shape"] not in (None, *SHAPES) or text == "formation":
        raise MalformedOrder(BadDeployment.NO_SUCH_FORMATION(shapes=list(SHAPES)))
    now = [order for unit, order in deployments(view, written).items() if view.commands(unit)]
    if view.window != "deploy" or not now:
        raise MalformedOrder(BadDeployment.NOTHING_TO_FORM())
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
    if text not in ("l", "m", "c", "long", "medium", "close"):
        raise MalformedOrder(BadDeployment.NO_SUCH_SETTING())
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
