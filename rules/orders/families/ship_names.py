"""A side's own name for a ship. Others go on seeing the one that it came with."""

import re
from typing import Self

from rules.basics.text import fold, tidy
from rules.orders import naming
from rules.orders.family import Family, group_synonyms, ship_synonyms
from rules.orders.faults import BadDoctrine, expect, require
from rules.orders.move_words import is_a_move
from rules.orders.order import OrderContext, StandingOrder, with_standing
from rules.orders.vocabulary import RESERVED
from rules.pieces.ship import Ship
from rules.views.view import View

LONGEST_NAME = 24
_NAME = re.compile(r"[^\W0-9_]{2,}(?:[ '-][^\W0-9_]+){0,2}(?: [0-9]{1,3})?")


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
        name = next((run for run in runs if run and fold(run) == self.name), self.name)
        return type(self)(self.unit, name and (name.title() if name.islower() else name))

    def checked(self, context: OrderContext) -> Self:
        context.able(self.unit)
        view, name = with_standing(context.view, context.others), fold(self.name or "")
        taken = {fold(view.names[key]) for key in view.ships if key != self.unit}
        require(name not in taken and not naming.squadron(view, name), BadDoctrine.NAME_TAKEN, name=name)
        return self


def _read(_: View, ship: Ship, text: str) -> Rename:
    name = text.strip("\"' ")
    if name == "off":
        return Rename(ship.id, None)
    expect(_NAME.fullmatch(name) and len(name) <= LONGEST_NAME, BadDoctrine.NOT_A_SHIP_NAME, most=LONGEST_NAME)
    verbs = {*ship_synonyms(), *group_synonyms()}
    expect(name not in (*RESERVED, *verbs) and not is_a_move(name), BadDoctrine.NAME_TAKEN, name=name)
    return Rename(ship.id, name)


FAMILY = Family(Rename, ship_verbs={"rename": _read})
