from enum import auto
from typing import Self

from rules.basics.reasons import Why
from rules.orders.families.moves import Next, Stance
from rules.orders.family import Family
from rules.orders.faults import require
from rules.orders.order import OrderContext
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship


class BadJump(Why):
    NEXT_THRUST = auto()


class Jump(Stance, frozen=True):
    verb = "jump"
    system = "ftl"
    is_drastic = True

    def checked(self, context: OrderContext) -> Self:
        super().checked(context)
        coasts_next = all(order.manoeuvre == STEADY for order in context.written(Next, self.unit))
        require(coasts_next, BadJump.NEXT_THRUST, ship=self.unit)
        return self

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.stance, ship.leaves_in = "jump", turn + 1


FEATURE = Family(Jump, ship_verbs={"jump": Jump.read_bare}, ship_synonyms={"jump": {"jump out"}})
