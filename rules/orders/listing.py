"""Every family of orders. A family's own module never imports this."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from rules.orders.families import (
    courses,
    cover,
    deployment_words,
    doctrine,
    gunnery_words,
    moves,
    ordnance_words,
    repairs,
    ship_names,
)
from rules.orders.family import feature_families
from rules.orders.order import BaseOrder

_FIRST = deployment_words.FAMILY, moves.FAMILY, ordnance_words.FAMILY, gunnery_words.FAMILY
_LAST = gunnery_words.DEFENCE, cover.FAMILY, repairs.FAMILY, doctrine.FAMILY, courses.FAMILY, ship_names.FAMILY
FAMILIES = (*_FIRST, *feature_families(), *_LAST)
"""In the order that their choices are offered."""

if TYPE_CHECKING:
    Order = BaseOrder
else:
    # A stored order is decoded by its tag, so msgspec needs every class.
    Order = reduce(or_, (family.orders for family in FAMILIES))
