"""What a side can foresee of mines."""

from itertools import pairwise

from rules.basics.windows import MOVING
from rules.doctrine.paths import path
from rules.features.mines.model import trips
from rules.orders.order import as_ordered
from rules.orders.sheet import Sheet
from rules.pieces.feature_pieces import Mine
from rules.pieces.ship import Ship
from rules.views.view import View


def may_meet_mines(view: View) -> bool:
    """Whether an enemy has laid one, or is known to be able to."""
    layers = (contact.known and contact.known.working("minelayer") for contact in view.live_contacts)
    return any(mine.side != view.viewer for mine in view.mines) or any(layers)


def mines_ahead(view: View, ship: Ship, sheet: Sheet) -> list[Mine]:
    """The enemy's that the rest of this turn's move would set off."""
    if not view.mines or view.window not in MOVING or as_ordered(view, ship, sheet.get("plot", [])).cloaked:
        return []
    legs = list(pairwise([ship.at, *(end.at for end in path(view, ship, sheet))]))
    return [mine for mine in view.mines if mine.side != ship.side and any(trips(*leg, mine.at) for leg in legs)]
