"""M1 to M5: the plot, and the mid-turn change."""

import re
from collections.abc import Iterable, Iterator
from typing import Self

import msgspec

from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.basics.windows import MOVING
from rules.mechanics.movement import helm
from rules.mechanics.movement.protocol import Movement
from rules.orders.context import OrderContext, require
from rules.orders.family import Family
from rules.orders.order import BaseOrder, of_type
from rules.orders.phrases import split_into
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import View


def spell_manoeuvre(manoeuvre: Manoeuvre) -> str:
    turn = f"{'S' if manoeuvre.turn > 0 else 'P'}{abs(manoeuvre.turn)}" if manoeuvre.turn else ""
    accel = f"{manoeuvre.accel:+}" if manoeuvre.accel else ""
    return f"{turn}{accel}{' roll' if manoeuvre.roll else ''}".strip() or "steady"


class Move(BaseOrder, frozen=True):
    manoeuvre: Manoeuvre = msgspec.field(name="course")
    start: int | None = None
    """The book's notation gives the velocities before and after."""
    end: int | None = None

    windows = MOVING

    def words(self) -> tuple[object, ...]:
        start = "" if self.start is None else self.start
        end = "" if self.end is None else f":{self.end}"
        return (f"{start}{spell_manoeuvre(self.manoeuvre)}{end}",)

    def checked(self, context: OrderContext) -> Self:
        ship, manoeuvre, movement = context.controlled(self.unit), self.manoeuvre, context.view.movement
        require(self.start in (None, ship.velocity), f"{ship.id} is at velocity {ship.velocity}, not {self.start}")
        end = ship.velocity + manoeuvre.accel
        require(self.end in (None, end), f"that ends at velocity {end}, not {self.end}")
        if context.view.window == "plot":
            _keeps_to_fixed(movement, ship, manoeuvre)
            refuse_fault(ship.id, movement.plot_fault(ship, ship.motion, manoeuvre))
        elif manoeuvre != STEADY:
            refuse_fault(ship.id, helm.change_bar(ship) or movement.change_fault(ship, manoeuvre))
        return type(self)(ship.id, manoeuvre)

    def distance_from(self, other: BaseOrder | None) -> tuple[int, ...]:
        like = other.manoeuvre if isinstance(other, Move) else Manoeuvre(1, 1)
        return abs(self.manoeuvre.turn - like.turn), abs(self.manoeuvre.accel - like.accel)


def refuse_fault(unit: str, fault: str | None) -> None:
    require(not fault, f"{unit} {fault}")


def _keeps_to_fixed(movement: Movement, ship: Ship, plot: Manoeuvre) -> None:
    if (fixed := ship.core.fixed) is None or plot == helm.fixed_plot(movement, ship):
        return
    lead = f"{ship.id}'s computer is down, and this turn's move is fixed as {spell_manoeuvre(fixed)}"
    require(ship.thrust != ship.core.fixed_thrust, f"{lead}; write the following one with next")
    require(movement.restates(plot, fixed), f"{lead}; only its amounts may change, and none to zero")


def written_manoeuvre(ship: Ship, orders: Iterable[BaseOrder]) -> Manoeuvre | None:
    moves = of_type(orders, Move, ship.id)
    return moves[-1].manoeuvre if moves else None


def intended_manoeuvre(view: View, ship: Ship, orders: Iterable[BaseOrder]) -> Manoeuvre:
    """What the ship will do in the open window, with these orders."""
    unordered = helm.default_plot(view.movement, ship) if view.window == "plot" else STEADY
    return written_manoeuvre(ship, orders) or unordered


_MOVE_PART = re.compile(
    r"(?:(?P<port>port|left|p)|(?P<starboard>starboard|stbd|right|s)"
    r"|(?P<accel>\+|accelerate|accel)|(?P<decel>-|decelerate|decel))"
    r" ?(?P<amount>[0-9]{1,4})(?![0-9.])|(?P<roll>roll)|steady|[ ,]|and\b|turn\b"
)


_BOOK = re.compile(r"(?:([0-9]{1,4})(?![0-9]))?(.*?)(?: ?: ?([0-9]{1,4}))?")


def read_move(unit: str, text: str) -> Move | None:
    """None if the text is no move at all."""
    book = _BOOK.fullmatch(text)
    parts = split_into(_MOVE_PART, book[2]) if book else None
    if not book or parts is None or not text.strip(" ,"):
        return None
    if book[1] and not book[2] and not book[3]:
        raise AmbiguousOrder(f"a bare {book[1]} could be a velocity or a change; write the change, with + or -")
    turns = [int(p["amount"]) * (-1 if p["port"] else 1) for p in parts if p["port"] or p["starboard"]]
    accels = [int(p["amount"]) * (-1 if p["decel"] else 1) for p in parts if p["accel"] or p["decel"]]
    if len(turns) > 1 or len(accels) > 1:
        raise AmbiguousOrder("a move has at most one turn and one change of velocity")
    manoeuvre = Manoeuvre(sum(turns), sum(accels), any(part["roll"] for part in parts))
    return Move(unit, manoeuvre, int(book[1]) if book[1] else None, int(book[3]) if book[3] else None)


def read_manoeuvre(text: str) -> Manoeuvre:
    move = read_move("", text)
    if not move or move.start is not None or move.end is not None:
        raise MalformedOrder("that needs a move, such as S1+2")
    return move.manoeuvre


def _choices(view: View, ship: Ship) -> Iterator[Move]:
    if view.window in MOVING:
        yield from (Move(ship.id, manoeuvre) for manoeuvre in helm.legal_manoeuvres(view.movement, ship, view.window))


FAMILY: Family[Move] = Family(ship_choices=_choices)
"""A move has no verb: `read_move` is given whatever starts with none."""
