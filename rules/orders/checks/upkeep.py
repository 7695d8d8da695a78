"""H4 to H6: repairs, the power core and standing orders."""

from rules.basics.text import count
from rules.mechanics.repairs import MOST_PARTIES, jobs, parties
from rules.orders.checks.context import OrderContext, require
from rules.orders.model import AutoDump, AutoFire, Dump, Emergency, Repair


def repair(context: OrderContext, order: Repair) -> Repair:
    ship, name = context.ship(order.unit), order.system
    require(name in ship.down or name in jobs(ship), f"{name} is not damaged")
    require(name in jobs(ship), f"{name} is knocked out for good")
    require(not ship.now.emergency_made, f"{ship.id} made an emergency repair, so it has no damage control this turn")
    written = context.written(Repair, ship.id)
    require(all(other.system != name for other in written), f"{name} is one job in a turn, and already has its parties")
    left = parties(ship) - sum(other.parties or 0 for other in written)
    wanted = max(1, min(MOST_PARTIES, left)) if order.parties is None else order.parties
    require(1 <= wanted <= MOST_PARTIES, f"a job takes 1 to {MOST_PARTIES} parties")
    require(wanted <= left, f"{ship.id} has {count(left, 'party', 'parties')} left")
    return Repair(ship.id, name, wanted)


def dump(context: OrderContext, order: Dump) -> Dump:
    require("power" in context.ship(order.unit).down, f"{order.unit}'s power core is not damaged")
    return order


def standing(context: OrderContext, order: Emergency | AutoDump | AutoFire) -> Emergency | AutoDump | AutoFire:
    require(not context.ship(order.unit).decoy, f"{order.unit} is a decoy")
    if isinstance(order, Emergency):
        require(order.crew <= MOST_PARTIES, f"an emergency repair takes 1 to {MOST_PARTIES} crew")
    return order
