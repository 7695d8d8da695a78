from enum import auto
from typing import Self

from rules.basics.errors import MalformedOrder
from rules.basics.reasons import Why
from rules.orders.family import Family
from rules.orders.idioms import refusing
from rules.orders.order import OrderContext, PlainOrder
from rules.orders.verb_words import phrases
from rules.pieces.ship import Ship
from rules.views.view import View

STRUCK = "struck"
"""The cause of a hulk."""


class BadStrike(Why):
    HAS_A_TARGET = auto()
    NO_SCUTTLING = auto()


class Strike(PlainOrder, frozen=True):
    verb = "strike"
    windows = ("plot",)
    is_drastic = True
    cancels_others = True

    def checked(self, context: OrderContext) -> Self:
        context.not_a_decoy(self.unit)
        return self


def _read(_: View, ship: Ship, text: str) -> Strike:
    if text:
        attack = "fighters attack" if ship.design.fitted("bay") else "fire"
        raise MalformedOrder(BadStrike.HAS_A_TARGET(), f"{ship.id} {attack} {text.removeprefix('at ')}")
    return Strike(ship.id)


_COLOURS = phrases({"strike", "strikes", "haul down"}, {"", "the", "our", "my", "her", "its"}, {"colours", "colors"})
_SCUTTLING = phrases({"scuttle", "abandon", "blow up"}, {"ship", "the ship"}) | {
    "scuttle",
    "self destruct",
    "self-destruct",
}

FEATURE = Family(
    Strike,
    ship_verbs={"strike": _read},
    ship_synonyms={"strike": _COLOURS | phrases({"surrender"}, {"", "ship", "the ship"}) | {"surrenders"}},
    idioms=(refusing(_SCUTTLING, BadStrike.NO_SCUTTLING()),),
)
