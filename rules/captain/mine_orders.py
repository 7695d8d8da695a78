"""The captain lays mines where an enemy may pass, and sweeps those that lie on its own course."""

from rules.advice.close_action import mines_ahead
from rules.advice.targets import enemies_of
from rules.basics.geometry import near
from rules.captain.draft import OrderDraft
from rules.features.mines.model import MINE_RADIUS
from rules.features.mines.orders import LayMine, Minesweep
from rules.pieces.ship import Ship

_WORTH_A_MINE = 18


def mine_warfare(draft: OrderDraft, ship: Ship) -> None:
    view = draft.view
    if ship.working("minesweeper") and mines_ahead(view, ship, draft.sheet):
        draft.attempt(Minesweep(ship.id))
    if not ship.ready("minelayer") or any(
        mine.side == ship.side and near(mine.at, ship.at, MINE_RADIUS) for mine in view.mines
    ):
        return
    if any(near(view.reckoned(enemy), ship.at, _WORTH_A_MINE) for enemy in enemies_of(view)):
        draft.attempt(LayMine(ship.id))
