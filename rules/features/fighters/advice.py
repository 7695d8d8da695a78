"""One mission for all the groups of some carriers, with what that needs of the carriers and the interceptors."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from rules.advice.hooks import Shorthand
from rules.basics.errors import IllegalOrder
from rules.basics.geometry import Point, distance
from rules.basics.reasons import Reason
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.features.fighters.doctrine import GO_HOME, mission_in_force, ordered_mission
from rules.features.fighters.orders import Fly, Launch
from rules.mechanics.ordnance import STRIKE_RADIUS
from rules.orders.check import allowed, check
from rules.orders.families.doctrine import truces_after
from rules.orders.families.moves import Move, written_manoeuvre
from rules.orders.listing import Order
from rules.orders.order import spell, survivor
from rules.orders.picks import Pick
from rules.orders.sheet import Sheet
from rules.pieces.fighter_group import SECONDARY_MOVE, FighterGroup, Mission, Task
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import Contact, Flight, View

_TASKS: tuple[Task, ...] = ("attack", "screen", "land")
Hunters = Literal["escort", "hunt"]
"""The interceptors alone, or every group that can dogfight."""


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


def moves_away(view: View, group: FighterGroup, contact: Contact) -> int:
    gap = distance(start_of(view, group), view.reckoned(contact)) - SECONDARY_MOVE - STRIKE_RADIUS
    return max(1, math.ceil(gap / group.type.move))


def _with(orders: Sequence[Order], new: Sequence[Order]) -> list[Order]:
    kept = list(orders)
    for order in new:
        kept = [*filter(None, (survivor(old, order, False) for old in kept)), order]
    return kept


def _launch(view: View, carrier: Ship, bays: tuple[str, ...], orders: Sequence[Order]) -> list[Order]:
    """F2: a turn or a change of speed that is written for the carrier gives way. Raises IllegalOrder."""
    written = written_manoeuvre(carrier, orders) or STEADY
    holding = Move(carrier.id, Manoeuvre(roll=written.roll))
    first: list[Order] = [holding] if not written.holds_course and allowed(view, holding, orders) else []
    *others, launch = _with(orders, [*first, Launch(carrier.id, bays)])
    return [*first, check(view, launch, others)]


def _launches(view: View, written: Sequence[Order], groups: Sequence[FighterGroup]) -> Sortie:
    found, aboard = Sortie([], {}), [group for group in groups if not group.flying]
    for carrier in dict.fromkeys(group.carrier for group in aboard):
        bays = tuple(group.bay for group in aboard if group.carrier == carrier)
        try:
            found.orders.extend(_launch(view, view.ships[carrier], bays, _with(written, found.orders)))
        except IllegalOrder as refusal:
            found.grounded[carrier] = refusal.reason
    return found


def _sent(view: View, written: Sequence[Order], missions: Sequence[Fly]) -> Sortie:
    """In a moving window. Each order is accepted after those before it."""
    found = _launches(view, written, [view.groups[order.unit] for order in missions])
    launched = _with(written, found.orders)
    found.orders.extend(order for order in missions if allowed(view, order, launched))
    return found


def hostile_flights(view: View, orders: Sequence[Order]) -> list[Flight]:
    friends = (view.viewer, *truces_after(view.truces, orders))
    return [flight for flight in view.flights.values() if flight.side not in friends]


def _interceptions(view: View, groups: Sequence[FighterGroup], orders: Sequence[Order]) -> Iterator[Fly]:
    """Each takes a group of its own while there is one: the fewest moves away, and then the worst for a strike."""
    prey: list[Flight] = []
    for group in groups:
        prey = prey or hostile_flights(view, orders)
        if prey:
            chosen = min(prey, key=partial(_as_prey, start_of(view, group), group.type.move))
            prey.remove(chosen)
            yield Fly(group.id, Mission("intercept", chosen.id))


def _as_prey(start: Point, move: int, flight: Flight) -> tuple[float, ...]:
    gap = distance(start, flight.at)
    return max(1, math.ceil(gap / move)), bool(flight.engaged), FIGHTER_TYPES[flight.kind].clumsy, gap


def _escorts(view: View, groups: Sequence[FighterGroup], orders: Sequence[Order], target: str) -> list[Fly]:
    """Interceptors that are neither guarding nor hunting go for enemy fighters, if any are flying."""
    missions = ((one, mission_in_force(view, one, ordered_mission(one, orders), view.flights)) for one in groups)
    idle = [one for one, mission in missions if not one.type.attacks_ships and (not mission or mission.at)]
    contact = view.contacts.get(target)
    return list(_interceptions(view, idle, orders)) or [Fly(one.id, _covering(view, one, contact)) for one in idle]


def _covering(view: View, escort: FighterGroup, target: Contact | None) -> Mission:
    """A strike that lands in its first move cannot be caught on the way, so the carrier has more need of it."""
    if not target or moves_away(view, escort, target) == 1:
        return Mission("screen", escort.carrier)
    return Mission("move", at=(math.floor(target.at[0]), math.floor(target.at[1])))


def sortie(view: View, written: Sequence[Order], mission: Mission, carriers: Sequence[str] = ()) -> Sortie:
    groups, is_a_strike = groups_to_send(view, carriers), mission.task == "attack"
    able = [one for one in groups if (one.can_attack or not is_a_strike) and (one.flying or mission != GO_HOME)]
    escorts = _escorts(view, groups, written, mission.target) if is_a_strike and able else []
    return _sent(view, written, [*(Fly(group.id, mission) for group in able), *escorts])


def hunt(view: View, written: Sequence[Order], who: Hunters, carriers: Sequence[str] = ()) -> Sortie:
    free = (group for group in groups_to_send(view, carriers) if group.cef and not (group.engaged or group.type.clumsy))
    hunters = [group for group in free if who == "hunt" or not group.type.attacks_ships]
    return _sent(view, written, list(_interceptions(view, hunters, written)))


def hunting(who: Hunters, carriers: Sequence[str] = ()) -> Pick:
    return FEATURE.pick(who, "-", *carriers)


def sending(mission: Mission, carriers: Sequence[str] = ()) -> Pick:
    return FEATURE.pick(mission.task, mission.target or "-", *carriers)


def _spelt_out(view: View, sheet: Sheet, words: Sequence[str]) -> str:
    task, target, *carriers = words
    written = sheet.get(view.window, [])
    if known := next((one for one in _TASKS if one == task), None):
        orders = sortie(view, written, Mission(known, target.strip("-")), carriers).orders
    else:
        orders = hunt(view, written, "escort" if task == "escort" else "hunt", carriers).orders
    lines = [spell(order) for order in orders]
    for carrier in (view.ships[order.unit] for order in orders if isinstance(order, Launch)):
        if view.window == "plot" and written_manoeuvre(carrier, sheet.get("adjust", [])) not in (None, STEADY):
            lines.append(f"adjust: {spell(Move(carrier.id, STEADY))}")
    return "\n".join(lines)


FEATURE = Shorthand("sortie", _spelt_out)
