"""Which player of a team has which ship."""

import re
from collections.abc import Iterable

from bot.matches.messages import access, refusals
from bot.matches.model.change import Change
from bot.matches.model.happenings import HandedOver
from bot.matches.model.match import Match, Seat
from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.battle import Step
from rules.orders.addressing import addressed
from rules.orders.layout import plain_words
from rules.views.facts import DecoyLaunched, Departed, Destroyed, Hulked, Retracked

_GIVE = re.compile(
    r"(?:give|hand over|hand) (?P<ships>.+?)(?: to (?:<@!?(?P<user>[0-9]+)>|(?:player )?(?P<place>[0-9])))?"
)


def _put_in_command(match: Match, user: int, ships: Iterable[str]) -> None:
    match.commanders |= dict.fromkeys(ships, user)
    for seat in match.seats:
        if seat.user == user:
            seat.gave_ships = False


def deal(match: Match, side: str) -> None:
    """Shares out the ships that have no commander on the team. One that is due is secret, so it waits."""
    team = [seat.user for seat in match.team(side)]
    ships = [
        key
        for key, ship in sorted(match.begun().state.ships.items())
        if ship.side == side and ship.status != "due" and key not in match.seen_lost
    ]
    if len(team) < 2:
        return
    held = {user: [key for key in ships if match.commanders.get(key) == user] for user in team}
    for key in (key for key in ships if match.commanders.get(key) not in team):
        user = min(held, key=lambda user: len(held[user]))
        held[user].append(key)
        _put_in_command(match, user, [key])


def share_with(match: Match, newcomer: Seat) -> None:
    """From whoever has most, until they are even."""
    deal(match, newcomer.side)
    afloat = {key: user for key, user in match.commanders.items() if key not in match.seen_lost}
    held = {seat.user: [key for key in afloat if afloat[key] == seat.user] for seat in match.team(newcomer.side)}
    while len(richest := max(held.values(), key=len)) > len(held[newcomer.user]) + 1:
        held[newcomer.user].append(richest.pop())
    match.commanders |= dict.fromkeys(held[newcomer.user], newcomer.user)


def keep_up(match: Match, step: Step) -> None:
    for fact in (event.fact for event in step.resolution.events):
        if isinstance(fact, Retracked) and fact.was in match.commanders:
            match.commanders[fact.ship] = match.commanders[fact.was]
        elif isinstance(fact, DecoyLaunched) and fact.ship in match.commanders:
            match.commanders[fact.decoy] = match.commanders[fact.ship]
    match.seen_lost += [fact.ship for fact in step.facts() if isinstance(fact, Destroyed | Departed | Hulked)]
    for side in match.fighting:
        deal(match, side)


def hand_over(change: Change, user: int, ships: str, heir: int | None) -> None:
    match, seat = change.match, access.commander(change.match, user)
    mates = [mate.user for mate in match.team(seat.side) if mate.user != user]
    if heir is None and len(mates) == 1:
        heir = mates[0]
    if heir not in mates:
        raise InputError(refusals.NAME_A_TEAMMATE if mates else refusals.NO_TEAMMATE)
    view = match.view_of(seat)
    address = addressed(view, plain_words(ships))
    if not address or not all(unit in view.ships and view.commands(unit) for unit in address.units):
        raise InputError(refusals.ONLY_OWN_SHIPS)
    _put_in_command(match, heir, address.units)
    seat.gave_ships = True
    change.note(HandedOver(seat, heir, address.units))


def typed_hand_over(change: Change, seat: Seat, text: str) -> bool:
    """Whether the message was `give R14 to @player`, or `to 2` by their place on the team."""
    team = change.match.team(seat.side)
    if len(team) < 2 or not (found := _GIVE.fullmatch(fold(text))):
        return False
    by_place = {str(place): mate.user for place, mate in enumerate(team, 1)}
    heir = int(found["user"]) if found["user"] else by_place.get(found["place"], 0) if found["place"] else None
    hand_over(change, seat.user, found["ships"], heir)
    return True
