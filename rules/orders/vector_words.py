"""V2: reads and spells a vector plot, as the book's list or as which way to push and to face."""

import re
from collections.abc import Iterable
from typing import get_args

from rules.basics.errors import MalformedOrder
from rules.mechanics.movement.helm import uncommitted
from rules.mechanics.movement.steering import Intent, against, heading_after, steered
from rules.orders import vocabulary as words
from rules.orders.faults import BadMove
from rules.orders.phrases import split_into
from rules.orders.vocabulary import any_of
from rules.pieces.motion import ItemKind, Manoeuvre, PlotItem
from rules.pieces.ship import Ship

_PORT, _STARBOARD = any_of(words.PORT), any_of(words.STARBOARD)
_N = r"[0-9]{1,3}(?![0-9])"
_PART = re.compile(
    rf"(?:push|burn|thrust) ?(?P<push>{_N}) (?:towards?|to|at) (?P<way>{_N})(?: o'?clock)?"
    rf"|(?P<brake>{any_of(words.BRAKE)})(?: by)?(?: ?(?P<by>{_N}))?"
    rf"|{any_of(words.MAIN_DRIVE)} ?(?P<MD>{_N})(?: ?@ ?(?P<at>{_N}))?"
    rf"|(?:[tr]p|(?:turn|rotate) (?:to )?{_PORT}) ?(?P<TP>{_N})"
    rf"|(?:[tr]s|(?:turn|rotate) (?:to )?{_STARBOARD}) ?(?P<TS>{_N})"
    rf"|(?:(?:turn|rotate) to )?(?:face|facing|heading)(?: to)? ?(?P<face>{_N})(?: o'?clock)?"
    rf"|(?P<PP>pp|push (?:to )?{_PORT})1?(?![a-z0-9])"
    rf"|(?P<PS>ps|push (?:to )?{_STARBOARD})1?(?![a-z0-9])"
    r"|(?P<PR>pr|push (?:reverse|astern|back)|retro)1?(?![a-z0-9])"
    rf"|(?P<roll>{any_of(words.ROLL)})|{any_of(words.STRAIGHT_ON)}|(?:and|then)\b|[ ,/+]"
)


def spell_items(items: Iterable[PlotItem]) -> str:
    return " ".join(
        f"face {item.amount}"
        if item.kind == "face"
        else f"{item.kind}{item.amount or ''}" + (f"@{item.towards}" if item.towards else "")
        for item in items
    )


def _clock(text: str) -> int:
    if not 1 <= int(text) <= 12:
        raise MalformedOrder(BadMove.NOT_A_DIRECTION())
    return int(text)


def _items(part: re.Match[str], ship: Ship | None, heading: int) -> tuple[PlotItem, ...]:
    if part["push"] or part["brake"]:
        if not ship:
            raise MalformedOrder(BadMove.NOT_A_LIST())
        way = _clock(part["way"]) if part["push"] else against(ship.motion)
        must_turn = way != heading and not ship.design.advanced
        hardest = max(0, min(ship.velocity, uncommitted(ship) - must_turn))
        return steered(heading, ship.design.advanced, Intent(way, int(part["push"] or part["by"] or hardest))).items
    kind = next((kind for kind in get_args(ItemKind) if part[kind]), None)
    if not kind or kind in ("PP", "PS", "PR"):
        return (PlotItem(kind),) if kind else ()
    if not int(part[kind]):
        raise MalformedOrder(BadMove.DOES_NOTHING(text=part[0]))
    amount = _clock(part[kind]) if kind == "face" else int(part[kind])
    return (PlotItem(kind, amount, _clock(part["at"]) if part["at"] else 0),)


def read_vector_move(text: str, ship: Ship | None = None) -> Manoeuvre | None:
    """None if it is no such move. The ship is needed to work out a push or a brake."""
    parts = split_into(_PART, text) or []
    if all(part[0].strip(" ,/+") in ("", "and", "then") for part in parts):
        return None
    items: list[PlotItem] = []
    heading = ship.heading if ship else 12
    for part in parts:
        for item in _items(part, ship, heading):
            items.append(item)
            heading = heading_after(heading, item)
    return Manoeuvre(roll=any(part["roll"] for part in parts), items=tuple(items))
