"""Auto fire, truces and `clear`, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import side_name
from rules.orders.families.doctrine import AutoFire, Clear, DoctrineOrder, Truce
from rules.orders.sheet import Sheet
from rules.orders.standing_orders import standing_after
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(order: DoctrineOrder) -> Phrase:
    match order:
        case AutoFire():
            return Phrase("fires", "Fire", "by itself when it has no fire order" if order.on else "only when ordered")
        case Truce():
            does, do = ("spares", "Spare") if order.on else ("no longer spares", "No longer spare")
            return Phrase(does, do, side_name(order.unit), subject="Auto fire")
        case Clear():
            return Phrase("has no", "Clear its", "orders for the rest of this turn")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    on = standing_after(ship, sheet.get(view.window, [])).auto_fire
    yield Offer(AutoFire(ship.id, not on), f"Turn auto fire {'off' if on else 'on'}")
