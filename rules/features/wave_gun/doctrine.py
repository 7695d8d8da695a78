"""A charge is spent like ordnance."""

from collections.abc import Sequence

from rules.doctrine.hooks import Expendable
from rules.features.fronts.doctrine import worth_a_front
from rules.features.fronts.model import front_from
from rules.features.wave_gun.model import charged_guns
from rules.features.wave_gun.orders import FireWave
from rules.orders.check import legal
from rules.orders.listing import Order
from rules.pieces.ship import Ship
from rules.views.view import View


def worthwhile_wave(view: View, ship: Ship, orders: Sequence[Order]) -> FireWave | None:
    if charged_guns(ship) and worth_a_front(view, ship, front_from(ship, "wave"), orders):
        return legal(view, FireWave(ship.id), orders)
    return None


FEATURE = Expendable(worthwhile_wave)
