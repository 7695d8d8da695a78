"""A message's layout: rows, semicolons, comments, list marks and the names of windows."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain
from typing import NamedTuple

from rules.basics.windows import WINDOWS, Window
from rules.orders import vocabulary
from rules.orders.addresses import AddressBook
from rules.orders.clauses import SHIP_VERBS, unlabelled
from rules.orders.family import ship_synonyms
from rules.orders.naming import plain_words
from rules.orders.side_orders import READINESS
from rules.orders.vocabulary import any_of
from rules.views.view import View

_LONGEST_SHOWN = 400
_COMMENT = re.compile(r"^\s*(?:#|//).*|\s#(?![0-9]).*")
_REMARK = re.compile(rf"(?:(?<=[ps+-][0-9])|(?<=steady)) [(\[]{any_of(vocabulary.REMARKS)}[^()\[\]]{{0,100}}[)\]]")
_SIGNATURE = re.compile(
    rf"(?:(?:^|(?<=[\n,.;!])) ?(?i:{any_of(vocabulary.SIGN_OFFS)})[,!.]?\s{{1,9}}(?:-- ?|- )?|\n-- ?)"
    r"(?P<name>[A-Z][^\W0-9_]{1,20}(?: [A-Z][^\W0-9_]{1,20}){0,2})\.?\Z"
)
_LONGEST_SIGNATURE = 100
_FIRST_WORDS = {
    phrase.split()[0]
    for phrase in (
        *(*READINESS, *vocabulary.MAY_MEAN_READY, *vocabulary.ASK, *SHIP_VERBS, *chain(*ship_synonyms().values())),
        *(*vocabulary.STRAIGHT_ON, *vocabulary.FASTER, *vocabulary.SLOWER, *vocabulary.STOP, *vocabulary.ROLL),
        *(*vocabulary.PORT, *vocabulary.STARBOARD, *vocabulary.FULL_AHEAD, *vocabulary.HARD, "undo", "truce"),
    )
}
_LIKENESS = 0.8
_STATEMENT_ENDS = re.compile(r"[;；]")
_WINDOW = re.compile(r"[\s`*_]*(deploy|plot|fire ?[12]|adjust|repair)[\s`*_]*:", re.IGNORECASE)
_FIRE_HEADING = re.compile("fire ?:")
_RULED_OFF = re.compile(r"^[=-]{2,}+ ?([a-z][^=:]*?):? ?(?<![=-])[=-]{2,}+$")
# A dash before a number may be a minus, so that is left for the order's own reader.
_LIST_MARKS = re.compile(r"(?:[•·◦▪>] ?|=+$|-+ ?(?![ 0-9])|\+ (?![0-9])|(?:[0-9]{1,3}|[a-z])[.)] )*")


class Statement(NamedTuple):
    shown: str
    """As it was typed."""
    text: str
    window: Window | None
    row: int
    paragraph: int
    aside: bool = False
    """It follows `//`, which is a comment to some players and a separator to others."""

    def shown_part(self, part: str) -> str:
        """A stretch of its text, as it was typed if that can be found."""
        found = re.search(re.escape(part), self.shown, re.IGNORECASE)
        return found[0] if found else part[:_LONGEST_SHOWN]


def statements(view: View, message: str) -> Iterator[Statement]:
    """Without the marks and comments that people lay their orders out with."""
    unfenced = re.sub(r"```[a-z]+\n", "\n", message) if message.count("```") > 1 else message
    window: Window | None = None
    paragraph = 0
    for number, row in enumerate(_unsigned(view, unfenced).splitlines()):
        paragraph += not row.strip()
        body, _, aside = _COMMENT.sub("", row).partition("//")
        pieces = _STATEMENT_ENDS.split(body)
        for place, typed in enumerate([*pieces, aside]):
            is_aside = place == len(pieces)
            prefix = _WINDOW.match(typed)
            if prefix and not is_aside:
                window = next(name for name in WINDOWS if name == prefix[1].lower().replace(" ", ""))
                typed = typed[prefix.end() :]
            plain = _RULED_OFF.sub(r"\1:", _REMARK.sub("", plain_words(typed)))
            if text := _LIST_MARKS.sub("", plain, count=1).rstrip(".!, "):
                shown = " ".join(typed.replace("`", " ").split())[:_LONGEST_SHOWN]
                if "fire" in view.field.rules.windows and not (prefix or is_aside):
                    window, text = _under_a_fire_heading(view, text, window)
                yield Statement(shown, text, window, number, paragraph, is_aside)


def _unsigned(view: View, message: str) -> str:
    """Without the name in a closing `Cheers, Dave`, unless that may be a ship or an order, however misspelt."""
    text = message.rstrip()
    signed = _SIGNATURE.search(text, max(0, len(text) - _LONGEST_SIGNATURE))
    if not signed:
        return message
    words = plain_words(signed["name"]).split()
    names = {word for name in view.names.values() for word in plain_words(name).split()}
    may_matter = any(get_close_matches(word, (*names, *_FIRST_WORDS), 1, _LIKENESS) for word in words)
    return message if may_matter or AddressBook(view).readings(" ".join(words))[0] else text[: signed.start("name")]


def is_a_heading(text: str) -> bool:
    return not unlabelled(text)[1] or text.rstrip(":") in vocabulary.SECTIONS


def _under_a_fire_heading(view: View, text: str, window: Window | None) -> tuple[Window | None, str]:
    """`fire:` addresses its window, up to the next heading. Before a target, as in `Fire: B1`, it is only a label."""
    rest = unlabelled(text)[1]
    if _FIRE_HEADING.match(text):
        if rest in READINESS or rest.startswith(("truce ", "squadron ")):
            return "fire", rest
        if not rest or AddressBook(view).readings(rest)[0]:
            return "fire", text
    return None if window == "fire" and is_a_heading(text) else window, text
