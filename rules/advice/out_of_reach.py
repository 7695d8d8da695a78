"""Fire that was ordered at a target too far away, and the orders that would go after it."""

from collections.abc import Iterable

from rules.advice.forecast import Silence, early_fire, forecast
from rules.basics.reasons import Reason
from rules.basics.windows import MOVING
from rules.orders.check import allowed
from rules.orders.families.courses import SetCourse
from rules.orders.families.doctrine import Prefer
from rules.orders.families.gunnery import Fire
from rules.orders.faults import BadFire
from rules.orders.listing import Order
from rules.orders.order import of_type, standing_after
from rules.orders.sheet import Echo, Refusal
from rules.pieces.course import Course
from rules.views.view import View


def too_far(refusals: Iterable[Refusal]) -> dict[str, str]:
    """By ship, the target that none of its guns reaches."""
    found = {}
    for refusal in refusals:
        why = refusal.reason["why"] if refusal.reason.kind is BadFire.NO_SHOT_AT_BEST else None
        if refusal.unit and isinstance(why, Reason) and why.kind is BadFire.TOO_FAR:
            found[refusal.unit] = str(why["target"])
    return found


def _preferred(view: View, echo: Echo) -> dict[str, str]:
    fresh = of_type([line.order for line in echo.accepted], Prefer)
    return {one.unit: one.targets[0] for one in fresh if len(one.targets) == 1 and one.targets[0] in view.contacts}


def _preferred_in_vain(view: View, echo: Echo) -> dict[str, str]:
    """`go for B7` only aims the guns, which may have nothing in reach."""
    named = _preferred(view, echo)
    silent = forecast(view, echo.sheet).silent if named and view.window in MOVING else {}
    return {unit: named[unit] for unit, why in silent.items() if unit in named and why.kind is Silence.NOTHING_IN_REACH}


def _closing(view: View, echo: Echo, targets: dict[str, str]) -> list[Order]:
    """A ship that is making for its exit is left to do so."""
    written = echo.sheet.get(view.window, [])
    orders: list[Order] = []
    for unit, target in targets.items():
        now, closing = standing_after(view.ships[unit], written).course, SetCourse(unit, Course("close", target))
        is_settled = now and (now.kind == "exit" or (now.kind, now.mark) == ("close", target))
        if not is_settled and allowed(view, closing, written):
            orders += [closing, Prefer(unit, (target,))]
    return orders


def pursuit(view: View, echo: Echo) -> list[Order]:
    """For the fire in one message. Ships that it set on the same target go too, even if they are in reach."""
    firing = {order.unit: order.target for order in of_type([line.order for line in echo.accepted], Fire)}
    doubted = early_fire(view, echo.sheet)[1] if firing and view.window in MOVING else []
    far = too_far([*(one for one in doubted if one.unit in firing), *echo.refused, *echo.passed_over])
    far = _preferred_in_vain(view, echo) | far
    if not _closing(view, echo, far):
        return []
    named = _preferred(view, echo) | firing
    alongside = {unit: target for unit, target in named.items() if unit in view.ships and target in far.values()}
    return _closing(view, echo, alongside | far)
