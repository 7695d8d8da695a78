import re
from collections.abc import Iterable

from bot.matches.messages import access, order_replies, refusals
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.matches.model.meeting import Seat
from bot.runtime.refusal import Refused
from rules.basics.text import fold
from rules.battle import Step
from rules.orders.addresses import addressed
from rules.orders.naming import plain_words
from rules.views.facts import DecoyLaunched, Departed, Destroyed, Hulked, Retracked

_GIVE = re.compile(
    r"(?:give|hand over|hand) (?P<ships>.+?)(?: to (?:<@!?(?P<user>[0-9]+)>|(?:player )?(?P<place>[0-9])))?"
)


def _put_in_command(match: Match, user: int, ships: Iterable[str]) -> None:
    match.shares.commanders |= dict.fromkeys(ships, user)
    if seat := match.seat_of(user):
        seat.gave_ships = False


def deal(match: Match, side: str) -> None:
    """Shares out the ships that have no commander on the team. One that is due is secret, so it waits."""
    team, shares = [seat.user for seat in match.team(side)], match.shares
    if len(team) < 2:
        return
    arrived = [key for key, ship in match.begun().state.ships.items() if ship.side == side and ship.status != "due"]
    ships = sorted(key for key in arrived if key not in shares.seen_lost)
    for key in ships:
        if shares.commanders.get(key) not in team:
            holders = [shares.commanders.get(ship) for ship in ships]
            _put_in_command(match, min(team, key=holders.count), [key])


def share_with(match: Match, newcomer: Seat) -> None:
    """From whoever has most, until they are even."""
    deal(match, newcomer.side)
    afloat = {key: user for key, user in match.shares.commanders.items() if key not in match.shares.seen_lost}
    held = {seat.user: [key for key in afloat if afloat[key] == seat.user] for seat in match.team(newcomer.side)}
    theirs = held[newcomer.user]
    while max(map(len, held.values())) > len(theirs) + 1:
        theirs.append(max(held.values(), key=len).pop())
    match.shares.commanders |= dict.fromkeys(theirs, newcomer.user)


def keep_up(match: Match, step: Step) -> None:
    commanders = match.shares.commanders
    for fact in (event.fact for event in step.resolution.events):
        if isinstance(fact, Retracked) and fact.was in commanders:
            commanders[fact.ship] = commanders[fact.was]
        elif isinstance(fact, DecoyLaunched) and fact.ship in commanders:
            commanders[fact.decoy] = commanders[fact.ship]
    match.shares.seen_lost += [fact.ship for fact in step.facts() if isinstance(fact, Destroyed | Departed | Hulked)]
    for side in match.fighting:
        deal(match, side)


def hand_over(change: Change, user: int, ships: str, heir: int | None) -> None:
    match, seat = change.match, access.commander(change.match, user)
    mates = [mate.user for mate in match.team(seat.side) if mate.user != user]
    if heir is None and len(mates) == 1:
        heir = mates[0]
    if heir not in mates:
        raise Refused(refusals.NAME_A_TEAMMATE if mates else refusals.NO_TEAMMATE)
    view = match.view_of(seat)
    address = addressed(view, plain_words(ships))
    if not address or not all(unit in view.ships and view.commands(unit) for unit in address.units):
        raise Refused(refusals.ONLY_OWN_SHIPS)
    _put_in_command(match, heir, address.units)
    seat.gave_ships = True
    change.note_for(seat, order_replies.handed_over, heir, address.units)


def typed_hand_over(change: Change, seat: Seat, text: str) -> bool:
    """Whether the message was `give R14 to @player`, or `to 2` by their place on the team."""
    team = change.match.team(seat.side)
    found = _GIVE.fullmatch(fold(text)) if len(team) > 1 else None
    if not found:
        return False
    heir = int(found["user"]) if found["user"] else None
    if found["place"]:
        by_place = {str(place): mate.user for place, mate in enumerate(team, 1)}
        heir = by_place.get(found["place"], 0)
    hand_over(change, seat.user, found["ships"], heir)
    return True
