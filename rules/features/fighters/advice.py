"""One mission for all the groups of some carriers, with what that needs of the carriers and the interceptors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.advice.hooks import Shorthand
from rules.basics.errors import IllegalOrder
from rules.basics.geometry import Point, distance, near
from rules.basics.reasons import Reason
from rules.features.fighters.doctrine import GO_HOME, mission_in_force, ordered_mission
from rules.features.fighters.orders import Fly, Launch
from rules.orders.check import allowed, check
from rules.orders.families.doctrine import truces_after
from rules.orders.families.moves import Move, written_manoeuvre
from rules.orders.listing import Order
from rules.orders.order import spell, survivor
from rules.orders.picks import Pick
from rules.orders.sheet import Sheet
from rules.pieces.fighter_group import FighterGroup, Mission, Task
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import View

_TASKS: tuple[Task, ...] = ("attack", "screen", "land")


class Sortie(NamedTuple):
    orders: list[Order]
    grounded: dict[str, Reason]
    """The carriers that have groups to send and cannot launch them."""


def groups_to_send(view: View, carriers: Sequence[str] = ()) -> list[FighterGroup]:
    """Those in flight or ready to launch, of these carriers or else of all that the viewer commands."""
    own = (group for group in view.groups.values() if view.commands(group.id))
    return [one for one in own if (one.flying or view.can_launch(one)) and (one.carrier in carriers or not carriers)]


def start_of(view: View, group: FighterGroup) -> Point:
    return group.at if group.flying else view.ships[group.carrier].at


def _with(orders: Sequence[Order], new: Sequence[Order]) -> list[Order]:
    kept = list(orders)
    for order in new:
        kept = [*filter(None, (survivor(old, order, False) for old in kept)), order]
    return kept


def _launch(view: View, carrier: Ship, orders: Sequence[Order]) -> list[Order]:
    """F2: a turn or a change of speed that is written for the carrier gives way. Raises IllegalOrder."""
    written = written_manoeuvre(carrier, orders) or STEADY
    holding = Move(carrier.id, Manoeuvre(roll=written.roll))
    first: list[Order] = [holding] if not written.holds_course and allowed(view, holding, orders) else []
    *others, launch = _with(orders, [*first, Launch(carrier.id)])
    return [*first, check(view, launch, others)]


def _escorts(view: View, groups: Sequence[FighterGroup], orders: Sequence[Order]) -> Iterator[Fly]:
    """An interceptor with nothing to do takes an enemy group that it can reach, or else guards its carrier."""
    friends = (view.viewer, *truces_after(view.truces, orders))
    prey = [flight for flight in view.flights.values() if flight.side not in friends]
    for group in groups:
        if group.type.attacks_ships or mission_in_force(view, group, ordered_mission(group, orders), view.flights):
            continue
        start = start_of(view, group)
        if in_reach := [(distance(start, one.at), one.id) for one in prey if near(start, one.at, group.type.move)]:
            _, nearest = min(in_reach)
            prey = [one for one in prey if one.id != nearest]
            yield Fly(group.id, Mission("intercept", nearest))
        else:
            yield Fly(group.id, Mission("screen", group.carrier))


def sortie(view: View, written: Sequence[Order], mission: Mission, carriers: Sequence[str] = ()) -> Sortie:
    """In a moving window. Each order is accepted after those before it."""
    groups, is_a_strike = groups_to_send(view, carriers), mission.task == "attack"
    able = [one for one in groups if (one.can_attack or not is_a_strike) and (one.flying or mission != GO_HOME)]
    found = Sortie([], {})
    for carrier in dict.fromkeys(group.carrier for group in able if not group.flying):
        try:
            found.orders.extend(_launch(view, view.ships[carrier], _with(written, found.orders)))
        except IllegalOrder as refusal:
            found.grounded[carrier] = refusal.reason
    launched = _with(written, found.orders)
    missions = [Fly(group.id, mission) for group in able]
    missions += _escorts(view, groups, launched) if is_a_strike else ()
    found.orders.extend(order for order in missions if allowed(view, order, launched))
    return found


def sending(mission: Mission, carriers: Sequence[str] = ()) -> Pick:
    return FEATURE.pick(mission.task, mission.target or "-", *carriers)


def _spelt_out(view: View, sheet: Sheet, words: Sequence[str]) -> str:
    task, target, *carriers = words
    mission = Mission(next(one for one in _TASKS if one == task), target.strip("-"))
    orders = sortie(view, sheet.get(view.window, []), mission, carriers).orders
    lines = [spell(order) for order in orders]
    for carrier in (view.ships[order.unit] for order in orders if isinstance(order, Launch)):
        if view.window == "plot" and written_manoeuvre(carrier, sheet.get("adjust", [])) not in (None, STEADY):
            lines.append(f"adjust: {spell(Move(carrier.id, STEADY))}")
    return "\n".join(lines)


FEATURE = Shorthand("sortie", _spelt_out)
