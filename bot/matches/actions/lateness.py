"""Holds back orders that may have been written for a window that has closed."""

from typing import NamedTuple

from bot.matches.actions import runs
from bot.matches.actions.order_entry import answer_enquiry, give
from bot.matches.messages import access, order_replies, refusals
from bot.matches.messages.order_replies import HoldReason
from bot.matches.model.change import Change
from bot.matches.model.incoming import HeldOrders, Incoming
from bot.matches.model.match import Match
from bot.matches.model.meeting import Seat, Stage
from bot.runtime.refusal import Refused
from rules.basics.windows import Moment
from rules.orders import grammar

TYPING_TIME = 8
"""A message that comes this soon after a window opens was begun before it."""
TYPING_TIME_AFTER_A_DEADLINE = 90
SECOND_THOUGHTS = 4
"""The same for whoever closed the last window: a double send, or a correction on its heels."""


def _hold(change: Change, user: int, text: str, why: HoldReason = "window closed") -> None:
    """Until the player confirms them for the window that is open now."""
    seat = access.commander(change.match, user)
    grammar.check_length(text)
    change.note_for(seat, order_replies.held_over, change.hold(user, text), why, runs.stop(change.match, seat))


def _give_unseen(change: Change, seat: Seat, text: str) -> None:
    """From a player who has run on into a window that they have not been shown."""
    if runs.needs_the_picture(change.match, seat, text):
        _hold(change, seat.user, text, "ran on")
    else:
        give(change, seat.user, text)


class Shown(NamedTuple):
    """The first message of the latest window that a player has been sent."""

    stage: Stage
    message_id: int
    at: float


def _written_too_soon(match: Match, seat: Seat, written_at: float, shown_at: float) -> bool:
    """Whether the player can hardly have seen that the window had changed."""
    opened_at = match.clock.opened_at
    if match.moment.window == "deploy":
        return False
    if written_at < opened_at or seat.acted_in == match.moment:
        return written_at < opened_at
    if seat.cut_off_in == match.moment:
        return written_at < shown_at + TYPING_TIME_AFTER_A_DEADLINE
    return opened_at < written_at < shown_at + (SECOND_THOUGHTS if match.window.closer == seat.user else TYPING_TIME)


def _dm_is_late(match: Match, seat: Seat, incoming: Incoming, replied_in: Stage | None, shown: Shown | None) -> bool:
    if match.moment.window == "deploy":
        return False
    if replied_in:
        return replied_in != match.moment
    if shown and shown.stage == match.moment and shown.message_id < incoming.id:
        return _written_too_soon(match, seat, incoming.written_at, shown.at)
    # The player had not been sent this window, but may have come to it through the thread.
    return seat.acted_in != match.moment or incoming.written_at < match.clock.opened_at


def give_typed(change: Change, user: int, text: str, written_at: float) -> None:
    """From a slash command, which belongs to no window."""
    match, seat = change.match, access.commander(change.match, user)
    if match.untold(seat):
        _give_unseen(change, seat, text)
        return
    late = _written_too_soon(match, seat, written_at, match.clock.opened_at)
    (_hold if late else give)(change, user, text)


def give_box(change: Change, user: int, moment: Moment, version: int, text: str) -> None:
    """From the orders box, which replaces the sheet that it was filled from, and never a newer one."""
    match = change.match
    side = access.commander(match, user).side
    if match.is_open(moment) and version == match.window.sheet_versions.get(side, 0):
        give(change, user, text, whole=True)
    elif text.strip():
        _hold(change, user, text, "sheet changed" if match.is_open(moment) else "window closed")
    else:
        raise Refused(refusals.BOX_OUT_OF_DATE)


def give_by_dm(
    change: Change, incoming: Incoming, replied_in: Stage | None, shown: Shown | None, overtaken: bool
) -> None:
    access.player(change.match, incoming.user).dm_closed = False
    change.answers_dm = incoming
    if answer_enquiry(change, incoming.user, incoming.text):
        return
    seat = access.commander(change.match, incoming.user)
    if change.match.untold(seat) and not overtaken:
        _give_unseen(change, seat, incoming.text)
    elif overtaken or _dm_is_late(change.match, seat, incoming, replied_in, shown):
        _hold(change, seat.user, incoming.text, "out of order" if overtaken else "window closed")
    else:
        give(change, seat.user, incoming.text)


def use_held(change: Change, held: HeldOrders, moment: Moment) -> None:
    change.uses_token = held.token
    (give if change.match.is_open(moment) else _hold)(change, held.user, held.text)
