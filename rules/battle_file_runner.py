"""Plays a battle file."""

from collections.abc import Iterator

from rules.basics.dice import KINDS, ForcedDice
from rules.basics.errors import PlayFault, demand
from rules.battle import Battle, Step
from rules.files.battle_file import DEPLOYMENT, BattleFile
from rules.orders.sheet import Refusal
from rules.referee.hooks import procedures


class BattleFileRunner:
    def __init__(self, file: BattleFile) -> None:
        self._file = file
        known = (*KINDS, *(kind for feature in procedures() for kind in feature.dice), "other")
        for kind in file.dice:
            demand(kind in known, PlayFault.NO_SUCH_DIE, kind=kind, known=known)
        self._forced = ForcedDice(file.dice)
        self.battle, self._opening = Battle.begin(file.setup, file.seed, self._forced)
        self.refused: list[tuple[str, str, Refusal]] = []
        """The window, the side and the refusal."""

    def steps(self) -> Iterator[Step]:
        yield self._opening
        while not self.battle.state.result:
            state = self.battle.state
            if state.moment.sequence() > self._file.until.sequence():
                return
            moment, window = (DEPLOYMENT, "deploy") if state.deploying else (state.moment, str(state.moment))
            for side, text in self._file.orders.get(moment, {}).items():
                if side in state.fighting and state.deploying in (None, side):
                    self.refused += [(window, side, one) for one in self.battle.write(side, text, bound=True).refused]
            step = self.battle.resolve(self._forced)
            opened = str(self.battle.state.moment)
            self.refused += [(opened, side, one) for side, refusals in step.refused.items() for one in refusals]
            yield step
