"""The move that is written a turn ahead, in words."""

from collections.abc import Iterator

from bot.display.taps import PagePath
from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import manoeuvre_words
from rules.orders.families.moves import Next
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(order: Next) -> Phrase:
    return Phrase("next turn", "Next turn", manoeuvre_words(order.manoeuvre, None))


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    if view.window == "plot" and "computer" in ship.down:
        yield Offer(PagePath(ship.id, section="next"), "Write next turn's move", "its computer is down")
