"""Jumping out of a battle."""

from collections.abc import Iterator, Sequence

from bot.display.hooks import AttackWords, Feature, Offer, Phrase, Telling
from bot.display.text.lines import Line, Weight
from bot.display.text.words import call, some_of
from rules.advice.forecast import Forecast
from rules.features.jump.facts import JUMP_SHOCK, JumpAnnounced, Jumped, JumpFact, JumpOutcome
from rules.features.jump.model import JUMP_DESTROYS_ON, JUMP_FAILS_ON, JUMP_RADIUS, Jumping, JumpRationale
from rules.features.jump.orders import BadJump, Jump
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.facts import Departed
from rules.views.listing import Fact
from rules.views.view import View

_SHOCK = "{source}'s jump shakes {target}'s hull: rolls {rolls} for **{damage} damage**."
_OUTCOMES: dict[JumpOutcome, str] = {
    "gone": "jumps out of the battle",
    "stays": "fails to jump, and stays",
    "destroyed": "is torn apart by its jump",
    "no drive": "does not jump",
}


def _phrase(view: View, order: Jump) -> Phrase:
    return Phrase("prepares", "Prepare", "to jump out next turn, with no thrust, fire or launch until then")


def _offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    detail = "leaves next turn, with no thrust, fire or launch until then"
    yield Offer(Jump(ship.id), "Jump out of the battle", detail, weight=Weight.MINOR)


def _tell(view: View, facts: Sequence[Fact], fact: JumpFact) -> Telling:
    ship = call(view, fact.ship)
    match fact:
        case JumpAnnounced():
            return Telling(f"**{ship} prepares to jump out**, half-way through next turn.", Weight.VITAL)
        case Jumped():
            risks = f"a {JUMP_FAILS_ON} fails and {JUMP_DESTROYS_ON}+ destroys it"
            dice = f"{ship} jumps within {JUMP_RADIUS} of something, so {risks}: rolls {fact.die}."
            return Telling(f"**{ship} {_OUTCOMES[fact.outcome]}.**", Weight.VITAL, dice if fact.die else "")


def _retell(view: View, facts: Sequence[Fact], fact: Fact) -> Telling | None:
    """The jump's own line tells of the departure."""
    if not isinstance(fact, Departed):
        return None
    jumped = any(isinstance(one, Jumped) and (one.ship, one.outcome) == (fact.ship, "gone") for one in facts)
    return Telling() if jumped else None


def _leaving(view: View, ahead: Forecast, ship: Ship) -> Iterator[str]:
    for fact in ahead.facts:
        if isinstance(fact, Jumped) and fact.ship == ship.id and fact.outcome == "gone":
            risk = f", **within {JUMP_RADIUS} of something, which may destroy it**"
            yield f"jumps out after its half-move{risk if fact.die else ''}"


def _sightings(view: View) -> Iterator[Line]:
    if jumping := [call(view, contact.id) for contact in view.contacts.values() if contact.jumping]:
        yield Line(f"Preparing to jump: {some_of(jumping, 4)}")


FEATURE = Feature(
    sentences={
        Jumping.PREPARING: "it is preparing to jump",
        BadJump.NEXT_THRUST: "{ship} can spend no thrust in the turn of its jump",
        JumpRationale.DOOMED: (
            "{ship} cannot fight or get away, so jump it out, which saves half of what is left of it."
        ),
    },
    phrase=_phrase,
    offers=_offers,
    tell=_tell,
    retell=_retell,
    attacks={JUMP_SHOCK: AttackWords("jump shock", dice=_SHOCK, mishap="the shock of {source}'s jump")},
    leaving=_leaving,
    states=lambda ship: [f"jumps in turn {ship.leaves_in}"] if ship.leaves_in else [],
    sightings=_sightings,
)
