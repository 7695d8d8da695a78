"""The half of a clause that says what to do: its label, and the verb for a family to read."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from rules.basics.errors import MalformedOrder, OrderError
from rules.designs.catalogue import WEAPONS
from rules.mechanics.ordnance import LAUNCHERS
from rules.orders import naming, vocabulary
from rules.orders.families.gunnery_words import with_its_target
from rules.orders.families.moves import read_move
from rules.orders.family import Synonyms, group_synonyms, ship_synonyms
from rules.orders.faults import BadWords, expect
from rules.orders.idioms import engages_a_ship
from rules.orders.listing import FAMILIES, Order
from rules.orders.move_words import is_a_move
from rules.orders.phrases import leading_kinds, system_ids
from rules.orders.vocabulary import any_of, by_phrase
from rules.pieces.ship import Ship
from rules.views.view import View

SHIP_VERBS = {verb: read for family in FAMILIES for verb, read in family.ship_verbs.items()}
GROUP_VERBS = {verb: read for family in FAMILIES for verb, read in family.group_verbs.items()}
_IDIOMS = [read for family in FAMILIES for read in family.idioms]
_GROUP_IDIOMS = [read for family in FAMILIES for read in family.group_idioms]
_VARIANTS = {verb: read for family in FAMILIES for verb, read in family.verb_variants.items()}
_WEAPON_VERBS = {kind: read for family in FAMILIES for kind, read in family.weapon_verbs.items()}
_SYSTEM_VERBS = [(kind, read) for family in FAMILIES for kind, read in family.system_verbs.items()]
_WORD_END = re.compile("[:,]? |$")


class _Verbs:
    """There are thousands of phrases, so they are looked up: a pattern of them all would take megabytes."""

    def __init__(self, verbs: Iterable[str], synonyms: Synonyms) -> None:
        self._meanings = {verb: verb for verb in verbs} | by_phrase(synonyms)
        self._most_words = max(len(phrase.split()) for phrase in self._meanings)

    def split(self, text: str) -> tuple[str, str]:
        """The verb, if the text starts with one, and the rest."""
        ends = list(islice(_WORD_END.finditer(text), self._most_words))
        for end in reversed(ends):
            if verb := self._meanings.get(text[: end.start()]):
                return verb, text[end.end() :]
        return "", text


OF_SHIPS = _Verbs(SHIP_VERBS, ship_synonyms())
OF_GROUPS = _Verbs(GROUP_VERBS, group_synonyms())
_LABELS = by_phrase(vocabulary.LABELS)
_LABEL = re.compile(rf"(?:({any_of(_LABELS)})(?: orders?| plot)? ?(?::|- )|(?:fc|firecon) ?#?[0-9]:) ?")
"""A fire control's number is a label too: which one is used makes no difference."""
_EVERY_WEAPON = re.compile(rf"{any_of(vocabulary.EVERY_WEAPON)}(?:(?<=s) fire)? {any_of(vocabulary.AT)} ")
_ORDNANCE = {launcher: kind for kind, launchers in LAUNCHERS.items() for launcher in launchers}


def unlabelled(text: str) -> tuple[str, str]:
    """The kind of order that a label such as `Fire orders:` leads one to expect, and what follows it."""
    found = _LABEL.match(text)
    return (_LABELS[found[1] or "fire"], text[found.end() :]) if found else ("", text)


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
    if expected == "repair" and text in vocabulary.NOTHING:
        return []
    if expected and text in vocabulary.NOTHING:
        text = "hold" if expected == "fire" else "steady"
    return _as_list(_for_ship(view, view.ships[unit], text, expected))


def _as_list(orders: Order | list[Order]) -> list[Order]:
    return orders if isinstance(orders, list) else [orders]


def _for_ship(view: View, ship: Ship, text: str, expected: str) -> Order | list[Order]:
    if engages_a_ship(view, text):
        text = text.replace("engage", "fire at", 1)
    if idiom := next(filter(None, (read(view, ship, text) for read in _IDIOMS)), None):
        return idiom
    verb, rest = OF_SHIPS.split(text)
    # In `launch and salvo at B1`, what follows is another order.
    is_alone = rest.startswith(("and ", "& ")) or (verb == "launch" and text.endswith(f", {rest}"))
    expect(not (verb and is_alone) or is_a_move(text), BadWords.NOT_AN_ORDER, text=text)
    if verb == "launch" and WEAPONS.keys() & set(leading_kinds(rest)):
        verb = "fire"
    if order := read_move(view, ship, text) or _by_system(ship, rest if verb == "launch" else text):
        return order
    kind = next(iter(leading_kinds(rest)), "")
    if verb in ("", "fire") and kind in _WEAPON_VERBS and not naming.contact(view, rest):
        return _WEAPON_VERBS[kind](ship, rest)
    if verb in ("", "fire", "launch") and kind in _ORDNANCE and not naming.contact(view, rest):
        verb = _ORDNANCE[kind]
    elif not verb and expected == "repair":
        verb = "repair"
    elif not verb and (expected == "fire" or kind in WEAPONS or _EVERY_WEAPON.match(text)):
        verb = "fire"
    elif verb == "fire" and len(enemies := naming.enemies(view)) == 1 and not naming.contact(view, rest):
        rest = with_its_target(ship, rest, enemies[0].id)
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
    if idiom := next(filter(None, (read(view, group, text) for read in _GROUP_IDIOMS)), None):
        return [idiom]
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
