"""Readers for set phrases: those that mean one order, and those that ask for what the rules do not have."""

from collections.abc import Callable, Collection

from rules.basics.errors import IllegalOrder
from rules.basics.reasons import Reason
from rules.orders import naming
from rules.orders.order import BaseOrder
from rules.pieces.ship import Ship
from rules.views.view import View

Idiom = Callable[[View, Ship, str], BaseOrder | None]


def meaning(said: Collection[str], order: Callable[[str], BaseOrder]) -> Idiom:
    """`order` is given the ship's id."""
    return lambda _, ship, text: order(ship.id) if text in said else None


def refusing(said: Collection[str], why: Reason, *instead: str) -> Idiom:
    """`instead` are the nearest orders, without their ship."""

    def read(_: View, ship: Ship, text: str) -> None:
        if text in said:
            raise IllegalOrder(why, *(f"{ship.id} {order}" for order in instead))

    return read


def engages_a_ship(view: View, text: str) -> bool:
    """`engage Cloak` is to fire, if an enemy has that name."""
    return text.startswith("engage ") and bool(naming.contact(view, text.removeprefix("engage ")))
