"""What standing orders share, and how they will stand once a window's orders are in."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec.structs import replace

from rules.basics.windows import WINDOWS
from rules.mechanics.sensors import sensors_of
from rules.orders.context import OrderContext
from rules.orders.order import BaseOrder
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship, Standing
from rules.views.view import View


def standing_after(ship: Ship, orders: Iterable[BaseOrder]) -> Standing:
    standing = ship.standing
    for order in orders:
        if order.unit == ship.id:
            standing = order.standing_after(ship, standing)
    return standing


class StandingOrder(BaseOrder, frozen=True):
    """For a ship, in any window."""

    windows = WINDOWS
    is_standing = True

    def checked(self, context: OrderContext) -> Self:
        context.not_a_decoy(self.unit)
        return self


def sweeps(ship: Ship, orders: Sequence[BaseOrder]) -> bool:
    return standing_after(ship, orders).sweep and ship.may(Act.SWEEP) and bool(sensors_of(ship))


def sweepers(view: View, orders: Sequence[BaseOrder]) -> list[Ship]:
    """The ships whose sensors sweep in this window."""
    return [ship for ship in view.with_sensors if sweeps(ship, orders)]


def with_standing(view: View, orders: Sequence[BaseOrder]) -> View:
    """The view as it is once the standing orders among these are in."""
    changed = {order.unit for order in orders if order.is_standing} & view.ships.keys()
    ships = {key: replace(view.ships[key], standing=standing_after(view.ships[key], orders)) for key in changed}
    return replace(view, ships=view.ships | ships) if ships else view
