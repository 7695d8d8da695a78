"""An earlier order that a new one has replaced though its writer may have wanted both, and how to keep both."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.advice.forecast import early_fire
from rules.advice.safety import hazards
from rules.basics.reasons import Reason
from rules.basics.windows import FIRING, MOVING
from rules.mechanics.movement.vector import THRUSTERS, carried_out
from rules.orders.families.gunnery import Fire
from rules.orders.families.moves import Move
from rules.orders.families.ordnance import LaunchOrdnance
from rules.orders.faults import BadFire
from rules.orders.listing import Order
from rules.orders.mending import as_one_message, restated
from rules.orders.order import of_type
from rules.orders.sheet import Echo, Sheet, SheetLine, attempt
from rules.pieces.motion import STEADY, Manoeuvre, PlotItem
from rules.views.view import View

_PUSHES = ("MD", *THRUSTERS)
_FOR_WANT_OF_MEANS = (BadFire.NO_CONTROL_FREE, BadFire.NO_GUN_LEFT)


class Displaced(NamedTuple):
    """Of one ship's move, its fire, or one kind of its ordnance."""

    replaced: list[SheetLine]
    lost: list[Order]
    """What it no longer does."""
    both: str = ""
    """The orders that keep both, if they would be accepted."""
    why_not: Reason | None = None


def displaced(view: View, echo: Echo) -> list[Displaced]:
    alike: dict[object, list[SheetLine]] = {}
    for line in echo.replaced:
        kind = line.order.kind if isinstance(line.order, LaunchOrdnance) else type(line.order)
        alike.setdefault((line.order.unit, kind), []).append(line)
    found = [one for replaced in alike.values() if (one := _displaced(view, echo, replaced))]
    # Nobody wants back the move that they have just been steered out of.
    moves = [one.both for one in found if one.both and isinstance(one.lost[0], Move)]
    endangered = _endangered(view, echo.sheet, as_one_message(moves)) if moves else set()
    return [one for one in found if not (isinstance(one.lost[0], Move) and one.lost[0].unit in endangered)]


def _endangered(view: View, sheet: Sheet, text: str) -> set[str]:
    then = {hazard.ship for hazard in hazards(view, attempt(view, sheet, text)[0].sheet)}
    return then and then - {hazard.ship for hazard in hazards(view, sheet)}


def _displaced(view: View, echo: Echo, replaced: list[SheetLine]) -> Displaced | None:
    window, first = replaced[0].window, replaced[0].order
    old = [line.order for line in replaced if line.window == window]
    new = [line.order for line in echo.accepted if line.window == window and line.order.unit == first.unit]
    if isinstance(first, Move):
        lost, both = _of_moves(view, first, of_type(new, Move))
    elif isinstance(first, Fire):
        lost, both = _of_fire(of_type(old, Fire), of_type(new, Fire))
    elif isinstance(first, LaunchOrdnance):
        same_kind = [one for one in of_type(new, LaunchOrdnance) if one.kind == first.kind]
        lost, both = _of_launches(of_type(old, LaunchOrdnance), same_kind)
    else:
        return None
    if not lost:
        return None
    if not both and not any(order.weapons for order in of_type([*old, *new], Fire)):
        # It has only changed its target.
        return Displaced(replaced, lost)
    lines = [SheetLine(window, order) for order in both]
    text = as_one_message(restated(view, lines))
    why_not = _why_not(view, echo.sheet, text, lines) if both else BadFire.SAME_GUNS()
    return Displaced(replaced, lost, "" if why_not else text, why_not)


def _why_not(view: View, sheet: Sheet, text: str, lines: list[SheetLine]) -> Reason | None:
    echo, trial = attempt(view, sheet, text)
    if trial.failed:
        return trial.failed[0].error.reason
    if view.window not in MOVING or lines[0].window not in FIRING:
        return None
    # Early fire is accepted unchecked. Where its targets will be is a guess, but what the ship has is not.
    refusals = (one.reason for one in early_fire(view, echo.sheet)[1] if one.unit == lines[0].order.unit)
    return next((reason for reason in refusals if reason.kind in _FOR_WANT_OF_MEANS), None)


def _of_moves(view: View, old: Move, new: list[Move]) -> tuple[list[Order], list[Order]]:
    """`steady` is how a move is taken back."""
    if not new or new[-1].manoeuvre == STEADY:
        return [], []
    before, after = old.manoeuvre, new[-1].manoeuvre
    items, whole = _items(view.ships[old.unit].heading, before.items, after.items)
    turn, accel = 0 if after.turn else before.turn, 0 if after.accel else before.accel
    lost = Manoeuvre(turn, accel, before.roll and not after.roll, items)
    both = Manoeuvre(turn or after.turn, accel or after.accel, before.roll or after.roll, whole)
    return ([Move(old.unit, lost)], [Move(old.unit, both)]) if lost != STEADY else ([], [])


def _items(
    heading: int, old: tuple[PlotItem, ...], new: tuple[PlotItem, ...]
) -> tuple[tuple[PlotItem, ...], tuple[PlotItem, ...]]:
    """What a vector list has lost, and the two lists in the order in which they were written."""
    old_pushes, old_turns = _pushes_then_turns(old)
    new_pushes, new_turns = _pushes_then_turns(new)
    if not new_pushes and new_turns:
        return old_pushes, (*old_pushes, PlotItem("face", carried_out(heading, new)[0])) if old_pushes else new
    if not any(item.kind not in _PUSHES for item in new) and not {one.kind for one in old} & {one.kind for one in new}:
        return old, (*old, *new)
    if old_turns and not new_turns:
        facing = PlotItem("face", carried_out(heading, old)[0])
        return ((facing,), (*new, facing)) if facing.amount != carried_out(heading, new)[0] else ((), new)
    return (), new


def _pushes_then_turns(items: tuple[PlotItem, ...]) -> tuple[tuple[PlotItem, ...], tuple[PlotItem, ...]]:
    """Up to its last push, and what follows."""
    end = max((place + 1 for place, item in enumerate(items) if item.kind in _PUSHES), default=0)
    return items[:end], items[end:]


def _of_fire(old: list[Fire], new: list[Fire]) -> tuple[list[Order], list[Order]]:
    """A gun that was named twice goes to the shorter list, which is the more deliberate."""
    if not new:
        return [], []
    lost = [one for one in old if not any(_restates(later, one) for later in new)]
    both = list(_shared_out([*lost, *new]))
    return list(lost), list(both) if len(both) == len(lost) + len(new) else []


def _restates(new: Fire, old: Fire) -> bool:
    shares_a_gun = not new.weapons or not old.weapons or not set(new.weapons).isdisjoint(old.weapons)
    return new.target == old.target and shares_a_gun


def _shared_out(orders: list[Fire]) -> Iterator[Fire]:
    """Without any that is left with no gun."""
    taken: set[str] = set()
    for order in sorted(orders, key=lambda one: (not one.weapons, len(one.weapons))):
        if not order.weapons:
            yield order
            return
        if weapons := tuple(name for name in order.weapons if name not in taken):
            taken.update(weapons)
            yield replace(order, weapons=weapons)


def _of_launches(old: list[LaunchOrdnance], new: list[LaunchOrdnance]) -> tuple[list[Order], list[Order]]:
    aims = {(one.at, one.target) for one in new}
    lost = [one for one in old if new and (one.at, one.target) not in aims]
    used = {one.launcher for one in new}
    return list(lost), [*new, *(replace(one, launcher="") if one.launcher in used else one for one in lost)]
