"""Moves, and what is plotted with them: M1 to M5, H4's computer, cloaks, shrouds and decoy launches."""

from rules import helm
from rules.condition import Condition
from rules.errors import IllegalOrder
from rules.orders.checks.desk import Desk, require
from rules.orders.model import Cloak, Move, Next, ReleaseDecoy, Shroud
from rules.orders.spelling import spell_course
from rules.sensors import MAX_CLOAK
from rules.setup import new_decoy
from rules.ship import STEADY, Course, Ship
from rules.ships.system import System


def _allow(unit: str, fault: str | None) -> None:
    if fault:
        raise IllegalOrder(f"{unit} {fault}")


def move(desk: Desk, order: Move) -> Move:
    ship, course = desk.controlled(order.unit), order.course
    require(order.start in (None, ship.velocity), f"{ship.id} is at velocity {ship.velocity}, not {order.start}")
    end = ship.velocity + course.accel
    require(order.end in (None, end), f"that ends at velocity {end}, not {order.end}")
    if desk.view.window == "plot":
        _keeps_to_fixed(ship, course)
        _allow(ship.id, helm.plot_fault(ship, course, ship.velocity))
    elif course != STEADY:
        _allow(ship.id, helm.change_bar(ship) or helm.change_fault(ship, course))
    return Move(ship.id, course)


def _letters(course: Course) -> tuple[int, int, bool]:
    return helm.sign(course.turn), helm.sign(course.accel), course.roll


def _keeps_to_fixed(ship: Ship, course: Course) -> None:
    if ship.fixed is None or course == helm.fixed_course(ship):
        return
    fixed = f"{ship.id}'s computer is down, and this turn's move is fixed as {spell_course(ship.fixed)}"
    require(ship.thrust != ship.fixed_thrust, f"{fixed}; write the following one with next")
    require(_letters(course) == _letters(ship.fixed), f"{fixed}; only its amounts may change, and none to zero")


def next_move(desk: Desk, order: Next) -> Next:
    ship = desk.controlled(order.unit)
    require("computer" in ship.down, "only a ship with a damaged computer writes its move a turn ahead")
    _allow(ship.id, helm.plot_fault(ship, order.course, ship.velocity + desk.course(ship).accel))
    return order


def has_cloak(ship: Condition, turns: int) -> None:
    require(ship.working("cloak"), "it has no working cloak")
    require(1 <= turns <= MAX_CLOAK, f"a cloak lasts 1 to {MAX_CLOAK} turns")


def cloak(desk: Desk, order: Cloak) -> Cloak:
    ship = desk.controlled(order.unit)
    has_cloak(ship, order.turns)
    require(not ship.cloak_turns, f"{ship.id} is already cloaked")
    require(desk.view.turn >= ship.cloak_from, f"{ship.id} has just returned, and stays visible for this turn")
    return order


def shroud(desk: Desk, order: Shroud) -> Shroud:
    require(desk.controlled(order.unit).working("shroud"), f"{order.unit} has no working shroud")
    return order


def stowed_decoy(desk: Desk, ship: Ship, name: str) -> System:
    system = desk.system(ship, name, "decoy")
    require(system.variant != "magazine" or ship.working("sml"), f"{name} needs a working salvo launcher")
    return system


def release_decoy(desk: Desk, order: ReleaseDecoy) -> ReleaseDecoy:
    ship = desk.controlled(order.unit)
    desk.unshrouded(ship)
    decoy = new_decoy("", ship.side, stowed_decoy(desk, ship, order.system).size, desk.view.field)
    _allow("a decoy", helm.plot_fault(decoy, order.course, ship.velocity))
    return order
