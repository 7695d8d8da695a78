"""The computer players. Each turns a view into a message of orders."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from rules.advice.forecast import after_moves, early_fire
from rules.basics.reasons import Reason
from rules.basics.windows import FIRING
from rules.captain import courses, deployment, fire_orders, move_orders, reasons, repair_orders
from rules.captain.draft import OrderDraft
from rules.captain.fleet_plan import FleetPlan
from rules.captain.hooks import features
from rules.captain.rationale import Rationale
from rules.captain.skill import SKILLS, Difficulty
from rules.doctrine.auto_fire import disguised_from
from rules.doctrine.paths import path_with
from rules.doctrine.peril import can_stop
from rules.mechanics.weapons import must_be_named
from rules.orders.families.doctrine import Clear
from rules.orders.families.gunnery import Fire, Hold
from rules.orders.families.moves import Move
from rules.orders.listing import Order
from rules.orders.order import spell
from rules.orders.sheet import Sheet, write
from rules.views.view import View

Commander = Callable[[View, bytes], str]
"""The bytes are its side's secret, from which it draws whatever it leaves to chance."""


class Suggestion(NamedTuple):
    orders: str
    reason: Reason


def advise(view: View, secret: bytes = b"", difficulty: Difficulty = "hard") -> Suggestion:
    draft = OrderDraft(view, secret, SKILLS[difficulty])
    reason = _give_orders(draft)
    return Suggestion(draft.text, reason)


def advise_beside(view: View, sheet: Sheet, secret: bytes) -> Suggestion:
    """Without the orders that a player's own, on that sheet, rule out."""
    whole = advise(view, secret)
    echo = write(view, sheet, whole.orders)
    accepted = dict.fromkeys(spell(line.order) for line in echo.accepted)
    failing = {refusal.text for refusal in early_fire(view, echo.sheet)[1]} & accepted.keys()
    if not (sheet and (echo.refused or failing)):
        return whole
    return Suggestion("\n".join(text for text in accepted if text not in failing), Rationale.RULED_OUT())


def captain(view: View, secret: bytes = b"", difficulty: Difficulty = "hard") -> str:
    return advise(view, secret, difficulty).orders


def runner(view: View, secret: bytes = b"") -> str:
    """The captain, but it leaves every ship a course, and runs on whenever that would skip something."""
    draft = OrderDraft(view, secret, SKILLS["hard"], runs_on=True)
    _give_orders(draft)
    return f"{draft.text}\nrun on"


def _give_orders(draft: OrderDraft) -> Reason:
    view = draft.view
    if view.window == "deploy":
        deployment.deploy(draft)
        return Rationale.DEPLOYING()
    if view.window == "repair":
        # At the other paces its jobs were written with the move.
        if view.pace == "full":
            repair_orders.repair(draft)
        return Rationale.MENDING()
    if view.window in FIRING:
        fire_orders.fire(draft)
        return reasons.for_firing(draft)
    plan = move_orders.move(draft) if view.fleet else None
    for feature in features():
        feature.after_moves(draft)
    if not plan:
        return Rationale.NO_SHIPS()
    if draft.runs_on:
        courses.set_courses(draft, plan)
    reason = _last_resorts(draft, plan) or reasons.for_moving(draft, plan)
    if view.pace != "full":
        fire_orders.set_doctrine(draft, plan)
        _write_ahead(draft, plan)
    return reason


def _last_resorts(draft: OrderDraft, plan: FleetPlan) -> Reason | None:
    """One at most for each ship that has no group and no objective to live for."""
    view = draft.view
    needed = {group.carrier for group in view.groups.values() if group.fighters}
    needed.update(key for one in view.objectives for key in one.tracks)
    chief = None
    for actor in plan.warships if draft.skill.shrewd else ():
        if actor.id not in needed:
            resorts = (feature.last_resort(draft, plan, actor) for feature in features())
            taken = next(filter(None, resorts), None)
            chief = chief or taken
    return chief


def _write_ahead(draft: OrderDraft, plan: FleetPlan) -> None:
    """For the windows in which it will not be asked: the next fire, and the turn's end if this move is its last."""
    view = draft.view
    firing = draft.afresh(after_moves(view, draft.sheet))
    fire_orders.fire(firing)
    draft.orders += [order for order in firing.orders if _needs_saying(view, order)]
    if not view.field.rules.has_more_windows(view.window, view.pace):
        for feature in features():
            feature.written_ahead(draft, plan)
        mending = draft.afresh(replace(view, window="repair"))
        repair_orders.repair(mending)
        draft.orders += mending.orders


def _needs_saying(view: View, order: Order) -> bool:
    """Auto fire picks its targets once the ships have moved, so only what it would not do is written ahead."""
    if not isinstance(order, Fire):
        return not (isinstance(order, Clear | Hold) or order.fires_alone)
    ship = view.ships[order.unit]
    named = any(must_be_named(ship, ship.design.by_id[name]) for name in order.weapons)
    return named or not ship.standing.auto_fire or disguised_from(view, ship, view.contacts[order.target].side)


def drifter(view: View, secret: bytes = b"") -> str:
    """Flies straight with auto fire, and brakes to stay on the table."""
    draft = OrderDraft(view, secret, SKILLS["easy"])
    for ship in view.fleet if view.window == "plot" else ():
        for amount in range(min(ship.velocity, ship.thrust) + 1):
            plot = view.movement.braking(ship, amount)
            _, end = path_with(view, ship, plot)
            if view.field.holds(end.at) and can_stop(view, ship, end):
                break
        if amount:
            draft.attempt(Move(ship.id, plot))
    return draft.text


COMMANDERS: dict[str, Commander] = {
    "captain": captain,
    **{difficulty: partial(captain, difficulty=difficulty) for difficulty in SKILLS},
    "runner": runner,
    "drifter": drifter,
}
