"""Every family of orders. A family's own module never imports this."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from rules.orders.families import courses, deployment, doctrine, gunnery, moves, ordnance, repairs
from rules.orders.family import feature_families
from rules.orders.order import BaseOrder

_FIRST = deployment.FAMILY, moves.FAMILY, ordnance.FAMILY, gunnery.FAMILY
FAMILIES = (*_FIRST, *feature_families(), gunnery.DEFENCE, repairs.FAMILY, doctrine.FAMILY, courses.FAMILY)
"""In the order that their choices are offered."""

if TYPE_CHECKING:
    Order = BaseOrder
else:
    # A stored order is decoded by its tag, so msgspec needs every class.
    Order = reduce(or_, (family.orders for family in FAMILIES))
