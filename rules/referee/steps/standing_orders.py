"""Before any window resolves: standing orders take effect, and doctrine writes what they call for."""

from rules.doctrine.unasked import acts_unasked, with_doctrine
from rules.orders.families.doctrine import Ask, truces_after
from rules.orders.order import in_force, standing_after
from rules.referee.context import Referee
from rules.views.facts import Asked


def take_orders(ref: Referee) -> None:
    state = ref.state
    for side, orders in ref.orders.items():
        state.sides[side].truces = truces_after(state.sides[side].truces, orders)
        for unit in {order.unit for order in orders} & state.ships.keys():
            state.ships[unit].standing = standing_after(state.ships[unit], orders)
    state.asking = tuple(order.unit for order in ref.written(Ask) if order.on)
    for side in state.asking:
        ref.tell(Asked(side))
    sides = {ship.side for ship in state.ships.values() if acts_unasked(ship.standing)}
    sheets = {side: ref.orders_of(side) for side in state.sides}
    sheets |= {side: with_doctrine(ref.view(side), sheets[side]) for side in sides}
    ref.orders = {side: in_force(written) for side, written in sheets.items()}
