"""Tells the questions in a message from its orders."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rules.basics.errors import InputError, OrderError
from rules.orders import grammar, naming
from rules.orders.faults import BadWords
from rules.orders.naming import plain_words
from rules.views.view import View

_LONGEST = 200
_ASKING = r"what'?s?|how'?s?|where'?s?|who'?s?|whose|which|why|when(?:'?s| (?:is|are|do|does|will|can))"
_WHETHER = (
    r"can'?t?|could|should|shall|may|will|would|is|are|am|does|did|has"
    r"|(?:do|have)(?= (?:i|we|you|they)\b)|do(?= (?:my|our|the|\w+s)\b)"
)
_TELL_ME = r"tell me|show|explain|remind me|i wonder|any idea"
_BY_NAME = (
    r"(?:/?(?:range|distance|odds|rules)|/ship)(?: .*)?"
    r"|/?(?:battle )?status|/?(?:picture|map|table|briefing|score|deadline)|(?:my|our) orders|damage report|sitrep"
)
LEAD_IN = re.compile(r"(?:[-•>]+ ?|(?:hey|hi|so|ok|okay|um+|hm+|and|also|but|btw|sorry|please|wait|bot)\b[,.!]? ?)*")
_OPENS_WITH_A_WORD = re.compile(rf"(?:{_ASKING}|{_WHETHER}|{_TELL_ME})\b")
_OPENS = re.compile(rf"{_OPENS_WITH_A_WORD.pattern}|(?:{_BY_NAME})$")
_SUPPOSES = re.compile(r"(?:if|when|after|once|with|suppose|say|assuming)\b")
_NO_PAUSE_NEEDED = r"what(?:'s| is| are)|how (?:far|do|does|many|much|long)|where(?:'s| is)|whose turn|(?:can|should) i"
_ENDS = re.compile(r"[;；]|(?<=[?？])(?![?？!*_`\"”)])")
_BEGINS = re.compile(
    rf"(?:[,.!]|,? (?:and|but|also)) +(?=(?:{_ASKING}|(?:{_WHETHER}) (?:i|we|you|it|he|she|they|my|the|that|this))\b)"
    rf"|(?<!\bor)(?<=\S) (?=(?:{_NO_PAUSE_NEEDED})\b)",
    re.IGNORECASE,
)
_OF_A_FACT = re.compile(
    r"(?:what(?:'?s| is| are) (?:my|our|the (?:range|distance|odds|score|deadline))|how far|where|whose turn|when is)"
    r"(?!.*\b(?:if|when|after|once|with|between|should|can)\b)"
)
"""A question that orders can follow after a mere comma, since they could be no part of it."""
_PAUSE = re.compile(r",? (?:and then|and|then) |, ", re.IGNORECASE)
_ONE_WORD = re.compile(r"(?!ready)\w+")
"""It is more of the question, as in `what is my speed and drift`."""
_MOST_PAUSES = 3
_FULL_STOP = re.compile(r"(?<!\.\w)[.!] ")
_ASIDE = re.compile(r"^\s*#|\s#(?![0-9])|//|(?:^|;)\s?/?say[: ]", re.IGNORECASE)
"""A comment or a signal, which may hold any words."""
_MARK = re.compile(r"[?？][?？!*_`\"”)\s]{0,9}$")


def opens_as_a_question(text: str) -> bool:
    words = plain_words(text).rstrip(".!? ")
    return bool(_OPENS.match(LEAD_IN.sub("", words, count=1)))


def _is_an_order(view: View, text: str) -> bool:
    """A ship may be called Will, or Who Dares."""
    with suppress(InputError):
        lines = grammar.read(view, text)
        return bool(lines) and not any(isinstance(line.meaning, OrderError) for line in lines)
    return False


def _is_a_question(view: View, text: str) -> bool:
    return bool(_MARK.search(text)) or (opens_as_a_question(text) and not _is_an_order(view, text))


def _only_names_a_ship(view: View, text: str) -> bool:
    with suppress(OrderError):
        return bool(naming.own_unit(view, plain_words(text).strip(",: ")))
    return False


def _sentences(view: View, row: str) -> Iterator[str]:
    """A question may follow orders after a comma, and orders a question after its full stop."""
    for piece in _ENDS.split(row):
        start = _BEGINS.search(piece)
        before = piece[: start.start()] if start else ""
        is_one = opens_as_a_question(before) or _SUPPOSES.match(plain_words(before))
        has_lead = LEAD_IN.sub("", plain_words(before), count=1)
        if start and has_lead and not is_one and not _only_names_a_ship(view, before):
            yield before
            piece = piece[start.end() :]
        yield from _question_and_rest(view, piece) if opens_as_a_question(piece) else _orders_and_rest(view, piece)


def _orders_and_rest(view: View, text: str) -> list[str]:
    """`P1. B48 in range?`"""
    stops = list(_FULL_STOP.finditer(text)) if _MARK.search(text) else []
    if stops and _is_an_order(view, text[: stops[-1].start()]):
        return [text[: stops[-1].start()], text[stops[-1].end() :]]
    return [text]


def _question_and_rest(view: View, text: str) -> list[str]:
    if _OF_A_FACT.match(plain_words(text[:_LONGEST])) and not _MARK.search(text):
        for pause in islice(_PAUSE.finditer(text), _MOST_PAUSES):
            rest = text[pause.end() :]
            if not _ONE_WORD.fullmatch(plain_words(rest)) and _is_an_order(view, rest):
                return [text[: pause.start()], rest]
    return _FULL_STOP.split(text, maxsplit=1)


def addressee(view: View, text: str) -> tuple[str, str]:
    """The ship that is spoken to, as in `Lancer, what is your speed`, and the question itself."""
    start = _BEGINS.search(text)
    if start and _only_names_a_ship(view, text[: start.start()]):
        return text[: start.start()].strip(",: "), text[start.end() :]
    return "", text


def apart(view: View, message: str) -> tuple[list[str], str]:
    """Its questions, and the rest. With none, the message is left as it is."""
    if len(message) > grammar.MAX_CHARACTERS or len(_ENDS.findall(message)) + message.count("\n") > grammar.MAX_LINES:
        # Only a large fleet's orders are so long.
        return [], message
    questions, rows, headed_rows = [], [], []
    for row in _with_ids_for_odd_names(view, message).splitlines():
        aside = _ASIDE.search(row)
        body, tail = (row[: aside.start()], row[aside.start() :]) if aside else (row, "")
        pieces = [piece.strip() for piece in _sentences(view, body) if piece.strip()]
        asked = [piece for piece in pieces if _is_a_question(view, piece) or addressee(view, piece)[0]]
        questions += asked
        rows.append("; ".join(piece for piece in pieces if piece not in asked) + tail if asked else row)
        headed = (_heading_of(view, piece) if piece in asked else piece for piece in pieces)
        headed_rows.append("; ".join(filter(None, headed)) + tail if asked else row)
    if not questions:
        return [], message
    rest, headed_rest = "\n".join(rows).strip(), "\n".join(headed_rows).strip()
    headings = sum(bool(_heading_of(view, question)) for question in questions)
    return questions, headed_rest if headings and _unused_headings(view, headed_rest) < headings else rest


def _heading_of(view: View, question: str) -> str:
    """Orders that follow a question to a ship are for that ship, and not for the one before it."""
    ship, _ = addressee(view, question)
    return ship and f"{ship}:"


def _unused_headings(view: View, text: str) -> int:
    errors = (line.meaning for line in grammar.read(view, text) if isinstance(line.meaning, OrderError))
    return sum(error.reason.kind is BadWords.NO_ORDER for error in errors)


def _with_ids_for_odd_names(view: View, message: str) -> str:
    """A name may end in a question mark."""
    for key, name in view.names.items():
        if "?" in name and name.strip("? ") and view.name_counts[name] == 1:
            message = re.sub(re.escape(name), key, message, flags=re.IGNORECASE)
    return message


def is_only_a_question(message: str) -> bool:
    """Where there is no battle to read it by. `status` and its like are for a battle."""
    words = LEAD_IN.sub("", plain_words(message[:_LONGEST]), count=1)
    return "\n" not in message.strip() and bool(_OPENS_WITH_A_WORD.match(words))
