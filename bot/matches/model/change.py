"""One change to one match, gathered in memory and then committed whole."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import msgspec

from bot.matches.model.happenings import Happening, Incoming
from bot.matches.model.match import Match
from rules.battle import Battle, Step
from rules.campaign.aftermath import Homecoming
from rules.orders.listing import Order
from rules.referee.record import Resolution


class StepTaken(NamedTuple):
    turn: int
    step: Step
    after: Battle


class DeadlinePassed(NamedTuple):
    side: str
    rescues: list[Order]
    """The moves that were added to keep its ships from the table's edge and from asteroids."""


class Finished(NamedTuple):
    history: list[Resolution]


SecretHappening = StepTaken | DeadlinePassed | Finished
"""No writer is handed one: `narration` gives each only what its reader may know of it."""


class PlayerResult(NamedTuple):
    user: int
    outcome: Literal["won", "lost", "drawn"]
    against_people: bool
    expected: float
    scored: int


class RatedSide(NamedTuple):
    place: int
    users: list[int]
    """Empty where they have all erased their data."""


class BattleReport(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a battle tells its league as it ends. It is by side, so that it names nobody."""

    league: int
    battle: int
    winner: str | None
    scores: dict[str, float]
    absent: tuple[str, ...] = ()
    homecomings: dict[str, Homecoming] = {}
    """In a campaign."""
    withheld: bool = False
    """It was given up before any shot, so its scores would only show what the fleets are worth."""


@dataclass
class Change:
    match: Match
    now: float
    happenings: list[Happening | SecretHappening] = field(default_factory=list)
    unseated: list[int] = field(default_factory=list)
    """Those who may no longer be sent anything private."""
    answers_dm: Incoming | None = None
    uses_token: str | None = None
    results: list[PlayerResult] = field(default_factory=list)
    report: BattleReport | None = None
    rated: list[RatedSide] = field(default_factory=list)

    def note(self, happening: Happening | SecretHappening) -> None:
        self.happenings.append(happening)
