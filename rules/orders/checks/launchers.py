"""O1, O5, O6: salvos, missiles and plasma."""

from msgspec.structs import replace

from rules.basics.errors import IllegalOrder
from rules.basics.geometry import Point, arcs_to, distance
from rules.designs.system import System
from rules.mechanics.ordnance import LAUNCHERS, load_for, load_reach, loads
from rules.orders.checks.context import OrderContext, require
from rules.orders.fire_control import open_arcs
from rules.orders.model import Place, of_type
from rules.pieces.ship import Ship
from rules.views.view import View


def aim_point(view: View, order: Place) -> Point:
    return order.at or view.contacts[order.target].reckoned(view.second_half)


def place(context: OrderContext, order: Place) -> Place:
    ship = context.fighting(order.unit)
    if order.target:
        context.contact(order.target)
    require(order.target or order.kind != "missile", "a missile is launched at a contact, not at a point")
    require(not order.system or order.kind == "missile", "only a needle missile picks a system")
    kinds = LAUNCHERS[order.kind]
    if order.launcher:
        return _from(context, ship, context.system(ship, order.launcher, *kinds), order)
    used = {other.launcher for other in context.written(Place, ship.id)}
    refusals = []
    for launcher in ship.ready(*kinds):
        try:
            if launcher.id not in used:
                return _from(context, ship, launcher, order)
        except IllegalOrder as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else IllegalOrder(f"{ship.id} has no {order.kind} ready in this half-turn")


def _from(context: OrderContext, ship: Ship, launcher: System, order: Place) -> Place:
    others = context.written(Place, ship.id)
    require(all(other.launcher != launcher.id for other in others), f"{launcher.id} fires once in a half-turn")
    if order.kind == "missile":
        if order.system:
            require(launcher.variant == "needle", f"{launcher.id} has no needle warhead")
            context.needle_system(context.contact(order.target), order.system)
        return replace(order, launcher=launcher.id)
    require(ship.charged_from.get(launcher.id, 0) <= context.view.half_turn, f"{launcher.id} is recharging")
    aim = aim_point(context.view, order)
    arcs = arcs_to(ship.at, ship.heading, aim, ship.rolled)
    require(
        set(arcs) & set(launcher.arcs), f"{launcher.id} does not bear: the aim point is in arc {' and '.join(arcs)}"
    )
    thrusting = ship.under_thrust or bool(context.course(ship).accel)
    require(
        set(open_arcs(ship, ship.at, ship.heading, aim, thrusting)) & set(launcher.arcs),
        "nothing launches aft in a turn in which the ship changes velocity",
    )
    drawn: list[str] = []
    for other in of_type(context.others[: context.place], Place, ship.id):
        if other.kind == "salvo" and (
            load := load_for(ship, ship.design.by_id[other.launcher], aim_point(context.view, other), drawn)
        ):
            drawn.append(load.id)
    available = loads(ship, launcher, drawn)
    require(available, f"{ship.id} has no salvo left in a working magazine")
    furthest = max(load_reach(ship, load) for load in available)
    require(
        load_for(ship, launcher, aim, drawn),
        f"the aim point is {distance(ship.at, aim):.1f} mu away, and {launcher.id} reaches {furthest:g}",
    )
    return replace(order, launcher=launcher.id)
