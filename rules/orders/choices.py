"""Orders that a unit could give now: the examples in refusals and prompts, and the choices in menus."""

from collections.abc import Iterator, Sequence

from rules.orders.check import legal
from rules.orders.families import FAMILIES, Order
from rules.orders.families.moves import Move
from rules.orders.order import OrderT, survivor
from rules.pieces.motion import Manoeuvre
from rules.views.view import View


def allowed(view: View, order: OrderT, sheet: Sequence[Order], same_message: bool = False) -> OrderT | None:
    """The order, filled in, if it would be accepted: by default as a new message on its own."""
    return legal(view, order, [kept for old in sheet if (kept := survivor(old, order, same_message))])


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
    known = refused.unit in view.ships or refused.unit in view.groups
    gaps = {
        one: gap
        for one in (candidates(view, refused.unit) if known else ())
        if (gap := one.distance_from(refused)) is not None
    }
    return next((one for one in sorted(gaps, key=gaps.__getitem__) if allowed(view, one, sheet)), None)


def example(view: View, sheet: Sequence[Order]) -> Order | None:
    """Any order that works now, as a hint."""
    for ship in view.own_fleet:
        options = (one for one in candidates(view, ship.id) if allowed(view, one, sheet))
        if found := nearest(view, sheet, Move(ship.id, Manoeuvre(1, 1))) or next(options, None):
            return found
    return None
