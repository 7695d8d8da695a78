from collections.abc import Mapping

from rules.features.mines.model import SWEEP_LETS_BY
from rules.views.fact import Audience, BaseFact, Origin, Public, Witnesses
from rules.views.facts import MapMark
from rules.views.map_marks import Facts
from rules.views.view import View

MINE = "mine"
"""The weapon of its `Attack`."""


class MineLaid(Public, frozen=True):
    ship: str
    mine: str

    def origins(self, known: Mapping[str, Origin]) -> dict[str, Origin]:
        return {self.mine: Origin(self.ship, MINE)}


class MineSwept(BaseFact, frozen=True):
    ship: str
    mine: str
    die: int

    def audience(self, witnesses: Witnesses) -> Audience:
        # Until a mine is cleared, nothing shows that the contact is a sweeper.
        return witnesses.everyone() if self.die > SWEEP_LETS_BY else witnesses.knowing(self.ship)


MineFact = MineLaid | MineSwept


def _marks(view: View) -> list[MapMark]:
    return [MapMark(one.id, one.side, "mine", one.at) for one in view.mines]


FEATURE = Facts(MineFact, marks=_marks, traps=_marks)
