"""What mines, rams, boardings and jumps add to the facts. Their damage is an `Attack`, like any other."""

from typing import Literal

import msgspec

MINE, COLLISION, JUMP_SHOCK = "mine", "collision", "jump shock"
"""The weapons of those attacks."""
STRUCK, CAPTURED = "struck", "captured"
"""The causes of a hulk."""

JumpOutcome = Literal["gone", "stays", "destroyed", "no drive"]


class _Fact(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    ship: str


class MineLaid(_Fact, frozen=True):
    mine: str


class MineSwept(_Fact, frozen=True):
    mine: str
    die: int


class RamNotTried(_Fact, frozen=True):
    target: str
    nerve: int | None = None
    """None if it had no chance to roll."""


class RamRolled(_Fact, frozen=True):
    """One ship's die in the contest, which would give its thrust away."""

    die: int
    thrust: int


class Rammed(_Fact, frozen=True):
    target: str
    hit: bool


class Impact(_Fact, frozen=True):
    """How the damage that the ship dealt in a collision was made up, which gives its hull away."""

    die: int
    boxes: int


class BoardingRound(_Fact, frozen=True):
    target: str
    attack: tuple[int, ...]
    defence: tuple[int, ...]


class Boarded(_Fact, frozen=True):
    target: str
    captured: bool


class JumpAnnounced(_Fact, frozen=True):
    pass


class Jumped(_Fact, frozen=True):
    outcome: JumpOutcome
    die: int | None = None


CloseFact = (
    MineLaid | MineSwept | RamNotTried | RamRolled | Rammed | Impact | BoardingRound | Boarded | JumpAnnounced | Jumped
)
