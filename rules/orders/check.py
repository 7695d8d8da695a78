"""Checks one order against a side's view and the rest of its sheet."""

from collections.abc import Sequence

from rules.basics.errors import IllegalOrder
from rules.orders.context import OrderContext, require
from rules.orders.families.gunnery import Fire
from rules.orders.family import feature_families
from rules.orders.faults import BadWindow, Unable
from rules.orders.order import BaseOrder, OrderT
from rules.views.view import View


def check(view: View, order: OrderT, others: Sequence[BaseOrder] = ()) -> OrderT:
    """The order with its blanks filled in. Raises IllegalOrder, also if it would spoil one of the `others`."""
    require(view.window in order.windows, BadWindow.OTHER, window=view.window)
    checked = _checked(order, OrderContext(view, others))
    if order.is_standing:
        return checked
    relaying = order.unit in view.ships and view.ships[order.unit].working("relay")
    for place, other in enumerate(others):
        if other.unit == order.unit or (relaying and isinstance(other, Fire)):
            try:
                _checked(other, OrderContext(view, [*others[:place], *others[place + 1 :], checked], place))
            except IllegalOrder as clash:
                raise IllegalOrder(Unable.CONFLICT(order=other, why=clash.reason)) from None
    return checked


def _checked(order: OrderT, context: OrderContext) -> OrderT:
    checked: BaseOrder = order.checked(context)
    for family in feature_families():
        if family.after_check:
            checked = family.after_check(context, order, checked)
    assert isinstance(checked, type(order))
    return checked


def legal(view: View, order: OrderT, others: Sequence[BaseOrder] = ()) -> OrderT | None:
    try:
        return check(view, order, others)
    except IllegalOrder:
        return None
