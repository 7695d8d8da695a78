"""Orders that a unit could give now: the examples in refusals and prompts, and the choices in menus."""

from collections.abc import Iterator, Sequence

from rules.orders.check import legal
from rules.orders.families import FAMILIES, Order
from rules.orders.order import OrderT, survivor
from rules.views.view import View


def allowed(view: View, order: OrderT, sheet: Sequence[Order], same_message: bool = False) -> OrderT | None:
    """The order, filled in, if it would be accepted: by default as a new message on its own."""
    return legal(view, order, [kept for old in sheet if (kept := survivor(old, order, same_message))])


def candidates(view: View, unit: str, like: Order | None = None) -> Iterator[Order]:
    """Plausible orders for the open window, not yet checked: the most useful first, or the nearest to `like`."""
    if unit not in view.groups and view.ships[unit].status != "active":
        return
    for family in FAMILIES:
        if unit in view.groups:
            offered = family.group_choices(view, view.groups[unit])
        else:
            offered = family.ship_choices(view, view.ships[unit])
        fitting = (order for order in offered if view.window in order.windows)
        yield from sorted(fitting, key=lambda order: order.distance_from(like))


def example(view: View, sheet: Sequence[Order], unit: str | None = None, like: Order | None = None) -> Order | None:
    """An order that works now: for that unit and of that kind, where there is one."""
    units = dict.fromkeys([*([unit] if unit else []), *(ship.id for ship in view.fleet)])
    for name in units:
        options = sorted(candidates(view, name, like), key=lambda option: type(option) is not type(like))
        if found := next((option for option in options if allowed(view, option, sheet)), None):
            return found
    return None
