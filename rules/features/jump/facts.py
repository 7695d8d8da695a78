from typing import Literal

from rules.pieces.ship import Ship
from rules.views.fact import Public
from rules.views.map_marks import Facts
from rules.views.view import Contact, View

JUMP_SHOCK = "jump shock"
"""The weapon of its `Attack`."""

JumpOutcome = Literal["gone", "stays", "destroyed", "no drive"]


class JumpAnnounced(Public, frozen=True):
    ship: str


class Jumped(Public, frozen=True):
    ship: str
    outcome: JumpOutcome
    die: int | None = None

    def thrown_away(self) -> str:
        return self.ship if self.die else ""


JumpFact = JumpAnnounced | Jumped


def _preparing(view: View, contact: Contact, ship: Ship) -> None:
    if contact.jumping:
        ship.stance, ship.leaves_in = "jump", view.turn + (view.window != "plot")


FEATURE = Facts(JumpFact, stand_in=_preparing)
