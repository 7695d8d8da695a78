"""Point defence orders, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import weapons_named
from rules.mechanics.weapons import defenders
from rules.orders.families.defence import AutoDefend, DefenceOrder, Defend
from rules.orders.sheet import Sheet
from rules.orders.standing_orders import standing_after
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(view: View, order: DefenceOrder) -> Phrase:
    if isinstance(order, AutoDefend):
        return Phrase("defends", "Defend", "by itself" if order.on else "only when ordered")
    return Phrase(
        "defends",
        "Defend",
        f"with {weapons_named(view.ships[order.unit].design, order.weapons) or 'its PDS'} against {order.threat}",
    )


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    for threat in dict.fromkeys(threat.id for friend in view.fleet for threat in view.incoming(friend)):
        yield Offer(Defend(ship.id, threat))
        yield from (Offer(Defend(ship.id, threat, (weapon.id,))) for weapon in defenders(ship))
    on = standing_after(ship, sheet.get(view.window, [])).auto_defend
    if defenders(ship) and (view.flights or view.markers or not on):
        yield Offer(AutoDefend(ship.id, not on), f"Turn automatic point defence {'off' if on else 'on'}")
