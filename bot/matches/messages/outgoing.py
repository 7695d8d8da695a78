"""The messages that a writer sends, each with where it goes."""

from typing import Literal, NamedTuple

from bot.display.message import Destination, Message
from bot.matches.model.meeting import Seat
from bot.matches.model.views import MatchView

Slot = Literal["lobby", "card"]
"""A message with a slot edits the last one in that slot."""


class Addressed(NamedTuple):
    destination: Destination
    message: Message
    slot: Slot | None = None


class Outgoing:
    def __init__(self, match: MatchView) -> None:
        self.match = match
        self.messages: list[Addressed] = []
        self.answer = Message("")
        """For whoever made the change."""

    def reply(self, answer: Message | str) -> None:
        self.answer = Message(answer) if isinstance(answer, str) else answer

    def tell(self, seat: Seat | None, message: Message) -> None:
        if seat and seat.takes_dms:
            self.messages.append(Addressed(Destination("user", seat.user), message))

    def post(self, message: Message, slot: Slot | None = None) -> None:
        if self.match.venue and self.match.has_thread:
            self.messages.append(Addressed(Destination("channel", self.match.venue.thread), message, slot))

    def post_outside(self, message: Message, slot: Slot | None = None) -> None:
        """In the thread's parent channel."""
        if self.match.venue and self.match.has_thread:
            self.messages.append(Addressed(Destination("channel", self.match.venue.channel), message, slot))

    def announce(self, message: Message) -> None:
        """To the thread and to every player."""
        self.post(message)
        for seat in self.match.seats:
            self.tell(seat, message)

    def publish(self, message: Message) -> None:
        """To the thread or, where there is none, to every player."""
        (self.post if self.match.has_thread else self.announce)(message)
