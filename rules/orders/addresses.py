"""Whom a clause is for: a ship, a list, a squadron, all, or all the rest."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from rules.basics.errors import AmbiguousOrder, OrderError
from rules.orders import collectives, naming
from rules.orders.clauses import GROUP_VERBS, OF_GROUPS, OF_SHIPS, SHIP_VERBS
from rules.orders.faults import BadWords
from rules.orders.move_words import is_a_move
from rules.orders.phrases import starts_with_weapons
from rules.orders.vocabulary import BEFORE_THE_VERB, EVERY_GROUP, EVERY_SHIP, EVERYONE_ELSE, EXCEPT, MY_SHIP, any_of
from rules.views.view import View

_LONGEST_ADDRESS = 400
_NAME_ENDS = re.compile(r"(?<=\S)(?=[ :,+-]|$)|(?<=[0-9\"])(?=[a-z])")
_AFTER_A_NAME = re.compile(r"^ ?(?:[:,] ?|-> ?|-+ ?(?![ 0-9]))?")
_BETWEEN_NAMES = re.compile(
    r" ?, ?(?:and )?| and | ?& ?| \+ | ?/ ?|(?<=[0-9]) (?=[a-z][0-9])|(?<=[0-9][a-z]) (?=[a-z][0-9])"
)
_BEFORE_THE_VERB = re.compile(rf"^(?:{any_of(BEFORE_THE_VERB)},? )+")
_EXCEPT = re.compile(rf",? {any_of(EXCEPT)} ")
_NUMBERED = re.compile(r"(?P<name>[a-z ]+?)s? (?P<numbers>(?:[0-9]+, ?)*[0-9]+ (?:and|&) [0-9]+)")
_ANOTHER_NUMBER = re.compile(r" (?:and|&) [0-9]")
_PLAIN_VERBS = {*SHIP_VERBS, *GROUP_VERBS, "steady"} - {"attack", "strike"}
"""The other two may start a sort of fighter."""
_PLAIN_START = re.compile(rf" ({any_of(_PLAIN_VERBS)}|[ps][0-9]+|[+-][0-9])")
_ITS_GROUPS = re.compile(r"(.+?)(?:'s)? (?:fighters|groups)")


class Address(NamedTuple):
    units: tuple[str, ...]
    loose: bool = False
    """It means those of them that can take the order."""
    described: bool = False
    """It names them by what they are."""
    is_the_rest: bool = False
    """It leaves out those that the message has already given orders."""


NOBODY = Address(())
"""The subject after an address that was not understood, so that its orders go to no other ship."""


class Reading(NamedTuple):
    address: Address
    rest: str
    name: str = ""
    """The address, as it was written."""
    has_colon: bool = False


class AddressBook:
    """It remembers what it has looked up, since a sentence is tried at many lengths."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._known: dict[str, Address | None] = {}

    @cached_property
    def name_words(self) -> frozenset[str]:
        names = (f"{self.view.names.get(ship.id, '')} {ship.standing.squadron}" for ship in self.view.fleet)
        return frozenset(word for name in names for word in naming.plain_words(name).split())

    def _addressed(self, text: str) -> Address | None:
        if text not in self._known:
            self._known[text] = addressed(self.view, text)
        return self._known[text]

    def find(self, text: str) -> Address | None:
        """None too if it could mean several."""
        with suppress(AmbiguousOrder):
            return self._addressed(text)
        return None

    def readings(self, text: str) -> tuple[list[Reading], OrderError | None]:
        """Each way to cut the text into an address and the rest, shortest first; and any cut that is unclear."""
        found, unclear = [], None
        for end in _NAME_ENDS.finditer(text[:_LONGEST_ADDRESS]):
            name, tail = text[: end.start()], text[end.start() :]
            try:
                if not _ANOTHER_NUMBER.match(tail) and (address := self._addressed(name)):
                    rest, has_colon = _AFTER_A_NAME.sub("", tail), tail.lstrip().startswith(":")
                    for order in dict.fromkeys((rest, _BEFORE_THE_VERB.sub("", rest))):
                        found.append(self._reading(address, order)._replace(name=name, has_colon=has_colon))
                    if self._ends_at(name.capitalize(), tail):
                        break
            except AmbiguousOrder as error:
                unclear = error
        return found or self._of_its_weapons(text), unclear

    def _ends_at(self, unit: str, tail: str) -> bool:
        """After an id and the start of a plain order, no longer address need be looked for."""
        found = _PLAIN_START.match(tail)
        if not found or not (unit in self.view.ships or unit in self.view.groups):
            return False
        word = found[1]
        return word.capitalize() not in self.view.ships and word not in self.view.names.get(unit, "").lower()

    def _reading(self, address: Address, order: str) -> Reading:
        """`except` may come after the order."""
        order_alone, *left_out = _EXCEPT.split(order, maxsplit=1) if address.loose else [order]
        others = self.find(left_out[0]) if left_out else None
        if others and set(others.units) <= set(address.units):
            address, order = _without(address, others), order_alone
        return Reading(_as_the_verb_needs(self.view, address, order), order)

    def _of_its_weapons(self, text: str) -> list[Reading]:
        """`Lancer's beams at B1`."""
        name, mark, rest = text[:_LONGEST_ADDRESS].partition("'s ")
        address = self.find(name) if mark and starts_with_weapons(rest) else None
        return [Reading(address, text[len(name + mark) :], name)] if address else []


def _without(everyone: Address, others: Address) -> Address:
    return everyone._replace(units=tuple(unit for unit in everyone.units if unit not in others.units))


def addressed(view: View, text: str) -> Address | None:
    whole, *left_out = _EXCEPT.split(text, maxsplit=1)
    everyone = _many(view, whole) if left_out else None
    others = (_many(view, left_out[0]) or _listed(view, left_out[0])) if everyone else None
    if everyone and others:
        return _without(everyone, others)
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
    if text in EVERYONE_ELSE:
        return Address(tuple(ship.id for ship in view.own_fleet), loose=True, is_the_rest=True)
    if text in MY_SHIP and len(view.own_fleet) == 1:
        return Address((view.own_fleet[0].id,))
    owned = _ITS_GROUPS.fullmatch(text)
    carriers = addressed(view, owned[1]) if owned else None
    if carriers and view.ships.keys() >= set(carriers.units):
        return Address(_groups_of(view, carriers.units), loose=True)
    described = collectives.named(view, text)
    return None if described is None else Address(described, loose=True, described=True)


def _listed(view: View, text: str) -> Address | None:
    """One name, or a list: `R1, R2 and Lantern`, `Lark 1 and 2`, or ids with only spaces between."""
    if unit := naming.own_unit(view, text):
        return Address((unit,))
    if together := collectives.run_together(view, text):
        return Address(together)
    names = _BETWEEN_NAMES.split(text)
    if numbered := _NUMBERED.fullmatch(text):
        names = [f"{numbered['name']} {number}" for number in re.findall("[0-9]+", numbered["numbers"])]
    units: list[str] = []
    for name in names if len(names) > 1 else ():
        several = naming.squadron(view, name) or collectives.named(view, name) or collectives.run_together(view, name)
        meant = several or list(filter(None, [naming.own_unit(view, name)]))
        if not meant:
            return None
        units += meant
    return Address(tuple(dict.fromkeys(units))) if units else None


def is_for_groups(view: View, order: str) -> bool:
    """Of one that is given to many, who may be ships or their fighters."""
    if not OF_GROUPS.split(order)[0] or is_a_move(order):
        return False
    verb, rest = OF_SHIPS.split(order)
    chases_a_group = verb == "close on" and naming.lookup(view, rest, view.flights)
    strikes_at = verb == "strike" and naming.contact(view, rest.removeprefix("at "))
    return bool(not verb or chases_a_group or strikes_at) or order.split()[0] in ("attack", "escort", "move", "fly")


def _as_the_verb_needs(view: View, address: Address, rest: str) -> Address:
    """`all attack B7` is for the fighters, where there are any."""
    if address.is_the_rest or view.groups.keys() >= set(address.units):
        return address
    if address.described and rest == "strike":
        raise AmbiguousOrder(BadWords.ATTACK_OR_SURRENDER())
    if not address.loose or not is_for_groups(view, rest):
        return address
    carriers = address.units if len(address.units) < len(view.own_fleet) else list(filter(view.commands, view.ships))
    groups = _groups_of(view, carriers)
    return Address(groups, loose=True) if groups else address
