"""G3 and G5: a hit, and what beam dice score."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.basics.dice import Chain

Penetration = Literal["piercing", "half", "plain"]


HULL_DEPTH = 99


_BEAM_SCORES = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1))


class Hit(NamedTuple):
    kind: Penetration
    amount: int
    depth: int = 0
    """How many layers in from the outermost it starts."""


def beam_score(face: int, screen: int = 0, bonus: int = 0) -> int:
    return _BEAM_SCORES[screen][max(1, min(6, face + bonus)) - 1]


def beam_hits(dice: Iterable[Chain], screen: int = 0, bonus: int = 0) -> tuple[Hit, ...]:
    """Rerolls are unscreened and unmodified, and each lands a layer deeper."""
    scores = (
        (depth, beam_score(face) if depth else beam_score(face, screen, bonus))
        for chain in dice
        for depth, face in enumerate(chain)
    )
    return tuple(Hit("plain", score, depth) for depth, score in scores if score)


def total(hits: Iterable[Hit]) -> int:
    return sum(hit.amount for hit in hits)


def beam_total(dice: Iterable[Chain], screen: int = 0, bonus: int = 0) -> int:
    return total(beam_hits(dice, screen, bonus))
