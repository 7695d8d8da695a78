"""Before any window resolves: standing orders take effect, and doctrine writes what they call for."""

from rules.doctrine.unasked import acts_unasked, with_doctrine
from rules.orders.families.doctrine import Ask, truces_after
from rules.orders.order import in_force, standing_after
from rules.referee.context import Referee
from rules.views.facts import Asked


def note(ref: Referee) -> None:
    state = ref.state
    for side, orders in ref.orders.items():
        state.sides[side].truces = truces_after(state.sides[side].truces, orders)
        for unit in {order.unit for order in orders} & state.ships.keys():
            state.ships[unit].standing = standing_after(state.ships[unit], orders)
    state.asking = tuple(order.unit for order in ref.written(Ask) if order.on)
    for side in state.asking:
        ref.tell(Asked(side))


def add_doctrine(ref: Referee) -> None:
    sides = {ship.side for ship in ref.state.ships.values() if acts_unasked(ship.standing)}
    orders = {side: ref.orders_of(side) for side in ref.state.sides}
    orders |= {side: with_doctrine(ref.view(side), orders[side]) for side in sides}
    ref.orders = {side: in_force(written) for side, written in orders.items()}
