"""Striking a ship's colours."""

from collections.abc import Iterator, Sequence

from bot.display.hooks import Feature, Offer, Phrase, Telling
from bot.display.text.credit import shot_down
from bot.display.text.lines import Weight
from bot.display.text.words import call
from rules.advice.forecast import Forecast
from rules.features.surrender.facts import STRUCK
from rules.features.surrender.orders import BadStrike, Strike
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.facts import Hulked
from rules.views.listing import Fact
from rules.views.view import View


def _phrase(view: View, order: Strike) -> Phrase:
    return Phrase("surrenders", "Surrender", "before it moves, and is lost")


def _offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    yield Offer(Strike(ship.id), "Surrender this ship", "it strikes its colours, and is lost", weight=Weight.MINOR)


def _retell(view: View, facts: Sequence[Fact], fact: Fact) -> Telling | None:
    if isinstance(fact, Hulked) and fact.cause == STRUCK and fact.ship not in shot_down(facts):
        return Telling(f"**{call(view, fact.ship)} strikes its colours**, and drifts as a hulk.", Weight.VITAL)
    return None


def _leaving(view: View, ahead: Forecast, ship: Ship) -> Iterator[str]:
    if ahead.view.ships[ship.id].status == "hulk":
        yield "**surrenders**"


FEATURE = Feature(
    sentences={
        BadStrike.HAS_A_TARGET: "a ship that strikes surrenders, so that takes no target",
    },
    phrase=_phrase,
    offers=_offers,
    retell=_retell,
    leaving=_leaving,
)
