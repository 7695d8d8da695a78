from enum import auto
from typing import Self

from rules.basics.errors import IllegalOrder
from rules.basics.reasons import Why
from rules.basics.windows import LAST_FIRE
from rules.features.boarding.model import boarding_factors, boarding_fault
from rules.orders import naming
from rules.orders.family import Family, targets_by_range
from rules.orders.faults import require
from rules.orders.idioms import refusing
from rules.orders.order import OrderContext, PlainOrder
from rules.orders.verb_words import phrases
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import View


class BadBoarding(Why):
    NO_CREW = auto()
    ONCE_ONLY = auto()
    TOO_WEAK = auto()
    UNIDENTIFIED = auto()
    CREWLESS_TARGET = auto()
    NOT_ALONGSIDE = auto()
    REPELS_UNASKED = auto()


class Board(PlainOrder, frozen=True):
    target: str

    verb = "board"
    windows = LAST_FIRE

    def checked(self, context: OrderContext) -> Self:
        ship, contact = context.able(self.unit, Act.ATTACK), context.live_contact(self.target)
        require(ship.design.crewed, BadBoarding.NO_CREW, ship=ship.id)
        require(not ship.has_boarded, BadBoarding.ONCE_ONLY, ship=ship.id)
        require(boarding_factors(ship), BadBoarding.TOO_WEAK, ship=ship.id)
        if not contact.known or not contact.motion:
            raise IllegalOrder(BadBoarding.UNIDENTIFIED(target=contact.id))
        require(contact.known.design.crewed, BadBoarding.CREWLESS_TARGET, target=contact.id)
        fault = boarding_fault(ship.motion, contact.motion)
        require(not fault, BadBoarding.NOT_ALONGSIDE, target=contact.id, why=fault)
        return self


def _choices(view: View, ship: Ship) -> list[Board]:
    return [Board(ship.id, target) for target in targets_by_range(view, ship.at)] if view.window in LAST_FIRE else []


_BOARDERS = {"marines", "boarders", "boarding party", "boarding parties", "a boarding party"}
_BOARDS = {
    *phrases({"", "attempt to", "try to", "prepare to"}, {"board", "capture", "grapple and board"}),
    *phrases({"", "send", "launch"}, _BOARDERS, {"to", "at", "against", "onto", "aboard", "to board", "board"}),
    *phrases({"boarding action"}, {"", "on", "against", "vs"}),
    "boards",
}

FEATURE = Family(
    Board,
    ship_verbs={"board": lambda view, ship, text: Board(ship.id, naming.enemy(view, text))},
    ship_synonyms={"board": _BOARDS},
    idioms=(refusing(phrases({"", "prepare to", "stand by to"}, {"repel boarders"}), BadBoarding.REPELS_UNASKED()),),
    ship_choices=_choices,
)
