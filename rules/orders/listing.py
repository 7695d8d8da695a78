"""Every family of orders. A family's own module never imports this."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from rules.orders.families import defence, deployment, doctrine, gunnery, moves, ordnance, repairs
from rules.orders.family import feature_families
from rules.orders.order import BaseOrder

FAMILIES = (
    *(module.FAMILY for module in (deployment, moves, ordnance, gunnery)),
    *feature_families(),
    *(module.FAMILY for module in (defence, repairs, doctrine)),
)
"""In the order that their choices are offered."""

if TYPE_CHECKING:
    Order = BaseOrder
else:
    # A stored order is decoded by its tag, so msgspec needs every class.
    Order = reduce(or_, (family.orders for family in FAMILIES))
