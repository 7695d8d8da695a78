"""A score as one viewer knows it, and the parts of a final one."""

from typing import Literal, NamedTuple

Doubt = Literal["unidentified", "cloaked", "left", "secret"]
Fate = Literal["damaged", "lost", "captured", "left", "cloaked", "mishap"]


class KnownScore(NamedTuple):
    points: float
    """The truth is no less."""
    unsure_holds: int = 0
    """The most that the viewer may have missed in the circles that it knows of."""
    doubts: tuple[Doubt, ...] = ()
    """What else may have scored unseen, for an amount that the viewer cannot bound."""

    @property
    def is_whole(self) -> bool:
        return not self.unsure_holds and not self.doubts


class Spoil(NamedTuple):
    """Points from one enemy ship."""

    fate: Fate
    ship: str
    """Its name."""
    points: float
