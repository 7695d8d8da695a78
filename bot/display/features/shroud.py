"""The vapour shroud."""

from collections.abc import Iterator

from bot.display.hooks import Feature, Offer, Phrase, SystemWords
from bot.display.text.lines import Weight
from rules.features.shroud.model import Shrouding
from rules.features.shroud.orders import Shroud
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View


def _phrase(view: View, order: Shroud) -> Phrase:
    return Phrase("raises", "Raise", "its shroud, and will not fire in this turn")


def _offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    detail = "counts as two screens, but it cannot fire in this turn"
    yield Offer(Shroud(ship.id), "Raise its shroud", detail, weight=Weight.IMPORTANT)


FEATURE = Feature(
    sentences={
        Shrouding.SHROUDED: "it is shrouded",
    },
    phrase=_phrase,
    offers=_offers,
    before_moving={Shroud: "raises its shroud"},
    postures=lambda ship: ["shrouded"] if ship.shrouded else [],
    systems={"shroud": SystemWords("A defensive cloud")},
)
