from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rules.designs.system import System
from rules.doctrine.targets import Rank
from rules.features import declared
from rules.orders.families.gunnery import Fire
from rules.orders.listing import Order
from rules.pieces.ship import Ship
from rules.views.view import View

WeaponsUsed = set[tuple[str, str]]
"""Ships and their weapons."""
Yields = Mapping[str, Mapping[str, float]]
"""For each target, the average damage of each weapon that can fire at it."""


class Purse(NamedTuple):
    """For ships that must pay for what they fire."""

    is_for: Callable[[Ship], bool]
    loaded: Callable[[Ship, System], System]
    """That gun with all that the ship could put through it."""
    allot: Callable[[View, Ship, Yields, Sequence[Order], Mapping[str, Rank], WeaponsUsed], list[Fire]]
    defence_paid: Callable[[Ship, list[str], Sequence[Order]], list[str]]


class Expendable(NamedTuple):
    order: Callable[[View, Ship, Sequence[Order]], Order | None]
    """To fire it, for a ship that may spend what it has and has been told nothing."""


class Steadying(NamedTuple):
    """For what a ship can do only while it holds its course."""

    is_needed: Callable[[View, Ship, Sequence[Order]], bool]


def must_hold_course(view: View, ship: Ship, orders: Sequence[Order]) -> bool:
    return any(one.is_needed(view, ship, orders) for one in declared("doctrine", Steadying))


def purse_of(ship: Ship) -> Purse | None:
    return next((purse for purse in declared("doctrine", Purse) if purse.is_for(ship)), None)
