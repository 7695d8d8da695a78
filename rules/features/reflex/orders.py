"""X4: raising a reflex field."""

from typing import Self

from rules.orders.family import Family
from rules.orders.order import BareOrder, OrderContext
from rules.pieces.ship import Ship


class Reflex(BareOrder, frozen=True):
    verb = "reflex"
    windows = ("plot",)

    def checked(self, context: OrderContext) -> Self:
        context.able_to_take_stance(self.unit, "reflex")
        return self

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.stance = "reflex"


FEATURE = Family(
    Reflex,
    ship_verbs={"reflex": Reflex.read},
    ship_synonyms={"reflex": {"reflex field", "raise reflex", "raise reflex field"}},
    ship_choices=lambda _, ship: [Reflex(ship.id)] if ship.working("reflex") else [],
)
