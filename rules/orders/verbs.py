"""What follows a unit's name: each verb is handed to its family."""

import re
from collections.abc import Iterable
from contextlib import suppress

from rules.basics.errors import MalformedOrder, OrderError
from rules.basics.text import listed
from rules.designs.catalogue import WEAPONS
from rules.mechanics.ordnance import LAUNCHERS
from rules.orders import naming, vocabulary
from rules.orders.families import FAMILIES, Order
from rules.orders.families.heavy import read_front
from rules.orders.families.moves import read_move
from rules.orders.system_names import leading_kinds, system_ids
from rules.orders.vocabulary import any_of, by_phrase
from rules.pieces.ship import Ship
from rules.views.view import View

SHIP_VERBS = {verb: read for family in FAMILIES for verb, read in family.ship_verbs.items()}
GROUP_VERBS = {verb: read for family in FAMILIES for verb, read in family.group_verbs.items()}
_SYSTEM_VERBS = [(kind, read) for family in FAMILIES for kind, read in family.system_verbs.items()]


class _Verbs:
    def __init__(self, verbs: Iterable[str], synonyms: dict[str, tuple[str, ...]]) -> None:
        self._meanings = {verb: verb for verb in verbs} | by_phrase(synonyms)
        self._pattern = re.compile(rf"({any_of(self._meanings)})(?:[:,]? |$)")

    def split(self, text: str) -> tuple[str, str]:
        """The verb, if the text starts with one, and the rest."""
        found = self._pattern.match(text)
        return (self._meanings[found[1]], text[found.end() :]) if found else ("", text)


OF_SHIPS, OF_GROUPS = _Verbs(SHIP_VERBS, vocabulary.SHIP_SYNONYMS), _Verbs(GROUP_VERBS, vocabulary.GROUP_SYNONYMS)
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
        return _for_group(view, unit, f"move {text}" if expected == "move" and not OF_GROUPS.split(text)[0] else text)
    if expected and text in vocabulary.NOTHING:
        text = "hold" if expected == "fire" else "steady"
    ship = view.ships[unit]
    if move := read_move(view, ship, text):
        return [move]
    verb, rest = OF_SHIPS.split(text)
    if order := _by_system(ship, rest if verb == "launch" else text):
        return [order]
    kinds = leading_kinds(rest)
    if verb in ("", "fire") and kinds in (("nova",), ("wave",)) and not naming.lookup(view, rest, view.contacts):
        return [read_front(ship, rest)]
    if (
        verb in ("", "fire", "launch")
        and kinds
        and kinds[0] in _ORDNANCE
        and not naming.lookup(view, rest, view.contacts)
    ):
        verb = _ORDNANCE[kinds[0]]
    elif not verb and (expected == "fire" or (kinds and kinds[0] in WEAPONS) or _EVERY_WEAPON.match(text)):
        verb = "fire"
    if verb:
        orders = SHIP_VERBS[verb](view, ship, rest)
        return orders if isinstance(orders, list) else [orders]
    if OF_GROUPS.split(text)[0] and ship.design.fitted("bay"):
        raise MalformedOrder(
            "that is an order for its fighter groups", f"{unit} fighters {text.removesuffix(' fighters')}"
        )
    raise MalformedOrder(f'"{text}" is not an order' if text else "that names a ship but gives it no order")


def _for_group(view: View, group: str, text: str) -> list[Order]:
    verb, rest = OF_GROUPS.split(text)
    if verb in ("break", "launch") and rest:
        return [GROUP_VERBS[verb](view, group, ""), *_for_group(view, group, re.sub("^(and|then|to) ", "", rest))]
    if not verb:
        raise MalformedOrder(f"a fighter group can {listed(list(GROUP_VERBS), 'or')}")
    return [GROUP_VERBS[verb](view, group, rest)]


def _by_system(ship: Ship, text: str) -> Order | None:
    name, _, rest = text.partition(" ")
    for kind, read in _SYSTEM_VERBS:
        if re.fullmatch(rf"{kind}[0-9]*", name) and (order := read(ship, system_ids(ship.design, name)[0], rest)):
            return order
    return None
