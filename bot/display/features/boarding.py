from collections.abc import Iterator, Sequence

from bot.display.hooks import Deed, Feature, Intent, Offer, Phrase, Telling
from bot.display.panel.combat_menus import nearest_first
from bot.display.text.lines import Weight
from bot.display.text.words import call, chance, marked
from rules.advice.forecast import Forecast
from rules.basics.geometry import near
from rules.basics.text import count
from rules.features.boarding.facts import CAPTURED, Boarded, BoardingFact, BoardingRound
from rules.features.boarding.model import BOARDING_RANGE, NotAlongside, boarding_factors, capture_chance
from rules.features.boarding.orders import BadBoarding, Board
from rules.orders.order import of_type
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.listing import Fact
from rules.views.view import View


def _phrase(view: View, order: Board) -> Phrase:
    return Phrase("boards", "Board", f"{call(view, order.target)} after the fire")


def _offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    for contact in nearest_first(view.live_contacts, ship.at):
        if contact.known and near(ship.at, contact.at, BOARDING_RANGE):
            odds = f"{count(boarding_factors(ship), 'die', 'dice')} against {boarding_factors(contact.known)}"
            yield Offer(
                Board(ship.id, contact.id),
                detail=f"{odds}, about {chance(capture_chance(ship, contact.known))} to capture · once in a battle",
                weight=Weight.MINOR,
            )


def _tell(view: View, facts: Sequence[Fact], fact: BoardingFact) -> Telling:
    ship, target = marked(view, fact.ship), marked(view, fact.target)
    match fact:
        case BoardingRound():
            attack, defence = (f"{', '.join(map(str, dice))} for {sum(dice)}" for dice in (fact.attack, fact.defence))
            rolls = f"{ship}'s boarders roll {attack}, and {target}'s crew {defence}."
            rule = "More than double wins; otherwise the lower loses a die, or on a tie the boarders."
            return Telling(dice=f"{rolls} {rule}")
        case Boarded():
            result = "captures it" if fact.captured else "is repelled"
            return Telling(
                f"**{ship} boards {target}, and {result}.**", Weight.VITAL + 10 if fact.captured else Weight.VITAL - 9
            )


def _acts(view: View, sheet: Sheet, ahead: Forecast, ship: Ship) -> list[str]:
    return [f"boards {call(view, order.target)}" for order in of_type(ahead.orders, Board, ship.id)]


def _deeds(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Deed]]:
    for fact in facts:
        if isinstance(fact, Boarded) and fact.captured:
            yield fact, Deed(fact.target, fact.ship, fate="captured")


FEATURE = Feature(
    sentences={
        NotAlongside.TOO_FAR: "is {gap:up|.1f} mu away, and boarders cross {most}",
        NotAlongside.OTHER_VELOCITY: "is at velocity {velocity:.3g}, and a boarder must match that to within 1",
        NotAlongside.OTHER_COURSE: "is on another course, and a boarder must match it to within 30 degrees",
        BadBoarding.REPELS_UNASKED: "a crew fights off boarders without an order",
        BadBoarding.NO_CREW: "{ship} is a bioship, with no crew to send",
        BadBoarding.ONCE_ONLY: "{ship} has made its one boarding of the battle",
        BadBoarding.TOO_WEAK: "{ship} has too little hull left to raise a boarding party",
        BadBoarding.UNIDENTIFIED: "{target} is not known to be a ship",
        BadBoarding.CREWLESS_TARGET: "{target} is a bioship, which cannot be boarded",
        BadBoarding.NOT_ALONGSIDE: "{target} {why}",
    },
    phrase=_phrase,
    offers=_offers,
    under_way={Board: "Boarding"},
    tell=_tell,
    deeds=_deeds,
    hulks={CAPTURED: ""},  # the boarding's own line tells of it
    acts=_acts,
    plans=lambda view, sheet: [Intent(one.unit, one.target) for one in of_type(sheet.get(view.window, []), Board)],
)
