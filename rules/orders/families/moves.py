"""M1 to M5 and H4: the plot, the mid-turn change, and the move that a damaged computer needs a turn ahead."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Self

import msgspec
from msgspec.structs import replace

from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.basics.reasons import Reason
from rules.basics.windows import MID_TURN, MOVING
from rules.mechanics.movement import helm
from rules.mechanics.movement.helm import Movement
from rules.orders.bearings import with_bearings
from rules.orders.family import Family
from rules.orders.faults import BadMove, require
from rules.orders.move_words import (
    WrittenMove,
    is_a_move,
    is_absolute,
    missing_amounts,
    read_vector_move,
    read_written_move,
)
from rules.orders.order import BaseOrder, OrderContext, OrderT, PlainOrder, as_ordered, of_type, require_working
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre, PlotItem
from rules.pieces.ship import Ship
from rules.views.view import View

_HALF_A_CIRCLE = 6
_AS_A_TURN = re.compile(r"\brotate |(?<=[0-9] )(?=towards? (?![0-9]))")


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
        manoeuvre, movement, plotting = self.manoeuvre, context.view.movement, context.view.window == "plot"
        steering = Act.THRUST if plotting else Act.CHANGE_COURSE
        ship = context.able(self.unit, Act.OBEY if manoeuvre == STEADY else steering)
        if self.start is not None or self.end is not None:
            start, end = ship.velocity, ship.velocity + manoeuvre.accel
            require(self.start in (None, start), BadMove.OTHER_START, ship=ship.id, velocity=start, written=self.start)
            require(self.end in (None, end), BadMove.OTHER_END, velocity=end, written=self.end)
        if plotting:
            _keeps_to_fixed(movement, ship, manoeuvre)
            _refuse(ship, movement.plot_fault(ship, ship.motion, manoeuvre))
        elif manoeuvre != STEADY:
            _refuse(ship, movement.change_fault(ship, manoeuvre))
        return type(self)(ship.id, manoeuvre)

    def distance_from(self, other: BaseOrder) -> tuple[int, ...] | None:
        if not isinstance(other, Move) or self.manoeuvre == STEADY or self.manoeuvre.items or other.manoeuvre.items:
            return None
        pairs = (self.manoeuvre.turn, other.manoeuvre.turn), (self.manoeuvre.accel, other.manoeuvre.accel)
        if all(min(0, wanted) <= amount <= max(0, wanted) for amount, wanted in pairs):
            return tuple(abs(amount - wanted) for amount, wanted in pairs)
        return None


class Next(BaseOrder, frozen=True):
    manoeuvre: Manoeuvre = msgspec.field(name="course")

    windows = ("plot",)

    def words(self) -> tuple[object, ...]:
        return "next", spell_manoeuvre(self.manoeuvre)

    def checked(self, context: OrderContext) -> Self:
        view, ship = context.view, context.able(self.unit, Act.OBEY)
        require("computer" in ship.down, BadMove.COMPUTER_WORKS)
        _, then = view.movement.whole_move(ship.motion, intended_manoeuvre(view, ship, context.others))
        _refuse(ship, view.movement.plot_fault(ship, then, self.manoeuvre))
        return self


class Stance(PlainOrder, frozen=True):
    """It is taken with the plot, and excludes any other."""

    system: ClassVar[str]
    """The kind that it needs."""
    windows = ("plot",)

    def checked(self, context: OrderContext) -> Self:
        # Having no such system is the first thing to say.
        require_working(context.able(self.unit, Act.OBEY), self.system)
        view, ship = context.view, context.able(self.unit, Act.TAKE_STANCE)
        coasts = helm.default_plot(view.movement, ship) == STEADY
        require(coasts or as_ordered(view, ship, [self]).may(Act.THRUST), BadMove.FIXED_THRUST, ship=ship.id)
        return self


class MoveBudget(PlainOrder, frozen=True):
    """An order that limits what its ship's plot may cost."""

    @abstractmethod
    def paying_for(self, view: View, move: Move, orders: Sequence[BaseOrder]) -> list[BaseOrder]:
        """The move, and this order if it must change to pay for it, in an order in which both are accepted."""


def without_budgets(orders: Iterable[OrderT]) -> list[OrderT]:
    """What a move must fit with, where `paying_for` will change its ship's budget to suit."""
    return [order for order in orders if not isinstance(order, MoveBudget)]


def paying_for(view: View, move: Move, orders: Sequence[BaseOrder]) -> list[BaseOrder]:
    budgets = [order for order in orders if isinstance(order, MoveBudget) and order.unit == move.unit]
    return budgets[-1].paying_for(view, move, orders) if budgets else [move]


def _refuse(ship: Ship, fault: Reason | None) -> None:
    require(not fault, BadMove.BEYOND_THE_SHIP, ship=ship.id, why=fault)


def _keeps_to_fixed(movement: Movement, ship: Ship, plot: Manoeuvre) -> None:
    fixed = ship.core.fixed
    if fixed is not None and plot != helm.fixed_plot(movement, ship):
        move = spell_manoeuvre(fixed)
        require(ship.thrust != ship.core.fixed_thrust, BadMove.FIXED, ship=ship.id, move=move)
        require(movement.restates(plot, fixed), BadMove.FIXED_BUT_FOR_AMOUNTS, ship=ship.id, move=move)


def written_manoeuvre(ship: Ship, orders: Iterable[BaseOrder]) -> Manoeuvre | None:
    moves = of_type(orders, Move, ship.id)
    return moves[-1].manoeuvre if moves else None


def intended_manoeuvre(view: View, ship: Ship, orders: Iterable[BaseOrder]) -> Manoeuvre:
    """What the ship will do in the open window, with these orders."""
    unordered = helm.default_plot(view.movement, ship) if view.window == "plot" else STEADY
    return written_manoeuvre(ship, orders) or unordered


def spell_manoeuvre(manoeuvre: Manoeuvre) -> str:
    turn = f"{'S' if manoeuvre.turn > 0 else 'P'}{abs(manoeuvre.turn)}" if manoeuvre.turn else ""
    accel = f"{manoeuvre.accel:+}" if manoeuvre.accel else ""
    items = " ".join(map(_spell_item, manoeuvre.items))
    return f"{turn}{accel}{items}{' roll' if manoeuvre.roll else ''}".strip() or "steady"


def _spell_item(item: PlotItem) -> str:
    towards = f"@{item.towards}" if item.towards else ""
    return f"face {item.amount}" if item.kind == "face" else f"{item.kind}{item.amount or ''}{towards}"


def read_move(view: View, ship: Ship, text: str) -> Move | None:
    """None if the text is no move at all. One for the other movement system is read too, to be refused with why."""
    unordered = ship.motion
    if view.window in MID_TURN:
        unordered = view.movement.second_half(ship.motion, ship.now.plot, STEADY)
    if not view.field.is_vector:
        text = _AS_A_TURN.sub("turn ", text)
    text = with_bearings(view, ship, unordered.heading, text)
    listed = read_vector_move(text, ship) if view.field.is_vector else None
    if listed:
        return Move(ship.id, listed)
    if written := read_written_move(text, unordered, ship.id):
        return Move(ship.id, _as_much_as_it_can(view, ship, written), written.start, written.end)
    if view.field.is_vector:
        return None
    if lacking := missing_amounts(text):
        raise AmbiguousOrder(BadMove.NO_AMOUNTS(lacking=lacking))
    listed = read_vector_move(text, ship)
    return Move(ship.id, listed) if listed else None


def _as_much_as_it_can(view: View, ship: Ship, written: WrittenMove) -> Manoeuvre:
    """`hard to port` or `full speed`. The turn comes first. With nothing to spare it is 1, to be refused with why."""
    wanted = written.manoeuvre

    def fault(manoeuvre: Manoeuvre) -> Reason | None:
        if view.window in MID_TURN:
            return view.movement.change_fault(ship, manoeuvre)
        return view.movement.plot_fault(ship, ship.motion, manoeuvre)

    fitted = replace(wanted, **dict.fromkeys(written.at_most, 0))
    for part, amount in (("turn", wanted.turn), ("accel", wanted.accel)):
        if part in written.at_most and amount:
            sign, most = (1 if amount > 0 else -1), min(abs(amount), _HALF_A_CIRCLE if part == "turn" else ship.thrust)
            options = [replace(fitted, **{part: sign * size}) for size in range(max(1, most), 0, -1)]
            least = options[-1] if fitted == STEADY else fitted
            fitted = next((one for one in options if not fault(one)), least)
    return fitted


def read_manoeuvre(text: str) -> Manoeuvre:
    listed = read_vector_move(text) if not is_a_move(text) or is_absolute(text) else None
    if listed:
        return listed
    move = read_written_move(text, None)
    if not move or move.start is not None or move.end is not None:
        raise MalformedOrder(BadMove.MISSING())
    return move.manoeuvre


def corrected(first: Move, second: Move) -> Move:
    """Without the turn or the thrust that the second gives afresh."""
    one, other = first.manoeuvre, second.manoeuvre
    turn, accel = 0 if other.turn else one.turn, 0 if other.accel else one.accel
    return replace(first, manoeuvre=replace(one, turn=turn, accel=accel))


def joined(first: Move, second: Move, restating: bool = False) -> Move:
    """One move that was written in two parts. One that is `restating` may say where the first ends up."""
    one, other = first.manoeuvre, second.manoeuvre
    for earlier, later in ((one.turn, other.turn), (one.accel, other.accel)):
        if earlier and later and not (restating and earlier == later):
            raise AmbiguousOrder(BadMove.TWO_MOVES())
    both = Manoeuvre(one.turn or other.turn, one.accel or other.accel, one.roll or other.roll, one.items + other.items)
    return Move(first.unit, both, second.start if first.start is None else first.start, second.end)


def _choices(view: View, ship: Ship) -> Iterator[Move | Next]:
    if view.window in MOVING:
        yield from (Move(ship.id, manoeuvre) for manoeuvre in helm.legal_manoeuvres(view.movement, ship, view.window))
        yield Next(ship.id, STEADY)


FAMILY = Family(
    Move | Next, ship_verbs={"next": lambda _, ship, text: Next(ship.id, read_manoeuvre(text))}, ship_choices=_choices
)
"""A move has no verb: `read_move` is given whatever starts with none."""
