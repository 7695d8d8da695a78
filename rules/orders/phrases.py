"""The parts that several families of orders are made of: numbers, points, switches, weapons and targets."""

import re
from typing import ClassVar, Self

from rules.basics.errors import MalformedOrder
from rules.basics.geometry import Point
from rules.basics.reasons import Why
from rules.orders import naming
from rules.orders.faults import BadTarget, BadWords
from rules.orders.order import BaseOrder, OrderT
from rules.orders.system_names import Term, leading_kinds, one_of, terms
from rules.orders.vocabulary import AT, EVERY_WEAPON, any_of
from rules.pieces.ship import Ship
from rules.views.view import View

_NUMBER = r"-?[0-9]{1,6}(?:\.[0-9]+)?"
POINT = rf"\(? ?(?P<x>{_NUMBER}) ?[, ] ?(?P<y>{_NUMBER}) ?\)?"
_WEAPONS_FIRST = re.compile(rf'(?:(?P<weapons>[^"]*?) )??{any_of(AT)}(?: |$)(?P<aim>.*)')
_AIM_FIRST = re.compile(rf"(?:{any_of(AT)} )?(?P<aim>(?:(?! {any_of(AT)} ).)+?) (?:with|using) (?P<weapons>.+)")


class BareOrder(BaseOrder, frozen=True):
    """One that is its verb and nothing more."""

    verb: ClassVar[str]

    def words(self) -> tuple[object, ...]:
        return (self.verb,)

    @classmethod
    def read(cls, _: View, unit: Ship | str, text: str) -> Self:
        return nothing_more(text, cls(unit if isinstance(unit, str) else unit.id))


def split_into(pattern: re.Pattern[str], text: str) -> list[re.Match[str]] | None:
    """The matches that make up the whole text, if they do."""
    parts, position = [], 0
    while position < len(text):
        part = pattern.match(text, position)
        if not part:
            return None
        parts.append(part)
        position = part.end()
    return parts


def matched_point(found: re.Match[str]) -> Point:
    return round(float(found["x"]), 6), round(float(found["y"]), 6)


def read_point(text: str) -> Point | None:
    found = re.fullmatch(POINT, text)
    return matched_point(found) if found else None


def read_number(text: str, lacking: Why) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text):
        raise MalformedOrder(lacking())
    return int(text)


def nothing_more(text: str, order: OrderT) -> OrderT:
    if text:
        raise MalformedOrder(BadWords.LEFT_OVER(text=text))
    return order


def read_switch(text: str) -> bool:
    if text not in ("", "on", "off"):
        raise MalformedOrder(BadWords.NOT_A_SWITCH())
    return text != "off"


def read_target(view: View, text: str) -> str:
    if not text:
        raise MalformedOrder(BadTarget.MISSING())
    return naming.enemy(view, text)


def read_weapons_and_aim(view: View, ship: Ship, text: str) -> tuple[list[Term], str]:
    """Splits `beam1 beam2 at B1`, `B1 with the torpedo` or `beam1 B1`."""
    weapons, aim = "", text
    if not naming.contact(view, text):
        if split := _AIM_FIRST.fullmatch(text) or _WEAPONS_FIRST.fullmatch(text):
            weapons, aim = split["weapons"] or "", split["aim"] or ""
        elif leading_kinds(text):
            weapons, _, aim = text.rpartition(" ")
            aim = aim if weapons else ""
    if not aim:
        raise MalformedOrder(BadTarget.MISSING())
    return [] if weapons in EVERY_WEAPON else terms(ship.design, weapons), aim


def read_target_and_system(view: View, text: str) -> tuple[str, str | None]:
    name, marked, system = text.rpartition(" system ")
    if not marked or naming.contact(view, text):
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
