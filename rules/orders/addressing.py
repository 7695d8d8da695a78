"""Whom a statement is for: a ship, a list, a squadron, or all of them."""

import re
from collections.abc import Collection
from typing import NamedTuple

from rules.basics.errors import AmbiguousOrder, OrderError
from rules.orders import naming
from rules.orders.move_words import is_a_move
from rules.orders.verbs import OF_GROUPS, OF_SHIPS
from rules.orders.vocabulary import EVERY_GROUP, EVERY_SHIP, EXCEPT, any_of
from rules.views.view import View

_LONGEST_ADDRESS = 400
_NAME_ENDS = re.compile(r"(?<=\S)(?=[ :,+-]|$)|(?<=[0-9\"])(?=[a-z])")
_AFTER_A_NAME = re.compile(r"^ ?(?:[:,] ?|-> ?|-+ ?(?![ 0-9]))?")
_BETWEEN_NAMES = re.compile(r" ?, ?(?:and )?| and | & |(?<=[0-9]) (?=[a-z][0-9])|(?<=[0-9][a-z]) (?=[a-z][0-9])")
_EXCEPT = re.compile(rf",? {any_of(EXCEPT)} ")
_ITS_GROUPS = re.compile(r"(.+?)(?:'s)? (?:fighters|groups)")


class Address(NamedTuple):
    units: tuple[str, ...]
    loose: bool = False
    """It means those of them that can take the order."""


class Reading(NamedTuple):
    address: Address
    rest: str
    has_colon: bool


def readings(view: View, text: str) -> tuple[list[Reading], OrderError | None]:
    """Each way to cut the text into an address and the rest, shortest first; and any cut that is unclear."""
    found, unclear = [], None
    for end in _NAME_ENDS.finditer(text[:_LONGEST_ADDRESS]):
        try:
            if address := addressed(view, text[: end.start()]):
                tail = text[end.start() :]
                rest = _AFTER_A_NAME.sub("", tail)
                found.append(Reading(_as_the_verb_needs(view, address, rest), rest, tail.lstrip().startswith(":")))
        except AmbiguousOrder as error:
            unclear = error
    return found, unclear


def addressed(view: View, text: str) -> Address | None:
    whole, *left_out = _EXCEPT.split(text, maxsplit=1)
    everyone = _many(view, whole) if left_out else None
    others = addressed(view, left_out[0]) if everyone else None
    if everyone and others:
        return Address(tuple(unit for unit in everyone.units if unit not in others.units), loose=True)
    return _many(view, text) or _listed(view, text)


def _groups_of(view: View, ships: Collection[str]) -> tuple[str, ...]:
    return tuple(key for key, group in view.groups.items() if group.fighters and group.carrier in ships)


def _many(view: View, text: str) -> Address | None:
    if text in EVERY_SHIP:
        return Address(tuple(ship.id for ship in view.own_fleet), loose=True)
    if text in EVERY_GROUP:
        return Address(_groups_of(view, list(filter(view.commands, view.ships))), loose=True)
    if members := naming.squadron(view, text):
        return Address(tuple(members), loose=True)
    owned = _ITS_GROUPS.fullmatch(text)
    carriers = addressed(view, owned[1]) if owned else None
    return Address(_groups_of(view, carriers.units), loose=True) if carriers else None


def _listed(view: View, text: str) -> Address | None:
    """One name, or a list: `R1, R2 and Lantern`, or ids with only spaces between."""
    if unit := naming.own_unit(view, text):
        return Address((unit,))
    names = _BETWEEN_NAMES.split(text)
    units: list[str] = []
    for name in names if len(names) > 1 else ():
        meant = naming.squadron(view, name) or list(filter(None, [naming.own_unit(view, name)]))
        if not meant:
            return None
        units += meant
    return Address(tuple(dict.fromkeys(units))) if units else None


def _as_the_verb_needs(view: View, address: Address, rest: str) -> Address:
    """`all attack B7` is for the fighters, where there are any."""
    verb = rest.partition(" ")[0]
    if not address.loose or not OF_GROUPS.split(rest)[0] or (OF_SHIPS.split(rest)[0] and verb != "attack"):
        return address
    carriers = address.units if len(address.units) < len(view.own_fleet) else list(filter(view.commands, view.ships))
    groups = _groups_of(view, carriers)
    return Address(groups, loose=True) if groups and not is_a_move(rest) else address
