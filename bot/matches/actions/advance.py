"""Moves a match on: closes every window that nobody is waited for in, and acts on whatever has fallen due."""

from bot.display.message import Message
from bot.display.text.lessons import LESSONS
from bot.display.text.markup import code, mention, when
from bot.display.text.words import side_name
from bot.matches.messages import prompts
from bot.matches.messages.window_reports import WindowReports
from bot.matches.model import clock
from bot.matches.model.change import Change
from bot.matches.model.match import Match, Seat
from rules.advice.forecast import rescue, written_course
from rules.battle import Step
from rules.captain.commanders import captain, drifter
from rules.orders.spelling import spell
from rules.self_play import ENDLESS
from rules.views.awaited_sides import awaited
from rules.views.facts import Threshold

_MOST_WINDOWS_AT_ONCE = 10
"""Only computers could run on for longer; they go on in another change."""


def advance(change: Change) -> None:
    match, now = change.match, change.now
    if match.closed:
        return
    if not match.battle:
        if now >= match.touched_at + clock.IDLE_LOBBY:
            close_lobby(change, f"nobody started it for {clock.duration(clock.IDLE_LOBBY)}")
        return
    times = match.clock
    if times.paused_until and now >= times.paused_until:
        clock.resume(match, now)
        if not times.faulted:
            change.announce(Message(f"{prompts.name(match)}: the pause is over{prompts.due_words(match)}."))
    if times.faulted and times.paused_at:
        return
    times.faulted = False
    bulletin, late = WindowReports(change), []
    if not times.paused_at:
        _abandon_silent_seats(change, bulletin)
        if match.live and times.due and now >= times.due and match.owing:
            late = match.owing
            _excuse_the_late(change, bulletin, late)
            _resolve(change, bulletin)
        elif match.live and times.remind_at and now >= times.remind_at:
            _remind(change)
    play_on(change, bulletin)
    for seat in late:
        seat.cut_off_in = match.moment


def play_on(change: Change, bulletin: WindowReports) -> None:
    match = change.match
    for _ in range(_MOST_WINDOWS_AT_ONCE):
        if not match.live or match.owing:
            break
        _resolve(change, bulletin)
    bulletin.publish()


def note_step(change: Change, bulletin: WindowReports, turn: int, step: Step, new_window: bool = True) -> None:
    """Brings the match into line with its battle after any step."""
    match, battle = change.match, change.match.begun()
    match.closed = battle.state.result is not None
    match.awaited = awaited(battle.view())
    if match.terms.origin == "tutorial" and match.moment in LESSONS:
        match.awaited = list(dict.fromkeys([*match.awaited, match.players[0].side]))
    if new_window:
        match.votes = {}
        clock.open_window(match, change.now)
    shaken = {battle.state.ships[fact.ship].side for fact in step.facts() if isinstance(fact, Threshold)}
    for seat in match.seats:
        if seat.side in shaken or step.refused.get(seat.side):
            seat.ready_through = 0
    bulletin.add(turn, step)


def _resolve(change: Change, bulletin: WindowReports) -> None:
    match, battle = change.match, change.match.begun()
    commander = drifter if match.terms.origin == "tutorial" else captain
    for side in match.awaited:
        if not any(seat.present for seat in match.team(side)) and not battle.sheet(side).get(battle.state.window):
            battle.write(side, commander(battle.view(side)))
    turn = battle.state.turn
    endless = turn > ENDLESS and not battle.state.field.turns and not any(seat.present for seat in match.seats)
    note_step(change, bulletin, turn, battle.stop("agreed") if endless else battle.resolve())


def _excuse_the_late(change: Change, bulletin: WindowReports, late: list[Seat]) -> None:
    """Unconfirmed orders count, and no ship is lost off the table for want of one."""
    match, battle = change.match, change.match.begun()
    match.closer = None
    for side in dict.fromkeys(seat.side for seat in late if seat.present):
        view = battle.view(side)
        written = battle.sheet(side).get(view.window, [])
        fixes = [spell(fix) for ship in view.fleet if not written_course(ship, written) and (fix := rescue(view, ship))]
        kept = [spell(entry.order) for entry in battle.write(side, "\n".join(fixes)).accepted]
        bulletin.notes[side].append(
            "The deadline passed, so the orders stood as written."
            + f" To stay on the table: {code('; '.join(kept), 600)}" * bool(kept)
        )
    for seat in late:
        # Someone who wrote orders and never confirmed them has not gone missing.
        seat.misses += seat.acted_in != match.moment
        if seat.misses >= clock.MISSES_BEFORE_CAPTAIN and not seat.away:
            seat.away = True
            change.post(
                Message(f"{mention(seat.user)} has missed {seat.misses} deadlines. {_cover(match, seat)}", silent=True)
            )
            change.tell(
                seat, Message(f"{prompts.name(match)}: you missed {seat.misses} deadlines. {_cover(match, seat)}")
            )


def _cover(match: Match, seat: Seat) -> str:
    helped = any(mate.present for mate in match.team(seat.side))
    who = "The rest of the team carries on" if helped else "The computer captain stands in"
    return f"{who} for {side_name(seat.side)}; any order takes the seat back."


def _remind(change: Change) -> None:
    match = change.match
    match.clock.remind_at, match.clock.reminded = None, True
    owing = [seat for seat in match.owing if seat.present]
    due = f" They are due {when(match.clock.due)}." if match.clock.due else ""
    for seat in owing:
        change.tell(seat, Message(f"{prompts.name(match)} is waiting for your orders.{due}", prompts.buttons(match)))
    if owing:
        pinged = tuple(seat.user for seat in owing if seat.dm_closed)
        names = ", ".join(mention(seat.user) for seat in owing)
        change.post(
            Message(
                f"Waiting for orders from {names}.{due}", prompts.buttons(match), silent=not pinged, mentions=pinged
            )
        )


def _abandon_silent_seats(change: Change, bulletin: WindowReports) -> None:
    match, battle = change.match, change.match.begun()
    playing = match.still_playing
    for seat in playing:
        if seat.asked_at and not seat.abandoned and change.now >= seat.asked_at + clock.ABANDONED_AFTER:
            seat.away = seat.abandoned = True
            silence = f"{mention(seat.user)} has been silent for {clock.duration(clock.ABANDONED_AFTER)}"
            vacancy = "so the seat is open to `/battle replace`"
            change.announce(Message(f"{prompts.name(match)}: {silence}, {vacancy}. {_cover(match, seat)}"))
    for seat in match.players:
        if seat not in playing:
            seat.asked_at = None
    if match.deserted:
        note_step(change, bulletin, battle.state.turn, battle.stop("closed"))


def close_lobby(change: Change, reason: str) -> None:
    change.match.closed = True
    notice = Message(f"{prompts.name(change.match)} is closed: {reason}.", silent=True)
    change.post(notice, "lobby")
    change.post_outside(notice, "card")


def note_fault(change: Change) -> None:
    """An error of ours pauses this one battle, with its orders as they were."""
    match = change.match
    if not match.live:
        match.touched_at = change.now
        return
    if not match.clock.faulted:
        change.announce(
            Message(
                f"{prompts.name(match)} is paused by a fault in the bot. Every order is kept and the clock is stopped. "
                "It will try again each hour, or on `/battle resume`."
            )
        )
    match.clock.faulted = True
    clock.pause(match, change.now, clock.FAULT_RETRY, None)
