"""Shrouds, cloaks and decoys, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import manoeuvre_words
from rules.basics.text import count
from rules.features.cloaks.orders import Cloak
from rules.features.shroud.orders import Shroud
from rules.mechanics.sensors import MAX_CLOAK
from rules.orders.families.decoys import ReleaseDecoy
from rules.orders.sheet import Sheet
from rules.pieces.motion import Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import View

ConcealmentOrder = Shroud | Cloak | ReleaseDecoy


def phrase(view: View, order: ConcealmentOrder) -> Phrase:
    match order:
        case Cloak():
            return Phrase("cloaks", "Cloak", f"for {count(order.turns, 'turn')}")
        case Shroud():
            return Phrase("raises", "Raise", "its shroud, and will not fire in this turn")
        case ReleaseDecoy():
            manoeuvre = manoeuvre_words(order.manoeuvre, view.ships[order.unit].velocity)
            return Phrase("launches", "Launch", f"{order.system}, which {manoeuvre}")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    yield from (Offer(Cloak(ship.id, turns)) for turns in range(1, MAX_CLOAK + 1))
    yield Offer(Shroud(ship.id), "Raise its shroud", "counts as two screens, but it cannot fire in this turn")
    for decoy in ship.ready("decoy"):
        yield from (Offer(ReleaseDecoy(ship.id, decoy.id, Manoeuvre(turn))) for turn in (0, -2, 2))
