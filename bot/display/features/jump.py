from collections.abc import Iterator, Sequence

from bot.display.hooks import AttackWords, Feature, Offer, Phrase, Telling
from bot.display.text.lines import Line, Weight
from bot.display.text.words import call, some_of
from rules.advice.forecast import Forecast
from rules.features.jump.facts import JUMP_SHOCK, JumpAnnounced, Jumped, JumpFact, JumpOutcome
from rules.features.jump.model import JUMP_DESTROYS_ON, JUMP_FAILS_ON, JUMP_RADIUS, Jumping, JumpRationale
from rules.features.jump.orders import BadJump, Jump
from rules.pieces.ship import Ship
from rules.views.facts import Departed
from rules.views.listing import Fact
from rules.views.view import View

_SHOCK = "{source}'s jump shakes {target}'s hull: rolls {rolls} for **{damage} damage**."
_UNTIL_THEN = "next turn, with no thrust, fire or launch until then"
_OUTCOMES: dict[JumpOutcome, str] = {
    "gone": "jumps out of the battle",
    "stays": "fails to jump, and stays",
    "destroyed": "is torn apart by its jump",
    "no drive": "does not jump",
}


def _tell(view: View, facts: Sequence[Fact], fact: JumpFact) -> Telling:
    ship = call(view, fact.ship)
    match fact:
        case JumpAnnounced():
            return Telling(f"**{ship} prepares to jump out**, half-way through next turn.", Weight.VITAL)
        case Jumped():
            risks = f"a {JUMP_FAILS_ON} fails and {JUMP_DESTROYS_ON}+ destroys it"
            dice = f"{ship} jumps within {JUMP_RADIUS} of something, so {risks}: rolls {fact.die}."
            line = f"**{ship} {_OUTCOMES[fact.outcome]}.**"
            covers = (Departed, fact.ship) if fact.outcome == "gone" else None
            return Telling(line, Weight.VITAL, dice if fact.die else "", covers=covers)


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
    fixed_phrases={Jump: Phrase("prepares", "Prepare", f"to jump out {_UNTIL_THEN}")},
    offers=lambda view, sheet, ship: [
        Offer(Jump(ship.id), "Jump out of the battle", f"leaves {_UNTIL_THEN}", Weight.MINOR)
    ],
    tell=_tell,
    attacks={JUMP_SHOCK: AttackWords("jump shock", dice=_SHOCK, mishap="the shock of {source}'s jump")},
    leaving=_leaving,
    states=lambda ship: [f"jumps in turn {ship.leaves_in}"] if ship.leaves_in else [],
    sightings=_sightings,
)
