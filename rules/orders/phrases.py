"""The parts that several families of orders are made of: numbers, points, switches, weapons and targets."""

import re

from rules.basics.errors import MalformedOrder
from rules.basics.geometry import Point
from rules.orders import naming
from rules.orders.order import OrderT
from rules.orders.system_names import Term, leading_kinds, one_of, terms
from rules.orders.vocabulary import AT, EVERY_WEAPON, any_of
from rules.pieces.ship import Ship
from rules.views.view import View

_NUMBER = r"-?[0-9]{1,6}(?:\.[0-9]+)?"
POINT = rf"\(? ?(?P<x>{_NUMBER}) ?[, ] ?(?P<y>{_NUMBER}) ?\)?"
_WEAPONS_FIRST = re.compile(rf'(?:(?P<weapons>[^"]*?) )??{any_of(AT)}(?: |$)(?P<aim>.*)')
_AIM_FIRST = re.compile(rf"(?:{any_of(AT)} )?(?P<aim>(?:(?! {any_of(AT)} ).)+?) (?:with|using) (?P<weapons>.+)")


def split_into(pattern: re.Pattern[str], text: str) -> list[re.Match[str]] | None:
    """The matches that make up the whole text, if they do."""
    parts: list[re.Match[str]] = []
    while (position := parts[-1].end() if parts else 0) < len(text):
        if not (part := pattern.match(text, position)):
            return None
        parts.append(part)
    return parts


def matched_point(found: re.Match[str]) -> Point:
    return round(float(found["x"]), 6), round(float(found["y"]), 6)


def read_point(text: str) -> Point | None:
    found = re.fullmatch(POINT, text)
    return matched_point(found) if found else None


def read_number(text: str, meaning: str, default: int | None = None) -> int:
    if not text and default is not None:
        return default
    if not re.fullmatch(r"[0-9]{1,4}", text):
        raise MalformedOrder(f"that needs {meaning}")
    return int(text)


def nothing_more(text: str, order: OrderT) -> OrderT:
    if text:
        raise MalformedOrder(f'"{text}" does not belong in that order; put each order on its own line')
    return order


def read_switch(text: str) -> bool:
    if text not in ("", "on", "off"):
        raise MalformedOrder("that is either on or off")
    return text != "off"


def read_weapons_and_aim(view: View, ship: Ship, text: str) -> tuple[list[Term], str]:
    """Splits `beam1 beam2 at B1`, `B1 with the torpedo` or `beam1 B1`."""
    weapons, aim = "", text
    if not naming.lookup(view, text, view.contacts):
        if split := _AIM_FIRST.fullmatch(text) or _WEAPONS_FIRST.fullmatch(text):
            weapons, aim = split["weapons"] or "", split["aim"] or ""
        elif leading_kinds(text):
            weapons, _, aim = text.rpartition(" ")
    if not aim or (not weapons and aim == text and leading_kinds(aim) and not naming.lookup(view, aim, view.contacts)):
        raise MalformedOrder("that needs a target")
    return [] if weapons in EVERY_WEAPON else terms(ship.design, weapons), aim


def read_target_and_system(view: View, text: str) -> tuple[str, str | None]:
    name, marked, system = text.rpartition(" system ")
    if not marked or naming.lookup(view, text, view.contacts):
        return naming.enemy(view, text), None
    target = naming.enemy(view, name)
    known = view.contacts[target].known if target in view.contacts else None
    if not known or not leading_kinds(system):
        return target, system
    # Of several alike, any that still works will do.
    named = terms(known.design, system)[0]
    working = [name for name in named.ids if name not in known.down]
    return target, one_of(known.design, named, working)


def spell_point(at: Point) -> str:
    return ",".join(f"{value + 0.0:.6f}".rstrip("0").rstrip(".") for value in at)
