"""Lines that know how much they matter, so that a message can be cut to fit a phone."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple


class Weight(IntEnum):
    ASIDE = 10
    MINOR = 30
    USEFUL = 50
    IMPORTANT = 70
    VITAL = 90
    ALWAYS = 200


class Line(NamedTuple):
    text: str
    weight: float = Weight.USEFUL


def texts(lines: Iterable[Line]) -> list[str]:
    return [line.text for line in lines]


def fading(written: Iterable[str], first: float, step: float = 8) -> list[Line]:
    """Each matters less than the one before."""
    return [Line(text, first - step * place) for place, text in enumerate(written)]


def fitted(paragraphs: Sequence[Sequence[Line]], room: int, when_cut: str) -> str:
    """The weightiest that fit in so many characters, in their own order."""
    places = [(row, column) for row, lines in enumerate(paragraphs) for column in range(len(lines))]
    if sum(len(line.text) + 1 for lines in paragraphs for line in lines) + len(paragraphs) <= room:
        kept, footer = set(places), []
    else:
        kept, footer = set(), [when_cut] if when_cut else []
        room -= len(when_cut) + 1 + len(paragraphs)
        for row, column in sorted(places, key=lambda place: -paragraphs[place[0]][place[1]].weight):
            size = len(paragraphs[row][column].text) + 1
            if size <= room:
                kept.add((row, column))
                room -= size
    blocks = (
        "\n".join(line.text for column, line in enumerate(lines) if (row, column) in kept)
        for row, lines in enumerate(paragraphs)
    )
    return "\n".join(["\n\n".join(filter(None, blocks)), *footer])
