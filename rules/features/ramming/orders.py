"""X7: a ram is ordered with a move."""

from typing import Self

from rules.basics.windows import MOVING
from rules.orders import naming
from rules.orders.family import Family
from rules.orders.order import OrderContext, PlainOrder
from rules.orders.verb_words import phrases
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship


class Ram(PlainOrder, frozen=True):
    target: str

    verb = "ram"
    windows = MOVING
    is_drastic = True

    def checked(self, context: OrderContext) -> Self:
        context.able(self.unit, Act.ATTACK)
        context.live_contact(self.target)
        return self

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.now.ramming = self.target


_RAMS = {
    *phrases({"", "attempt to", "try to"}, {"ram"}, {"", "into"}),
    *phrases({"ramming"}, {"speed", "attack"}, {"", "at", "on", "against"}),
    "rams",
}

FEATURE = Family(
    Ram,
    ship_verbs={"ram": lambda view, ship, text: Ram(ship.id, naming.enemy(view, text))},
    ship_synonyms={"ram": _RAMS},
)
