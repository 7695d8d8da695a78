"""A battle with its people: the snapshot that is stored."""

from typing import Literal

import msgspec

from bot.matches.model.league_link import LeagueLink
from bot.matches.model.time_of_day import TimeOfDay
from bot.runtime.durations import DAY
from rules.basics.moments import Moment, read_moment
from rules.basics.pace import Pace
from rules.battle import Battle
from rules.captain.skill import Difficulty
from rules.designs.design import Design
from rules.files.scenario import Scenario
from rules.pickup import FleetTerms
from rules.pieces.battlefield import Result
from rules.views.facts import Fact
from rules.views.view import View

COMPUTER = 0

Lesson = Literal[
    "start",
    "decoy",
    "fire",
    "halves",
    "armour",
    "failures",
    "core",
    "turning",
    "finish",
    "victory",
    "placing",
    "fleet",
    "fighters",
]
Proposal = Literal["draw", "cancel", "extend", "pause"]


Stage = Moment | Literal["lobby", "over"]


def read_stage(text: str) -> Stage:
    return "lobby" if text == "lobby" else "over" if text == "over" else read_moment(text)


class Terms(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the organiser chose."""

    scenario: Scenario
    origin: Literal["stock", "uploaded", "pickup", "tutorial"] = "stock"
    points: int = 0
    surcharge: int = 0
    deadline: int | None = DAY
    channel_reports: bool = False
    daily: TimeOfDay | None = None
    """Windows fall due at this time of day, and `deadline` is then a day."""
    pace: Pace = "full"
    practice: bool = False
    """Against the computer, with lessons, and with the player's own picture in the thread."""
    friendly: bool = False
    """It changes nobody's rating."""
    difficulty: Difficulty = "normal"

    @property
    def fleet_terms(self) -> FleetTerms:
        return FleetTerms(self.points, self.surcharge, "cloaks" in self.scenario.setup.field.options)


class Venue(msgspec.Struct, frozen=True):
    """Where it is played. A tutorial begun in a DM has none."""

    guild: int
    channel: int
    thread: int


class Seat(msgspec.Struct, omit_defaults=True):
    user: int
    side: str
    ready_for: Moment | None = None
    ready_through: int = 0
    """The turn whose remaining windows the player has passed."""
    acted_in: Moment | None = None
    cut_off_in: Moment | None = None
    """The window that opened when a deadline last closed one on this player."""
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
    earlier_sheets: list[str] = []
    """For `undo`: the player's orders before each of their last changes in this window."""
    gave_ships: bool = False
    """They have handed ships over since they were last given any."""
    warned_of: list[str] = []
    """The dangers to the player's ships that have already held back their Ready."""

    @property
    def present(self) -> bool:
        return self.user != COMPUTER and not self.away


class Clock(msgspec.Struct, omit_defaults=True):
    opened_at: float = 0
    due: float | None = None
    remind_at: float | None = None
    reminded: bool = False
    paused_at: float | None = None
    paused_until: float | None = None
    paused_by: str | None = None
    faulted: bool = False
    credited_to: float = 0
    """The end of the last outage whose time was given back."""
    extensions: dict[str, int] = {}
    pauses: dict[str, int] = {}
    paused_by_organiser: bool = False


class Match(msgspec.Struct, kw_only=True, omit_defaults=True):
    id: int = 0
    terms: Terms
    venue: Venue | None
    organiser: int
    seed: bytes
    touched_at: float = 0
    closed: bool = False
    thread_lost: bool = False
    seats: list[Seat] = []
    reserved: dict[str, int] = {}
    applicants: dict[int, str] = {}
    declined: list[int] = []
    veterans: dict[int, str] = {}
    """Everyone who has seen a side's picture, and so may never sit on another. They share its result."""
    fleets: dict[str, list[Design]] = {}
    sealed_setup: msgspec.Raw = msgspec.Raw(b"null")
    """Just as it was committed to."""
    battle: Battle | None = None
    awaited: list[str] = []
    commanders: dict[str, int] = {}
    """On a team, who has each ship."""
    seen_lost: list[str] = []
    """The ships that spectators know to be gone."""
    closer: int | None = None
    """Whose `ready` came last, and so is not surprised by the next window."""
    sheet_versions: dict[str, int] = {}
    news: dict[str, list[Fact]] = {}
    """What each viewer was last told, for a player whose DMs are closed."""
    notices: dict[str, list[str]] = {}
    """And each side's refused early orders and missed deadlines."""
    votes: dict[Proposal, list[str]] = {}
    clock: Clock = msgspec.field(default_factory=Clock)
    lessons: list[Lesson] = []
    """The tutorial's for the open window, and those that came before."""
    taught: list[Lesson] = []
    rematch: int | None = None
    withheld: bool = False
    """It was given up before any shot, so its fleets and record stay secret."""
    erased: list[int] = []
    """Veterans who have had their data erased, and so get no result."""
    league: LeagueLink | None = None
    latecomers: list[int] = []
    """Veterans who first sat down after deployment, and so are not rated."""
    organiser_acts: list[float] = []
    """When the organiser last used their powers, for the daily limit."""

    @property
    def title(self) -> str:
        return self.terms.scenario.name

    @property
    def live(self) -> bool:
        return self.battle is not None and not self.closed

    @property
    def sides(self) -> list[str]:
        offered = [side.name for side in self.terms.scenario.setup.sides]
        return [side for side in offered if not self.battle or side in self.battle.state.sides]

    @property
    def stage(self) -> Stage:
        if self.closed:
            return "over"
        return self.moment if self.battle else "lobby"

    @property
    def moment(self) -> Moment:
        return self.begun().state.moment

    @property
    def result(self) -> Result | None:
        return self.battle.state.result if self.battle else None

    @property
    def fighting(self) -> list[str]:
        return self.begun().state.fighting

    @property
    def has_thread(self) -> bool:
        return self.venue is not None and not self.thread_lost

    @property
    def has_record(self) -> bool:
        return self.closed and self.battle is not None and self.moment.window != "deploy" and not self.withheld

    @property
    def open_sides(self) -> list[str]:
        return [side for side in self.sides if not self.team(side)]

    def sides_open_to(self, user: int) -> list[str]:
        """One that is kept for them comes first."""
        free = [side for side in self.open_sides if self.reserved.get(side, user) == user]
        return sorted(free, key=lambda side: side not in self.reserved)

    @property
    def neutral_organiser(self) -> int | None:
        """The organiser, unless they have a seat or have had one since the battle began."""
        plays = self.seat_of(self.organiser) or self.organiser in self.veterans
        return None if plays or self.organiser == COMPUTER else self.organiser

    @property
    def forsaken_seats(self) -> list[Seat]:
        """Those that anyone may take. A teammate who is still playing decides who sees the side's picture."""
        return [seat for seat in self.still_playing if all(mate.abandoned for mate in self.team(seat.side))]

    @property
    def allows_cloaks(self) -> bool:
        return self.terms.fleet_terms.cloaks

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.user != COMPUTER]

    @property
    def people(self) -> dict[int, bool]:
        """Everyone named here, and whether they are seated."""
        named = {
            self.organiser,
            *self.reserved.values(),
            *self.applicants,
            *self.declined,
            *self.veterans,
            *(s.heir for s in self.seats),
        }
        return {user: False for user in named if user} | {seat.user: True for seat in self.players}

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.players if seat.user == user), None)

    def team(self, side: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.side == side]

    def briefs(self, side: str) -> bool:
        """Whether the side has a briefing to read."""
        return side in self.terms.scenario.briefings or bool(self.terms.scenario.for_sides(self.sides).objectives)

    def begun(self) -> Battle:
        assert self.battle
        return self.battle

    def is_ready(self, seat: Seat) -> bool:
        state = self.begun().state
        if state.window == "deploy":
            return seat.ready_for == Moment(1, "deploy", seat.side)
        return seat.ready_for == state.moment or seat.ready_through == state.turn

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

    @property
    def owing(self) -> list[Seat]:
        """Those whom the open window waits for. With nobody present it waits for the absent."""
        playing = self.still_playing
        counted = [seat for seat in playing if seat.present] or playing
        with_ships = {seat.side for seat in counted if self._has_a_ship(seat)}
        return [
            seat
            for seat in counted
            if seat.side in self.awaited
            and not self.is_ready(seat)
            and (seat.side not in with_ships or self._has_a_ship(seat) or self._must_seem_busy(seat))
        ]

    def _has_a_ship(self, seat: Seat) -> bool:
        """As far as spectators can see."""
        state = self.begun().state
        ships = {key for key, user in self.commanders.items() if user == seat.user and state.ships[key].status != "due"}
        return bool(ships.difference(self.seen_lost)) or any(group.carrier in ships for group in state.flying)

    def _must_seem_busy(self, seat: Seat) -> bool:
        """Unless it is by their own choice, who has no ship tells how many the side has, or which are decoys."""
        if seat.gave_ships:
            return False
        view = self.begun().view()
        kinds = {contact.kind for contact in view.contacts.values() if contact.side == seat.side}
        return self.allows_cloaks or view.window == "deploy" or bool(kinds & {"signature", "bogey"})

    def is_asked(self, seat: Seat) -> bool:
        """All sides are asked to deploy at once, though only one at a time is waited for."""
        state = self.begun().state
        if seat in self.owing or not state.deploying:
            return seat in self.owing
        later = list(state.sides)[list(state.sides).index(state.deploying) + 1 :]
        return seat.side in later and state.sides[seat.side].chooses_deployment and not self.is_ready(seat)

    def is_open(self, moment: Moment) -> bool:
        """Whether a button from that window still counts. Deployment is one window, whoever is being placed."""
        return self.live and (moment == self.moment or moment.window == self.moment.window == "deploy")

    def commanded_by(self, seat: Seat) -> tuple[str, ...] | None:
        """On a team: their own ships, and those of teammates who are not there."""
        mates = {mate.user for mate in self.team(seat.side) if mate.present and mate.user != seat.user}
        ships = self.begun().state.ships
        ours = (key for key in sorted(ships) if ships[key].side == seat.side)
        return tuple(key for key in ours if self.commanders.get(key) not in mates) if mates else None

    def view_of(self, seat: Seat) -> View:
        return self.begun().view(seat.side, self.commanded_by(seat))
