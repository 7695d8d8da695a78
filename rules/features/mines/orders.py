import re
from collections.abc import Iterator
from enum import auto
from typing import Self

from rules.basics.errors import IllegalOrder
from rules.basics.reasons import Why
from rules.basics.windows import MOVING
from rules.orders.family import Family
from rules.orders.faults import BadLaunch, require
from rules.orders.order import BaseOrder, OrderContext, PlainOrder, require_working
from rules.orders.phrases import read_number
from rules.orders.verb_words import COUNT, RELEASE, THE, counted, phrases, switching_on
from rules.orders.vocabulary import any_of
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import View


class BadMines(Why):
    NO_NUMBER = auto()
    TOO_MANY = auto()
    NOT_AIMED = auto()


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


_LAYING = re.compile(
    rf"(?:(?:{any_of({'lay', 'lays', 'place', *RELEASE})} )(?:(?P<count>{COUNT}) |(?P<all>all |both ))?)?mines?"
    rf"(?: x ?(?P<times>{COUNT})| here| astern| behind|(?P<aimed> (?:at|on|near|ahead) .+))?"
)


def _read_laying(_: View, ship: Ship, text: str) -> LayMine | None:
    found = _LAYING.fullmatch(text)
    if not found or (found["count"] and found["times"]):
        return None
    if found["aimed"]:
        raise IllegalOrder(BadMines.NOT_AIMED(), f"{ship.id} mine")
    number = len(ship.ready("minelayer")) if found["all"] else counted(found["count"] or found["times"] or "1")
    return LayMine(ship.id, number)


_SWEEPS = phrases({"sweep", "sweep for", "clear"}, THE, {"mines", "minefield"}) | {"minesweeping", "mine sweep"}

FEATURE = Family(
    MineOrder,
    ship_verbs={
        "mine": lambda _, ship, text: LayMine(ship.id, read_number(text or "1", BadMines.NO_NUMBER)),
        "minesweep": Minesweep.read_bare,
    },
    ship_synonyms={
        "mine": {"lay mine", "lay a mine", "lay mines", "drop mine", "drop a mine", "lay minefield", "lay a minefield"},
        "minesweep": _SWEEPS | switching_on("minesweeper"),
    },
    idioms=(_read_laying,),
    ship_choices=_choices,
)
