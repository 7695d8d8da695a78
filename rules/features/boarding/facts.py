from rules.views.fact import Audience, BaseFact, Public, Witnesses
from rules.views.map_marks import Facts

CAPTURED = "captured"
"""The cause of a hulk."""


class BoardingRound(BaseFact, frozen=True):
    ship: str
    target: str
    attack: tuple[int, ...]
    defence: tuple[int, ...]

    def audience(self, witnesses: Witnesses) -> Audience:
        return witnesses.knowing(self.target)


class Boarded(Public, frozen=True):
    ship: str
    target: str
    captured: bool


BoardingFact = BoardingRound | Boarded
FEATURE = Facts(BoardingFact)
