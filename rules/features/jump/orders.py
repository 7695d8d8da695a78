"""X9: preparing to jump out."""

from enum import auto
from typing import Self

from rules.basics.reasons import Why
from rules.mechanics.movement import helm
from rules.orders.families.moves import Next
from rules.orders.family import Family
from rules.orders.faults import require
from rules.orders.order import BareOrder, OrderContext
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship


class BadJump(Why):
    FIXED_THRUST = auto()
    NEXT_THRUST = auto()


class Jump(BareOrder, frozen=True):
    verb = "jump"
    windows = ("plot",)
    is_drastic = True

    def checked(self, context: OrderContext) -> Self:
        ship = context.able_to_take_stance(self.unit, "ftl")
        require(helm.default_plot(context.view.movement, ship) == STEADY, BadJump.FIXED_THRUST, ship=ship.id)
        coasts_next = all(order.manoeuvre == STEADY for order in context.written(Next, ship.id))
        require(coasts_next, BadJump.NEXT_THRUST, ship=ship.id)
        return self

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.stance, ship.leaves_in = "jump", turn + 1


FEATURE = Family(Jump, ship_verbs={"jump": Jump.read}, ship_synonyms={"jump": {"jump out"}})
