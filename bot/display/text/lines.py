"""Lines that know how much they matter, so that a message can be cut to fit a phone."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import groupby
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
    kept = {(row, column): line for row, lines in enumerate(paragraphs) for column, line in enumerate(lines)}
    footer = []
    if sum(len(line.text) + 1 for line in kept.values()) + len(paragraphs) > room:
        footer = [when_cut] if when_cut else []
        room -= len(when_cut) + 1 + len(paragraphs)
        for place in sorted(kept, key=lambda place: -kept[place].weight):
            if len(kept[place].text) < room:
                room -= len(kept[place].text) + 1
            else:
                del kept[place]
    blocks = ("\n".join(kept[place].text for place in row) for _, row in groupby(kept, lambda place: place[0]))
    return "\n".join(["\n\n".join(filter(None, blocks)), *footer])
