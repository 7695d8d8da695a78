"""The captain lays mines where an enemy may pass, and sweeps or avoids those that lie on its own course."""

from rules.basics.geometry import near
from rules.captain.draft import OrderDraft
from rules.captain.hazards import Danger
from rules.captain.hooks import CaptainHooks
from rules.doctrine.paths import path
from rules.doctrine.targets import enemies_of
from rules.features.mines.model import MINE_DICE, MINE_RADIUS, trips
from rules.features.mines.orders import LayMine, Minesweep
from rules.mechanics.shots import average_beam_die
from rules.orders.order import as_ordered
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View

_WORTH_A_MINE = 18


def _dangers(view: View, ship: Ship) -> list[Danger]:
    circles = [(*mine.at, MINE_RADIUS) for mine in view.mines if mine.side != ship.side]
    if not circles or ship.working("minesweeper"):
        return []
    return [Danger(circles, MINE_DICE * average_beam_die(ship.screen))]


def _heads_for_a_mine(view: View, ship: Ship, sheet: Sheet) -> bool:
    if as_ordered(view, ship, sheet.get("plot", [])).cloaked:
        return False
    route = [ship.at, *(end.at for end in path(view, ship, sheet))]
    return any(trips(route, mine.at) for mine in view.mines if mine.side != ship.side)


def _lay_and_sweep(draft: OrderDraft, ship: Ship) -> None:
    view = draft.view
    if ship.working("minesweeper") and _heads_for_a_mine(view, ship, draft.sheet):
        draft.attempt(Minesweep(ship.id))
    if ship.ready("minelayer"):
        mined = any(mine.side == ship.side and near(mine.at, ship.at, MINE_RADIUS) for mine in view.mines)
        if not mined and any(near(view.reckoned(enemy), ship.at, _WORTH_A_MINE) for enemy in enemies_of(view)):
            draft.attempt(LayMine(ship.id))


FEATURE = CaptainHooks(dangers=_dangers, with_its_launches=_lay_and_sweep)
