"""M1 to M5: the plot, and the mid-turn change."""

from collections.abc import Iterable, Iterator
from typing import Self

import msgspec

from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.basics.windows import MID_TURN, MOVING
from rules.mechanics.movement import helm
from rules.mechanics.movement.protocol import Movement
from rules.orders.context import STILL_STANCES, OrderContext, require
from rules.orders.family import Family
from rules.orders.move_words import is_a_move, is_absolute, missing_amount, read_written_move
from rules.orders.order import BaseOrder, of_type
from rules.orders.vector_words import read_vector_move, spell_items
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import View


def spell_manoeuvre(manoeuvre: Manoeuvre) -> str:
    turn = f"{'S' if manoeuvre.turn > 0 else 'P'}{abs(manoeuvre.turn)}" if manoeuvre.turn else ""
    accel = f"{manoeuvre.accel:+}" if manoeuvre.accel else ""
    return f"{turn}{accel}{spell_items(manoeuvre.items)}{' roll' if manoeuvre.roll else ''}".strip() or "steady"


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
        stance = context.stance(ship)
        require(manoeuvre == STEADY or stance not in STILL_STANCES, f"{ship.id} can spend no thrust, for its {stance}")
        if context.view.window == "plot":
            _keeps_to_fixed(movement, ship, manoeuvre)
            refuse_fault(ship.id, movement.plot_fault(ship, ship.motion, manoeuvre))
        elif manoeuvre != STEADY:
            refuse_fault(ship.id, helm.change_bar(ship) or movement.change_fault(ship, manoeuvre))
        return type(self)(ship.id, manoeuvre)

    def distance_from(self, other: BaseOrder) -> tuple[int, ...] | None:
        if not isinstance(other, Move) or self.manoeuvre == STEADY or self.manoeuvre.items or other.manoeuvre.items:
            return None
        pairs = (self.manoeuvre.turn, other.manoeuvre.turn), (self.manoeuvre.accel, other.manoeuvre.accel)
        if all(min(0, wanted) <= amount <= max(0, wanted) for amount, wanted in pairs):
            return tuple(abs(amount - wanted) for amount, wanted in pairs)
        return None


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


def read_move(view: View, ship: Ship, text: str) -> Move | None:
    """None if the text is no move at all. One for the other movement system is read too, to be refused with why."""
    if view.field.is_vector and (listed := read_vector_move(text, ship)):
        return Move(ship.id, listed)
    unordered = (
        view.movement.second_half(ship.motion, ship.now.plot, STEADY) if view.window in MID_TURN else ship.motion
    )
    written = read_written_move(text, unordered)
    if written:
        return Move(ship.id, *written)
    if not view.field.is_vector and (advice := missing_amount(text)):
        raise AmbiguousOrder(advice)
    listed = read_vector_move(text, ship)
    return Move(ship.id, listed) if listed else None


def read_manoeuvre(text: str) -> Manoeuvre:
    if (not is_a_move(text) or is_absolute(text)) and (listed := read_vector_move(text)):
        return listed
    move = read_written_move(text, None)
    if not move or move.start is not None or move.end is not None:
        raise MalformedOrder("that needs a move, such as S1+2")
    return move.manoeuvre


def joined(first: Move, second: Move) -> Move:
    """One move that was written in two parts."""
    one, other = first.manoeuvre, second.manoeuvre
    if (one.turn and other.turn) or (one.accel and other.accel):
        raise AmbiguousOrder("a move has at most one turn and one change of velocity")
    manoeuvre = Manoeuvre(
        one.turn + other.turn, one.accel + other.accel, one.roll or other.roll, one.items + other.items
    )
    return Move(first.unit, manoeuvre, first.start, second.end)


def _choices(view: View, ship: Ship) -> Iterator[Move]:
    if view.window in MOVING:
        yield from (Move(ship.id, manoeuvre) for manoeuvre in helm.legal_manoeuvres(view.movement, ship, view.window))


FAMILY: Family[Move] = Family(ship_choices=_choices)
"""A move has no verb: `read_move` is given whatever starts with none."""
