"""X5 to X10: mines and sweeping them, ramming, boarding, jumping out and striking."""

from collections.abc import Iterable, Iterator
from typing import Self

from rules.basics.errors import IllegalOrder, MalformedOrder
from rules.basics.text import count
from rules.basics.windows import MOVING
from rules.features.boarding.model import boarding_factors, boarding_fault
from rules.mechanics.movement import helm
from rules.orders import naming
from rules.orders.context import OrderContext, require
from rules.orders.families.next_move import Next
from rules.orders.family import Family, targets_by_range
from rules.orders.order import BaseOrder, OrderT, of_type
from rules.orders.phrases import nothing_more, read_number
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship
from rules.views.view import Contact, View


class LayMine(BaseOrder, frozen=True):
    number: int = 1
    """One from each of that many minelayers."""

    windows = MOVING
    reveals = True

    def words(self) -> tuple[object, ...]:
        return "mine", self.number != 1 and str(self.number)

    def distance_from(self, other: BaseOrder) -> tuple[int, ...] | None:
        return (abs(self.number - other.number),) if isinstance(other, LayMine) else None

    def checked(self, context: OrderContext) -> Self:
        ship = context.fighting(self.unit)
        context.require_may_launch(ship)
        require(ship.working("minelayer"), f"{ship.id} has no working minelayer")
        require(layers := len(ship.ready("minelayer")), f"{ship.id} has no mine left")
        require(1 <= self.number <= layers, f"{ship.id} can lay {count(layers, 'mine')} in a half-turn")
        return self


class Minesweep(BaseOrder, frozen=True):
    windows = ("plot",)

    def words(self) -> tuple[object, ...]:
        return ("minesweep",)

    def checked(self, context: OrderContext) -> Self:
        require(context.controlled(self.unit).working("minesweeper"), f"{self.unit} has no working minesweeper")
        return self


class Ram(BaseOrder, frozen=True):
    target: str

    windows = MOVING
    is_drastic = True

    def words(self) -> tuple[object, ...]:
        return "ram", self.target

    def checked(self, context: OrderContext) -> Self:
        _close_target(context, self.unit, self.target)
        require(not context.written(Minesweep, self.unit), f"{self.unit} attacks no ship while it sweeps for mines")
        return self


class Board(BaseOrder, frozen=True):
    target: str

    windows = ("fire2",)

    def words(self) -> tuple[object, ...]:
        return "board", self.target

    def checked(self, context: OrderContext) -> Self:
        ship, contact = _close_target(context, self.unit, self.target)
        require(ship.design.crewed, f"{ship.id} is a bioship, with no crew to send")
        require(not ship.has_boarded, f"{ship.id} has made its one boarding of the battle")
        require(boarding_factors(ship), f"{ship.id} has too little hull left to raise a boarding party")
        if not contact.known or not contact.motion:
            raise IllegalOrder(f"{contact.id} is not an identified ship")
        require(contact.known.design.crewed, f"{contact.id} is a bioship, which cannot be boarded")
        fault = boarding_fault(ship.motion, contact.motion)
        require(not fault, f"{contact.id} {fault}")
        return self


class Jump(BaseOrder, frozen=True):
    windows = ("plot",)
    stance = "jump"
    is_drastic = True

    def words(self) -> tuple[object, ...]:
        return ("jump",)

    def checked(self, context: OrderContext) -> Self:
        ship = context.controlled(self.unit)
        require(ship.working("ftl"), f"{ship.id} has no working FTL drive")
        require(ship.stance != self.stance, f"{ship.id} is already preparing to jump")
        context.require_no_stance(ship, self.stance)
        fixed = helm.default_plot(context.view.movement, ship)
        require(fixed == STEADY, f"{ship.id}'s fixed move spends thrust, and a jump allows none")
        require(
            all(order.manoeuvre == STEADY for order in context.written(Next, ship.id)),
            f"{ship.id} can spend no thrust in the turn of its jump",
        )
        return self


class Strike(BaseOrder, frozen=True):
    windows = ("plot",)
    is_drastic = True

    def words(self) -> tuple[object, ...]:
        return ("strike",)

    def checked(self, context: OrderContext) -> Self:
        require(not context.ship(self.unit).decoy, f"{self.unit} is a decoy")
        return self


CloseOrder = LayMine | Minesweep | Ram | Board | Jump | Strike


def _close_target(context: OrderContext, unit: str, target: str) -> tuple[Ship, Contact]:
    ship, contact = context.fighting(unit), context.contact(target)
    context.require_may_attack(ship)
    require(not contact.known or contact.known.status != "hulk", f"{target} is a hulk")
    return ship, contact


def after_striking(orders: Iterable[OrderT]) -> list[OrderT]:
    """X10: a ship that strikes carries out nothing else."""
    orders = list(orders)
    struck = {order.unit for order in of_type(orders, Strike)}
    return [order for order in orders if order.unit not in struck or isinstance(order, Strike)]


def _read_target(view: View, text: str) -> str:
    if not text:
        raise MalformedOrder("that needs a target")
    return naming.enemy(view, text)


def _read_strike(_: View, ship: Ship, text: str) -> Strike:
    if text:
        attack = f"{ship.id} fighters attack {text}" if ship.design.fitted("bay") else f"{ship.id} fire {text}"
        raise MalformedOrder("a ship that strikes surrenders, so that takes no target", attack)
    return Strike(ship.id)


def _choices(view: View, ship: Ship) -> Iterator[CloseOrder]:
    """Never a drastic one, since these become examples."""
    yield from (LayMine(ship.id, number + 1) for number in range(len(ship.ready("minelayer"))))
    if ship.working("minesweeper"):
        yield Minesweep(ship.id)
    if view.window == "fire2":
        yield from (Board(ship.id, target) for target in targets_by_range(view, ship.at))


FAMILY: Family[CloseOrder] = Family(
    ship_verbs={
        "mine": lambda _, ship, text: LayMine(ship.id, read_number(text, "a number of mines, or nothing more", 1)),
        "minesweep": lambda _, ship, text: nothing_more(text, Minesweep(ship.id)),
        "ram": lambda view, ship, text: Ram(ship.id, _read_target(view, text)),
        "board": lambda view, ship, text: Board(ship.id, _read_target(view, text)),
        "jump": lambda _, ship, text: nothing_more(text, Jump(ship.id)),
        "strike": _read_strike,
    },
    ship_choices=_choices,
)
