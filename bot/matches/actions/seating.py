from msgspec.structs import replace

from bot.matches.actions import lobby, ready_check, ship_sharing, timekeeping
from bot.matches.messages import access, agreement, lobby_news, refusals, seat_news
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.matches.model.meeting import COMPUTER, MAX_TEAM, Seat
from bot.runtime.refusal import Refused


def sides_open_to(match: Match, user: int) -> list[str]:
    """One that is kept for them comes first."""
    free = [side for side in match.open_sides if match.reserved.get(side, user) == user]
    return sorted(free, key=lambda side: side not in match.reserved)


def forsaken_seats(match: Match, side: str | None) -> list[Seat]:
    """Those that anyone may take. A teammate who is still playing decides who sees the side's picture."""
    seats = [seat for seat in match.still_playing if side in (None, seat.side)]
    return [seat for seat in seats if all(mate.abandoned for mate in match.team(seat.side))]


def _sit(change: Change, seat: Seat) -> None:
    match = change.match
    match.admissions.applicants.pop(seat.user, None)
    match.reserved = {side: user for side, user in match.reserved.items() if user != seat.user}
    if match.battle:
        change.note_for(seat, seat_news.came_in_mid_battle)
        if seat.user not in match.veterans.sides and match.moment.window != "deploy":
            match.veterans.latecomers.append(seat.user)
        match.veterans.sides[seat.user] = seat.side
        ship_sharing.share_with(match, seat)
        match.veterans.erased = [user for user in match.veterans.erased if user != seat.user]
        timekeeping.keep_time(match, change.now)
    else:
        lobby.refresh(change)


def join(change: Change, user: int, wanted: str | None = None, edition: int = 0) -> None:
    """`edition` is that of the terms beside the button that was pressed."""
    match = change.match
    free = sides_open_to(match, user)
    side = access.named_side(match.sides, wanted) if wanted else next(iter(free), "")
    if not side and not match.seat_of(user) and not match.closed:
        raise Refused(refusals.NO_OPEN_SEAT)
    access.require_may_sit(match, user, side)
    if team := match.team(side):
        _apply(change, user, team)
        return
    if side not in free:
        raise Refused(refusals.seat_is_kept(side))
    match.seats.append(Seat(user, side))
    ready_check.note_here(change, user)
    change.note(seat_news.joined, side)
    match.amendments = match.amendments.joined_by(user, edition)
    if match.amendments.unagreed([user]):
        change.note(agreement.joined_late, user)
    _sit(change, match.seats[-1])


def join_from_channel(change: Change, user: int) -> None:
    """The notice there has the terms only in brief, so whoever joins after a change is asked to agree."""
    match = change.match
    access.require_lobby(match)
    if match.open_sides and not sides_open_to(match, user) and not match.seat_of(user):
        raise Refused(refusals.seat_is_kept(match.open_sides[0]))
    join(change, user)


def _apply(change: Change, user: int, team: list[Seat]) -> None:
    match, lead = change.match, team[0]
    if lead.user == COMPUTER:
        raise Refused(refusals.COMPUTER_PLAYS_ALONE)
    if len(team) >= MAX_TEAM:
        raise Refused(refusals.TEAM_IS_FULL)
    if user in match.admissions.declined or match.admissions.applicants.get(user, lead.side) != lead.side:
        raise Refused(refusals.ALREADY_ASKED)
    change.note(seat_news.asked_to_join, user, lead, again=user in match.admissions.applicants)
    match.admissions.applicants[user] = lead.side


def admit(change: Change, user: int, applicant: int, side: str, welcome: bool) -> None:
    match = change.match
    team = match.team(side)
    if not team or team[0].user != user:
        raise Refused(refusals.only_lead_answers(side))
    if match.admissions.applicants.get(applicant) != side:
        raise Refused(refusals.ALREADY_ANSWERED)
    if not welcome or len(team) >= MAX_TEAM:
        del match.admissions.applicants[applicant]
        match.admissions.declined.append(applicant)
        change.note(seat_news.declined, applicant, side)
        return
    access.require_may_sit(match, applicant, side)
    match.seats.append(Seat(applicant, side))
    match.amendments = match.amendments.unagreed_by(applicant)
    ready_check.note_here(change, user)
    change.note(seat_news.admitted, applicant)
    _sit(change, match.seats[-1])


def leave(change: Change, user: int) -> None:
    match = change.match
    seat = access.player(match, user)
    access.require_open(match)
    team = match.team(seat.side)
    if match.battle and len(team) == 1 and seat.side in match.fighting:
        raise Refused(refusals.ONLY_PLAYER)
    if seat is team[0]:
        match.fleets.pop(seat.side, None)
        match.set_aside.pop(seat.side, None)
    match.seats.remove(seat)
    change.unseated.append(user)
    if match.battle:
        timekeeping.keep_time(match, change.now)
    else:
        leave_lobby(change, user)
    change.note(seat_news.left, seat)


def leave_before_the_start(change: Change, user: int) -> None:
    access.require_lobby(change.match)
    leave(change, user)


def leave_lobby(change: Change, user: int) -> None:
    """It stays open while it has a player or an organiser."""
    match = change.match
    match.amendments = match.amendments.without(user)
    if user == match.organiser:
        match.organiser = match.players[0].user if match.players else COMPUTER
        match.amendments = match.amendments.done_editing()
        match.terms = replace(match.terms, choices=match.terms.choices and match.terms.choices.handed_on)
    if match.players or match.neutral_organiser:
        lobby.refresh(change)
    else:
        match.closed = True
        change.note(lobby_news.closed, "empty")


def offer_seat(change: Change, user: int, heir: int) -> None:
    match = change.match
    seat = access.commander(match, user)
    access.require_may_sit(match, heir, seat.side)
    if seat is not match.team(seat.side)[0]:
        raise Refused(refusals.ONLY_LEAD_OFFERS)
    if seat.heir == heir:
        raise Refused(refusals.ALREADY_OFFERED)
    seat.heir = heir
    change.note(seat_news.offered, seat, heir)


def hand_to_computer(change: Change, user: int) -> None:
    match = change.match
    seat = access.commander(match, user)
    if match.league:
        raise Refused(refusals.LEAGUE_SEATS_ARE_FIXED)
    if len(match.team(seat.side)) > 1:
        raise Refused(refusals.TEAM_STILL_PLAYS)
    if len(match.players) == 1:
        raise Refused(refusals.NOBODY_ELSE_PLAYS)
    match.seats[match.seats.index(seat)] = Seat(COMPUTER, seat.side, heir=user)
    change.unseated.append(user)
    timekeeping.keep_time(match, change.now)
    change.note(seat_news.handed_to_computer, seat.side)


def take_seat(change: Change, user: int, wanted: str | None = None) -> None:
    """One that was offered to the user, or abandoned."""
    match = change.match
    access.require_live(match)
    if match.seat_of(user):
        raise Refused(refusals.NAME_AN_HEIR)
    side = wanted and access.named_side(match.sides, wanted)
    seats = [seat for seat in match.seats if seat.side in match.fighting and side in (None, seat.side)]
    free = [seat for seat in seats if seat.heir == user] or forsaken_seats(match, side)
    if not free:
        raise Refused(refusals.NO_SEAT_TO_TAKE)
    old = access.first_of_one_side(free)
    access.require_may_sit(match, user, old.side)
    _succeed(change, old, user)


def reseat(change: Change, users: dict[str, int]) -> None:
    """For a league that has replaced a player. The newcomer gets a deadline of their own."""
    match = change.match
    replaced = [seat for seat in match.seats if match.live and users.get(seat.side, seat.user) != seat.user]
    for old in replaced:
        _succeed(change, old, users[old.side])
    if replaced and match.clock.due:
        timekeeping.extend(match)


def _succeed(change: Change, old: Seat, user: int) -> None:
    match = change.match
    seat = match.seats[match.seats.index(old)] = Seat(user, old.side)
    commanders = match.shares.commanders
    commanders |= {ship: user for ship, other in commanders.items() if other == old.user}
    if old.user != COMPUTER:
        change.unseated.append(old.user)
    ready_check.note_here(change, user)
    change.note(seat_news.inherited, seat.side)
    _sit(change, seat)


def heard_from(change: Change, seat: Seat) -> None:
    if seat.away:
        change.note(seat_news.returned, seat)
    seat.asked_at, seat.misses, seat.away, seat.abandoned = None, 0, False, False
    ready_check.note_here(change, seat.user)
    # Playing on withdraws any offer of the seat.
    seat.heir = None
    timekeeping.keep_time(change.match, change.now)


def forget(change: Change, user: int) -> None:
    match = change.match
    if user == match.organiser and match.stage == "lobby" and not match.players:
        leave_lobby(change, user)
    match.organiser = COMPUTER if match.organiser == user else match.organiser
    match.amendments = match.amendments.without(user)
    match.window.closer = None if match.window.closer == user else match.window.closer
    match.reserved = {side: guest for side, guest in match.reserved.items() if guest != user}
    if user in match.veterans.sides:
        match.veterans.erased.append(user)
    match.admissions.applicants.pop(user, None)
    match.shares.commanders = {ship: other for ship, other in match.shares.commanders.items() if other != user}
    match.admissions.declined = [other for other in match.admissions.declined if other != user]
    match.seats = [seat for seat in match.seats if seat.user != user]
    for seat in match.seats:
        seat.heir = None if seat.heir == user else seat.heir
