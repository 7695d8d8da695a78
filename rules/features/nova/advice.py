from collections.abc import Sequence
from enum import auto

from rules.advice.forecast import Silence
from rules.advice.hooks import AdviceHooks
from rules.basics.reasons import Reason, Why
from rules.features.nova.model import Arming, can_fire_nova
from rules.orders.families.gunnery import Hold
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship


class NovaSilence(Why):
    FIRES_IT_ALONE = auto()
    CANNON_DOWN = auto()


def _silence(ship: Ship, orders: Sequence[Order]) -> Reason | None:
    if can_fire_nova(ship):
        return Silence.HOLDING() if of_type(orders, Hold, ship.id) else NovaSilence.FIRES_IT_ALONE()
    is_down = ship.hindrance(Act.ATTACK) is Arming.ARMED and not ship.working("nova")
    return NovaSilence.CANNON_DOWN() if is_down else None


FEATURE = AdviceHooks(silence=_silence)
