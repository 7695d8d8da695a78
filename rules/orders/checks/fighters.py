"""F2, F3, F5: launches and missions."""

from collections.abc import Sequence

from rules.basics.windows import FIRING
from rules.mechanics.ordnance import STRIKE_RADIUS, in_strike_range
from rules.orders.checks.context import OrderContext, require
from rules.orders.model import Break, Fly, Launch, Order, of_type
from rules.pieces.fighter_group import FighterGroup, Mission


def launch(context: OrderContext, order: Launch) -> Launch:
    view, ship = context.view, context.fighting(order.unit)
    ready = [group.bay for group in view.groups.values() if group.carrier == ship.id and group.can_launch(view.turn)]
    for bay in order.bays:
        context.system(ship, bay, "bay")
        require(bay in ready, f"{bay} holds no group that is ready")
    require(ready, f"{ship.id} has no group ready to launch")
    require(
        not any(course.turn or course.accel for course in (ship.now.plot, context.course(ship))),
        f"{ship.id} can launch only in a turn in which it neither turns nor changes velocity",
    )
    return Launch(ship.id, order.bays or tuple(ready))


def launching(group: FighterGroup, orders: Sequence[Order]) -> bool:
    """Whether these orders take it out of its bay."""
    written = any(group.bay in order.bays for order in of_type(orders, Launch, group.carrier))
    return written and group.fighters > 0 and not group.flying


def airborne(context: OrderContext, unit: str) -> FighterGroup:
    """A group that is in flight, or whose launch is already written."""
    group = context.view.groups[unit]
    require(group.fighters, f"{unit} is gone")
    require(group.flying or launching(group, context.others), f"{unit} is in its bay; launch it first")
    return group


def fly(context: OrderContext, order: Fly) -> Fly:
    view, group, mission = context.view, airborne(context, order.unit), order.mission
    if mission.task in ("attack", "maintain"):
        require(group.type.attacks_ships, "interceptors cannot attack ships")
        require(not group.torpedoes_spent, f"{group.id} must rearm before it attacks again")
    require(group.cef or mission.task == "land", f"{group.id} has no endurance left, and can only land")
    match mission.task:
        case "attack":
            contact = context.contact(mission.target)
            if view.window in FIRING:
                require(not group.engaged, f"{group.id} is in a dogfight")
                reaches = in_strike_range(group.at, contact.at, contact.stealth)
                require(reaches, f"{contact.id} is not within {STRIKE_RADIUS} of {group.id}")
        case "maintain":
            require(group.attacked in view.contacts, f"{group.id} has no attack from the last half-turn to maintain")
            return Fly(group.id, Mission("maintain", group.attacked or ""))
        case "intercept":
            enemy = view.flights.get(mission.target)
            require(enemy and enemy.side != group.side, f"{mission.target} is not an enemy fighter group")
        case "screen":
            require(context.ship(mission.target).visible, f"{mission.target} is cloaked")
        case "land":
            require(view.ships[group.carrier].status == "active", f"{group.id} has no carrier left")
        case "move":
            require(mission.at and view.field.holds(mission.at), "that point is off the table")
    return order


def break_off(context: OrderContext, order: Break) -> Break:
    require(airborne(context, order.unit).engaged, f"{order.unit} is not in a dogfight")
    return order
