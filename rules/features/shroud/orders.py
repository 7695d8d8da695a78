"""G6: raising a shroud."""

from enum import auto
from typing import Self

from rules.basics.reasons import Why
from rules.orders.family import Family
from rules.orders.faults import require
from rules.orders.order import BareOrder, OrderContext
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship


class BadShroud(Why):
    NONE_WORKING = auto()


class Shroud(BareOrder, frozen=True):
    verb = "shroud"
    windows = ("plot",)

    def checked(self, context: OrderContext) -> Self:
        require(context.able(self.unit, Act.OBEY).working("shroud"), BadShroud.NONE_WORKING, ship=self.unit)
        context.able(self.unit, Act.TAKE_STANCE)
        return self

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.shrouded = True


FEATURE = Family(
    Shroud,
    ship_verbs={"shroud": Shroud.read},
    ship_synonyms={"shroud": {"raise shroud"}},
    ship_choices=lambda _, ship: [Shroud(ship.id)],
)
