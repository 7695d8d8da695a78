from typing import Literal, NamedTuple

import msgspec

from rules.pieces.objective import Objective


class Progress(msgspec.Struct, frozen=True, omit_defaults=True):
    objective: Objective
    times: int = 0
    """The ships, or the turns of a `hold`, that the viewer can be sure have scored. The truth may be more."""
    tracks: tuple[str, ...] = ()
    """The ids of the named ships that the viewer owns or has identified."""
    scored: tuple[str, ...] = ()
    """Those of them that have scored."""
    by_price: int = 0
    """What those have scored, where it goes by their price."""
    holders: tuple[tuple[str, str], ...] = ()
    """Each of `tracks` that it names by a role of its own, with that role."""

    @property
    def points(self) -> int:
        return self.by_price if self.objective.by_price else self.times * self.objective.points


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
