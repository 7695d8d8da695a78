"""A side's own name for a ship. Others go on seeing the one that it came with."""

import re
from collections.abc import Iterator
from typing import Self

from rules.basics.text import fold, tidy
from rules.orders.family import Family, group_synonyms, ship_synonyms
from rules.orders.faults import BadDoctrine, expect, require
from rules.orders.move_words import is_a_move
from rules.orders.order import OrderContext, StandingOrder, with_standing
from rules.orders.vocabulary import PREFERENCES, PRONOUNS, RESERVED, SYSTEMS, THE_ENEMY, by_phrase
from rules.pieces.ship import Ship
from rules.views.view import View

LONGEST_NAME = 24
_NAME = re.compile(r"(?:[^\W0-9_]')?[^\W0-9_]{2,}(?:[ '-][^\W0-9_]+){0,2}(?: [0-9]{1,3})?")
_NOUNS = {*PRONOUNS, *THE_ENEMY, *by_phrase(PREFERENCES), *SYSTEMS}
_REQUESTS = ("say", "give", "hand", "undo", "suggest", "help")
"""They open a message that is not orders. `Say +1` would be a public signal."""


class Rename(StandingOrder, frozen=True):
    name: str | None

    setting = "name"
    takes_any_words = True

    def words(self) -> tuple[object, ...]:
        return "rename", self.name or "off"

    def as_typed(self, typed: str) -> Self:
        words = [word.strip('"“”*_.,:!') for word in typed.split()]
        size = len((self.name or "").split())
        runs = (tidy(" ".join(words[start : start + size])) for start in reversed(range(len(words))))
        name = next((run for run in runs if 0 < len(run) <= LONGEST_NAME and fold(run) == self.name), self.name)
        return type(self)(self.unit, name and (name.title() if name.islower() else name))

    def checked(self, context: OrderContext) -> Self:
        context.able(self.unit)
        if not self.name:
            return self
        name = fold(self.name)
        first = name.split()[0]
        require(first not in _REQUESTS, BadDoctrine.NAME_TAKEN, name=first)
        # One that is being given up stays taken in this window, since that order may yet be replaced.
        views = context.view, with_standing(context.view, context.others)
        taken = (known for view in views for known in _names_in(view, but=self.unit))
        require(name not in map(fold, taken) and not _is_in_the_language(name), BadDoctrine.NAME_TAKEN, name=name)
        return self


def _is_in_the_language(name: str) -> bool:
    words = {*RESERVED, *_NOUNS, *ship_synonyms(), *group_synonyms()}
    return name in words or words.issuperset(name.removeprefix("the ").split()) or is_a_move(name)


def _names_in(view: View, but: str) -> Iterator[str]:
    yield from (name for key, name in view.names.items() if key != but)
    yield from (ship.name for ship in view.ships.values() if ship.id != but)
    yield from (ship.standing.squadron for ship in view.fleet)
    yield from (side.name for side in view.sides)


def _read(_: View, ship: Ship, text: str) -> Rename:
    name = text.strip("\"' ")
    if name == "off":
        return Rename(ship.id, None)
    expect(_NAME.fullmatch(name) and len(name) <= LONGEST_NAME, BadDoctrine.NOT_A_SHIP_NAME, most=LONGEST_NAME)
    return Rename(ship.id, name)


FAMILY = Family(Rename, ship_verbs={"rename": _read})
