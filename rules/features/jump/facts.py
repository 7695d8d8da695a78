from typing import Literal

from rules.views.fact import Public
from rules.views.map_marks import Facts

JUMP_SHOCK = "jump shock"
"""The weapon of its `Attack`."""

JumpOutcome = Literal["gone", "stays", "destroyed", "no drive"]


class JumpAnnounced(Public, frozen=True):
    ship: str


class Jumped(Public, frozen=True):
    ship: str
    outcome: JumpOutcome
    die: int | None = None


JumpFact = JumpAnnounced | Jumped
FEATURE = Facts(JumpFact)
