"""What a side can foresee of mines, rams, jumps and striking."""

from collections.abc import Sequence
from itertools import pairwise

from rules.advice.paths import path
from rules.basics.geometry import near
from rules.basics.windows import MOVING
from rules.features.cloaks.orders import Cloak
from rules.features.jump.model import JUMP_RADIUS, asteroid_near_jump
from rules.features.jump.orders import Jump
from rules.features.mines.model import trips
from rules.features.mines.orders import Minesweep
from rules.features.ramming.orders import Ram
from rules.features.surrender.orders import Strike
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.orders.sheet import Sheet
from rules.pieces.mine import Mine
from rules.pieces.ship import Ship
from rules.views.view import View


def jumps_now(view: View, ship: Ship) -> bool:
    """Whether it is to leave after the coming half-move."""
    return view.window == "plot" and ship.jump_turn == view.turn and bool(ship.working("ftl"))


def jump_is_risky(later: View, ship: Ship) -> bool:
    """`later` is the view after that half-move."""
    at = later.ships[ship.id].at
    places = [one.at for one in later.ships.values() if one.id != ship.id and one.visible]
    places += [one.at for one in later.contacts.values() if one.targetable]
    return asteroid_near_jump(later.field, at) or any(near(at, place, JUMP_RADIUS) for place in places)


def carry_out(view: View, moved: Ship, orders: Sequence[Order]) -> None:
    """On the forecast's copy of a ship. A jump is taken to succeed."""
    moved.now.minesweeping |= bool(of_type(orders, Minesweep, moved.id))
    for ram in of_type(orders, Ram, moved.id):
        moved.now.ramming = ram.target
    if of_type(orders, Jump, moved.id):
        moved.stance, moved.jump_turn = "jump", view.turn + 1
    if of_type(orders, Strike, moved.id):
        moved.status = "hulk"
    elif jumps_now(view, moved):
        moved.status = "departed"


def may_meet_mines(view: View) -> bool:
    """Whether an enemy has laid one, or is known to be able to."""
    layers = (contact.known and contact.known.working("minelayer") for contact in view.live_contacts)
    return any(mine.side != view.viewer for mine in view.mines) or any(layers)


def mines_ahead(view: View, ship: Ship, sheet: Sheet) -> list[Mine]:
    """The enemy's that the rest of this turn's move would set off."""
    if not view.mines or view.window not in MOVING or ship.cloaked or of_type(sheet.get("plot", []), Cloak, ship.id):
        return []
    legs = list(pairwise([ship.at, *(end.at for end in path(view, ship, sheet))]))
    return [mine for mine in view.mines if mine.side != ship.side and any(trips(*leg, mine.at) for leg in legs)]
