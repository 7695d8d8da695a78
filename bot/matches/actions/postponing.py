"""Keeps a battle's deadline and reminders out of its players' quiet times.

Every player who is present counts, whether or not they have answered, so the due time tells nothing of that.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.matches.messages import quiet_news, vote_news
from bot.matches.model import postponement
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.matches.model.meeting import Seat
from bot.matches.model.postponement import MOST_MOVES, Cap, Party, Postponement, Usage
from bot.matches.model.quiet import QuietTimes
from bot.runtime.durations import HOUR, MINUTE

_MORNING = 8 * HOUR
_LAST_CALL = 30 * MINUTE
"""A reminder leaves at least this long to answer, where it can."""
_AFTER_A_MOVE = 2 * HOUR


def _present(match: Match) -> list[Seat]:
    return [seat for seat in match.still_playing if seat.present]


def _allowance(match: Match) -> float:
    return postponement.LEAGUE_ALLOWANCE if match.league else postponement.ALLOWANCE


def _is_played_live(match: Match) -> bool:
    """Until everyone is here, a long deadline stands in for a short one."""
    return match.terms.has_short_deadline and not match.ready_check


@contextmanager
def keeping_quiet(change: Change) -> Iterator[None]:
    """Around any action. Only what everyone sees happen can move the deadline, never an order."""
    match, clock = change.match, change.match.clock
    window, times = (match.stage, clock.opened_at), (clock.due, clock.paused_at)
    users = [seat.user for seat in _present(match)]
    yield
    if not match.live:
        match.postponement = None
        return
    is_new = window != (match.stage, clock.opened_at)
    if state := match.postponement:
        if is_new:
            state.close_window(change.now)
        state.reminders = {user: at for user, at in state.reminders.items() if match.seat_of(user)}
        state.warned = [user for user in state.warned if match.seat_of(user)]
    if is_new or (times != (clock.due, clock.paused_at) and not change.moved_deadline):
        _settle(change, is_announced=True)
    elif users != [seat.user for seat in _present(match)]:
        _settle(change, is_announced=False)


def reconsider(change: Change, user: int) -> None:
    """For one whose quiet times have changed. A deadline that has been shown never comes forward."""
    match, seat = change.match, change.match.seat_of(user)
    if match.live and seat and seat in _present(match):
        _settle(change, is_announced=False, asker=user)
        state = match.postponement or Postponement()
        usage = Usage(state.used(seat.side, change.now), state.used(seat.side, match.clock.due or change.now))
        stays_moved = not change.moved_deadline and any(one.side == seat.side for one in state.delays)
        change.note(quiet_news.as_it_stands, _cap_on(change, seat), usage, stays_moved)
    elif seat and match.stage == "lobby":
        _foretell(change, seat)


def _foretell(change: Change, seat: Seat) -> None:
    """By their own times alone, since a lobby must not show anyone else's."""
    match, times = change.match, change.quiet.get(seat.user)
    if not times or not match.terms.deadline or match.terms.has_short_deadline:
        return
    due, alone = match.terms.timing.due_from(change.now), {seat.side: Party([times], _allowance(match))}
    if delays := postponement.delays_for(due, change.now, alone, postponement.FREE_DELAY, match.terms.schedule):
        change.note(quiet_news.foretold, delays[-1].end)


def _settle(change: Change, is_announced: bool, asker: int | None = None) -> None:
    """`is_announced` if the due time is about to be told anyway."""
    match = change.match
    seats = [seat for seat in _present(match) if seat.user in change.quiet]
    if match.clock.paused_at or not (seats or match.postponement):
        return
    state = match.postponement = match.postponement or Postponement()
    if is_announced:
        state.moves = {}
    if not _is_played_live(match):
        _put_off(change, state, seats, is_announced)
    _plan_reminders(change, state, seats)
    capped = {seat.user: cap for seat in seats if (cap := _cap_on(change, seat))}
    for seat in seats:
        if seat.user in capped and seat.user not in (*state.warned, asker):
            change.note(quiet_news.capped, seat, capped[seat.user])
    state.warned = list(capped)


def _put_off(change: Change, state: Postponement, seats: list[Seat], is_announced: bool) -> None:
    match, due = change.match, change.match.clock.due
    if not due:
        return
    sides = [side for side in match.fighting if state.moves.get(side, 0) < MOST_MOVES]
    times = {side: [change.quiet[seat.user] for seat in seats if seat.side == side] for side in sides}
    parties = {side: Party(times[side], state.left(side, _allowance(match))) for side in sides}
    delays = postponement.delays_for(due, match.clock.opened_at, parties, state.free_left(due), match.terms.schedule)
    if not delays:
        return
    state.delays += delays
    match.clock.put_off(delays[-1].end - due)
    change.moved_deadline = True
    if not is_announced:
        state.moves[delays[0].side] = state.moves.get(delays[0].side, 0) + 1
        change.note(quiet_news.moved)


def _cap_on(change: Change, seat: Seat) -> Cap | None:
    match, state, times = change.match, change.match.postponement, change.quiet.get(seat.user)
    if not (state and times and match.clock.due and times.covers(match.clock.due)) or match.clock.paused_at:
        return None
    if _is_played_live(match):
        return "short"
    if state.left(seat.side, _allowance(match)) < MINUTE:
        return "spent"
    return "moves" if state.moves.get(seat.side, 0) >= MOST_MOVES else "other"


def _own_time(times: QuietTimes, usual: float, due: float | None, now: float) -> float | None:
    """When the quiet time ends, or else just before it begins."""
    for later in (times.free_from(usual, _MORNING), times.free_from(usual)):
        if not due or later <= max(usual, due - _LAST_CALL):
            return later
    if due and times.free_from(usual) < due:
        return times.free_from(usual)
    earlier = times.free_before(usual, _LAST_CALL)
    return earlier if earlier > now else None


def _plan_reminders(change: Change, state: Postponement, seats: list[Seat]) -> None:
    """The thread's reminder follows from the due time alone, so that it shows nobody's hours."""
    clock, planned = change.match.clock, dict(state.reminders)
    if clock.remind_at:
        state.reminders = {}
    for seat in seats:
        # Whoever was reminded before the deadline moved is reminded again on their return.
        again = clock.due - _AFTER_A_MOVE if clock.due and change.moved_deadline else None
        if usual := clock.remind_at or again or planned.get(seat.user):
            own = _own_time(change.quiet[seat.user], max(usual, change.now), clock.due, change.now)
            if not own or own != clock.remind_at:
                state.reminders[seat.user] = own


def remind(change: Change) -> None:
    """Sends whichever reminders have fallen due."""
    match, clock = change.match, change.match.clock
    own_times = match.postponement.reminders if match.postponement else {}
    # One that is sent late, as after an outage, can still fall in quiet time.
    quiet = {user for user, times in change.quiet.items() if times.span_at(change.now)}
    is_usual_time = clock.remind_at is not None and clock.remind_at <= change.now
    for seat in _present(match):
        at = own_times.get(seat.user, clock.remind_at)
        if not at or at > change.now:
            continue
        if seat.user in own_times:
            own_times[seat.user] = None
        if seat in match.owing and seat.user not in quiet:
            change.note(vote_news.reminded, seat, has_quiet_times=seat.user in change.quiet)
    if is_usual_time:
        clock.remind_at, clock.reminded = None, True
        if owing := [seat for seat in match.owing if seat.present]:
            change.note(vote_news.waiting_for, owing, quiet)


def excuse_silence(change: Change, seat: Seat) -> None:
    """It counts only from the end of a holiday."""
    times = change.quiet.get(seat.user)
    if times and times.holiday and seat.asked_at and times.holiday.start <= change.now:
        seat.asked_at = max(seat.asked_at, min(change.now, times.holiday.end))


def silenced(change: Change) -> set[int]:
    """Those whose phones are to stay still."""
    match = change.match
    if _is_played_live(match):
        return set()
    due = match.clock.due if match.live and not match.clock.paused_at else None
    return {user for user, times in change.quiet.items() if times.silences(change.now, due)}
