"""Checks an order against a side's view and the rest of its sheet, and finds orders that would pass."""

from collections.abc import Iterator, Sequence

from rules.basics.errors import IllegalOrder
from rules.basics.reasons import Reason
from rules.orders.families.gunnery import Fire
from rules.orders.families.moves import Move
from rules.orders.faults import BadWindow, Unable
from rules.orders.listing import FAMILIES, Order
from rules.orders.order import BaseOrder, OrderContext, OrderT, survivor
from rules.pieces.motion import Manoeuvre
from rules.views.view import View

_AFTER_CHECKS = [family.after_check for family in FAMILIES if family.after_check]


def require_in_play(view: View, order: BaseOrder) -> None:
    if why := order.not_in_play(view.field):
        raise IllegalOrder(why)


def check(view: View, order: OrderT, others: Sequence[BaseOrder] = ()) -> OrderT:
    """The order with its blanks filled in. Raises IllegalOrder, also if it would spoil one of the `others`."""
    require_in_play(view, order)
    if view.window not in order.windows:
        raise IllegalOrder(BadWindow.OTHER(window=view.window))
    checked = _checked(order, OrderContext(view, others))
    if order.is_standing or not others:
        return checked
    relaying = order.unit in view.ships and view.ships[order.unit].working("relay")
    for place, other in enumerate(others):
        if other.unit == order.unit or (relaying and isinstance(other, Fire)):
            try:
                _checked(other, OrderContext(view, [*others[:place], *others[place + 1 :], checked], place))
            except IllegalOrder as clash:
                why = clash.reason
                if why.kind is Unable.HINDERED:
                    why = Reason(Unable.WOULD_BE_HINDERED, why.details)
                raise IllegalOrder(Unable.CONFLICT(order=other, why=why)) from None
    return checked


def _checked(order: OrderT, context: OrderContext) -> OrderT:
    checked: BaseOrder = order.checked(context)
    for after_check in _AFTER_CHECKS:
        checked = after_check(context, order, checked)
    assert isinstance(checked, type(order))
    return checked


def legal(view: View, order: OrderT, others: Sequence[BaseOrder] = ()) -> OrderT | None:
    try:
        return check(view, order, others)
    except IllegalOrder:
        return None


def allowed(view: View, order: OrderT, sheet: Sequence[Order], same_message: bool = False) -> OrderT | None:
    """The order, filled in, if it would be accepted: by default as a new message on its own."""
    survivors = filter(None, (survivor(old, order, same_message) for old in sheet))
    return legal(view, order, list(survivors))


def candidates(view: View, unit: str) -> Iterator[Order]:
    """Plausible orders for the open window, not yet checked, the most useful first."""
    if unit not in view.groups and view.ships[unit].status != "active":
        return
    for family in FAMILIES:
        if unit in view.groups:
            offered = family.group_choices(view, view.groups[unit])
        else:
            offered = family.ship_choices(view, view.ships[unit])
        yield from (order for order in offered if view.window in order.windows and not order.not_in_play(view.field))


def nearest(view: View, sheet: Sequence[Order], refused: Order) -> Order | None:
    """The order most like it that would be accepted now, if any is like it at all."""
    if refused.unit not in view.ships and refused.unit not in view.groups:
        return None
    if own := next((one for one in refused.instead(view) if allowed(view, one, sheet)), None):
        return own
    gaps = {one: one.distance_from(refused) for one in candidates(view, refused.unit)}
    alike = sorted((one for one in gaps if gaps[one] is not None), key=lambda one: gaps[one] or ())
    return next((one for one in alike if allowed(view, one, sheet)), None)


def example(view: View, sheet: Sequence[Order], unit: str | None = None) -> Order | None:
    """Any order that works now, as a hint: for that unit, if one is named."""
    if unit in view.groups and view.commands(unit):
        return next((one for one in candidates(view, unit) if allowed(view, one, sheet)), None)
    for ship in (ship for ship in view.own_fleet if unit in (None, ship.id)):
        options = (one for one in candidates(view, ship.id) if allowed(view, one, sheet))
        if found := nearest(view, sheet, Move(ship.id, Manoeuvre(1, 1))) or next(options, None):
            return found
    return None
