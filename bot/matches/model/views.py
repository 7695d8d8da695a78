"""All that a writer of messages is handed. It is plain data, made by `bot.matches.fog`, with no path to the truth."""

from typing import Literal, NamedTuple

import msgspec

from bot.display.message import Destination, LineSlot, Message
from bot.matches.model.lapse import Lapse
from bot.matches.model.lesson_page import LessonPage
from bot.matches.model.meeting import Awaited, BattleStatus, Meeting, Seat
from bot.matches.model.terms import PublicTerms
from rules.advice.running_on import Interruption, Run
from rules.basics.windows import Moment, Occasion
from rules.designs.design import Design
from rules.orders.listing import Order
from rules.orders.sheet import Sheet
from rules.pieces.objective import Objective
from rules.views.facts import MapMark
from rules.views.listing import Fact
from rules.views.scores import KnownScore, Progress
from rules.views.view import View

Slot = Literal["lobby", "card"] | LineSlot
"""A message in the lobby's slot, or the card's, edits the last one there."""


class MatchView(Meeting, kw_only=True):
    terms: PublicTerms
    sides: list[str]
    status: BattleStatus | None
    with_fleets: list[str]
    """The sides that have chosen one, and have agreed to the terms."""
    edition: int
    editing: bool
    """The organiser is changing the terms."""
    to_agree: list[int]
    settled_terms: PublicTerms | None
    """The last that everyone agreed to, while there are newer."""
    awaited: list[str]
    owing: list[Seat]
    openly_awaited: Awaited
    lessons: list[str]
    news: list[Fact]
    """What spectators last saw."""
    is_folding: bool
    """The thread has yet to be told of it, since it was quiet."""
    now: float


class Backlog(msgspec.Struct, omit_defaults=True):
    """What has happened to one player since they began to run on. It lasts until the news after it was told."""

    since: Moment
    news: list[Fact] = []
    notices: list[str] = []
    rescues: list[Order] = []
    ended: tuple[Run, Interruption] | None = None
    is_wanted: bool = False
    """The player has spoken, so it is told at once."""
    is_told: bool = False


class Reader(msgspec.Struct, frozen=True):
    """One player or spectator, with what they alone may know."""

    match: MatchView
    user: int
    seen: View | None = None
    """None until the battle begins."""
    sheet: Sheet = {}
    sheet_version: int = 0
    can_undo: bool = False
    scores: dict[str, KnownScore] = {}
    """Empty where no running score is shown."""
    news: list[Fact] = []
    notices: list[str] = []
    mendings: list[str] = []
    briefing: str | None = None
    survivors: list[Design] = []
    """With the casualties, once the battle is over."""
    casualties: list[Design] = []
    backlog: Backlog | None = None
    lapse: Lapse | None = None
    reminders: list[str] = []
    """The ships whose ordnance they are to be told of in this window."""
    run_on_offer: Run | None = None
    """What Run on would begin, where it would skip something."""
    pages: list[LessonPage] = []
    """A tutorial's for the open window, with what its learner has been shown so far."""
    taught: list[str] = []

    @property
    def view(self) -> View:
        assert self.seen
        return self.seen

    @property
    def seat(self) -> Seat | None:
        return self.match.seat_of(self.user)

    @property
    def is_briefed(self) -> bool:
        return self.briefing is not None or self.match.terms.has_objectives

    @property
    def is_asked(self) -> bool:
        """All sides are asked to deploy at once, though only one at a time is waited for."""
        seat, view = self.seat, self.view
        if seat in self.match.owing:
            return True
        if not seat or not view.deploying:
            return False
        order = [side.name for side in view.sides]
        comes_later = order.index(seat.side) > order.index(view.deploying)
        return comes_later and view.side(seat.side).chooses_deployment and not seat.is_ready(view.moment)


class Phase(NamedTuple):
    """A move and its fire, or as much of that as was played at once, as spectators saw it."""

    occasions: list[Occasion]
    view: View
    facts: list[Fact]
    since_moving: list[Fact]
    scores: dict[str, KnownScore]

    @property
    def played(self) -> list[Moment]:
        """Its windows, but for deployment."""
        return [one for one in self.occasions if isinstance(one, Moment) and one.window != "deploy"]


class Folded(msgspec.Struct, frozen=True):
    """Quiet play, which waits for the thread's next post."""

    played: list[Moment]
    facts: list[Fact]


class Standing(msgspec.Struct, frozen=True):
    """What lay behind the score at the thread's last post, so that the next can say what has changed."""

    leader: str | None
    mission_points: list[int]
    """Of each public objective."""
    hull_spent: dict[str, int]
    """By each known ship that lives on its own hull."""
    has_shown_doubt: bool = False
    """Whether any post so far has had a score that may be higher."""


class Post(NamedTuple):
    """A phase, with the windows and facts of all that was folded into it before its own."""

    phase: Phase
    played: list[Moment]
    facts: list[Fact]
    before: Standing
    after: Standing

    @property
    def new_leader(self) -> str | None:
        return self.after.leader if self.after.leader != self.before.leader else None

    @property
    def scored(self) -> list[tuple[Objective, int]]:
        """What objectives have scored since the post before."""
        progress = zip(self.phase.view.objectives, self.before.mission_points, strict=False)
        return [(one.objective, one.points - before) for one, before in progress if one.points > before]

    @property
    def hull_spent(self) -> dict[str, int]:
        """Since the post before."""
        now = self.after.hull_spent
        return {ship: now[ship] - was for ship, was in self.before.hull_spent.items() if now.get(ship, 0) > was}


class Scene(NamedTuple):
    occasion: Occasion
    marks: tuple[MapMark, ...]
    facts: list[Fact]
    """Those since the scene before that are drawn."""
    rows: dict[str, int]
    """Of each hull in it that has an unusual number."""


class Replay(NamedTuple):
    viewer: str
    scenes: list[Scene]
    objectives: tuple[Objective, ...]


class RevealedSide(NamedTuple):
    score_lines: list[str]
    ship_lines: list[str]
    luck: tuple[float, int]


class Revealed(NamedTuple):
    """What is published of a battle that was fought, once no league needs it kept."""

    seed: str
    record: bytes
    replay: Replay
    sides: dict[str, RevealedSide]


class Ending(NamedTuple):
    places: dict[str, int]
    objectives: tuple[Progress, ...]
    turns_unopposed: dict[str, int]
    revealed: Revealed | None
    conceded: list[str]
    view: View
    drawn: list[Fact]
    """With `view`, the spectators' last map."""


class Closing(NamedTuple):
    """The last of a battle, as one side saw it."""

    turn: int
    blow: list[Fact]
    """The facts of the window in that turn in which a ship was last lost or hurt."""
    drawn: list[Fact]
    known_scores: dict[str, float]
    kills: list[str]
    """The enemy ships that it destroyed, of those that it had identified."""


class Outgoing:
    """The messages that one writer sends, each with where it goes."""

    def __init__(self, match: MatchView) -> None:
        self.match = match
        self.messages: list[tuple[Destination, Message, Slot | None]] = []
        self.answer = Message("")
        """For whoever made the change."""
        self.asides: list[Message] = []
        """The answers to their questions, which go before it."""

    def aside(self, message: Message) -> None:
        self.asides.append(message)

    def reply(self, answer: Message | str) -> None:
        self.answer = Message(answer) if isinstance(answer, str) else answer

    def tell(self, seat: Seat | None, message: Message) -> None:
        if seat and seat.takes_dms:
            self.messages.append((Destination("user", seat.user), message, None))

    def post(self, message: Message, slot: Slot | None = None) -> None:
        if self.match.venue and self.match.has_thread:
            self.messages.append((Destination("channel", self.match.venue.thread), message, slot))

    def post_outside(self, message: Message, slot: Slot | None = None) -> None:
        """In the thread's parent channel."""
        if self.match.venue and self.match.has_thread:
            self.messages.append((Destination("channel", self.match.venue.channel), message, slot))

    def broadcast(self, message: Message) -> None:
        """To the thread and to every player."""
        self.post(message)
        for seat in self.match.seats:
            self.tell(seat, message)

    def publish(self, message: Message) -> None:
        """To the thread or, where there is none, to every player."""
        (self.post if self.match.has_thread else self.broadcast)(message)
