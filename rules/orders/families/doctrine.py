"""What ships do unasked: auto fire and truces; and `clear`, which leaves them to it."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import MalformedOrder
from rules.basics.text import fold, listed
from rules.basics.windows import WINDOWS
from rules.orders.context import OrderContext
from rules.orders.family import Family
from rules.orders.order import BaseOrder, of_type
from rules.orders.phrases import nothing_more, read_switch
from rules.orders.standing_orders import StandingOrder
from rules.pieces.ship import Ship, Standing
from rules.views.view import View


class AutoFire(StandingOrder, frozen=True):
    on: bool

    def words(self) -> tuple[object, ...]:
        return ("auto on" if self.on else "auto off",)

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, auto_fire=self.on)


class Truce(StandingOrder, frozen=True):
    """Its `unit` is the other side."""

    on: bool

    def words(self) -> tuple[object, ...]:
        return () if self.on else ("off",)

    def text(self) -> str:
        return f"truce {super().text()}"

    def checked(self, context: OrderContext) -> Self:
        return self


class Clear(BaseOrder, frozen=True):
    windows = WINDOWS

    def words(self) -> tuple[object, ...]:
        return ("clear",)

    def checked(self, context: OrderContext) -> Self:
        return self

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, sweep=False)


DoctrineOrder = AutoFire | Truce | Clear


def truces_after(truces: Iterable[str], orders: Iterable[BaseOrder]) -> list[str]:
    wanted = dict.fromkeys(truces, True) | {order.unit: order.on for order in of_type(orders, Truce)}
    return [side for side, on in wanted.items() if on]


def read_truce(view: View, text: str) -> Truce | None:
    if not (found := re.fullmatch(r"truce(?: with)?(?: (.+?))?(?: (on|off))?", text)):
        return None
    others = [side.name for side in view.sides if side.name != view.viewer]
    named = [side for side in others if fold(side) == found[1]]
    if not named:
        guess = get_close_matches(found[1] or "", others, 1) or others
        raise MalformedOrder(f"a truce is with {listed(others, 'or')}", f"truce {guess[0]}")
    return Truce(named[0], found[2] != "off")


FAMILY: Family[DoctrineOrder] = Family(
    ship_verbs={
        "auto": lambda _, ship, text: AutoFire(ship.id, read_switch(text)),
        "clear": lambda _, ship, text: nothing_more(text, Clear(ship.id)),
    },
    group_verbs={"clear": lambda _, group, text: nothing_more(text, Clear(group))},
    ship_choices=lambda _, ship: [AutoFire(ship.id, True)],
)
