"""Holds back orders that may have been written for a window that has closed."""

from bot.matches.actions import lobby, ready_check, runs
from bot.matches.actions.asking import answer_questions
from bot.matches.actions.order_entry import give
from bot.matches.messages import access, order_replies, refusals
from bot.matches.messages.order_replies import HoldReason
from bot.matches.model.change import Change
from bot.matches.model.clock import WRITING_TIME
from bot.matches.model.incoming import HeldOrders, Incoming, Shown
from bot.matches.model.match import Match
from bot.matches.model.meeting import Seat, Stage
from bot.runtime.durations import MINUTE
from bot.runtime.refusal import Refused
from rules.basics.text import fold
from rules.basics.windows import Moment
from rules.orders import grammar, vocabulary

REACTION_TIME = 2
"""Nobody reads a prompt and answers it sooner."""
STILL_TYPING, PAUSE_FOR_THOUGHT, DRAFT_LIFE = 10, 30, 5 * MINUTE
"""How long unsent typing is taken to be a draft: of whoever closed a window, of others, and of those it cut off."""


def _hold(change: Change, user: int, text: str, why: HoldReason = "window closed") -> None:
    """Until the player confirms them for the window that is open now."""
    if (orders := answer_questions(change, user, text)) is None:
        return
    seat = access.commander(change.match, user)
    grammar.check_length(orders)
    change.note_for(seat, order_replies.held_over, change.hold(user, orders), why, runs.stop(change.match, seat))


def _give_unseen(change: Change, seat: Seat, text: str) -> None:
    """From a player who has run on into a window that they have not been shown."""
    if runs.needs_the_picture(change.match, seat, text):
        _hold(change, seat.user, text, "ran on")
        return
    acted_in = seat.acted_in
    give(change, seat.user, text)
    # This is no sign that they know the window, so an order on its heels may still be late.
    seat.acted_in = acted_in


def was_begun_before(incoming: Incoming, shown: Shown, pause: float = PAUSE_FOR_THOUGHT) -> bool:
    """Whether its writer had a draft as that message came, having stopped typing for `pause` at the most."""
    earlier = [one.at for one in incoming.typing if one.after_message < shown.message_id]
    return any(shown.at - at <= pause for at in earlier) and incoming.written_at < shown.at + DRAFT_LIFE


def _pause_allowed(match: Match, seat: Seat) -> float:
    if seat.cut_off_in == match.moment:
        return DRAFT_LIFE
    return STILL_TYPING if match.window.closer == seat.user else PAUSE_FOR_THOUGHT


def _is_just_ready(text: str) -> bool:
    return fold(text).strip("/.!") in vocabulary.READINESS["ready"]


def _may_have_written_on(match: Match, seat: Seat, text: str) -> bool:
    """A player who was ready had finished, and a bare `ready` takes no time to write."""
    return seat.cut_off_in == match.moment and not _is_just_ready(text)


def _is_within(match: Match, written_at: float, until: float) -> bool:
    # The demo's clock stands still, so there everything is written just as its window opens.
    return written_at != match.clock.opened_at and written_at < until


def _repeats_here(match: Match, seat: Seat, text: str, written_at: float) -> bool:
    """A second answer to the ready check must not pass deployment."""
    said_here_at = (seat.here_until or 0) - ready_check.AFTER_HERE
    return _is_just_ready(text) and _is_within(match, written_at, said_here_at + REACTION_TIME)


def _dm_is_late(match: Match, seat: Seat, incoming: Incoming, replied_in: Stage | None, shown: Shown | None) -> bool:
    if match.moment.window == "deploy":
        return _repeats_here(match, seat, incoming.text, incoming.written_at)
    if replied_in:
        return replied_in != match.moment
    is_prompted = shown and shown.stage == match.moment and shown.message_id < incoming.id
    if seat.acted_in == match.moment:
        return not is_prompted and incoming.written_at < match.clock.opened_at
    if not shown or not is_prompted or was_begun_before(incoming, shown, _pause_allowed(match, seat)):
        return True
    is_begun_since = any(one.after_message >= shown.message_id for one in incoming.typing)
    is_in_doubt = not is_begun_since and _may_have_written_on(match, seat, incoming.text)
    return _is_within(match, incoming.written_at, shown.at + (WRITING_TIME if is_in_doubt else REACTION_TIME))


def _command_is_late(match: Match, seat: Seat, text: str, written_at: float, shown: Shown | None) -> bool:
    opened_at = match.clock.opened_at
    if match.moment.window == "deploy":
        return _repeats_here(match, seat, text, written_at)
    if seat.acted_in == match.moment:
        return written_at < opened_at
    if not shown or shown.stage != match.moment:
        # The prompt may never get through, and `/picture` shows the window too.
        return _is_within(match, written_at, opened_at + WRITING_TIME)
    wait = WRITING_TIME if _may_have_written_on(match, seat, text) else REACTION_TIME
    return _is_within(match, written_at, shown.at + wait)


def _answer_check(change: Change, user: int, text: str) -> bool:
    """Whether the message was an answer to a ready check."""
    match = change.match
    is_answer = match.terms.has_short_deadline and ready_check.says_here(text, in_lobby=not match.battle)
    if is_answer:
        lobby.say_here(change, user)
    return is_answer


def give_typed(change: Change, user: int, text: str, written_at: float, shown: Shown | None) -> None:
    """From a slash command, which belongs to no window, and whose typing Discord does not report."""
    if _answer_check(change, user, text):
        return
    if (orders := answer_questions(change, user, text)) is None:
        return
    match, seat = change.match, access.commander(change.match, user)
    if match.untold(seat):
        _give_unseen(change, seat, orders)
    elif _command_is_late(match, seat, orders, written_at, shown):
        _hold(change, user, orders)
    else:
        give(change, user, orders)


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
    if _answer_check(change, incoming.user, incoming.text):
        return
    if (orders := answer_questions(change, incoming.user, incoming.text)) is None:
        return
    incoming = incoming._replace(text=orders)
    seat = access.commander(change.match, incoming.user)
    if change.match.untold(seat) and not overtaken:
        _give_unseen(change, seat, incoming.text)
    elif overtaken or _dm_is_late(change.match, seat, incoming, replied_in, shown):
        _hold(change, seat.user, incoming.text, "out of order" if overtaken else "window closed")
    else:
        give(change, seat.user, incoming.text)


def would_hold(match: Match, incoming: Incoming, shown: Shown | None) -> bool:
    """Of a DM that does not say which battle it is for."""
    seat = match.seat_of(incoming.user)
    if not seat or not match.live:
        return False
    if match.untold(seat):
        return runs.needs_the_picture(match, seat, incoming.text)
    return _dm_is_late(match, seat, incoming, None, shown)


def use_held(change: Change, held: HeldOrders, moment: Moment) -> None:
    change.uses_token = held.token
    (give if change.match.is_open(moment) else _hold)(change, held.user, held.text)
