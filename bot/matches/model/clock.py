"""A match's times: when each thing falls due, and moving them all."""

import re

from bot.matches.model.match import DAY, HOUR, Match
from rules.basics.errors import InputError
from rules.basics.text import count, fold

SHORTEST_DEADLINE = 120
LONGEST_DEADLINE = 7 * DAY
IDLE_LOBBY = 7 * DAY
ABANDONED_AFTER = 14 * DAY
MISSES_BEFORE_CAPTAIN = 3
EXTENSIONS = 2
PAUSES = 1
OWN_PAUSE = 3 * DAY
AGREED_PAUSE = 14 * DAY
FAULT_RETRY = HOUR

_UNITS = {"day": DAY, "hour": HOUR, "minute": 60}
_DURATION = re.compile(r"([0-9]{1,5}(?:\.[0-9]+)?) ?(d|days?|h|hrs?|hours?|m|mins?|minutes?)(?![a-z]),? ?")


def read_deadline(text: str) -> int | None:
    words = fold(text)
    if words in ("none", "off", "no", "never"):
        return None
    if not words or _DURATION.sub("", words):
        raise InputError("Give the deadline with its unit, such as 10 minutes, 12h or 2 days; or none.")
    lengths = {name[0]: seconds for name, seconds in _UNITS.items()}
    seconds = round(sum(float(number) * lengths[unit[0]] for number, unit in _DURATION.findall(words)))
    if not SHORTEST_DEADLINE <= seconds <= LONGEST_DEADLINE:
        raise InputError(f"A deadline is from {duration(SHORTEST_DEADLINE)} to {duration(LONGEST_DEADLINE)}, or none.")
    return seconds


def duration(seconds: float) -> str:
    whole = (
        name for name, size in _UNITS.items() if seconds % size == 0 and seconds >= size * (2 if size == DAY else 1)
    )
    unit = next(whole, "minute")
    return count(round(seconds / _UNITS[unit]), unit)


def open_window(match: Match, now: float) -> None:
    clock, allowed = match.clock, match.terms.deadline
    # During a pause the clock stands at the moment that it stopped; resuming moves everything on from there.
    start = clock.paused_at or now
    clock.opened_at, clock.reminded = now, False
    clock.due = start + allowed if allowed else None
    clock.remind_at = start + (allowed * 3 / 4 if allowed else DAY)


def note_who_is_asked(match: Match, now: float) -> None:
    """Silence counts only from when a player is waited for."""
    for seat in match.owing if match.live else ():
        seat.asked_at = seat.asked_at or match.clock.paused_at or now


def shift(match: Match, seconds: float) -> None:
    clock = match.clock
    match.touched_at += seconds
    clock.due = clock.due and clock.due + seconds
    clock.remind_at = clock.remind_at and clock.remind_at + seconds
    for seat in match.seats:
        seat.asked_at = seat.asked_at and seat.asked_at + seconds


def pause(match: Match, now: float, length: float, by: str | None) -> None:
    clock = match.clock
    clock.paused_at, clock.paused_until, clock.paused_by = clock.paused_at or now, now + length, by


def resume(match: Match, now: float) -> None:
    clock = match.clock
    shift(match, now - (clock.paused_at or now))
    clock.paused_at = clock.paused_until = clock.paused_by = None


def give_back(match: Match, since: float, now: float) -> None:
    """Returns an outage's time. Doing it twice gives nothing more, and a pause already covers its own."""
    clock = match.clock
    if not clock.paused_at:
        shift(match, max(0.0, now - max(since, clock.credited_to, clock.opened_at)))
    clock.credited_to = now


def wake_at(match: Match) -> float | None:
    """When the match next needs attention with nobody asking."""
    clock = match.clock
    if match.closed:
        return None
    if not match.battle:
        return match.touched_at + IDLE_LOBBY
    if clock.faulted and clock.paused_at:
        return clock.paused_until
    # A pause stops the clock, not the play: when all are ready the window still closes.
    if not match.owing:
        return 0
    if clock.paused_at:
        return clock.paused_until
    if match.deserted:
        return 0
    silences = [seat.asked_at + ABANDONED_AFTER for seat in match.players if seat.asked_at and not seat.abandoned]
    return min((time for time in (clock.due, clock.remind_at, *silences) if time), default=None)
