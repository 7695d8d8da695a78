"""Point defence orders, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from rules.basics.text import listed
from rules.mechanics.weapons import defenders
from rules.orders.families.defence import Defend
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(order: Defend) -> Phrase:
    return Phrase("defends", "Defend", f"with {listed(order.weapons)} against {order.threat}")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    for threat in dict.fromkeys(threat.id for friend in view.fleet for threat in view.incoming(friend)):
        yield Offer(Defend(ship.id, threat))
        yield from (Offer(Defend(ship.id, threat, (weapon.id,))) for weapon in defenders(ship))
