"""Tells orders that were meant for the open window from those that were written for one that has closed."""

from typing import NamedTuple

from bot.matches.model.incoming import Incoming
from bot.matches.model.match import Match
from bot.matches.model.meeting import Seat, Stage

TYPING_TIME = 8
"""A message that comes this soon after a window opens was begun before it."""
TYPING_TIME_AFTER_A_DEADLINE = 90
SECOND_THOUGHTS = 4
"""The same for whoever closed the last window: a double send, or a correction on its heels."""


class Shown(NamedTuple):
    """The first message of the latest window that a player has been sent."""

    stage: Stage
    message_id: int
    at: float


def written_too_soon(match: Match, seat: Seat, written_at: float, shown_at: float) -> bool:
    """Whether the player can hardly have seen that the window had changed."""
    opened_at = match.clock.opened_at
    if match.moment.window == "deploy":
        return False
    if written_at < opened_at or seat.acted_in == match.moment:
        return written_at < opened_at
    if seat.cut_off_in == match.moment:
        return written_at < shown_at + TYPING_TIME_AFTER_A_DEADLINE
    return opened_at < written_at < shown_at + (SECOND_THOUGHTS if match.window.closer == seat.user else TYPING_TIME)


def dm_is_late(match: Match, seat: Seat, incoming: Incoming, replied_in: Stage | None, shown: Shown | None) -> bool:
    if match.moment.window == "deploy":
        return False
    if replied_in:
        return replied_in != match.moment
    if shown and shown.stage == match.moment and shown.message_id < incoming.id:
        return written_too_soon(match, seat, incoming.written_at, shown.at)
    # The player had not been sent this window, but may have come to it through the thread.
    return seat.acted_in != match.moment or incoming.written_at < match.clock.opened_at
