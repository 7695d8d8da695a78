"""The captain's use of the nova cannon, wave guns and reflex fields."""

from rules.advice.after_moves import after_moves
from rules.advice.fronts import worth_a_front
from rules.advice.table_edge import rescue
from rules.advice.targets import enemies_of
from rules.basics.geometry import near
from rules.captain.draft import OrderDraft
from rules.mechanics.fronts import front_from
from rules.orders.families.doctrine import Expend
from rules.orders.families.heavy import Charge, Nova, Reflex
from rules.orders.families.moves import Move
from rules.orders.order import of_type
from rules.pieces.ship import Ship

_UNDER_FIRE = 30


def plot(draft: OrderDraft) -> None:
    """After the fleet's moves are drafted, so that it knows where its friends will be."""
    view = draft.view
    for ship in view.fleet:
        if ship.working("wave") and not ship.standing.charge:
            draft.attempt(Charge(ship.id))
        if ship.working("wave") and view.pace != "full" and not ship.standing.expend:
            draft.attempt(Expend(ship.id, True))
        if ship.working("nova") and not rescue(view, ship):
            _nova(draft, ship)
        toothless = not ship.working("fc") and not ship.working("wave")
        if ship.working("reflex") and toothless and any(near(ship.at, c.at, _UNDER_FIRE) for c in enemies_of(view)):
            draft.attempt(Reflex(ship.id))


def _nova(draft: OrderDraft, ship: Ship) -> None:
    """In place of its move, if holding its course lines the cannon up."""
    drafted, moves = draft.orders, of_type(draft.orders, Move, ship.id)
    draft.orders = [order for order in drafted if order not in moves]
    if draft.attempt(Nova(ship.id)):
        later = after_moves(draft.view, draft.sheet)
        moved = later.ships[ship.id]
        if worth_a_front(later, moved, front_from(moved, "nova"), []):
            return
    draft.orders = drafted
