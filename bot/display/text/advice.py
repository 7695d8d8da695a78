"""Sentences that advise an order, and so come with a button that gives it."""

from collections.abc import Iterable, Mapping
from typing import Self

from bot.display.text.lines import Line
from bot.display.text.markup import plain
from bot.display.text.words import described
from rules.views.view import View


class Advice(str):
    """It goes wherever a line of text can, so that only what a message keeps gets a button."""

    orders: Mapping[str, str]
    """As each is typed, or a shorthand as it is tapped, by the label of its button."""

    def __new__(cls, text: str, orders: Mapping[str, str]) -> Self:
        advice = super().__new__(cls, text)
        advice.orders = orders
        return advice


class WayOut(Advice):
    """For a ship in peril. Any number of them can share a button."""


def for_ship(view: View, ship: str, words: str) -> str:
    """A button's label: `Lantern: port 2`."""
    return f"{plain(described(view, ship)).removeprefix('the ')}: {words}"


def shown_in(text: str, lines: Iterable[Line]) -> list[str]:
    """The form of each line that a fitted text has kept."""
    forms = (next((form for form in (line.text, line.brief) if form and form in text), "") for line in lines)
    return list(filter(None, forms))
