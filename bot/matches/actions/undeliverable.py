"""What a match does when its thread or a player's DMs refuse its messages."""

from bot.display.message import Destination
from bot.matches.messages import seat_news
from bot.matches.model.change import Change
from bot.matches.model.meeting import Meeting


def note_unreachable(change: Change, destination: Destination) -> None:
    match = change.match
    if destination.kind == "user":
        seat = match.seat_of(destination.id)
        if seat and not seat.dm_closed and not match.closed:
            seat.dm_closed = True
            change.note(seat_news.dms_closed, seat.user)
    elif match.venue and match.venue.thread == destination.id and not match.thread_lost:
        match.thread_lost = True
        change.note(seat_news.thread_lost)


def readers_instead(match: Meeting, destination: Destination) -> list[Destination]:
    """Who gets what could not be sent there."""
    if not match.venue or destination != Destination("channel", match.venue.thread):
        return []
    return [Destination("user", seat.user) for seat in match.players if not seat.dm_closed]


def note_open_dms(change: Change, user: int) -> None:
    if seat := change.match.seat_of(user):
        seat.dm_closed = False


def is_lost_thread(match: Meeting, channel: int | None) -> bool:
    return match.thread_lost and match.venue is not None and match.venue.thread == channel


def note_found_thread(change: Change) -> None:
    change.match.thread_lost = False
