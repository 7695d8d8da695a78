"""Hits on a ship's core systems, with what came of them at once."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from bot.display.text.credit import before, of_kind
from bot.display.text.lines import Line, Weight
from bot.display.text.words import grouped, marked, system_name
from rules.basics.text import count, listed
from rules.designs.system import ALTERNATE_CORE
from rules.views.facts import CoreEffect, CoreHit, Destroyed, EmergencyRepair
from rules.views.listing import Fact
from rules.views.view import View

_COSTS = {
    "power": "may explode until the core is mended",
    "computer": "flies each move a turn after it is ordered",
    "comms": "fires last",
    "sensors": "aims as if from further off",
}
_UNTIL_MENDED = 6


def _rolled_cost(effect: CoreEffect) -> str:
    if effect.system == "life":
        return f"has air for {count(effect.die, 'more turn')}"
    spells = {1: "for the rest of this turn", _UNTIL_MENDED: "until the bridge is mended"}
    return f"is out of control {spells.get(effect.die, f'for {effect.die} turns (counting this one)')}"


def _sequels(facts: Sequence[Fact], hit: CoreHit) -> list[Fact]:
    later = facts[len(before(facts, hit)) + 1 :]
    return list(takewhile(lambda one: isinstance(one, EmergencyRepair | CoreEffect) and one.ship == hit.ship, later))


def _cost(facts: Sequence[Fact], hit: CoreHit) -> str:
    rolls = [effect for effect in of_kind(_sequels(facts, hit), CoreEffect) if effect.system == hit.system]
    return _COSTS.get(hit.system) or (_rolled_cost(rolls[0]) if rolls else "")


def _line(view: View, facts: Sequence[Fact], hits: Sequence[CoreHit]) -> Line:
    sequels = [fact for hit in hits for fact in _sequels(facts, hit)]
    parties = of_kind(sequels, EmergencyRepair)
    saved = {party.system for party in parties if party.mended}
    systems = listed(list(dict.fromkeys(system_name(hit.system) for hit in hits)))
    costs = list(dict.fromkeys(cost for hit in hits if hit.system not in saved and (cost := _cost(facts, hit))))
    so = ", and ".join(filter(None, [", ".join(costs[:-1]), *costs[-1:]]))
    text = f"**{marked(view, hits[0].ship)} is hit in {systems}**" + (f": it {so}." if so else ".")
    for party in parties:
        dead = f", and loses {party.killed} crew" if party.killed else ""
        system = system_name(party.system) if hits[1:] else "it"
        text += f" An emergency party {'saves' if party.mended else 'fails to save'} {system}{dead}."
    is_grave = any(hit.system not in ALTERNATE_CORE for hit in hits)
    return Line(text, Weight.IMPORTANT + 5 * is_grave, facts=(*hits, *parties))


def core_hits(view: View, facts: Sequence[Fact]) -> Iterator[Line]:
    """One for each ship, unless it is gone."""
    lost = {fact.ship for fact in of_kind(facts, Destroyed)}
    for ship, hits in grouped(of_kind(facts, CoreHit), lambda hit: hit.ship).items():
        if ship not in lost:
            yield _line(view, facts, hits)
