"""One change to one battle, gathered in memory and then committed whole."""

from dataclasses import dataclass, field

from sqlalchemy import Executable

from bot.display.message import Message
from bot.matches.model.match import Match, Seat
from bot.storage.outbox_entries import OutboxEntry, freeze, to_channel, to_user
from rules.battle import Step


@dataclass
class Change:
    match: Match
    now: float
    letters: list[OutboxEntry] = field(default_factory=list)
    steps: list[tuple[int, Step]] = field(default_factory=list)
    """For the journal, each with the turn that it belongs to."""
    unseated: list[int] = field(default_factory=list)
    statements: list[Executable] = field(default_factory=list)
    """Anything else that must commit with it."""

    def tell(self, seat: Seat, message: Message) -> None:
        if seat.user and not seat.dm_closed:
            self.letters.append(OutboxEntry(to_user(seat.user), freeze(message), self.match.id, self.match.moment))

    def tell_team(self, side: str, message: Message, but: int | None = None) -> None:
        for seat in self.match.team(side):
            if seat.user != but:
                self.tell(seat, message)

    @property
    def has_thread(self) -> bool:
        return self.match.place is not None and not self.match.thread_lost

    def post(self, message: Message, slot: str | None = None) -> None:
        if self.match.place and self.has_thread:
            self.letters.append(
                OutboxEntry(to_channel(self.match.place.thread), freeze(message), self.match.id, slot=slot)
            )

    def post_outside(self, message: Message, slot: str | None = None) -> None:
        """In the thread's parent channel."""
        if self.match.place and self.has_thread:
            self.letters.append(
                OutboxEntry(to_channel(self.match.place.channel), freeze(message), self.match.id, slot=slot)
            )

    def announce(self, message: Message) -> None:
        """To the thread and to every player."""
        self.post(message)
        for seat in self.match.seats:
            self.tell(seat, message)
