"""Menus whose options are orders.

A value is an order's text; or `+` and an order to add to the ship's others; or `*` and an order for every ship that
can take it; or `>` and a page to turn to.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from bot.display.message import MENU_SIZE, Menu, Option, Row, route
from bot.display.text.echo import describe
from bot.display.text.markup import plain
from bot.display.text.words import call
from rules.basics.geometry import divide_up
from rules.orders import model as o
from rules.orders.choices import allowed
from rules.orders.sheet import Sheet, write
from rules.orders.spelling import spell
from rules.views.view import View

_VALUE_LIMIT = 100
ADDING = (o.Fire, o.Place)


@dataclass(frozen=True)
class Page:
    """One screen of the panel. `path` is empty, `all` or a unit, and may go on to a sub-page and its number."""

    battle: int
    view: View
    sheet: Sheet
    path: str

    @property
    def orders(self) -> list[o.Order]:
        return self.sheet.get(self.view.window, [])

    @property
    def unit(self) -> str:
        return self.path.partition("/")[0]

    def route(self, slot: str) -> str:
        return route("tap", self.battle, self.view.moment, self.path, slot)

    def name(self, track: str) -> str:
        return plain(call(self.view, track))

    def option(self, order: o.Order, label: str = "", detail: str = "", adding: bool = False) -> Option | None:
        """The order as a choice, if it would be accepted."""
        if not (checked := allowed(self.view, order, self.orders, same_message=adding)):
            return None
        words = plain(describe(self.view, checked)).removeprefix(f"{self.name(order.unit)} ")
        # The echo says `launches` and `fires`; a menu says `Launch` and `Fire`.
        command = re.sub(r"^(\w+?)(?:(?<=ch)es|(?<=go)es|(ies)|s)\b", lambda verb: verb[1] + "y" * bool(verb[2]), words)
        return Option(label or command[0].upper() + command[1:], "+" * adding + spell(order), detail)

    def menu(self, slot: str, prompt: str, options: Iterable[Option | None]) -> list[Row]:
        """One row, or none where there is nothing to choose. A long list is shown a page at a time."""
        found = list({one.value: one for one in options if one and len(one.value) <= _VALUE_LIMIT}.values())
        if len(found) > MENU_SIZE:
            stem, _, tail = self.path.partition(f"/{slot}-")
            pages = divide_up(len(found), MENU_SIZE - 1)
            number = int(tail) % pages if tail.isdecimal() else 0
            following = Option(
                f"More… ({number + 1} of {pages})", f">{stem}/{slot}-{number + 1 if number + 1 < pages else 0}"
            )
            found = [*found[number * (MENU_SIZE - 1) :][: MENU_SIZE - 1], following]
        return [[Menu(prompt, self.route(slot), found)]] if found else []


def message_for(view: View, sheet: Sheet, value: str) -> str:
    """The message that a chosen value stands for. One that adds repeats what a new message would replace."""
    if value.startswith("*"):
        texts = [f"{ship.id} {value[1:]}" for ship in view.fleet]
        refused = {refusal.text for refusal in write(view, sheet, "\n".join(texts)).refused}
        return "\n".join([text for text in texts if text not in refused] or texts[:1])
    if not value.startswith("+"):
        return value
    unit = value[1:].partition(" ")[0]
    kept = [spell(order) for order in sheet.get(view.window, []) if order.unit == unit and isinstance(order, ADDING)]
    return "\n".join([*kept, value[1:]])
