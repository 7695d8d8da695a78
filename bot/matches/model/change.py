"""One change to one match, gathered in memory and then committed whole."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Concatenate, Literal, NamedTuple, ParamSpec

import msgspec

from bot.matches.model.incoming import HeldOrders, Incoming
from bot.matches.model.match import Match
from bot.matches.model.meeting import Awaited, Seat
from bot.matches.model.quiet import QuietByUser
from bot.matches.model.views import Outgoing, Reader
from rules.battle import Battle, Step
from rules.campaign.aftermath import Homecoming
from rules.orders.listing import Order

P = ParamSpec("P")


class StepTaken(NamedTuple):
    turn: int
    step: Step
    after: Battle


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
    seen_lost: dict[str, int] = {}
    """How many of each side's ships spectators saw destroyed."""


@dataclass(kw_only=True)
class Effects:
    """What a change stores beside the match itself."""

    held: list[HeldOrders] = field(default_factory=list)
    unseated: list[int] = field(default_factory=list)
    """Those who may no longer be sent anything private."""
    answers_dm: Incoming | None = None
    uses_token: str | None = None
    results: list[PlayerResult] = field(default_factory=list)
    report: BattleReport | None = None
    rated: list[RatedSide] = field(default_factory=list)


@dataclass
class Change(Effects):
    match: Match
    now: float
    quiet: QuietByUser = field(default_factory=dict)
    moved_deadline: bool = False
    """Out of someone's quiet time."""
    notes: list[Callable[[Outgoing, Callable[[int], Reader]], None]] = field(default_factory=list)
    steps: list[StepTaken] = field(default_factory=list)
    rescues: dict[str, list[Order]] = field(default_factory=dict)
    """For each side whose deadline passed, the moves added to keep its ships from the table's edge and asteroids."""
    concludes: bool = False
    """It is the one that reports the end of the battle."""
    called: list[int] = field(default_factory=list)
    """Those who are to be asked whether they are here."""
    awaited_before: Awaited = field(init=False)

    def __post_init__(self) -> None:
        self.awaited_before = self.match.openly_awaited

    def note(self, writer: Callable[Concatenate[Outgoing, P], None], *args: P.args, **kwargs: P.kwargs) -> None:
        """The writer is called once the change is whole, with what everyone may know of the match."""
        self.notes.append(lambda out, _: writer(out, *args, **kwargs))

    def note_for(
        self, seat: Seat, writer: Callable[Concatenate[Outgoing, Reader, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """With what that player alone may know, too."""
        self.notes.append(lambda out, reader_for: writer(out, reader_for(seat.user), *args, **kwargs))

    def hold(self, user: int, text: str) -> HeldOrders:
        self.held.append(HeldOrders.of(user, text))
        return self.held[-1]
