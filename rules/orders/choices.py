"""Orders that a unit could give now: the examples in refusals and prompts, and the choices in menus."""

from collections.abc import Iterator, Sequence

from rules.orders.check import legal
from rules.orders.families.moves import Move
from rules.orders.listing import FAMILIES, Order
from rules.orders.order import OrderT, survivor
from rules.pieces.motion import Manoeuvre
from rules.views.view import View


def allowed(view: View, order: OrderT, sheet: Sequence[Order], same_message: bool = False) -> OrderT | None:
    """The order, filled in, if it would be accepted: by default as a new message on its own."""
    return legal(view, order, survivors(sheet, order, same_message))


def survivors(sheet: Sequence[Order], new: Order, same_message: bool = False) -> list[Order]:
    return list(filter(None, (survivor(old, new, same_message) for old in sheet)))


def candidates(view: View, unit: str) -> Iterator[Order]:
    """Plausible orders for the open window, not yet checked, the most useful first."""
    if unit not in view.groups and view.ships[unit].status != "active":
        return
    for family in FAMILIES:
        if unit in view.groups:
            offered = family.group_choices(view, view.groups[unit])
        else:
            offered = family.ship_choices(view, view.ships[unit])
        yield from (order for order in offered if view.window in order.windows)


def nearest(view: View, sheet: Sequence[Order], refused: Order) -> Order | None:
    """The order most like it that would be accepted now, if any is like it at all."""
    if refused.unit not in view.ships and refused.unit not in view.groups:
        return None
    gaps = {one: one.distance_from(refused) for one in candidates(view, refused.unit)}
    alike = sorted((one for one in gaps if gaps[one] is not None), key=lambda one: gaps[one] or ())
    return next((one for one in alike if allowed(view, one, sheet)), None)


def example(view: View, sheet: Sequence[Order]) -> Order | None:
    """Any order that works now, as a hint."""
    for ship in view.own_fleet:
        options = (one for one in candidates(view, ship.id) if allowed(view, one, sheet))
        if found := nearest(view, sheet, Move(ship.id, Manoeuvre(1, 1))) or next(options, None):
            return found
    return None
