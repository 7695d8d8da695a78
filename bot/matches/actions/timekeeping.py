"""When each of a match's times falls due, and moving them all."""

from bot.matches.model.change import Change
from bot.matches.model.clock import ABANDONED_AFTER, IDLE_LOBBY, LONG_BREAK, UNCHECKED_DEADLINE
from bot.matches.model.match import Match
from bot.matches.model.meeting import ReadyCheck, Seat
from bot.runtime.durations import DAY, MINUTE

_NOT_WORTH_A_DAY = 15 * MINUTE


def open_window(match: Match, now: float) -> None:
    clock, terms = match.clock, match.terms
    # During a pause the clock stands at the moment that it stopped; resuming moves everything on from there.
    start = clock.paused_at or now
    allowed = terms.timing.due_from(start) - start if terms.deadline else None
    allowed = UNCHECKED_DEADLINE if match.ready_check else allowed
    clock.opened_at, clock.reminded = now, False
    clock.due = start + allowed if allowed else None
    clock.remind_at = start + (allowed * 3 / 4 if allowed else DAY)


def keep_time(match: Match, now: float) -> None:
    """Deadlines run only while someone is there, or the computer would play the battle out by itself."""
    times = match.clock
    if not match.attended:
        times.due = times.remind_at = None
    elif match.terms.deadline and times.due is None:
        opened_at = times.opened_at
        open_window(match, now)
        times.opened_at = opened_at


def start_afresh(match: Match, now: float) -> None:
    """The open window gets a whole deadline."""
    match.clock.due = None
    keep_time(match, now)


def note_who_is_asked(match: Match, now: float) -> None:
    """Silence counts only from when a player is waited for."""
    for seat in match.owing:
        seat.asked_at = seat.asked_at or match.clock.paused_at or now


def abandoned_at(match: Match, seat: Seat) -> float | None:
    """When its silence will cost the seat. Nobody loses one without having missed a deadline, however long that is."""
    if not seat.asked_at or seat.abandoned:
        return None
    limit, due = seat.asked_at + ABANDONED_AFTER, match.clock.due
    # Where deadlines are days apart, the limit could pass before a second chance had come and gone.
    chances = 2 if match.terms.schedule and not match.terms.schedule.is_daily else 1
    if not due or seat.misses >= chances:
        return limit
    return max(limit, due) if seat.misses + 1 == chances else None


def extend(match: Match) -> None:
    due = match.clock.due
    assert due
    match.clock.put_off(match.terms.timing.due_from(due) - due)


def _shift(match: Match, seconds: float, now: float) -> None:
    """Gives back the `seconds` that ended `now`."""
    due, schedule = match.clock.due, match.terms.schedule
    match.touched_at += seconds
    if seconds > LONG_BREAK and match.live and match.terms.has_short_deadline:
        match.ready_check = match.ready_check or ReadyCheck()
    if due and schedule:
        # It can move only to another of its times, so a loss that took little of the time left does not move it.
        little = max(0.0, due + seconds - now) / 4
        owed = seconds - (min(_NOT_WORTH_A_DAY, little) if schedule.is_daily else little)
        match.clock.put_off(schedule.first_from(due + owed) - due if owed > 0 else 0)
    else:
        match.clock.put_off(seconds)
    for seat in match.seats:
        seat.asked_at = seat.asked_at and seat.asked_at + seconds


def resume(match: Match, now: float) -> None:
    clock = match.clock
    _shift(match, now - (clock.paused_at or now), now)
    clock.paused_at = clock.paused_until = clock.paused_by = None
    clock.paused_by_organiser = False


def give_back(change: Change, since: float) -> None:
    """Returns an outage's time. Doing it twice gives nothing more, and a pause already covers its own."""
    clock, now = change.match.clock, change.now
    if not clock.paused_at:
        _shift(change.match, max(0.0, now - max(since, clock.credited_to, clock.opened_at)), now)
    clock.credited_to = now


def wake_at(match: Match) -> float | None:
    """When the match next needs attention with nobody asking."""
    clock = match.clock
    if match.closed:
        return None
    if not match.battle:
        return match.amendments.editing_until or match.touched_at + IDLE_LOBBY
    if clock.faulted and clock.paused_at:
        return clock.paused_until
    # A pause stops the clock, not the play: when all are ready the window still closes.
    if not match.owing:
        return 0
    if clock.paused_at:
        return clock.paused_until
    if match.deserted:
        return 0
    silences = [abandoned_at(match, seat) for seat in match.players]
    own_times = match.postponement.reminders if match.postponement else {}
    reminders = [own_times.get(seat.user) for seat in match.still_playing if seat.present]
    return min((time for time in (clock.due, clock.remind_at, *reminders, *silences) if time), default=None)
