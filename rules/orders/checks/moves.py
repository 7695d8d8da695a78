"""Moves, and what is plotted with them: M1 to M5, H4's computer, cloaks, shrouds and decoy launches."""

from rules.basics.errors import IllegalOrder
from rules.designs.system import System
from rules.mechanics import helm
from rules.mechanics.sensors import MAX_CLOAK
from rules.orders.checks.context import OrderContext, require
from rules.orders.model import Cloak, Move, Next, ReleaseDecoy, Shroud
from rules.orders.spelling import spell_course
from rules.pieces.condition import Condition
from rules.pieces.setup import new_decoy
from rules.pieces.ship import STEADY, Manoeuvre, Ship


def _allow(unit: str, fault: str | None) -> None:
    if fault:
        raise IllegalOrder(f"{unit} {fault}")


def move(context: OrderContext, order: Move) -> Move:
    ship, course = context.controlled(order.unit), order.course
    require(order.start in (None, ship.velocity), f"{ship.id} is at velocity {ship.velocity}, not {order.start}")
    end = ship.velocity + course.accel
    require(order.end in (None, end), f"that ends at velocity {end}, not {order.end}")
    if context.view.window == "plot":
        _keeps_to_fixed(ship, course)
        _allow(ship.id, helm.plot_fault(ship, course, ship.velocity))
    elif course != STEADY:
        _allow(ship.id, helm.change_bar(ship) or helm.change_fault(ship, course))
    return Move(ship.id, course)


def _letters(course: Manoeuvre) -> tuple[int, int, bool]:
    return helm.sign(course.turn), helm.sign(course.accel), course.roll


def _keeps_to_fixed(ship: Ship, course: Manoeuvre) -> None:
    if ship.fixed is None or course == helm.fixed_course(ship):
        return
    fixed = f"{ship.id}'s computer is down, and this turn's move is fixed as {spell_course(ship.fixed)}"
    require(ship.thrust != ship.fixed_thrust, f"{fixed}; write the following one with next")
    require(_letters(course) == _letters(ship.fixed), f"{fixed}; only its amounts may change, and none to zero")


def next_move(context: OrderContext, order: Next) -> Next:
    ship = context.controlled(order.unit)
    require("computer" in ship.down, "only a ship with a damaged computer writes its move a turn ahead")
    _allow(ship.id, helm.plot_fault(ship, order.course, ship.velocity + context.course(ship).accel))
    return order


def has_cloak(ship: Condition, turns: int) -> None:
    require(ship.working("cloak"), "it has no working cloak")
    require(1 <= turns <= MAX_CLOAK, f"a cloak lasts 1 to {MAX_CLOAK} turns")


def cloak(context: OrderContext, order: Cloak) -> Cloak:
    ship = context.controlled(order.unit)
    has_cloak(ship, order.turns)
    require(not ship.cloak_turns, f"{ship.id} is already cloaked")
    require(context.view.turn >= ship.cloak_from, f"{ship.id} has just returned, and stays visible for this turn")
    return order


def shroud(context: OrderContext, order: Shroud) -> Shroud:
    require(context.controlled(order.unit).working("shroud"), f"{order.unit} has no working shroud")
    return order


def stowed_decoy(context: OrderContext, ship: Ship, name: str) -> System:
    system = context.system(ship, name, "decoy")
    require(system.variant != "magazine" or ship.working("sml"), f"{name} needs a working salvo launcher")
    return system


def release_decoy(context: OrderContext, order: ReleaseDecoy) -> ReleaseDecoy:
    ship = context.controlled(order.unit)
    context.unshrouded(ship)
    decoy = new_decoy("", ship.side, stowed_decoy(context, ship, order.system).size, context.view.field)
    _allow("a decoy", helm.plot_fault(decoy, order.course, ship.velocity))
    return order
