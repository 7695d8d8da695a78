from collections.abc import Iterator
from enum import auto
from typing import Self

from rules.basics.reasons import Why
from rules.basics.windows import MOVING
from rules.orders.family import Family
from rules.orders.faults import BadLaunch, require
from rules.orders.order import BaseOrder, OrderContext, PlainOrder, require_working
from rules.orders.phrases import read_number
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import View


class BadMines(Why):
    NO_NUMBER = auto()
    TOO_MANY = auto()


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
        ship = context.able(self.unit, Act.LAUNCH)
        require_working(ship, "minelayer")
        layers = len(ship.ready("minelayer"))
        require(layers, BadLaunch.NONE_LEFT, ship=ship.id, kind="mine")
        require(1 <= self.number <= layers, BadMines.TOO_MANY, ship=ship.id, most=layers)
        return self


class Minesweep(PlainOrder, frozen=True):
    verb = "minesweep"
    windows = ("plot",)

    def checked(self, context: OrderContext) -> Self:
        require_working(context.able(self.unit, Act.OBEY), "minesweeper")
        return self

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.now.minesweeping = True


MineOrder = LayMine | Minesweep


def _choices(_: View, ship: Ship) -> Iterator[MineOrder]:
    yield from (LayMine(ship.id, number + 1) for number in range(len(ship.ready("minelayer"))))
    if ship.working("minesweeper"):
        yield Minesweep(ship.id)


FEATURE = Family(
    MineOrder,
    ship_verbs={
        "mine": lambda _, ship, text: LayMine(ship.id, read_number(text or "1", BadMines.NO_NUMBER)),
        "minesweep": Minesweep.read_bare,
    },
    ship_synonyms={
        "mine": {"lay mine", "lay a mine", "lay mines", "drop mine", "drop a mine"},
        "minesweep": {"sweep mines", "sweep for mines"},
    },
    ship_choices=_choices,
)
