"""Run on: a seat is passed over until something that everyone can see, or an order of its own, ends its run."""

from bot.matches.model.match import Match
from bot.matches.model.meeting import Seat
from bot.matches.model.views import Backlog
from rules.advice.running_on import Run, interruption
from rules.basics.windows import MOVING, Moment
from rules.battle import Step
from rules.orders import sheet as sheets


def is_under_way(match: Match, seat: Seat) -> bool:
    """As far as the player knows: it may have ended in a window that does not wait for them."""
    return bool(seat.run or match.untold(seat))


def begin(match: Match, seat: Seat, run: Run) -> None:
    """Whatever is still untold of an earlier run is told when this one ends."""
    seat.run, seat.ready_through = run, 0
    if backlog := match.untold(seat):
        backlog.ended, backlog.is_wanted = None, False


def stop(match: Match, seat: Seat) -> bool:
    """At the player's own wish, which leaves them not ready. Gives whether there was a run to stop."""
    if not is_under_way(match, seat):
        return False
    seat.run = seat.ready_for = None
    if backlog := match.untold(seat):
        backlog.is_wanted = True
    return True


def needs_the_picture(match: Match, seat: Seat, text: str) -> bool:
    """Whether a message would act on the open window, which its writer has run on into and not been shown."""
    echo, _ = sheets.attempt(match.view_of(seat), match.begun().sheet(seat.side), text)
    if echo.accepted or echo.replaced or any(one.unit for one in echo.refused):
        return True
    return not seat.run if echo.readiness == "run on" else echo.readiness in ("ready", "ready turn")


def steer_clear(match: Match) -> None:
    """Before a window closes. As at a missed deadline, no ship is lost for want of a move."""
    for seat in match.still_playing:
        if seat.run and seat.side in match.window.awaited and match.moment.window in MOVING:
            _backlog_of(match, seat).rescues += match.begun().rescue(seat.side, match.commanded_by(seat))


def keep_up(match: Match, step: Step) -> None:
    """After any step. A concession ends another side's run only as the next window opens, with a whole deadline."""
    running = [(seat, seat.run) for seat in match.seats if seat.run]
    if not running:
        return
    public, facts = match.begun().view(), step.facts()
    opens_a_window = isinstance(step.resolution.occasion, Moment)
    for seat, run in running:
        backlog = _backlog_of(match, seat)
        if not match.live or seat.side not in match.fighting:
            seat.run = None
        elif opens_a_window and (why := interruption(run, public, seat.side, facts)):
            seat.run, backlog.ended = None, (run, why)


def _backlog_of(match: Match, seat: Seat) -> Backlog:
    assert seat.run
    backlog = match.draft_of(seat).backlog = match.untold(seat) or Backlog(seat.run.since)
    return backlog
