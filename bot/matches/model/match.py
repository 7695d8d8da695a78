"""A meeting with its secrets: the battle, the seed and the fleets. Nothing that writes for a reader may import this."""

import msgspec

from bot.matches.model.amendments import UNAMENDED, Amendments
from bot.matches.model.lapse import Lapse
from bot.matches.model.lesson_page import LessonPage
from bot.matches.model.meeting import Awaited, BattleStatus, Meeting, Proposal, Seat
from bot.matches.model.postponement import Postponement
from bot.matches.model.terms import Terms
from bot.matches.model.views import Backlog, Folded, Standing
from rules.advice.running_on import Run
from rules.basics.windows import Moment
from rules.battle import Battle
from rules.designs.design import Design
from rules.views.listing import Fact
from rules.views.view import View

_LINE_CHANGES_EACH = 5
"""Each is an edit in every player's DM, so after so many a player the line is taken off until the next window."""


class Admissions(msgspec.Struct, omit_defaults=True):
    """Those who have asked to join a team."""

    applicants: dict[int, str] = {}
    declined: list[int] = []


class Shares(msgspec.Struct, omit_defaults=True):
    """How teams share their ships."""

    commanders: dict[str, int] = {}
    seen_lost: list[str] = []
    """The ships that spectators know to be gone."""


class OpenWindow(msgspec.Struct, omit_defaults=True):
    awaited: list[str] = []
    closer: int | None = None
    """Whose `ready` closed the last one, and so is not surprised by this."""
    sheet_versions: dict[str, int] = {}
    votes: dict[Proposal, list[str]] = {}
    line_changes: int = 0
    """Of who is still to answer."""


class Told(msgspec.Struct, omit_defaults=True):
    """What each viewer was last told, for those who look later."""

    news: dict[str, list[Fact]] = {}
    notices: dict[str, list[str]] = {}
    """Each side's refused early orders and missed deadlines."""
    mendings: dict[str, list[str]] = {}
    """The orders that those notices advise."""
    lessons: list[str] = []
    """The steps that are due in the open window."""
    taught: list[str] = []
    """The steps, words and signs that the learner has been shown."""
    pages: list[LessonPage] = []
    runs: dict[str, Run] = {}
    """What Run on would begin, for each side that is offered it. It is too slow to work out for every look."""
    folded: Folded | None = None
    standing: Standing | None = None

    def show_page(self, number: int) -> None:
        self.taught = list(dict.fromkeys([*self.taught, *self.pages[number].teaches]))


class Draft(msgspec.Struct, omit_defaults=True):
    """What one player's order writing has left behind."""

    earlier_sheets: list[str] = []
    """For `undo`: their orders before each of their last changes in this window."""
    warned_of: list[str] = []
    """The dangers to their ships that have already held back their Ready."""
    backlog: Backlog | None = None
    lapse: Lapse | None = None
    """Until they are ready again, or the turn ends."""
    reminded: dict[str, Moment] = {}
    """The one window in which they are told that each ship could launch ordnance."""


class Match(Meeting, kw_only=True):
    terms: Terms
    seed: bytes
    touched_at: float = 0
    fleets: dict[str, list[Design]] = {}
    sealed_setup: msgspec.Raw = msgspec.Raw(b"null")
    """Just as it was committed to."""
    battle: Battle | None = None
    rematch: int | None = None
    organiser_acts: list[float] = []
    """When the organiser last used their powers, for the daily limit."""
    admissions: Admissions = msgspec.field(default_factory=Admissions)
    shares: Shares = msgspec.field(default_factory=Shares)
    window: OpenWindow = msgspec.field(default_factory=OpenWindow)
    told: Told = msgspec.field(default_factory=Told)
    drafts: dict[int, Draft] = {}
    amendments: Amendments = UNAMENDED
    set_aside: dict[str, list[Design]] = {}
    """Fleets that were chosen under other terms, and do not fit these."""
    postponement: Postponement | None = None

    @property
    def sides(self) -> list[str]:
        return [side for side in self.terms.sides if not self.battle or side in self.battle.state.sides]

    @property
    def status(self) -> BattleStatus | None:
        if not self.battle:
            return None
        state = self.battle.state
        return BattleStatus(state.moment, state.fighting, state.result)

    def begun(self) -> Battle:
        assert self.battle
        return self.battle

    @property
    def people(self) -> dict[int, bool]:
        """Everyone named here, and whether they are seated."""
        named = {
            self.organiser,
            *self.reserved.values(),
            *self.admissions.applicants,
            *self.admissions.declined,
            *self.veterans.sides,
            *(seat.heir for seat in self.seats),
        }
        return {user: False for user in named if user} | {seat.user: True for seat in self.players}

    def must_choose_again(self, seat: Seat) -> bool:
        return seat.side in self.set_aside and bool(self.terms.budget(seat.side)) and seat is self.team(seat.side)[0]

    @property
    def to_agree(self) -> list[int]:
        """Whose fleet no longer fits seems not to have agreed, or an organiser could probe it with limits."""
        unagreed = self.amendments.unagreed(seat.user for seat in self.players)
        return [
            seat.user
            for seat in self.players
            if seat.user in unagreed or (self.must_choose_again(seat) and seat.user != self.organiser)
        ]

    def draft_of(self, seat: Seat) -> Draft:
        return self.drafts.setdefault(seat.user, Draft())

    def untold(self, seat: Seat) -> Backlog | None:
        """What the player has run on through, and has yet to be shown."""
        backlog = self.draft_of(seat).backlog
        return backlog if backlog and not backlog.is_told else None

    def run_for(self, side: str) -> Run | None:
        """A tutorial has none, since it would skip a lesson."""
        return None if self.terms.is_tutorial else self.begun().run_for(side)

    def commanded_by(self, seat: Seat) -> tuple[str, ...] | None:
        """On a team: their own ships, and those of teammates who are not there."""
        mates = {mate.user for mate in self.team(seat.side) if mate.present and mate.user != seat.user}
        if not mates:
            return None
        ours = sorted(key for key, ship in self.begun().state.ships.items() if ship.side == seat.side)
        return tuple(key for key in ours if self.shares.commanders.get(key) not in mates)

    def view_of(self, seat: Seat) -> View:
        return self.begun().view(seat.side, self.commanded_by(seat))

    @property
    def owing(self) -> list[Seat]:
        """Those whom the open window waits for. With nobody present it waits for the absent."""
        return [seat for seat in self._deciding if seat.side in self.window.awaited and not seat.is_ready(self.moment)]

    @property
    def everyone_runs_on(self) -> bool:
        return all(seat.run for seat in self._deciding)

    @property
    def _deciding(self) -> list[Seat]:
        playing = self.still_playing
        counted = [seat for seat in playing if seat.present] or playing
        with_ships = {seat.side for seat in counted if self._has_a_ship(seat)}
        return [
            seat
            for seat in counted
            if seat.side not in with_ships or self._has_a_ship(seat) or self._must_seem_busy(seat)
        ]

    @property
    def ends_by_dm(self) -> bool:
        """A tutorial ends in a lesson, and a guided battle sends no DM while it has a thread."""
        return not (self.terms.is_tutorial or (self.terms.is_guided and self.has_thread))

    @property
    def shows_who_is_awaited(self) -> bool:
        """Otherwise only a window's reminder does."""
        return self.terms.has_short_deadline and len(self.players) > 1

    @property
    def openly_awaited(self) -> Awaited:
        if self.ready_check:
            return Awaited(self.ready_check.missing, in_a_check=True)
        is_worn_out = self.window.line_changes > _LINE_CHANGES_EACH * len(self.players)
        is_shown = self.live and self.shows_who_is_awaited and not is_worn_out
        return Awaited([seat.user for seat in self.owing] if is_shown else [])

    def _has_a_ship(self, seat: Seat) -> bool:
        """As far as spectators can see."""
        state = self.begun().state
        theirs = [key for key, user in self.shares.commanders.items() if user == seat.user]
        ships = {key for key in theirs if state.ships[key].status != "due"}
        return bool(ships.difference(self.shares.seen_lost)) or any(group.carrier in ships for group in state.flying)

    def _must_seem_busy(self, seat: Seat) -> bool:
        """Unless it is by their own choice, who has no ship tells how many the side has, or which are decoys."""
        if seat.gave_ships:
            return False
        view = self.begun().view()
        kinds = {contact.kind for contact in view.contacts.values() if contact.side == seat.side}
        return self.terms.fleet_terms.cloaks or view.window == "deploy" or bool(kinds & {"signature", "bogey"})
