"""Repairs and the power core, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import system_name, system_names
from rules.basics.text import count
from rules.features.bioships.model import repair_cost
from rules.mechanics.repairs import MOST_PARTIES, repair_number
from rules.orders.families.repairs import AutoDump, Dump, Emergency, Repair, RepairOrder
from rules.orders.sheet import Sheet
from rules.orders.standing_orders import standing_after
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(view: View, order: RepairOrder) -> Phrase:
    match order:
        case Repair() if (ship := view.ships[order.unit]).design.bioship:
            job = system_name(order.system, ship.design)
            return Phrase("spends", "Spend", f"{repair_cost(ship, order.system)} power on {job}, needing 4+")
        case Repair(parties=parties):
            crew = count(parties or 0, "party", "parties")
            return Phrase(
                "puts",
                "Put",
                f"{crew} on {system_name(order.system, view.ships[order.unit].design)}, needing "
                f"{repair_number(parties or 0)}+",
            )
        case Dump():
            return Phrase("dumps", "Dump", "its core and becomes a hulk, unless the repair succeeds")
        case Emergency():
            if not order.crew:
                return Phrase("makes", "Make", "no emergency repairs")
            scope = f"a hit on {system_names(order.systems)}" if order.systems else "any core hit"
            return Phrase("keeps", "Keep", f"{order.crew} crew standing by for {scope}")
        case AutoDump():
            if order.on:
                return Phrase("dumps", "Dump", "its core whenever the repair fails")
            return Phrase("keeps", "Keep", "its core unless told to dump")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    if not ship.design.crewed:
        return
    standing = standing_after(ship, sheet.get(view.window, []))
    if standing.emergency_crew:
        yield Offer(Emergency(ship.id, 0), "No emergency repairs")
    for crew in range(1, MOST_PARTIES + 1):
        if crew != standing.emergency_crew:
            label = f"Emergency repairs with {crew} crew"
            yield Offer(Emergency(ship.id, crew), label, "tries to mend a core hit at once; they may die")
    yield Offer(AutoDump(ship.id, not standing.auto_dump))
