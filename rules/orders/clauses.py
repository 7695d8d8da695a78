"""The two halves of a clause: whom it is for (a ship, a list, a squadron or all), and the verb for a family to read."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from rules.basics.errors import AmbiguousOrder, MalformedOrder, OrderError
from rules.designs.catalogue import WEAPONS
from rules.mechanics.ordnance import LAUNCHERS
from rules.orders import collectives, naming, vocabulary
from rules.orders.families.moves import read_move
from rules.orders.family import Synonyms, group_synonyms, ship_synonyms
from rules.orders.faults import BadWords, expect
from rules.orders.listing import FAMILIES, Order
from rules.orders.move_words import is_a_move
from rules.orders.phrases import leading_kinds, system_ids
from rules.orders.vocabulary import EVERY_GROUP, EVERY_SHIP, EXCEPT, any_of, by_phrase
from rules.pieces.ship import Ship
from rules.views.view import View

SHIP_VERBS = {verb: read for family in FAMILIES for verb, read in family.ship_verbs.items()}
GROUP_VERBS = {verb: read for family in FAMILIES for verb, read in family.group_verbs.items()}
_IDIOMS = [read for family in FAMILIES for read in family.idioms]
_VARIANTS = {verb: read for family in FAMILIES for verb, read in family.verb_variants.items()}
_WEAPON_VERBS = {kind: read for family in FAMILIES for kind, read in family.weapon_verbs.items()}
_SYSTEM_VERBS = [(kind, read) for family in FAMILIES for kind, read in family.system_verbs.items()]


class _Verbs:
    def __init__(self, verbs: Iterable[str], synonyms: Synonyms) -> None:
        self._meanings = {verb: verb for verb in verbs} | by_phrase(synonyms)
        self._pattern = re.compile(rf"({any_of(self._meanings)})(?:[:,]? |$)")

    def split(self, text: str) -> tuple[str, str]:
        """The verb, if the text starts with one, and the rest."""
        found = self._pattern.match(text)
        return (self._meanings[found[1]], text[found.end() :]) if found else ("", text)


OF_SHIPS = _Verbs(SHIP_VERBS, ship_synonyms())
OF_GROUPS = _Verbs(GROUP_VERBS, group_synonyms())
_LABELS = by_phrase(vocabulary.LABELS)
_LABEL = re.compile(rf"({any_of(_LABELS)})(?: orders?)? ?(?::|- ) ?")
_EVERY_WEAPON = re.compile(rf"{any_of(vocabulary.EVERY_WEAPON)} {any_of(vocabulary.AT)} ")
_ORDNANCE = {launcher: kind for kind, launchers in LAUNCHERS.items() for launcher in launchers}


def unlabelled(text: str) -> tuple[str, str]:
    """The kind of order that a label such as `Fire orders:` leads one to expect, and what follows it."""
    found = _LABEL.match(text)
    return (_LABELS[found[1]], text[found.end() :]) if found else ("", text)


def read_orders(view: View, unit: str, text: str) -> list[Order]:
    if text.startswith("- "):
        # A minus if it can be, and otherwise a dash.
        with suppress(OrderError):
            return _read(view, unit, text)
        text = text[2:]
    return _read(view, unit, text)


def _read(view: View, unit: str, labelled: str) -> list[Order]:
    expected, text = unlabelled(labelled)
    if unit in view.groups:
        lacks_its_verb = expected == "move" and not OF_GROUPS.split(text)[0]
        return _for_group(view, unit, f"move {text}" if lacks_its_verb else text)
    if expected and text in vocabulary.NOTHING:
        text = "hold" if expected == "fire" else "steady"
    return _as_list(_for_ship(view, view.ships[unit], text, expected))


def _as_list(orders: Order | list[Order]) -> list[Order]:
    return orders if isinstance(orders, list) else [orders]


def _for_ship(view: View, ship: Ship, text: str, expected: str) -> Order | list[Order]:
    if idiom := next(filter(None, (read(view, ship, text) for read in _IDIOMS)), None):
        return idiom
    verb, rest = OF_SHIPS.split(text)
    if order := read_move(view, ship, text) or _by_system(ship, rest if verb == "launch" else text):
        return order
    kind = next(iter(leading_kinds(rest)), "")
    if verb in ("", "fire") and kind in _WEAPON_VERBS and not naming.contact(view, rest):
        return _WEAPON_VERBS[kind](ship, rest)
    if verb in ("", "fire", "launch") and kind in _ORDNANCE and not naming.contact(view, rest):
        verb = _ORDNANCE[kind]
    elif not verb and (expected == "fire" or kind in WEAPONS or _EVERY_WEAPON.match(text)):
        verb = "fire"
    if verb:
        variant = _VARIANTS[verb](view, ship, rest) if verb in _VARIANTS else None
        return variant or SHIP_VERBS[verb](view, ship, rest)
    if OF_GROUPS.split(text)[0] in _group_verbs(view) and ship.design.fitted("bay"):
        raise MalformedOrder(BadWords.FOR_ITS_GROUPS(), f"{ship.id} fighters {text.removesuffix(' fighters')}")
    raise MalformedOrder(BadWords.NOT_AN_ORDER(text=text) if text else BadWords.NO_ORDER())


def _group_verbs(view: View) -> list[str]:
    """Those that the battle's rules have."""
    lacked = {verb for family in FAMILIES for verb in family.verbs_lacked(view.field.rules)}
    return [verb for verb in GROUP_VERBS if verb not in lacked]


def _for_group(view: View, group: str, text: str) -> list[Order]:
    verb, rest = OF_GROUPS.split(text)
    if verb in ("break", "launch") and rest:
        return [*_for_group(view, group, verb), *_for_group(view, group, re.sub("^(and|then|to) ", "", rest))]
    expect(verb, BadWords.NOT_FOR_A_GROUP, verbs=_group_verbs(view))
    return _as_list(GROUP_VERBS[verb](view, group, rest))


def _by_system(ship: Ship, text: str) -> Order | None:
    name, _, rest = text.partition(" ")
    readers = (read for kind, read in _SYSTEM_VERBS if re.fullmatch(rf"{kind}[0-9]*", name))
    orders = (read(ship, system_ids(ship.design, name)[0], rest) for read in readers)
    return next(filter(None, orders), None)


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
    described: bool = False
    """It names them by what they are."""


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
    if carriers and view.ships.keys() >= set(carriers.units):
        return Address(_groups_of(view, carriers.units), loose=True)
    described = collectives.named(view, text)
    return None if described is None else Address(described, loose=True, described=True)


def _listed(view: View, text: str) -> Address | None:
    """One name, or a list: `R1, R2 and Lantern`, or ids with only spaces between."""
    if unit := naming.own_unit(view, text):
        return Address((unit,))
    if together := collectives.run_together(view, text):
        return Address(together)
    names = _BETWEEN_NAMES.split(text)
    units: list[str] = []
    for name in names if len(names) > 1 else ():
        several = naming.squadron(view, name) or collectives.named(view, name) or collectives.run_together(view, name)
        meant = several or list(filter(None, [naming.own_unit(view, name)]))
        if not meant:
            return None
        units += meant
    return Address(tuple(dict.fromkeys(units))) if units else None


def _is_for_ships(view: View, order: str) -> bool:
    """Of one that a group could be given too."""
    verb, rest = OF_SHIPS.split(order)
    first = order.partition(" ")[0]
    chases_a_group = verb == "close on" and naming.lookup(view, rest, view.flights)
    return bool(verb) and first not in ("attack", "escort", "move", "fly") and not chases_a_group


def _as_the_verb_needs(view: View, address: Address, rest: str) -> Address:
    """`all attack B7` is for the fighters, where there are any."""
    if view.groups.keys() >= set(address.units):
        return address
    if address.described and rest == "strike":
        raise AmbiguousOrder(BadWords.ATTACK_OR_SURRENDER())
    if not address.loose or not OF_GROUPS.split(rest)[0] or _is_for_ships(view, rest):
        return address
    carriers = address.units if len(address.units) < len(view.own_fleet) else list(filter(view.commands, view.ships))
    groups = _groups_of(view, carriers)
    return Address(groups, loose=True) if groups and not is_a_move(rest) else address
