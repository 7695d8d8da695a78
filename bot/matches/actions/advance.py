"""Moves a match on: closes every window that nobody is waited for in, and acts on whatever has fallen due."""

from functools import partial

from bot.matches.actions import command
from bot.matches.actions.computer import Commander, captain, drifter
from bot.matches.messages import access
from bot.matches.model import clock
from bot.matches.model.change import Change
from bot.matches.model.happenings import (
    Abandoned,
    DeadlinePassed,
    Faulted,
    Forfeited,
    LobbyClosed,
    Reminded,
    Resumed,
    StepTaken,
    WentMissing,
)
from bot.matches.model.match import Match, Seat
from rules.advice.safety import rescues
from rules.basics.moments import Cause
from rules.battle import Battle, Step
from rules.orders.order import spell
from rules.views.facts import Destroyed, Threshold

_MOST_WINDOWS_AT_ONCE = 10
"""More go on in another change, so that others get their turn."""


def advance(change: Change) -> None:
    match, now = change.match, change.now
    if match.closed:
        return
    if not match.battle:
        if now >= match.touched_at + clock.IDLE_LOBBY:
            match.closed = True
            change.note(LobbyClosed("idle"))
        return
    times = match.clock
    if times.paused_until and now >= times.paused_until:
        clock.resume(match, now)
        if not times.faulted:
            change.note(Resumed(on_request=False))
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
        elif match.live and times.remind_at and now >= times.remind_at:
            _remind(change)
    play_on(change)
    for seat in late:
        seat.cut_off_in = match.moment


def play_on(change: Change) -> None:
    for _ in range(_MOST_WINDOWS_AT_ONCE):
        if not change.match.live or change.match.owing:
            break
        if change.match.still_playing:
            _resolve(change)
        else:
            # Only computers are left, and nobody would read their reports.
            stop(change, "points")


def note_step(change: Change, turn: int, step: Step, new_window: bool = True) -> None:
    """Brings the match into line with its battle after any step."""
    match, battle = change.match, change.match.begun()
    match.closed = battle.state.result is not None
    match.awaited = battle.awaited()
    command.keep_up(match, step)
    if new_window:
        match.votes = {}
        clock.open_window(match, change.now)
    if match.clock.paused_by and match.clock.paused_by not in match.fighting:
        clock.resume(match, change.now)
    clock.keep_time(match, change.now)
    shaken = {battle.state.ships[fact.ship].side for fact in step.facts() if isinstance(fact, Threshold | Destroyed)}
    for seat in match.seats:
        refused = any(not refusal.fell_back for refusal in step.refused.get(seat.side, []))
        if refused or seat.side in (*shaken, *battle.state.asking):
            seat.ready_through = 0
        if battle.state.window != "deploy":
            seat.earlier_sheets, seat.signals = [], 0
    change.note(StepTaken(turn, step, Battle(battle.seed, battle.state)))


def stop(change: Change, cause: Cause) -> None:
    battle = access.in_play(change.match)
    note_step(change, battle.state.turn, battle.stop(cause))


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
        change.note(Forfeited(sides, "absent"))
        give_up(change, sides)


def _commander(match: Match, side: str) -> Commander:
    if match.terms.origin == "tutorial":
        return drifter
    # The level is for an opponent. A player's own ships are not handicapped while they are away.
    standing_in = side in match.veterans.values()
    return partial(captain, difficulty="normal" if standing_in else match.terms.difficulty)


def _resolve(change: Change) -> None:
    match, battle = change.match, change.match.begun()
    for side in match.awaited:
        if not any(seat.present for seat in match.team(side)) and not battle.sheet(side).get(battle.state.window):
            battle.write(side, _commander(match, side)(battle.view(side), battle.secret(side)))
    note_step(change, battle.state.turn, battle.resolve())


def _has_help(match: Match, seat: Seat) -> bool:
    return any(mate.present for mate in match.team(seat.side))


def _excuse_the_late(change: Change, late: list[Seat]) -> None:
    """Unconfirmed orders count, and no ship is lost off the table or on an asteroid for want of one."""
    match, battle = change.match, change.match.begun()
    match.closer = None
    for side in dict.fromkeys(seat.side for seat in late if seat.present):
        view = battle.view(side)
        fixes = map(spell, rescues(view, battle.sheet(side).get(view.window, [])))
        change.note(DeadlinePassed(side, [line.order for line in battle.write(side, "\n".join(fixes)).accepted]))
    for seat in late:
        # Someone who wrote orders and never confirmed them has not gone missing.
        if seat.acted_in != match.moment:
            seat.misses += 1
        if seat.misses >= clock.MISSES_BEFORE_CAPTAIN and not seat.away:
            seat.away = True
            if not match.league:
                change.note(WentMissing(seat, _has_help(match, seat)))
    if match.league:
        _forfeit_the_absent(change)


def _remind(change: Change) -> None:
    match = change.match
    match.clock.remind_at, match.clock.reminded = None, True
    if owing := [seat for seat in match.owing if seat.present]:
        change.note(Reminded(owing))


def _abandon_silent_seats(change: Change) -> None:
    match = change.match
    playing = match.still_playing
    for seat in playing:
        if (limit := clock.abandoned_at(match, seat)) and change.now >= limit:
            seat.away = seat.abandoned = True
            if not match.league:
                change.note(Abandoned(seat, _has_help(match, seat)))
    for seat in match.players:
        if seat not in playing:
            seat.asked_at = None
    clock.keep_time(match, change.now)
    if match.league:
        _forfeit_the_absent(change)
    elif match.deserted:
        stop(change, "closed")


def note_fault(change: Change) -> None:
    """An error of ours pauses this one battle, with its orders as they were."""
    match = change.match
    if not match.live:
        match.touched_at = change.now
        return
    if not match.clock.faulted:
        change.note(Faulted())
    match.clock.faulted = True
    clock.pause(match, change.now, clock.FAULT_RETRY, None)


def give_back(change: Change, since: float) -> None:
    clock.give_back(change.match, since, change.now)
