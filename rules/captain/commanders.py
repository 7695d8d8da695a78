"""The computer players. Each turns a view into a message of orders."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from rules.advice.after_moves import after_moves
from rules.advice.auto_fire import disguised_from
from rules.advice.peril import can_stop
from rules.basics.windows import FIRING
from rules.captain import deployment, fire_orders, heavy_orders, move_orders, reasons, repair_orders
from rules.captain.actors import enemy_actors
from rules.captain.draft import OrderDraft
from rules.captain.fighter_orders import fly_fighters
from rules.captain.fleet_plan import FleetPlan
from rules.captain.last_resorts import last_resorts
from rules.captain.skill import SKILLS, Difficulty
from rules.features.boarding.orders import Board
from rules.features.wave_gun.orders import FireWave
from rules.mechanics.weapons import must_be_named
from rules.orders.families.doctrine import Clear
from rules.orders.families.gunnery import Fire, Hold
from rules.orders.families.moves import Move
from rules.orders.listing import Order
from rules.orders.order import of_type, spell
from rules.views.view import View

Commander = Callable[[View, bytes], str]
"""The bytes are its side's secret, from which it draws whatever it leaves to chance."""


class Suggestion(NamedTuple):
    orders: str
    reason: str


def advise(view: View, secret: bytes = b"", difficulty: Difficulty = "hard") -> Suggestion:
    draft = OrderDraft(view, secret, SKILLS[difficulty])
    if view.window == "deploy":
        deployment.deploy(draft)
        return Suggestion(draft.text, reasons.DEPLOYING)
    if view.window == "repair":
        # At the other paces its jobs were written with the move.
        if view.pace == "full":
            repair_orders.repair(draft)
        return Suggestion(draft.text, reasons.MENDING)
    if view.window in FIRING:
        fire_orders.fire(draft)
        return Suggestion(draft.text, reasons.for_firing(draft))
    if not view.fleet:
        fly_fighters(draft, enemy_actors(view))
        return Suggestion(draft.text, reasons.NO_SHIPS)
    plan = move_orders.move(draft)
    fly_fighters(draft, plan.theirs)
    if view.window == "plot":
        heavy_orders.plot(draft)
    last_resorts(draft, plan)
    early = []
    if view.pace != "full":
        fire_orders.set_doctrine(draft, plan)
        early = _for_later_windows(draft, plan)
    return Suggestion("\n".join(map(spell, [*draft.orders, *early])), reasons.for_moving(draft, plan))


def _for_later_windows(draft: OrderDraft, plan: FleetPlan) -> list[Order]:
    """Those in which it will not be asked."""
    view = draft.view
    firing, mending = draft.afresh(after_moves(view, draft.sheet)), draft.afresh(replace(view, window="repair"))
    fire_orders.fire(firing)
    orders = [order for order in firing.orders if _needs_saying(view, order)]
    if view.window == "adjust" or view.pace == "turn":
        repair_orders.repair(mending)
        boarders = {order.unit for order in of_type(orders, Board)}
        orders += [order for order in fire_orders.boardings(draft, plan) if order.unit not in boarders]
    return [*orders, *mending.orders]


def _needs_saying(view: View, order: Order) -> bool:
    """Auto fire picks its targets once the ships have moved, so only what it would not do is written ahead."""
    if not isinstance(order, Fire):
        return not isinstance(order, Clear | Hold | FireWave)
    ship = view.ships[order.unit]
    named = any(must_be_named(ship, ship.design.by_id[name]) for name in order.weapons)
    return named or not ship.standing.auto_fire or disguised_from(view, ship, view.contacts[order.target].side)


def captain(view: View, secret: bytes = b"", difficulty: Difficulty = "hard") -> str:
    return advise(view, secret, difficulty).orders


def drifter(view: View, secret: bytes = b"") -> str:
    """Flies straight with auto fire, and brakes to stay on the table."""
    draft = OrderDraft(view, secret, SKILLS["easy"])
    for ship in view.fleet if view.window == "plot" else ():
        hardest = min(ship.velocity, ship.thrust)
        for brake in range(hardest + 1):
            end = view.movement.whole_move(ship.motion, view.movement.braking(ship, brake))[1]
            if brake == hardest or (view.field.holds(end.at) and can_stop(view, ship, end)):
                if brake:
                    draft.attempt(Move(ship.id, view.movement.braking(ship, brake)))
                break
    return draft.text


COMMANDERS: dict[str, Commander] = {
    "captain": captain,
    **{difficulty: partial(captain, difficulty=difficulty) for difficulty in SKILLS},
    "drifter": drifter,
}
