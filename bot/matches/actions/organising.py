"""What an organiser may do. One who plays, or has played, has only a player's say once the battle has begun."""

from bot.matches.actions import lobby, order_entry, seating, timekeeping, votes
from bot.matches.messages import access, refusals, seat_news, vote_news
from bot.matches.model import clock
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.matches.model.meeting import ACTS_A_DAY, COMPUTER, LONGEST_POST
from bot.runtime.durations import DAY
from bot.runtime.refusal import Refused


def _count_act(change: Change) -> None:
    recent = [time for time in change.match.organiser_acts if time > change.now - DAY]
    if len(recent) >= ACTS_A_DAY:
        raise Refused(refusals.TOO_MUCH_ORGANISING)
    change.match.organiser_acts = [*recent, change.now]


def _is_in_charge(match: Match, user: int) -> bool:
    return user == (match.neutral_organiser if match.battle else match.organiser)


def seat(change: Change, user: int, guest: int | None, wanted: str | None) -> None:
    """Invites the guest, who sits only by accepting. With no guest, it opens a kept seat to everyone again."""
    match = change.match
    access.require_open(match)
    if not _is_in_charge(match, user):
        raise Refused(refusals.ORGANISER_IS_PLAYING if user == match.organiser else refusals.ONLY_ORGANISER_SEATS)
    side = access.named_side(match.sides, wanted) if wanted else None
    if not guest:
        if side is None or side not in match.reserved:
            raise Refused(refusals.NAME_A_GUEST)
        _free_seat(change, side, by_guest=False)
        return
    _count_act(change)
    (_offer_forsaken_seat if match.battle else _keep_seat)(change, guest, side)


def _keep_seat(change: Change, guest: int, side: str | None) -> None:
    match = change.match
    side = side or next(iter(seating.sides_open_to(match, guest)), None)
    if not side:
        raise Refused(refusals.NO_SEAT_TO_KEEP)
    access.require_may_sit(match, guest, side)
    if match.team(side):
        raise Refused(refusals.side_is_taken(side))
    if match.reserved.get(side) == guest:
        raise Refused(refusals.ALREADY_OFFERED)
    match.reserved = {kept: other for kept, other in match.reserved.items() if other != guest} | {side: guest}
    change.note(seat_news.invited, guest, side)
    lobby.refresh(change)


def _offer_forsaken_seat(change: Change, guest: int, side: str | None) -> None:
    """No other, or an organiser could show a friend the picture of a side that is still being played."""
    match = change.match
    seats = seating.forsaken_seats(match, side)
    if not seats:
        raise Refused(refusals.NO_ABANDONED_SEAT)
    offered = access.first_of_one_side(seats)
    access.require_may_sit(match, guest, offered.side)
    if offered.heir == guest:
        raise Refused(refusals.ALREADY_OFFERED)
    offered.heir = guest
    change.note(seat_news.invited, guest, offered.side)


def decline(change: Change, user: int) -> None:
    access.require_lobby(change.match)
    side = next((side for side, guest in change.match.reserved.items() if guest == user), None)
    if not side:
        raise Refused(refusals.NO_SEAT_IS_KEPT)
    _free_seat(change, side, by_guest=True)


def _free_seat(change: Change, side: str, by_guest: bool) -> None:
    change.note(seat_news.seat_freed, change.match.reserved.pop(side), side, by_guest)
    lobby.refresh(change)


def extend(change: Change, user: int) -> None:
    match = change.match
    if user != match.neutral_organiser:
        votes.propose(change, user, "extend")
        return
    access.require_live(match)
    if not match.clock.due:
        raise Refused(refusals.NO_DEADLINE_RUNS if match.terms.deadline else refusals.NO_DEADLINES)
    _count_act(change)
    timekeeping.extend(match)
    match.window.votes.pop("extend", None)
    change.note(vote_news.ruled, "extend")


def pause(change: Change, user: int) -> None:
    match = change.match
    if user != match.neutral_organiser:
        votes.propose(change, user, "pause")
        return
    access.require_live(match)
    _count_act(change)
    match.clock.pause(change.now, clock.AGREED_PAUSE)
    match.clock.paused_by_organiser = True
    match.window.votes.pop("pause", None)
    change.note(vote_news.ruled, "pause")


def resume(change: Change, user: int) -> None:
    match = change.match
    if user != match.neutral_organiser:
        votes.resume(change, user)
        return
    access.require_may_resume(match, user)
    timekeeping.resume(match, change.now)
    change.note(vote_news.ruled, "resume")


def say(change: Change, user: int, text: str) -> None:
    match = change.match
    access.require_open(match)
    if not _is_in_charge(match, user):
        order_entry.say(change, user, text)
        return
    if len(text) > LONGEST_POST:
        raise Refused(refusals.POST_TOO_LONG)
    _count_act(change)
    change.note(vote_news.announced, text)


def leave(change: Change, user: int) -> None:
    """An organiser with no seat steps down."""
    match = change.match
    if user != match.neutral_organiser or match.closed:
        seating.leave(change, user)
        return
    if match.battle:
        match.organiser = COMPUTER
    else:
        seating.leave_lobby(change, user)
    change.note(seat_news.stepped_down, user)
