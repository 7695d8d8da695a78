"""One change to one match, gathered in memory and then committed whole."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.matches.model.happenings import Happening
from bot.matches.model.league_link import BattleReport
from bot.matches.model.match import Match


class Incoming(NamedTuple):
    """A DM."""

    id: int
    user: int
    text: str
    written_at: float
    reply_to: int | None = None


class PlayerResult(NamedTuple):
    user: int
    outcome: Literal["won", "lost", "drawn"]
    against_people: bool
    expected: float
    scored: int


@dataclass
class Change:
    match: Match
    now: float
    happenings: list[Happening] = field(default_factory=list)
    unseated: list[int] = field(default_factory=list)
    """Those who may no longer be sent anything private."""
    answers_dm: Incoming | None = None
    uses_token: str | None = None
    results: list[PlayerResult] = field(default_factory=list)
    report: BattleReport | None = None

    def note(self, happening: Happening) -> None:
        self.happenings.append(happening)


Deed = Callable[[Change], None]
