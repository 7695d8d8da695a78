"""Lines that know how much they matter, so that a message can be cut to fit a phone."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from rules.views.listing import Fact

_DETAIL = 15
"""How much less the rest of a line matters than its brief form."""


class Weight(IntEnum):
    ASIDE = 10
    MINOR = 30
    USEFUL = 50
    IMPORTANT = 70
    VITAL = 90
    ALWAYS = 200


class Need(IntEnum):
    """How much a line matters to a player whose own ships it concerns. Each is more than vital."""

    BLOWS = 92
    """What they did to the enemy."""
    HARM = 96
    FOES = 97
    """The enemy ships that they are fighting."""
    OUTCOME = 100
    """How a risk fell out, or a new threat."""
    STANDING = 105
    """Their ships, their plan and the score."""
    DECISION = 110


class Line(NamedTuple):
    text: str
    weight: float = Weight.USEFUL
    brief: str = ""
    """What is left of it where room is short."""
    facts: tuple[Fact, ...] = ()
    """Those that it tells."""


def texts(lines: Iterable[Line]) -> list[str]:
    return [line.text for line in lines]


def is_alarm(text: str) -> bool:
    """In a forecast or a ship's state, bold is kept for what may call for a decision."""
    return "**" in text


def block(written: Sequence[str], weight: float, summary: str) -> Line:
    """Lines that give way together to their summary, if that is shorter."""
    text = "\n".join(written)
    return Line(text, weight, summary if len(summary) < len(text) else "")


def fading(written: Iterable[str], first: float, step: float = 8) -> list[Line]:
    """Each matters less than the one before."""
    return [Line(text, first - step * place) for place, text in enumerate(written)]


def _letters(text: str) -> int:
    return len(text) + 1


def _within(lines: Sequence[Line], room: int, size: Callable[[str], int]) -> list[str]:
    """Each line in full, in brief or not at all. No detail crowds out a line that is more than vital."""
    ranked = sorted(enumerate(lines), key=lambda pair: -pair[1].weight)
    wishes = [(line.weight, place, line.brief or line.text) for place, line in ranked]
    wishes += [(min(line.weight - _DETAIL, Weight.VITAL), place, line.text) for place, line in ranked if line.brief]
    kept = [""] * len(lines)
    for _, place, text in sorted(wishes, key=lambda wish: -wish[0]):
        cost = size(text) - size(kept[place]) if kept[place] else size(text)
        if cost <= room:
            kept[place], room = text, room - cost
    return kept


def fitted(
    paragraphs: Sequence[Sequence[Line]], room: int, when_cut: str, size: Callable[[str], int] = _letters
) -> str:
    """The weightiest that fit in so many characters, or whatever `size` measures, in their own order."""
    lines = [line for paragraph in paragraphs for line in paragraph]
    kept, footer = texts(lines), []
    if sum(map(size, kept)) + len(paragraphs) > room:
        kept = _within(lines, room - size(when_cut) - len(paragraphs), size)
        footer = [when_cut] if when_cut else []
    in_order = iter(kept)
    blocks = ["\n".join(filter(None, islice(in_order, len(paragraph)))) for paragraph in paragraphs]
    return "\n".join(["\n\n".join(filter(None, blocks)), *footer])
