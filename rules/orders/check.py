"""Checks one order against a side's view and the rest of its sheet."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.basics.errors import IllegalOrder
from rules.orders import model as o
from rules.orders.checks import deployment, fighters, gunnery, launchers, moves, upkeep
from rules.orders.checks.context import OrderContext, require
from rules.orders.spelling import spell
from rules.views.view import View

_CHECKS: dict[type, Callable[[OrderContext, Any], o.Order]] = {
    o.Deploy: deployment.deploy,
    o.Tune: deployment.tune,
    o.Move: moves.move,
    o.Next: moves.next_move,
    o.Cloak: moves.cloak,
    o.Shroud: moves.shroud,
    o.ReleaseDecoy: moves.release_decoy,
    o.Place: launchers.place,
    o.Launch: fighters.launch,
    o.Fly: fighters.fly,
    o.Break: fighters.break_off,
    o.Fire: gunnery.fire,
    o.Hold: gunnery.hold,
    o.Defend: gunnery.defend,
    o.Sweep: gunnery.sweep,
    o.Repair: upkeep.repair,
    o.Dump: upkeep.dump,
    o.Emergency: upkeep.standing,
    o.AutoDump: upkeep.standing,
    o.AutoFire: upkeep.standing,
    o.Truce: lambda _, order: order,
    o.Clear: lambda _, order: order,
}


def check(view: View, order: o.Order, others: Sequence[o.Order] = ()) -> o.Order:
    """The order with its blanks filled in. Raises IllegalOrder, also if it would spoil one of the `others`."""
    require(view.window in o.windows_for(order), f"that is not an order for the {view.window} window")
    checked = _CHECKS[type(order)](OrderContext(view, others), order)
    if isinstance(order, o.STANDING):
        return checked
    relaying = order.unit in view.ships and view.ships[order.unit].working("relay")
    for place, other in enumerate(others):
        if other.unit == order.unit or (relaying and isinstance(other, o.Fire)):
            try:
                _CHECKS[type(other)](OrderContext(view, [*others[:place], *others[place + 1 :], checked], place), other)
            except IllegalOrder as clash:
                raise IllegalOrder(f'it conflicts with "{spell(other)}": {clash}') from None
    return checked


def legal(view: View, order: o.Order, others: Sequence[o.Order] = ()) -> o.Order | None:
    try:
        return check(view, order, others)
    except IllegalOrder:
        return None
