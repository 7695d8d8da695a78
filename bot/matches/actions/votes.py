"""What a side may ask for: conceding, a draw, cancelling, more time and a pause."""

from bot.matches.actions import advance, lobby, seating, timekeeping
from bot.matches.messages import access, lobby_news, refusals, vote_news
from bot.matches.model import clock
from bot.matches.model.change import Change
from bot.matches.model.meeting import COMPUTER, Proposal, Seat
from bot.runtime.refusal import Refused
from rules.basics.windows import Moment


def concede(change: Change, user: int) -> None:
    side = access.commander(change.match, user).side
    change.note(vote_news.conceded)
    advance.give_up(change, [side])
    advance.play_on(change)


def forfeit(change: Change, sides: list[str]) -> None:
    """For players who have left the league. The battle may have ended meanwhile."""
    if change.match.live:
        change.note(vote_news.forfeited, sides, "left")
        advance.give_up(change, sides)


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
    if _within_allowance(change, seat.side, proposal):
        return
    if match.league and proposal in ("extend", "pause"):
        # Or two players could agree to keep the whole league waiting for ever.
        paused = proposal == "pause" and match.clock.paused_at
        raise Refused(refusals.ALREADY_PAUSED if paused else refusals.LEAGUE_CANNOT_WAIT)
    first = proposal not in match.window.votes
    agreed = match.window.votes.setdefault(proposal, [])
    if seat.side not in agreed:
        agreed.append(seat.side)
    holding_out = [
        side
        for side in match.fighting
        if side not in agreed and not all(_always_agrees(one, proposal) for one in match.team(side))
    ]
    if holding_out:
        change.note(vote_news.proposed, seat.side, proposal, holding_out, first)
        return
    del match.window.votes[proposal]
    if proposal == "extend":
        _extend(change, None)
    elif proposal == "pause":
        _pause(change, clock.AGREED_PAUSE, None)
    else:
        change.note(vote_news.end_agreed)
        advance.stop(change, "agreed" if proposal == "draw" else "closed")


def _always_agrees(seat: Seat, proposal: Proposal) -> bool:
    """The computer does, but it never ends a battle for someone whose seat it is minding."""
    if seat.user == COMPUTER:
        return not seat.heir or proposal in ("extend", "pause")
    return seat.abandoned


def _within_allowance(change: Change, side: str, proposal: Proposal) -> bool:
    times = change.match.clock
    if proposal in change.match.window.votes:
        return False
    if proposal == "extend" and times.extensions.get(side, 0) < clock.EXTENSIONS:
        times.extensions[side] = times.extensions.get(side, 0) + 1
        _extend(change, side)
        return True
    if proposal == "pause" and not times.paused_at and times.pauses.get(side, 0) < clock.PAUSES:
        times.pauses[side] = times.pauses.get(side, 0) + 1
        _pause(change, clock.OWN_PAUSE, side)
        return True
    return False


def _extend(change: Change, by: str | None) -> None:
    timekeeping.extend(change.match)
    change.note(vote_news.extended, by)


def _pause(change: Change, length: float, by: str | None) -> None:
    change.match.clock.pause(change.now, length, by)
    change.note(vote_news.paused, by)


def resume(change: Change, user: int) -> None:
    match = change.match
    seat, times = access.commander(match, user), match.clock
    if not times.paused_at:
        raise Refused(refusals.NOT_PAUSED)
    if times.paused_by_organiser and match.neutral_organiser:
        raise Refused(refusals.ORGANISERS_PAUSE)
    if times.paused_by and times.paused_by != seat.side and match.is_manned(times.paused_by):
        raise Refused(refusals.not_your_pause(times.paused_by))
    seating.heard_from(change, seat)
    timekeeping.resume(match, change.now)
    change.note(vote_news.resumed, on_request=True)
