"""Who sits where: joining, leaving, teammates, and handing a seat on."""

from bot.display.message import Button, Message, Row, route
from bot.display.text import report
from bot.display.text.markup import mention
from bot.display.text.words import side_name
from bot.matches.actions import advance, lobby
from bot.matches.messages import prompts
from bot.matches.model.change import Change
from bot.matches.model.match import COMPUTER, Match, Seat
from rules.basics.errors import InputError
from rules.basics.text import fold, listed

MAX_TEAM = 6


def named_side(sides: list[str], text: str) -> str:
    if fold(text) not in sides:
        raise InputError(f"The sides are {listed(sides)}.")
    return fold(text)


def _may_sit(match: Match, user: int, side: str) -> None:
    if match.closed:
        raise InputError(f"Battle {match.id} is over.")
    if seat := match.seat_of(user):
        raise InputError(f"Already playing {seat.side} in this battle; nobody has two seats.")
    if match.veterans.get(user, side) != side:
        raise InputError("Someone who has seen one side's picture can never sit on another.")
    if match.battle and side not in match.battle.state.fighting:
        raise InputError(f"{side.capitalize()} is out of this battle.")


def _sit(change: Change, seat: Seat) -> None:
    """Finishes seating someone; in a battle under way, with a briefing."""
    match = change.match
    match.applicants.pop(seat.user, None)
    match.reserved = {side: user for side, user in match.reserved.items() if user != seat.user}
    if not match.battle:
        lobby.refresh(change)
        return
    match.veterans[seat.user] = seat.side
    change.post(Message(f"{mention(seat.user)} now plays {side_name(seat.side)}.", silent=True))
    news = report.headlines(match.battle.view(seat.side), match.news.get(seat.side, []))
    change.tell(seat, prompts.prompt(match, seat, [f"You now command {side_name(seat.side)}.", *news], ()))


def join(change: Change, user: int, wanted: str | None) -> str:
    match = change.match
    free = [side for side in lobby.open_sides(match) if match.reserved.get(side, user) == user]
    side = (
        named_side(match.sides, wanted)
        if wanted
        else min(free, key=lambda side: side not in match.reserved, default="")
    )
    if not side and not match.seat_of(user) and not match.closed:
        raise InputError("No seat is open. To join a team, name its side: /battle join side:red")
    _may_sit(match, user, side)
    if team := match.team(side):
        return _apply(change, user, team)
    if side not in free:
        raise InputError(f"{side.capitalize()} is kept for someone else.")
    match.seats.append(Seat(user, side))
    _sit(change, match.seats[-1])
    return f"You play {side_name(side)} in battle {match.id}." + " Now press **Pick a fleet**." * bool(
        match.terms.points
    )


def _apply(change: Change, user: int, team: list[Seat]) -> str:
    match, lead = change.match, team[0]
    if lead.user == COMPUTER:
        raise InputError("The computer takes no teammates.")
    if len(team) >= MAX_TEAM:
        raise InputError(f"A side has at most {MAX_TEAM} players.")
    if user in match.declined or match.applicants.get(user, lead.side) != lead.side:
        raise InputError("You have already asked to join a side in this battle.")
    if user not in match.applicants:
        match.applicants[user] = lead.side
        answers: Row = [
            Button("Let them join", route("admit", match.id, user, lead.side, "yes"), "success"),
            Button("No", route("admit", match.id, user, lead.side, "no")),
        ]
        text = f"{mention(lead.user)}: {mention(user)} asks to join {side_name(lead.side)} in battle {match.id}. "
        text += "They would see your picture and could change your orders."
        change.post(Message(text, [answers], mentions=(lead.user,)))
        change.tell(lead, Message(text, [answers], silent=change.has_thread))
    return f"{side_name(lead.side)} is taken, so {mention(lead.user)} has been asked to let you join as a teammate."


def admit(change: Change, user: int, applicant: int, side: str, welcome: bool) -> str:
    match = change.match
    team = match.team(side)
    if not team or team[0].user != user:
        raise InputError(f"Only {side}'s first player can answer that.")
    if match.applicants.get(applicant) != side:
        raise InputError("That request has already been answered.")
    if not welcome or len(team) >= MAX_TEAM:
        del match.applicants[applicant]
        match.declined.append(applicant)
        change.post(
            Message(f"{mention(applicant)}: {side_name(side)} is not taking a teammate.", mentions=(applicant,))
        )
        return "They will not join."
    _may_sit(match, applicant, side)
    match.seats.append(Seat(applicant, side))
    _sit(change, match.seats[-1])
    return f"{mention(applicant)} joins your side."


def leave(change: Change, user: int) -> str:
    match = change.match
    seat = match.player(user)
    if match.closed:
        raise InputError(f"Battle {match.id} is over.")
    team = match.team(seat.side)
    if match.battle and len(team) == 1 and seat.side in match.battle.state.fighting:
        raise InputError(
            "You are your side's only player. Use /battle concede, or /battle replace to hand the seat on."
        )
    if seat is team[0]:
        match.fleets.pop(seat.side, None)
    match.seats.remove(seat)
    change.unseated.append(user)
    if match.battle:
        change.post(Message(f"{mention(user)} has left {side_name(seat.side)}.", silent=True))
    elif match.players:
        match.organiser = match.players[0].user if user == match.organiser else match.organiser
        lobby.refresh(change)
    else:
        advance.close_lobby(change, "everyone left")
    return f"You have left battle {match.id}."


def offer_seat(change: Change, user: int, heir: int) -> str:
    match = change.match
    seat = match.commander(user)
    _may_sit(match, heir, seat.side)
    if seat is not match.team(seat.side)[0]:
        raise InputError("Your side's first player decides who sees its picture. They can join; you can /battle leave.")
    if seat.heir == heir:
        raise InputError("You have already offered it to them.")
    seat.heir = heir
    text = f"{mention(heir)}: {mention(user)} offers you {side_name(seat.side)}'s seat in {prompts.name(match)}."
    change.post(Message(text, [[Button("Take the seat", route("inherit", match.id), "success")]], mentions=(heir,)))
    return f"The seat is yours until {mention(heir)} accepts. Giving any order withdraws the offer."


def hand_to_computer(change: Change, user: int) -> str:
    match = change.match
    seat = match.commander(user)
    if len(match.team(seat.side)) > 1:
        raise InputError("Your teammates still play this side. Use /battle leave.")
    if len(match.players) == 1:
        raise InputError("Nobody else is playing. Use /battle cancel or /battle concede.")
    match.seats[match.seats.index(seat)] = Seat(COMPUTER, seat.side, heir=user)
    change.unseated.append(user)
    change.announce(Message(f"{prompts.name(match)}: the computer now plays {side_name(seat.side)}.", silent=True))
    return "The computer has your seat. `/battle replace` in the thread takes it back."


def take_seat(change: Change, user: int, wanted: str | None) -> str:
    """One that was offered to the user, or abandoned."""
    match = change.match
    fighting = match.in_play().state.fighting
    if match.seat_of(user):
        raise InputError("To hand your seat on, name a player, or choose computer:True.")
    side = wanted and named_side(match.sides, wanted)
    seats = [seat for seat in match.seats if seat.side in fighting and side in (None, seat.side)]
    # A teammate who is still playing decides who sees the side's picture.
    forsaken = [seat for seat in seats if all(mate.abandoned for mate in match.team(seat.side))]
    free = [seat for seat in seats if seat.heir == user] or forsaken
    if not free:
        raise InputError("No seat here is abandoned or offered to you.")
    if len({seat.side for seat in free}) > 1:
        raise InputError(f"Name the side: {listed([seat.side for seat in free], 'or')}.")
    old = free[0]
    _may_sit(match, user, old.side)
    seat = match.seats[match.seats.index(old)] = Seat(user, old.side)
    change.unseated += [old.user] * (old.user != COMPUTER)
    _sit(change, seat)
    return f"You play {side_name(seat.side)} in battle {match.id}. `/picture` shows how things stand."


def note_closed_dms(change: Change, user: int) -> None:
    match, seat = change.match, change.match.seat_of(user)
    if seat and not seat.dm_closed and not match.closed:
        seat.dm_closed = True
        text = (
            f"{mention(user)}: I cannot DM you, so play with the buttons here; only you see their replies. "
            "For DMs, allow them from this server and send me any message."
        )
        change.post(Message(text, prompts.buttons(match), mentions=(user,)))


def note_open_dms(change: Change, user: int) -> None:
    if seat := change.match.seat_of(user):
        seat.dm_closed = False


def note_found_thread(change: Change) -> None:
    change.match.thread_lost = False


def note_lost_thread(change: Change, channel: int) -> None:
    match = change.match
    if match.place and match.place.thread == channel and not match.thread_lost:
        match.thread_lost = True
        remedy = "Reports come here instead; if it is put right, use `/battle status` in it."
        remedy = "`/battle replay` has the record." if match.closed else remedy
        change.announce(Message(f"{prompts.name(match)}: I cannot post in its thread. {remedy}"))
