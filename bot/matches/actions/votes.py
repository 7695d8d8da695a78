"""What a side may ask for: conceding, a draw, cancelling, more time and a pause."""

from bot.display.message import Button, Message, route
from bot.display.text.markup import when
from bot.display.text.words import side_name, side_names
from bot.matches.actions import advance, lobby
from bot.matches.actions.order_entry import heard_from
from bot.matches.messages import prompts
from bot.matches.messages.window_reports import WindowReports
from bot.matches.model import clock
from bot.matches.model.change import Change
from bot.matches.model.match import COMPUTER, Proposal
from rules.basics.errors import InputError

_PROPOSALS: dict[Proposal, str] = {
    "draw": "offers a draw",
    "cancel": "proposes to call the battle off",
    "extend": "asks for more time",
    "pause": f"asks to pause for up to {clock.duration(clock.AGREED_PAUSE)}",
}


def concede(change: Change, user: int) -> str:
    match, bulletin = change.match, WindowReports(change)
    side, battle = match.commander(user).side, match.begun()
    moment, turn = battle.state.moment, battle.state.turn
    step = battle.concede(side)
    advance.note_step(change, bulletin, turn, step, new_window=battle.state.moment != moment)
    advance.play_on(change, bulletin)
    return "You have conceded."


def stop(change: Change, cause: str) -> None:
    battle, bulletin = change.match.in_play(), WindowReports(change)
    advance.note_step(change, bulletin, battle.state.turn, battle.stop(cause))
    bulletin.publish()


def close_by_admin(change: Change) -> str:
    match = change.match
    if match.battle or match.closed:
        match.in_play()
        change.post(Message("A server manager has closed this battle.", silent=True))
        stop(change, "closed")
    else:
        advance.close_lobby(change, "a server manager closed it")
    return f"Battle {match.id} is closed."


def propose(change: Change, user: int, motion: Proposal, moment: str | None = None) -> str:
    """Makes or seconds a motion. It lapses when the window closes; the computer and abandoned sides always agree."""
    match = change.match
    if motion == "cancel" and not match.battle:
        return lobby.cancel(change, user)
    seat = match.commander(user)
    if moment is not None and (moment != match.moment or motion not in match.votes):
        raise InputError("That offer has lapsed.")
    if motion == "extend" and not match.clock.due:
        raise InputError("This battle has no deadlines.")
    heard_from(change, seat)
    if _within_allowance(change, seat.side, motion):
        return "Done."
    first = motion not in match.votes
    agreed = match.votes[motion] = list(dict.fromkeys([*match.votes.get(motion, []), seat.side]))
    holding_out = [
        side
        for side in match.begun().state.fighting
        if side not in agreed and not all(one.user == COMPUTER or one.abandoned for one in match.team(side))
    ]
    if not holding_out:
        del match.votes[motion]
        _carry(change, motion)
        return "Agreed."
    if first:
        agree = Button("Agree", route("agree", match.id, match.moment, motion), "primary")
        text = f"{prompts.name(match)}: {side_name(seat.side)} {_PROPOSALS[motion]}."
        change.announce(Message(f"{text} It needs every side, before this window closes.", [[agree]]))
    return f"Waiting for {side_names(holding_out)} to agree."


def _within_allowance(change: Change, side: str, motion: Proposal) -> bool:
    times = change.match.clock
    if motion in change.match.votes:
        return False
    if motion == "extend" and times.extensions.get(side, 0) < clock.EXTENSIONS:
        times.extensions[side] = times.extensions.get(side, 0) + 1
        _extend(change, f"{side_name(side)} takes extension {times.extensions[side]} of {clock.EXTENSIONS}")
        return True
    if motion == "pause" and not times.paused_at and times.pauses.get(side, 0) < clock.PAUSES:
        times.pauses[side] = times.pauses.get(side, 0) + 1
        _pause(change, clock.OWN_PAUSE, side)
        return True
    return False


def _carry(change: Change, motion: Proposal) -> None:
    if motion == "extend":
        _extend(change, "more time is agreed")
    elif motion == "pause":
        _pause(change, clock.AGREED_PAUSE, None)
    else:
        stop(change, "agreed" if motion == "draw" else "closed")


def _extend(change: Change, reason: str) -> None:
    match = change.match
    assert match.clock.due and match.terms.deadline
    match.clock.due += match.terms.deadline
    match.clock.remind_at = match.clock.remind_at and match.clock.remind_at + match.terms.deadline
    change.announce(Message(f"{prompts.name(match)}: {reason}{prompts.due_words(match)}.", silent=True))


def _pause(change: Change, length: float, by: str | None) -> None:
    clock.pause(change.match, change.now, length, by)
    cause = f"{side_name(by)} has stopped the clock" if by else "the clock is stopped by agreement"
    text = (
        f"{prompts.name(change.match)}: {cause}. It starts again {when(change.now + length)}, or on `/battle resume`."
    )
    change.announce(Message(text, silent=True))


def resume(change: Change, user: int) -> str:
    match = change.match
    seat, times = match.commander(user), match.clock
    if not times.paused_at:
        raise InputError("This battle is not paused.")
    if times.paused_by not in (None, seat.side):
        raise InputError(f"That is {times.paused_by}'s own pause, so only that side can end it early.")
    heard_from(change, seat)
    clock.resume(match, change.now)
    change.announce(Message(f"{prompts.name(match)}: the clock is running again{prompts.due_words(match)}."))
    return "Resumed."
