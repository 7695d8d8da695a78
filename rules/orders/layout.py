"""Cuts a message into statements, without the marks and comments that people lay their orders out with."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.basics.text import fold
from rules.basics.windows import WINDOWS, Window

LONGEST_SHOWN = 400

_COMMENT = re.compile(r"^\s*(?:#|//).*|\s#(?![0-9]).*")
_STATEMENT_ENDS = re.compile(r"[;；]|(?<=[0-9]),? +(?=ready(?: turn)?\W*$)", re.IGNORECASE)
_WINDOW = re.compile(r"[\s`*_]*(deploy|plot|fire ?[12]|adjust|repair)[\s`*_]*:", re.IGNORECASE)
_EMPHASIS = str.maketrans("", "", "*_~|")
# A dash before a number may be a minus, so that is left for the order's own reader.
_LIST_MARKS = re.compile(r"(?:[•·◦▪>] ?|-+ ?(?![ 0-9])|\+ (?![0-9])|(?:[0-9]{1,3}|[a-z])[.)] )*")


class Statement(NamedTuple):
    shown: str
    """As it was typed."""
    text: str
    window: Window | None
    starts_row: bool
    aside: bool = False
    """It follows `//`, which is a comment to some players and a separator to others."""


def plain_words(text: str) -> str:
    return " ".join(fold(text).translate(_EMPHASIS).split())


def statements(message: str) -> Iterator[Statement]:
    unfenced = re.sub(r"```[a-z]+\n", "\n", message) if message.count("```") > 1 else message
    window: Window | None = None
    for row in unfenced.splitlines():
        body, _, aside = _COMMENT.sub("", row).partition("//")
        pieces = _STATEMENT_ENDS.split(body)
        for place, typed in enumerate([*pieces, aside]):
            is_aside = place == len(pieces)
            prefix = _WINDOW.match(typed)
            if prefix and not is_aside:
                window = next(name for name in WINDOWS if name == prefix[1].lower().replace(" ", ""))
                typed = typed[prefix.end() :]
            if text := _LIST_MARKS.sub("", plain_words(typed), count=1).rstrip(".!, "):
                shown = " ".join(typed.replace("`", " ").split())[:LONGEST_SHOWN]
                yield Statement(shown, text, window, place == 0, is_aside)
