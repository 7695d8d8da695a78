"""What a side may ask for: conceding, a draw, cancelling, more time and a pause."""

from bot.matches.actions import advance, lobby, seating, timekeeping
from bot.matches.messages import access, lobby_news, refusals, vote_news
from bot.matches.model import clock
from bot.matches.model.change import Change
from bot.matches.model.meeting import COMPUTER, Proposal, Seat
from bot.runtime.refusal import Refused
from rules.basics.windows import Moment

_FOR_TIME = ("extend", "pause")


def concede(change: Change, user: int) -> None:
    side = access.commander(change.match, user).side
    change.note(vote_news.conceded)
    advance.give_up(change, [side])
    advance.play_on(change)


def forfeit(change: Change, sides: list[str]) -> None:
    """For players who have left the league. The battle may have ended meanwhile."""
    if change.match.live:
        change.match.cut_short = "left"
        advance.give_up(change, sides)


def call_off(change: Change) -> None:
    """For a ruling in its league. The battle may have ended meanwhile."""
    if change.match.live:
        change.match.cut_short = "ruling"
        advance.stop(change, "closed")


def close_by_manager(change: Change, user: int, guild: int) -> None:
    match = change.match
    if not match.venue or match.venue.guild != guild:
        raise Refused(refusals.no_such_battle(match.id))
    if match.stage == "lobby":
        match.closed = True
        change.note(lobby_news.closed, "manager")
    elif user in match.veterans.sides and len(match.veterans.sides) > 1:
        raise Refused(refusals.MANAGER_IS_PLAYING)
    else:
        match.cut_short = "manager"
        change.note(vote_news.closed_by, user)
        advance.stop(change, "closed")


def propose(change: Change, user: int, proposal: Proposal, moment: Moment | None = None) -> None:
    """Makes or seconds it. It lapses when the window closes."""
    match = change.match
    if proposal == "cancel" and not match.battle:
        lobby.cancel(change, user)
        return
    seat = access.commander(match, user)
    if moment is not None and (moment != match.moment or proposal not in match.window.votes):
        raise Refused(refusals.OFFER_LAPSED)
    if proposal == "extend" and not match.terms.deadline:
        raise Refused(refusals.NO_DEADLINES)
    seating.heard_from(change, seat)
    times, first = match.clock, proposal not in match.window.votes
    paused = proposal == "pause" and times.paused_at
    used, allowed = (times.pauses, clock.PAUSES) if proposal == "pause" else (times.extensions, clock.EXTENSIONS)
    if proposal in _FOR_TIME and first and not paused and used.get(seat.side, 0) < allowed:
        used[seat.side] = used.get(seat.side, 0) + 1
        _give_time(change, proposal, seat.side)
    elif proposal in _FOR_TIME and match.league:
        # Or two players could agree to keep the whole league waiting for ever.
        raise Refused(refusals.ALREADY_PAUSED if paused else refusals.LEAGUE_CANNOT_WAIT)
    else:
        _vote(change, seat, proposal, first)


def _vote(change: Change, seat: Seat, proposal: Proposal, first: bool) -> None:
    match = change.match
    agreed = match.window.votes.setdefault(proposal, [])
    if seat.side not in agreed:
        agreed.append(seat.side)
    with_a_say = {one.side for one in match.seats if not _always_agrees(one, proposal)}
    if holding_out := [side for side in match.fighting if side in with_a_say and side not in agreed]:
        change.note(vote_news.proposed, seat.side, proposal, holding_out, first)
        return
    del match.window.votes[proposal]
    if proposal in _FOR_TIME:
        _give_time(change, proposal, None)
    else:
        change.note(vote_news.end_agreed)
        advance.stop(change, "agreed" if proposal == "draw" else "closed")


def _always_agrees(seat: Seat, proposal: Proposal) -> bool:
    """The computer does, but it never ends a battle for someone whose seat it is minding."""
    if seat.user == COMPUTER:
        return not seat.heir or proposal in _FOR_TIME
    return seat.abandoned


def _give_time(change: Change, proposal: Proposal, by: str | None) -> None:
    """Out of that side's allowance, or else by agreement."""
    if proposal == "extend":
        timekeeping.extend(change.match)
        change.note(vote_news.extended, by)
    else:
        change.match.clock.pause(change.now, clock.OWN_PAUSE if by else clock.AGREED_PAUSE, by)
        change.note(vote_news.paused, by)


def resume(change: Change, user: int) -> None:
    seat = access.commander(change.match, user)
    access.require_may_resume(change.match, user)
    seating.heard_from(change, seat)
    timekeeping.resume(change.match, change.now)
    change.note(vote_news.resumed, on_request=True)
