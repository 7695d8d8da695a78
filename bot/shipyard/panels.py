"""What the shipyard's screens share."""

from typing import NamedTuple

from bot.display.message import Message, Row
from bot.display.routes import Route
from bot.display.text.markup import PANEL_TEXT, escape, small, split, with_lists_ended
from bot.shipyard.routes import Browse

DISCARDED = "Discarded. What you had saved is as it was."
_MORE = small("There is more than fits here.")


class NameBox(NamedTuple):
    title: str
    route: Route
    name: str
    longest: int
    required: bool = True


def panel(lines: list[str], rows: list[Row]) -> Message:
    """Always one message, so that a tap can redraw it in place."""
    first, *rest = split(with_lists_ended("\n".join(filter(None, lines))), PANEL_TEXT - len(_MORE) - 1)
    return Message(f"{first}\n{_MORE}" if rest else first, rows, panel=True)


def closed(news: str) -> Message:
    return panel([news], [[Browse("home").button("Shipyard")]])


def confirm_discard(name: str, yes: Route, no: Route) -> Message:
    question = f"Discard your unsaved work on **{escape(name)}**?"
    return panel([question], [[yes.button("Discard", "danger"), no.button("Keep working")]])
