"""The open half of a match: who meets, where and when. It holds nothing of any side's ships or orders."""

from typing import Literal, NamedTuple

import msgspec

from bot.matches.model.clock import Clock
from rules.advice.running_on import Run
from rules.basics.windows import Moment, read_moment
from rules.pieces.battlefield import Result

COMPUTER = 0
MAX_TEAM = 6
LONGEST_SIGNAL, LONGEST_POST = 300, 1000
ACTS_A_DAY = 20
"""An organiser's invitations, posts, extensions and pauses in one battle, since each of them disturbs its players."""

Proposal = Literal["draw", "cancel", "extend", "pause"]
CutShort = Literal["left", "absent", "ruling", "manager", "deserted"]
"""A league's player left it or missed its deadlines; or why a battle was called off, if not by agreement."""
Stage = Moment | Literal["lobby", "over"]


def read_stage(text: str) -> Stage:
    if text == "lobby":
        return "lobby"
    return "over" if text == "over" else read_moment(text)


class Listing(NamedTuple):
    """What is known of a match without loading it."""

    id: int
    title: str
    stage: Stage
    channel_id: int | None
    thread_id: int | None

    @property
    def open(self) -> bool:
        return self.stage != "over"


class Venue(msgspec.Struct, frozen=True):
    """A tutorial begun in a DM has none."""

    guild: int
    channel: int
    thread: int


class LeagueLink(msgspec.Struct, frozen=True):
    league: int
    title: str
    round: str
    campaign: bool = False


class Seat(msgspec.Struct, omit_defaults=True):
    user: int
    side: str
    ready_for: Moment | None = None
    ready_through: int = 0
    """The turn whose remaining windows the player has passed."""
    acted_in: Moment | None = None
    cut_off_in: Moment | None = None
    """The window that opened when a deadline last closed one on this player, or one hard on its heels."""
    asked_at: float | None = None
    """When the player was first waited for since they were last heard from."""
    misses: int = 0
    away: bool = False
    """The captain stands in until the player returns."""
    abandoned: bool = False
    dm_closed: bool = False
    heir: int | None = None
    """Who may take this seat: the person that it was offered to, or who left it to the computer."""
    signals: int = 0
    """How many the player has posted in this window."""
    gave_ships: bool = False
    """They have handed ships over since they were last given any."""
    run: Run | None = None
    """While the player runs on, and so is ready for every window."""
    here_until: float | None = None
    """With a short deadline: until when the player is taken to be at the keyboard."""
    called_at: float | None = None
    """When they were asked whether they are, if they have yet to answer."""

    @property
    def present(self) -> bool:
        return self.user != COMPUTER and not self.away

    @property
    def takes_dms(self) -> bool:
        return self.user != COMPUTER and not self.dm_closed

    def is_ready(self, moment: Moment) -> bool:
        if moment.window == "deploy":
            return self.ready_for == Moment(1, "deploy", self.side)
        return self.ready_for == moment or self.ready_through == moment.turn or self.run is not None


class Veterans(msgspec.Struct, omit_defaults=True):
    """Everyone who has seen a side's picture, and so may never sit on another. They share its result."""

    sides: dict[int, str] = msgspec.field(default={}, name="veterans")
    erased: list[int] = []
    """Those who have had their data erased, and so get no result."""
    latecomers: list[int] = []
    """Those who first sat down after deployment, and so are not rated."""


class ReadyCheck(msgspec.Struct, omit_defaults=True):
    """While it lasts a lobby does not begin, and a battle's short deadline does not run."""

    missing: list[int] = []
    """Empty until it has first been taken."""
    by_organiser: bool = False
    """They pressed Start, so the open seats are not waited for."""


class Awaited(NamedTuple):
    """Those whom everyone is shown that a live battle waits for."""

    users: list[int]
    in_a_check: bool = False


class BattleStatus(NamedTuple):
    moment: Moment
    fighting: list[str]
    result: Result | None


class Meeting(msgspec.Struct, kw_only=True, omit_defaults=True):
    """What a `Match` and a `MatchView` have in common."""

    id: int = 0
    venue: Venue | None
    organiser: int
    closed: bool = False
    thread_lost: bool = False
    seats: list[Seat] = []
    reserved: dict[str, int] = {}
    veterans: Veterans = msgspec.field(default_factory=Veterans)
    clock: Clock = msgspec.field(default_factory=Clock)
    withheld: bool = False
    """It was given up before any shot, so its fleets and record stay secret."""
    league: LeagueLink | None = None
    ready_check: ReadyCheck | None = None
    cut_short: CutShort | None = None

    @property
    def sides(self) -> list[str]:
        raise NotImplementedError

    @property
    def status(self) -> BattleStatus | None:
        """None until the battle begins."""
        raise NotImplementedError

    @property
    def moment(self) -> Moment:
        assert self.status
        return self.status.moment

    @property
    def fighting(self) -> list[str]:
        return self.status.fighting if self.status else []

    @property
    def result(self) -> Result | None:
        return self.status.result if self.status else None

    @property
    def live(self) -> bool:
        return not self.closed and self.status is not None

    @property
    def stage(self) -> Stage:
        if self.closed:
            return "over"
        return self.moment if self.status else "lobby"

    def is_open(self, moment: Moment) -> bool:
        """Whether a button from that window still counts. Deployment is one window, whoever is being placed."""
        return self.live and (moment == self.moment or moment.window == self.moment.window == "deploy")

    @property
    def has_thread(self) -> bool:
        return self.venue is not None and not self.thread_lost

    @property
    def has_record(self) -> bool:
        return self.closed and self.status is not None and self.moment.window != "deploy" and not self.withheld

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.user != COMPUTER]

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.players if seat.user == user), None)

    def team(self, side: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.side == side]

    def is_manned(self, side: str) -> bool:
        return any(seat.present for seat in self.team(side))

    @property
    def open_sides(self) -> list[str]:
        return [side for side in self.sides if not self.team(side)]

    @property
    def neutral_organiser(self) -> int | None:
        """The organiser, unless they have a seat or have had one since the battle began."""
        plays = self.seat_of(self.organiser) or self.organiser in self.veterans.sides
        return None if plays or self.organiser == COMPUTER else self.organiser

    @property
    def still_playing(self) -> list[Seat]:
        fighting = self.fighting
        return [seat for seat in self.players if seat.side in fighting]

    @property
    def attended(self) -> bool:
        """Whether anyone who is still in the battle is there to play it."""
        return any(seat.present for seat in self.still_playing)

    @property
    def deserted(self) -> bool:
        playing = self.still_playing
        return bool(playing) and all(seat.abandoned for seat in playing)
