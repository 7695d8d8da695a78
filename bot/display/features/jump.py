from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.display.hooks import AttackWords, Deed, Feature, Offer, Phrase, Telling
from bot.display.text.credit import of_kind
from bot.display.text.lines import Line, Weight
from bot.display.text.reasons import worded
from bot.display.text.words import a_few, call, capitalised, described, marked, some_of
from rules.advice.forecast import Forecast
from rules.features.jump.facts import JUMP_SHOCK, JumpAnnounced, Jumped, JumpFact, JumpOutcome
from rules.features.jump.model import JUMP_DESTROYS_ON, JUMP_FAILS_ON, JUMP_RADIUS, Jumping, JumpRationale
from rules.features.jump.orders import BadJump, Jump
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship, ThisTurn
from rules.views.facts import Attack, Departed
from rules.views.listing import Fact
from rules.views.view import View

_SHOCK = "{source}'s jump shakes {target}'s hull: rolls {rolls} for **{damage} damage**."
_UNTIL_THEN = "next turn, with no thrust, fire or launch until then"
_RISKS = (
    "next turn; no thrust or fire until then · "
    f"within {JUMP_RADIUS} of anything, {JUMP_FAILS_ON} fails and {JUMP_DESTROYS_ON}+ destroys it"
)
_OUTCOMES: dict[JumpOutcome, str] = {
    "gone": "jumps out of the battle",
    "stays": "fails to jump, and stays",
    "destroyed": "is torn apart by its jump",
    "no drive": "does not jump",
}


def _tell(view: View, facts: Sequence[Fact], fact: JumpFact) -> Telling:
    ship = marked(view, fact.ship)
    match fact:
        case JumpAnnounced():
            when = "to jump out**, half-way through next turn."
            return Telling(f"**{ship} prepares {when}", Weight.VITAL, shared=f"**{{ships}} prepare {when}")
        case Jumped():
            risks = f"a {JUMP_FAILS_ON} fails and {JUMP_DESTROYS_ON}+ destroys it"
            dice = f"{ship} jumps within {JUMP_RADIUS} of something, so {risks}: rolls {fact.die}."
            line = f"**{ship} {_OUTCOMES[fact.outcome]}.**"
            covers = (Departed, fact.ship) if fact.outcome == "gone" else None
            return Telling(line, Weight.VITAL, dice if fact.die else "", covers=covers)


def _shaken(facts: Sequence[Fact], jumper: str) -> list[str]:
    return [one.target for one in of_kind(facts, Attack) if (one.weapon, one.source) == (JUMP_SHOCK, jumper)]


def _going(facts: Sequence[Fact], ship: Ship) -> list[Jumped]:
    return [one for one in of_kind(facts, Jumped) if (one.ship, one.outcome) == (ship.id, "gone")]


def _risk(view: View, facts: Sequence[Fact], ship: Ship) -> str:
    close = a_few(described(view, key) for key in _shaken(facts, ship.id))
    return f"**within {JUMP_RADIUS} mu of {close or 'an asteroid'}, which may destroy it**"


def _leaving(view: View, ahead: Forecast, ship: Ship) -> Iterator[str]:
    for jump in _going(ahead.facts, ship):
        yield "jumps out half-way through its move" + (f", {_risk(view, ahead.facts, ship)}" if jump.die else "")


def _acts(view: View, sheet: Sheet, ahead: Forecast, ship: Ship) -> Iterator[str]:
    """A turn early, while the order can be taken back or other ships can steer away."""
    if ahead.view.ships[ship.id].leaves_in == view.turn + 1 and any(one.die for one in _going(ahead.next_turn, ship)):
        yield f"is set to jump next turn {_risk(view, ahead.next_turn, ship)}"


def _too_close(ahead: Forecast, only: str | None) -> Iterator[str]:
    view = ahead.view
    for jump in of_kind(ahead.facts, Jumped):
        ours = [key for key in _shaken(ahead.facts, jump.ship) if key in view.ships and only in (None, key)]
        if ours:
            names, jumper = a_few(described(view, key) for key in ours), described(view, jump.ship)
            yield capitalised(
                f"**{names} will be damaged by the jump of {jumper}**, unless more than {JUMP_RADIUS} mu away."
            )


def _obstacle(ship: Ship) -> str:
    """To a jump that it is preparing. Power is shared out afresh in the turn of the jump."""
    why = replace(ship, now=ThisTurn()).hindrance(Act.USE_FTL) if ship.leaves_in else None
    return worded(why()) if why else ""


def _states(view: View, ship: Ship) -> Iterator[str]:
    if ship.leaves_in == view.turn and view.window != "plot":
        yield "has missed its jump"
    elif ship.leaves_in:
        yield f"**cannot jump: {_obstacle(ship)}**" if _obstacle(ship) else f"jumps in turn {ship.leaves_in}"


def _stranded(ahead: Forecast, only: str | None) -> Iterator[str]:
    for ship in ahead.view.own_fleet:
        if only in (None, ship.id) and _obstacle(ship):
            yield f"**{call(ahead.view, ship.id)} cannot jump: {_obstacle(ship)}.**"


def _sightings(view: View, whole: bool) -> Iterator[Line]:
    if jumping := [described(view, contact.id) for contact in view.contacts.values() if contact.jumping]:
        yield Line(f"Preparing to jump: {some_of(jumping, 4)}", Weight.VITAL - 8)


def _deeds(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Deed]]:
    for fact in facts:
        if isinstance(fact, Jumped) and fact.outcome == "gone":
            yield fact, Deed(fact.ship, fate="jumped out")
        elif isinstance(fact, Jumped) and fact.outcome == "destroyed":
            yield fact, Deed(fact.ship, fate="destroyed", mishap="its own jump")


FEATURE = Feature(
    sentences={
        Jumping.PREPARING: "it is preparing to jump",
        Jumping.DRIVE_DOWN: "its FTL drive is down",
        BadJump.NO_STOPPING: "clear takes a jump back until the plot closes; after that it cannot be stopped",
        BadJump.HOW_TO_LEAVE: "a ship leaves by flying off the table or, with an FTL drive, by the order jump",
        BadJump.NEXT_THRUST: "{ship} can spend no thrust in the turn of its jump",
        JumpRationale.DOOMED: (
            "{ship} cannot fight or get away, so jump it out, which saves half of what is left of it."
        ),
    },
    fixed_phrases={Jump: Phrase("prepares", "Prepare", f"to jump out {_UNTIL_THEN}")},
    offers=lambda view, sheet, ship: [Offer(Jump(ship.id), "Jump out of the battle", _RISKS, Weight.MINOR)],
    under_way={Jump: "Jumping out"},
    tell=_tell,
    deeds=_deeds,
    attacks={JUMP_SHOCK: AttackWords("jump shock", dice=_SHOCK, mishap="the shock of {source}'s jump")},
    leaving=_leaving,
    acts=_acts,
    outlook=lambda ahead, only: [*_stranded(ahead, only), *_too_close(ahead, only)],
    threats=(JumpAnnounced,),
    states=_states,
    sightings=_sightings,
)
