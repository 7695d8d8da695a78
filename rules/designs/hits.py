"""G3 and G5: a hit, and what beam dice score."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from rules.basics.dice import Chain

Penetration = Literal["piercing", "half", "plain"]


HULL_DEPTH = 99


_BEAM_SCORES = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1))


class Hit(msgspec.Struct, frozen=True):
    kind: Penetration
    amount: int
    depth: int = 0
    """How many layers in from the outermost it starts."""


def beam_score(face: int, screen: int = 0, bonus: int = 0) -> int:
    return _BEAM_SCORES[screen][(max(1, min(6, face + bonus)) if bonus else face) - 1]


def beam_hits(dice: Iterable[Chain], screen: int = 0, bonus: int = 0) -> tuple[Hit, ...]:
    """Rerolls are unscreened and unmodified, and each lands a layer deeper."""
    hits = []
    for chain in dice:
        for depth, face in enumerate(chain):
            if score := beam_score(face) if depth else beam_score(face, screen, bonus):
                hits.append(Hit("plain", score, depth))
    return tuple(hits)


def total(hits: Iterable[Hit]) -> int:
    return sum([hit.amount for hit in hits])


def beam_total(dice: Iterable[Chain], screen: int = 0, bonus: int = 0) -> int:
    return total(beam_hits(dice, screen, bonus))
