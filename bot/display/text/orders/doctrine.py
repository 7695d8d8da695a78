"""Auto fire, its targets, truces and `clear`, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import call, side_name
from rules.designs.catalogue import WEAPONS
from rules.mechanics.ordnance import LAUNCHERS
from rules.orders.families.doctrine import Ask, AutoFire, Clear, DoctrineOrder, Expend, OpenWithin, Prefer, Truce
from rules.orders.sheet import Sheet
from rules.orders.standing_orders import standing_after
from rules.orders.vocabulary import PREFERENCES
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(view: View, order: DoctrineOrder) -> Phrase:
    match order:
        case AutoFire():
            return Phrase("fires", "Fire", "by itself when it has no fire order" if order.on else "only when ordered")
        case Prefer():
            names = [f"the {one}" if one in PREFERENCES else call(view, one) for one in order.targets]
            return Phrase("goes", "Go", f"for {', then '.join(names) or 'whatever it can hurt most'}")
        case OpenWithin():
            return Phrase(
                "opens", "Open", "fire at any range" if order.mu is None else f"fire only within {order.mu} mu"
            )
        case Expend():
            does, do = ("spends", "Spend") if order.on else ("keeps", "Keep")
            return Phrase(does, do, f"ordnance and limited shots {'by itself' if order.on else 'until ordered'}")
        case Ask():
            return Phrase(
                "will" if order.on else "will not",
                "Ask" if order.on else "Do not ask",
                "be asked before firing, in this half-turn",
                "You",
            )
        case Truce():
            does, do = ("spares", "Spare") if order.on else ("no longer spares", "No longer spare")
            return Phrase(does, do, side_name(order.unit), subject="Auto fire")
        case Clear():
            return Phrase("has no", "Clear its", "orders for the rest of this turn")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    now = standing_after(ship, sheet.get(view.window, []))
    yield Offer(AutoFire(ship.id, not now.auto_fire), f"Turn auto fire {'off' if now.auto_fire else 'on'}")
    if any(system.kind in WEAPONS and system.id in ship.stores.shots for system in ship.design.systems) or any(
        ship.ready(*kinds) for kinds in (*LAUNCHERS.values(), ("wave",))
    ):
        yield Offer(Expend(ship.id, not now.expend))
