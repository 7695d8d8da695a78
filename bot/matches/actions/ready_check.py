"""A short deadline runs only once every player is known to be at the keyboard."""

from bot.matches.actions import timekeeping
from bot.matches.messages import waiting_news
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.matches.model.meeting import ReadyCheck
from bot.runtime.durations import MINUTE
from rules.basics.text import fold
from rules.orders import vocabulary

AFTER_ACTING, AFTER_HERE = 2 * MINUTE, 5 * MINUTE
"""How long someone is taken to stay."""
ASK_AGAIN_AFTER = 15 * MINUTE
_HERE = ("here", "i'm here", "im here", "i am here")
_READY = (*vocabulary.READINESS["ready"], "yes", "yep", "yeah", "ok", "okay")


def says_here(text: str, in_lobby: bool = False) -> bool:
    """In a lobby `ready` and `yes` can mean nothing else."""
    words = fold(text).strip("/.!")
    return words in _HERE or (in_lobby and words in _READY)


def note_here(change: Change, user: int, stays: float = AFTER_ACTING) -> None:
    seat = change.match.seat_of(user)
    if seat and change.match.terms.has_short_deadline:
        seat.here_until, seat.called_at = max(seat.here_until or 0, change.now + stays), None


def _missing(match: Match, now: float) -> list[int]:
    seats = match.still_playing if match.battle else match.players
    return [seat.user for seat in seats if seat.present and (seat.here_until or 0) < now]


def call_the_missing(change: Change) -> None:
    missing = _missing(change.match, change.now)
    for seat in change.match.players:
        if seat.user in missing and (seat.called_at or 0) + ASK_AGAIN_AFTER <= change.now:
            seat.called_at = change.now
            change.called.append(seat.user)


def lobby_passes(change: Change, by_organiser: bool) -> bool:
    """For one that lacks nothing else. If it does not pass, the check is open."""
    match = change.match
    missing = _missing(match, change.now) if match.terms.has_short_deadline and not match.league else []
    match.ready_check = ReadyCheck(missing, by_organiser) if missing else None
    if missing:
        call_the_missing(change)
    return not missing


def keep_up(change: Change) -> None:
    """After every change. A battle under way has its check taken here, whatever opened it."""
    match, check = change.match, change.match.ready_check
    if match.closed or match.amendments.editing_until:
        match.ready_check = None
    if not check or not match.live:
        return
    is_new, check.missing = not check.missing, _missing(match, change.now)
    if not check.missing:
        match.ready_check = None
    if is_new and check.missing:
        call_the_missing(change)
        timekeeping.start_afresh(match, change.now)
    elif not is_new and not check.missing:
        timekeeping.start_afresh(match, change.now)
        change.note(waiting_news.all_here)
