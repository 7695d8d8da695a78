"""The nova cannon, wave guns and reflex fields, in words."""

from collections.abc import Iterator

from bot.display.text.heavy import in_its_way
from bot.display.text.orders.parts import Offer, Phrase
from rules.features.fronts.model import front_from
from rules.features.nova.orders import Nova
from rules.features.reflex.orders import Reflex
from rules.features.wave_gun.model import charged_guns
from rules.features.wave_gun.orders import Charge, FireWave
from rules.orders.sheet import Sheet
from rules.orders.standing_orders import standing_after
from rules.pieces.ship import Ship
from rules.views.view import View

HeavyOrder = Nova | Reflex | Charge | FireWave


def phrase(order: HeavyOrder) -> Phrase:
    match order:
        case Nova():
            return Phrase("fires", "Fire", "its nova cannon dead ahead, with no thrust, screens or other fire")
        case Reflex():
            return Phrase("raises", "Raise", "its reflex field, and will not fire in this turn")
        case Charge(on=True):
            return Phrase("charges", "Charge", "its wave gun")
        case Charge():
            return Phrase("stops", "Stop", "charging its wave gun")
        case FireWave():
            return Phrase("fires", "Fire", f"{order.gun or 'its wave gun'} dead ahead, and nothing else")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    yield Offer(Nova(ship.id), "Fire its nova cannon", "dead ahead; no thrust, screens or other fire in this turn")
    yield Offer(Reflex(ship.id), "Raise its reflex field", "may throw beams back, but it cannot fire in this turn")
    on = standing_after(ship, sheet.get(view.window, [])).charge
    yield Offer(Charge(ship.id, not on), detail="" if on else "a gun that fails empties its charge into the hull")
    for gun in charged_guns(ship):
        caught = len(in_its_way(view, front_from(ship, "wave")))
        yield Offer(FireWave(ship.id, gun), detail=f"{caught or 'nothing'} in its way, friends included")
