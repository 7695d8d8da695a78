"""The two computer players. Each turns a view into a message of orders."""

from collections.abc import Callable

from rules.advice.after_moves import after_moves
from rules.advice.table_edge import can_stop
from rules.basics.windows import MOVING, Window
from rules.captain import fire_orders, heavy_orders, move_orders
from rules.captain.draft import OrderDraft
from rules.orders.families.doctrine import Clear
from rules.orders.families.gunnery import Hold
from rules.orders.families.heavy import FireWave
from rules.orders.families.moves import Move
from rules.orders.order import spell
from rules.views.view import View

Commander = Callable[[View, bytes], str]
"""The bytes are its side's secret, from which it draws whatever it leaves to chance."""

_BY_WINDOW: dict[Window, Callable[[OrderDraft], None]] = {
    "deploy": move_orders.deploy,
    "plot": move_orders.plot,
    "fire1": fire_orders.fire,
    "adjust": move_orders.adjust,
    "fire2": fire_orders.fire,
    "repair": fire_orders.repair,
}


def captain(view: View, secret: bytes = b"") -> str:
    draft = OrderDraft(view, secret)
    _BY_WINDOW[view.window](draft)
    if view.window == "plot":
        heavy_orders.plot(draft)
    if view.pace == "full" or view.window not in MOVING:
        return draft.text
    fire_orders.set_doctrine(draft)
    ahead = OrderDraft(after_moves(view, draft.sheet), secret)
    fire_orders.fire(ahead)
    early = [order for order in ahead.orders if not isinstance(order, Clear | Hold | FireWave)]
    return "\n".join(map(spell, [*draft.orders, *early]))


def drifter(view: View, secret: bytes = b"") -> str:
    """Flies straight with auto fire, and brakes to stay on the table."""
    draft = OrderDraft(view, secret)
    for ship in view.fleet if view.window == "plot" else ():
        hardest = min(ship.velocity, ship.thrust)
        for brake in range(hardest + 1):
            end = view.movement.whole_move(ship.motion, view.movement.braking(ship, brake))[1]
            if brake == hardest or (view.field.holds(end.at) and can_stop(view, ship, end)):
                if brake:
                    draft.attempt(Move(ship.id, view.movement.braking(ship, brake)))
                break
    return draft.text


COMMANDERS: dict[str, Commander] = {"captain": captain, "drifter": drifter}
