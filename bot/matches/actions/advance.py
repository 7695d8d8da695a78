"""Moves a match on: closes every window that nobody is waited for in, and acts on whatever has fallen due."""

from bot.matches.actions import postponing, runs, ship_sharing, timekeeping
from bot.matches.messages import access, lobby_news, seat_news, vote_news
from bot.matches.model import clock
from bot.matches.model.change import Change, StepTaken
from bot.matches.model.lapse import Lapse, grave_harms
from bot.matches.model.match import Match
from bot.matches.model.meeting import Seat
from bot.matches.tutorial.syllabus import syllabus
from rules.basics.windows import Cause
from rules.battle import Battle, Step

_MOST_WINDOWS_AT_ONCE = 10
"""More go on in another change, so that others get their turn. Those of a run are not counted: it is told as one."""


class ConnectionInDoubt(Exception):
    """The deadline has passed, but nothing has come from Discord since."""


def advance_if_connected(change: Change, heard_at: float) -> None:
    """A connection can be dead for a minute before anyone knows, with orders waiting at its other end."""
    match, due = change.match, change.match.clock.due
    if match.live and match.owing and due and heard_at < due <= change.now:
        raise ConnectionInDoubt
    advance(change)


def advance(change: Change) -> None:
    match, now = change.match, change.now
    if match.closed:
        return
    if not match.battle:
        if now >= match.touched_at + clock.IDLE_LOBBY:
            match.closed = True
            change.note(lobby_news.closed, "idle")
        return
    times = match.clock
    if times.paused_until and now >= times.paused_until:
        timekeeping.resume(match, now)
        if not times.faulted:
            change.note(vote_news.resumed, on_request=False)
    if times.faulted and times.paused_at:
        return
    times.faulted = False
    late = []
    if not times.paused_at:
        _abandon_silent_seats(change)
        if match.live and times.due and now >= times.due and match.owing:
            late = match.owing
            _excuse_the_late(change, late)
            if match.live:
                _resolve(change)
        elif match.live:
            postponing.remind(change)
    play_on(change)
    for seat in late:
        seat.cut_off_in, times.cut_off_at = match.moment, now


def play_on(change: Change) -> None:
    match, windows = change.match, 0
    while match.live and not match.owing and windows < _MOST_WINDOWS_AT_ONCE:
        if match.still_playing:
            windows += not match.everyone_runs_on
            _resolve(change)
        else:
            # Only computers are left, and nobody would read their reports.
            stop(change, "points")


def note_step(change: Change, turn: int, step: Step, new_window: bool = True) -> None:
    """Brings the match into line with its battle after any step."""
    match, battle = change.match, change.match.begun()
    match.closed = battle.state.result is not None
    match.window.awaited = battle.awaited()
    ship_sharing.keep_up(match, step)
    runs.keep_up(match, step)
    if new_window:
        match.window.votes, match.window.line_changes = {}, 0
        timekeeping.open_window(match, change.now)
    if match.clock.paused_by and match.clock.paused_by not in match.fighting:
        timekeeping.resume(match, change.now)
    timekeeping.keep_time(match, change.now)
    for seat in match.seats:
        if match.moment.turn != turn:
            match.draft_of(seat).lapse = None
        elif seat.ready_through == turn and (lapse := _lapse(battle, step, seat.side)):
            seat.ready_through, match.draft_of(seat).lapse = 0, lapse
        if battle.state.window != "deploy":
            match.draft_of(seat).earlier_sheets, seat.signals = [], 0
    if match.terms.is_tutorial:
        _skip_to_the_win(match)
    change.steps.append(StepTaken(turn, step, Battle(battle.seed, battle.state)))


def _lapse(battle: Battle, step: Step, side: str) -> Lapse | None:
    """Of a skip to the next turn. Only harm that everyone saw counts, or the wait would tell of it."""
    lapses = [harm for harm in grave_harms(step.facts()) if battle.state.ships[harm.ship].side == side]
    lapses += [Lapse("refused") for refusal in step.refused.get(side, []) if not refusal.fell_back]
    lapses += [Lapse("asked")] if side in battle.state.asking else []
    return next(iter(lapses), None)


def _skip_to_the_win(match: Match) -> None:
    """A learner with nobody left to fight is not asked again, so that their last blow is told with the ending."""
    for seat in match.still_playing:
        if not match.view_of(seat).live_contacts:
            seat.ready_through = match.moment.turn


def stop(change: Change, cause: Cause) -> None:
    access.require_live(change.match)
    note_step(change, change.match.moment.turn, change.match.begun().stop(cause))


def close_if_live(change: Change) -> None:
    if change.match.live:
        stop(change, "closed")


def give_up(change: Change, sides: list[str]) -> None:
    """With every side at once, the battle is closed."""
    match = change.match
    if set(sides) >= set(match.fighting):
        stop(change, "closed")
        return
    for side in sides:
        moment = match.moment
        step = match.begun().concede(side)
        note_step(change, moment.turn, step, new_window=match.moment != moment)


def _forfeit_the_absent(change: Change) -> None:
    """In a league the computer stands in for nobody."""
    if sides := [seat.side for seat in change.match.still_playing if seat.away]:
        change.match.cut_short = "absent"
        give_up(change, sides)


def _computers_orders(match: Match, side: str) -> str:
    # It brings NumPy, which only a worker should pay for.
    from rules.captain.commanders import captain, drifter

    view, secret = match.begun().view(side), match.begun().secret(side)
    if match.terms.is_tutorial:
        return syllabus(match.terms.lesson).script.get(str(match.moment)) or drifter(view, secret)
    # The level is for an opponent. A player's own ships are not handicapped while they are away.
    standing_in = side in match.veterans.sides.values()
    return captain(view, secret, difficulty="normal" if standing_in else match.terms.difficulty)


def _resolve(change: Change) -> None:
    match, battle = change.match, change.match.begun()
    runs.steer_clear(match)
    for side in match.window.awaited:
        if not match.is_manned(side) and not battle.sheet(side).get(battle.state.window):
            battle.write(side, _computers_orders(match, side))
    still_writing = _still_writing(match, change.now)
    note_step(change, battle.state.turn, battle.resolve())
    for seat in still_writing:
        seat.cut_off_in = match.moment


def _still_writing(match: Match, now: float) -> list[Seat]:
    """Those whom a deadline has just cut off. A window that does not wait for them can pass before they send."""
    if now >= (match.clock.cut_off_at or 0) + clock.WRITING_TIME:
        return []
    return [seat for seat in match.players if seat.cut_off_in == match.moment and seat.acted_in != match.moment]


def _excuse_the_late(change: Change, late: list[Seat]) -> None:
    """Unconfirmed orders count, and no ship is lost off the table or on an asteroid for want of one."""
    match, battle = change.match, change.match.begun()
    match.window.closer = None
    for side in dict.fromkeys(seat.side for seat in late if seat.present):
        change.rescues[side] = battle.rescue(side)
    for seat in late:
        # Someone who wrote orders and never confirmed them has not gone missing.
        if seat.acted_in != match.moment:
            seat.misses += 1
        if seat.misses >= clock.MISSES_BEFORE_CAPTAIN and not seat.away:
            seat.away = True
            if not match.league:
                change.note(seat_news.went_missing, seat, match.is_manned(seat.side))
    if match.league:
        _forfeit_the_absent(change)


def _abandon_silent_seats(change: Change) -> None:
    match = change.match
    for seat in match.players:
        postponing.excuse_silence(change, seat)
        limit = timekeeping.abandoned_at(match, seat)
        if seat.side not in match.fighting:
            seat.asked_at = None
        elif limit and change.now >= limit:
            seat.away = seat.abandoned = True
            if not match.league:
                change.note(seat_news.abandoned, seat, match.is_manned(seat.side))
    timekeeping.keep_time(match, change.now)
    if match.league:
        _forfeit_the_absent(change)
    elif match.deserted:
        match.cut_short = "deserted"
        stop(change, "closed")


def note_fault(change: Change) -> None:
    """An error of ours pauses this one battle, with its orders as they were."""
    match = change.match
    if not match.live:
        match.touched_at = change.now
        return
    if not match.clock.faulted:
        change.note(vote_news.faulted)
    match.clock.faulted = True
    match.clock.pause(change.now, clock.FAULT_RETRY)
