"""Who sits where: joining, leaving, teammates, and handing a seat on."""

from typing import Literal

from bot.matches.actions import command, lobby
from bot.matches.messages import access, refusals
from bot.matches.model import clock
from bot.matches.model.change import Change
from bot.matches.model.happenings import (
    AskedToJoin,
    Declined,
    HandedToComputer,
    Left,
    LobbyClosed,
    Returned,
    Seated,
    SeatOffered,
)
from bot.matches.model.match import COMPUTER, Match, Seat
from rules.basics.errors import InputError

MAX_TEAM = 6


def _may_sit(match: Match, user: int, side: str) -> None:
    if match.closed:
        raise InputError(refusals.over(match.id))
    if seat := match.seat_of(user):
        raise InputError(refusals.already_seated(seat.side))
    if match.league:
        raise InputError(refusals.LEAGUE_SEATS_ARE_FIXED)
    if match.veterans.get(user, side) != side:
        raise InputError(refusals.SEEN_ANOTHER_SIDE)
    if match.battle and side not in match.fighting:
        raise InputError(refusals.side_is_out(side))


def _sit(change: Change, seat: Seat, how: Literal["joined", "admitted", "inherited"]) -> None:
    match = change.match
    match.applicants.pop(seat.user, None)
    match.reserved = {side: user for side, user in match.reserved.items() if user != seat.user}
    change.note(Seated(seat, how, in_mid_battle=match.battle is not None))
    if match.battle:
        match.veterans[seat.user] = seat.side
        command.share_with(match, seat)
        match.erased = [user for user in match.erased if user != seat.user]
        clock.keep_time(match, change.now)
    else:
        lobby.refresh(change)


def join(change: Change, user: int, wanted: str | None = None) -> None:
    match = change.match
    free = [side for side in match.open_sides if match.reserved.get(side, user) == user]
    if wanted:
        side = access.named_side(match.sides, wanted)
    else:
        side = min(free, key=lambda side: side not in match.reserved, default="")
    if not side and not match.seat_of(user) and not match.closed:
        raise InputError(refusals.NO_OPEN_SEAT)
    _may_sit(match, user, side)
    if team := match.team(side):
        _apply(change, user, team)
        return
    if side not in free:
        raise InputError(refusals.seat_is_kept(side))
    match.seats.append(Seat(user, side))
    _sit(change, match.seats[-1], "joined")


def _apply(change: Change, user: int, team: list[Seat]) -> None:
    match, lead = change.match, team[0]
    if lead.user == COMPUTER:
        raise InputError(refusals.COMPUTER_PLAYS_ALONE)
    if len(team) >= MAX_TEAM:
        raise InputError(refusals.team_is_full(MAX_TEAM))
    if user in match.declined or match.applicants.get(user, lead.side) != lead.side:
        raise InputError(refusals.ALREADY_ASKED)
    change.note(AskedToJoin(user, lead, again=user in match.applicants))
    match.applicants[user] = lead.side


def admit(change: Change, user: int, applicant: int, side: str, welcome: bool) -> None:
    match = change.match
    team = match.team(side)
    if not team or team[0].user != user:
        raise InputError(refusals.only_lead_answers(side))
    if match.applicants.get(applicant) != side:
        raise InputError(refusals.ALREADY_ANSWERED)
    if not welcome or len(team) >= MAX_TEAM:
        del match.applicants[applicant]
        match.declined.append(applicant)
        change.note(Declined(applicant, side))
        return
    _may_sit(match, applicant, side)
    match.seats.append(Seat(applicant, side))
    _sit(change, match.seats[-1], "admitted")


def leave(change: Change, user: int) -> None:
    match = change.match
    seat = access.player(match, user)
    if match.closed:
        raise InputError(refusals.over(match.id))
    team = match.team(seat.side)
    if match.battle and len(team) == 1 and seat.side in match.fighting:
        raise InputError(refusals.ONLY_PLAYER)
    if seat is team[0]:
        match.fleets.pop(seat.side, None)
    match.seats.remove(seat)
    change.unseated.append(user)
    if match.battle:
        clock.keep_time(match, change.now)
    elif match.players:
        match.organiser = match.players[0].user if user == match.organiser else match.organiser
        lobby.refresh(change)
    else:
        match.closed = True
        change.note(LobbyClosed("empty"))
    change.note(Left(seat))


def offer_seat(change: Change, user: int, heir: int) -> None:
    match = change.match
    seat = access.commander(match, user)
    _may_sit(match, heir, seat.side)
    if seat is not match.team(seat.side)[0]:
        raise InputError(refusals.ONLY_LEAD_OFFERS)
    if seat.heir == heir:
        raise InputError(refusals.ALREADY_OFFERED)
    seat.heir = heir
    change.note(SeatOffered(seat, heir))


def hand_to_computer(change: Change, user: int) -> None:
    match = change.match
    seat = access.commander(match, user)
    if match.league:
        raise InputError(refusals.LEAGUE_SEATS_ARE_FIXED)
    if len(match.team(seat.side)) > 1:
        raise InputError(refusals.TEAM_STILL_PLAYS)
    if len(match.players) == 1:
        raise InputError(refusals.NOBODY_ELSE_PLAYS)
    match.seats[match.seats.index(seat)] = Seat(COMPUTER, seat.side, heir=user)
    change.unseated.append(user)
    clock.keep_time(match, change.now)
    change.note(HandedToComputer(seat.side))


def take_seat(change: Change, user: int, wanted: str | None = None) -> None:
    """One that was offered to the user, or abandoned."""
    match = change.match
    fighting = access.in_play(match).state.fighting
    if match.seat_of(user):
        raise InputError(refusals.NAME_AN_HEIR)
    side = wanted and access.named_side(match.sides, wanted)
    seats = [seat for seat in match.seats if seat.side in fighting and side in (None, seat.side)]
    # A teammate who is still playing decides who sees the side's picture.
    forsaken = [seat for seat in seats if all(mate.abandoned for mate in match.team(seat.side))]
    free = [seat for seat in seats if seat.heir == user] or forsaken
    if not free:
        raise InputError(refusals.NO_SEAT_TO_TAKE)
    if len({seat.side for seat in free}) > 1:
        raise InputError(refusals.name_the_side([seat.side for seat in free]))
    old = free[0]
    _may_sit(match, user, old.side)
    seat = match.seats[match.seats.index(old)] = Seat(user, old.side)
    match.commanders = {ship: user if other == old.user else other for ship, other in match.commanders.items()}
    if old.user != COMPUTER:
        change.unseated.append(old.user)
    _sit(change, seat, "inherited")


def heard_from(change: Change, seat: Seat) -> None:
    if seat.away:
        change.note(Returned(seat))
    seat.asked_at, seat.misses, seat.away, seat.abandoned = None, 0, False, False
    # Playing on withdraws any offer of the seat.
    seat.heir = None
    clock.keep_time(change.match, change.now)


def forget(change: Change, user: int) -> None:
    match = change.match
    match.organiser = COMPUTER if match.organiser == user else match.organiser
    match.closer = None if match.closer == user else match.closer
    match.reserved = {side: guest for side, guest in match.reserved.items() if guest != user}
    if user in match.veterans:
        match.erased.append(user)
    match.applicants.pop(user, None)
    match.commanders = {ship: other for ship, other in match.commanders.items() if other != user}
    match.declined = [other for other in match.declined if other != user]
    match.seats = [seat for seat in match.seats if seat.user != user]
    for seat in match.seats:
        seat.heir = None if seat.heir == user else seat.heir
