"""The forecast's words for mines, rams, boardings, jumps and striking."""

from collections.abc import Iterator

from bot.display.text.orders.close_action import mines
from bot.display.text.words import call, some_of
from rules.advice.close_action import jump_is_risky, jumps_now, mines_ahead
from rules.advice.forecast import Forecast
from rules.basics.geometry import near
from rules.features.boarding.orders import Board
from rules.features.jump.model import JUMP_RADIUS
from rules.features.mines.orders import LayMine
from rules.features.ramming.model import RAM_RANGE
from rules.orders.order import of_type
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View


def leaving(view: View, ahead: Forecast, ship: Ship) -> str:
    """How it is about to quit the battle of its own accord; empty if it is not."""
    later = ahead.view.ships[ship.id]
    if later.status == "hulk":
        return "**surrenders**"
    if not jumps_now(view, ship) or later.status == "destroyed" or not view.field.holds(later.at):
        return ""
    risk = f", **within {JUMP_RADIUS} of something, which may destroy it**" if jump_is_risky(ahead.view, ship) else ""
    return f"jumps out after its half-move{risk}"


def close_acts(view: View, sheet: Sheet, ahead: Forecast, ship: Ship) -> Iterator[str]:
    later = ahead.view.ships[ship.id]
    for order in of_type(sheet.get(view.window, []), LayMine, ship.id):
        yield f"lays {mines(order.number)}"
    if met := [mine.id for mine in mines_ahead(view, ship, sheet)]:
        named = f"{'mine' if len(met) == 1 else 'mines'} {some_of(met, 3)}"
        yield f"tries to clear {named}" if later.now.minesweeping else f"**runs into {named}**"
    if target := later.now.ramming:
        contact = ahead.view.contacts.get(target)
        close = contact and near(later.at, contact.at, RAM_RANGE)
        yield f"{'**tries to ram**' if close else 'is too far to ram'} {call(view, target)}"
    for board in of_type(ahead.orders, Board, ship.id):
        yield f"boards {call(view, board.target)}"
