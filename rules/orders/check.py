"""Checks one order against a side's view and the rest of its sheet."""

from collections.abc import Sequence

from rules.basics.errors import IllegalOrder
from rules.orders.context import OrderContext, require
from rules.orders.families.bioships import require_jump_power
from rules.orders.families.gunnery import Fire
from rules.orders.order import BaseOrder, OrderT, spell
from rules.views.view import View


def check(view: View, order: OrderT, others: Sequence[BaseOrder] = ()) -> OrderT:
    """The order with its blanks filled in. Raises IllegalOrder, also if it would spoil one of the `others`."""
    require(view.window in order.windows, f"that is not an order for the {view.window} window")
    checked = order.checked(OrderContext(view, others))
    require_jump_power(view, checked)
    if order.is_standing:
        return checked
    relaying = order.unit in view.ships and view.ships[order.unit].working("relay")
    for place, other in enumerate(others):
        if other.unit == order.unit or (relaying and isinstance(other, Fire)):
            try:
                other.checked(OrderContext(view, [*others[:place], *others[place + 1 :], checked], place))
            except IllegalOrder as clash:
                raise IllegalOrder(f'it conflicts with "{spell(other)}": {clash}') from None
    return checked


def legal(view: View, order: OrderT, others: Sequence[BaseOrder] = ()) -> OrderT | None:
    try:
        return check(view, order, others)
    except IllegalOrder:
        return None
