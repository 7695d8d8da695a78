"""The captain aims a nova cannon in one turn, since it can spend no thrust in the next, when it fires."""

from msgspec.structs import replace

from rules.advice.forecast import after_moves
from rules.advice.safety import rescue
from rules.captain.draft import OrderDraft
from rules.captain.hooks import CaptainHooks
from rules.doctrine.paths import steady_path
from rules.doctrine.targets import enemies_of
from rules.features.fronts.captain import lining_up
from rules.features.fronts.doctrine import worth_a_front
from rules.features.fronts.model import front_from
from rules.features.nova.orders import Nova
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.views.view import View


def _path_cost(view: View, ship: Ship, ends: list[Motion]) -> float:
    if not ship.working("nova"):
        return 0
    # Over the first move of the next turn.
    onward = replace(view, window="plot").reckon
    front = front_from(replace(ship, motion=onward(ends[-1])), "nova")
    enemies = [onward(steady_path(view, one.motion)[-1]).at for one in enemies_of(view) if one.motion]
    return -lining_up(view, front, enemies)


def _arm(draft: OrderDraft) -> None:
    """In place of a ship's move, if holding its course lines the cannon up."""
    view = draft.view
    for ship in view.fleet if view.window == "plot" else ():
        drafted = draft.orders
        if ship.working("nova") and not rescue(view, ship) and draft.attempt_without_moving(Nova(ship.id)):
            later = after_moves(view, draft.sheet)
            moved = later.ships[ship.id]
            if not worth_a_front(later, moved, front_from(moved, "nova"), []):
                draft.orders = drafted


FEATURE = CaptainHooks(path_cost=_path_cost, after_moves=_arm)
