"""Fronts, wave guns and reflex fields: what they did, their dice, and what they are about to do."""

from collections.abc import Sequence
from typing import assert_never

from bot.display.text.lines import Line, Weight
from bot.display.text.words import call, faces, some_of
from rules.advice.fronts import caught_by, coming_fronts
from rules.features.fronts.facts import FrontFact, FrontSwept, GroupSwept
from rules.features.reflex.facts import Reflected
from rules.features.reflex.model import reflect
from rules.features.wave_gun.facts import Backfired, Charged, WaveFact
from rules.features.wave_gun.model import FULL_CHARGE
from rules.orders.listing import Order
from rules.pieces.front import Front
from rules.pieces.ship import Ship
from rules.views.view import View

HeavyFact = FrontFact | WaveFact | Reflected
FRONT_NAMES: dict[str, str] = {"nova": "nova round", "wave": "wave"}


def _name(view: View, front: Front) -> str:
    return f"{call(view, front.ship)}'s {FRONT_NAMES[front.kind]}"


def _reflection(view: View, fact: Reflected) -> str:
    taken, returned = reflect(fact.scored, fact.die)
    fire = f"the {fact.scored} damage from {call(view, fact.firer)}"
    if returned:
        return f"stops {fire}, and throws {returned} back"
    return f"lets through {taken} of {fire}" if taken else f"stops {fire}"


def story_line(view: View, fact: HeavyFact) -> Line | None:
    match fact:
        case FrontSwept() if fact.caught and not fact.flies_on:
            return None  # its hits tell it all
        case FrontSwept():
            deeds = [*([] if fact.caught else ["catches nothing"]), *(["flies on"] if fact.flies_on else [])]
            weight = Weight.IMPORTANT if fact.flies_on else Weight.USEFUL + 12
            return Line(f"{_name(view, fact.front)} {', and '.join(deeds)}.", weight)
        case Charged() if fact.charge >= FULL_CHARGE:
            return Line(f"{call(view, fact.ship)}'s {fact.system} is charged, and can fire.", Weight.IMPORTANT)
        case Charged():
            words = f"{call(view, fact.ship)}'s {fact.system} charges to {fact.charge} of {FULL_CHARGE}."
            return Line(words, Weight.MINOR + 10)
        case Reflected():
            return Line(f"{call(view, fact.ship)}'s **reflex field** {_reflection(view, fact)}.", Weight.VITAL - 4)
        case GroupSwept() | Backfired():
            return None  # in `story_defence` and `story_fire`
        case _:
            assert_never(fact)


def dice_line(view: View, fact: HeavyFact) -> str | None:
    match fact:
        case GroupSwept():
            return f"A {FRONT_NAMES[fact.kind]} sweeps group {fact.group}: rolls {faces(fact.dice)} for its losses."
        case Charged():
            return f"{call(view, fact.ship)}'s {fact.system} rolls {fact.die} for its charge, and has {fact.charge}."
        case Reflected():
            return f"{call(view, fact.ship)}'s reflex field rolls {fact.die}: it {_reflection(view, fact)}."
        case FrontSwept() | Backfired():
            return None
        case _:
            assert_never(fact)


def in_its_way(view: View, front: Front) -> list[str]:
    """The viewer's own come first, so that a shortened list still warns of them."""
    caught = caught_by(view, front)
    own = [key for key in caught if key in view.ships or key in view.groups]
    return [
        *(f"**your own {call(view, key)}**" for key in own),
        *(
            call(view, key) + (f" (about {round(damage)} damage)" if key in view.contacts else "")
            for key, damage in caught.items()
            if key not in own
        ),
    ]


def front_outlook(view: View, orders: Sequence[Order], only: str | None) -> list[str]:
    """From the view and the orders of the fire window."""
    lines = []
    for front in coming_fronts(view, orders):
        name = _name(view, front) + (" in flight" if front.phase else "")
        if only in (None, front.ship, *caught_by(view, front)):
            if caught := in_its_way(view, front):
                lines.append(f"{name} will sweep {some_of(caught, 4)}.")
            elif front.side == view.viewer:
                lines.append(f"{name} will catch nothing in this half-turn.")
    return lines


def heavy_state(ship: Ship) -> list[str]:
    """For its owner alone."""
    stance = {"nova": ["nova cannon armed"], "reflex": ["reflex field up"]}.get(ship.stance or "", [])
    charges = {gun.id: ship.stores.charge.get(gun.id, 0) for gun in ship.working("wave")}
    idle = "" if ship.standing.charge else ", not charging"
    return stance + [
        f"{gun} charged ({charge})" if charge >= FULL_CHARGE else f"{gun} at {charge} of {FULL_CHARGE}{idle}"
        for gun, charge in charges.items()
    ]
