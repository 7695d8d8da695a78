"""Changing a lobby's terms, and agreeing to them."""

from msgspec.structs import replace

from bot.matches.actions import lobby, ready_check
from bot.matches.messages import access, agreement, lobby_news, refusals
from bot.matches.model.amendments import Amendments, Particulars
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.matches.model.meeting import COMPUTER, Seat
from bot.matches.model.terms import Terms
from bot.runtime.refusal import Refused
from rules.basics.reasons import Reason
from rules.pickup import fleet_faults


def require_organiser(match: Match, user: int) -> None:
    lobby.require_organiser(match, user, refusals.ONLY_ORGANISER_CHANGES)


def open_unfinished(change: Change) -> None:
    change.match.amendments = Amendments(edition=1, latest=1).editing(change.now)


def begin_editing(change: Change, user: int) -> None:
    """Nothing begins until the organiser has finished."""
    match = change.match
    require_organiser(match, user)
    if not match.amendments.editing_until:
        change.note(lobby_news.changed)
    match.amendments, match.touched_at = match.amendments.editing(change.now), change.now


def _new_sides(match: Match, sides: list[str]) -> dict[str, str]:
    """Where each side that is played or kept goes. Only the computer makes way."""
    people = [side for side in match.sides if side in match.reserved or any(one.present for one in match.team(side))]
    if len(people) > len(sides):
        raise Refused(refusals.too_few_sides(len(sides), len(people)))
    computers = [seat.side for seat in match.seats if seat.user == COMPUTER]
    placed: dict[str, str] = {}
    for group in (people, computers):
        placed |= {side: side for side in group if side in sides and side not in placed.values()}
        free = [side for side in sides if side not in placed.values()]
        placed |= zip([side for side in group if side not in placed], free, strict=False)
    if not people and len(placed) == len(sides):
        placed.popitem()
    return placed


def _reseat(match: Match, placed: dict[str, str]) -> None:
    match.seats = [seat for seat in match.seats if seat.side in placed]
    for seat in match.seats:
        if seat.user != COMPUTER and placed[seat.side] != seat.side:
            match.amendments = match.amendments.unagreed_by(seat.user)
        seat.side = placed[seat.side]
    match.reserved = {placed[side]: guest for side, guest in match.reserved.items()}
    applicants = match.admissions.applicants
    match.admissions.applicants = {user: side for user, side in applicants.items() if placed.get(side) == side}
    held = match.set_aside | match.fleets
    match.fleets, match.set_aside = {}, {placed[side]: fleet for side, fleet in held.items() if side in placed}


def _sort_fleets(match: Match) -> None:
    """A player's fleet that does not fit stays aside, for terms that it does. The computer draws another."""
    for side in match.sides:
        terms, team = match.terms.fleet_terms_for(side), match.team(side)
        if team and team[0].user == COMPUTER:
            match.set_aside.pop(side, None)
            lobby.draw_for_computer(match, side)
        elif terms.budget and side in match.set_aside and not fleet_faults(match.set_aside[side], terms):
            match.fleets[side] = match.set_aside.pop(side)


def amend(change: Change, terms: Terms) -> None:
    """If it raises, the match is as it was."""
    match, old = change.match, change.match.terms
    placed = _new_sides(match, terms.sides)
    # A practice shows its player's picture in the thread, so it cannot take a second player.
    is_full = len(placed) == len(terms.sides)
    match.terms = replace(terms, practice=old.practice and is_full and terms.origin == old.origin)
    if match.terms.as_played == old.as_played:
        return
    match.amendments = match.amendments.changed(Particulars(old), Particulars(match.terms))
    _reseat(match, placed)
    if not match.venue:
        # Nobody can join a battle in a DM.
        match.seats += [Seat(COMPUTER, side) for side in match.open_sides]
    _sort_fleets(match)
    change.note(lobby_news.changed)


def side_choices(match: Match) -> tuple[str, ...]:
    """The organiser's own, and those that no other person has or is promised. One with teammates stays put."""
    seat = match.seat_of(match.organiser)
    if not seat or len(match.team(seat.side)) > 1:
        return ()
    taken = {*match.reserved, *(one.side for one in match.players)}
    return seat.side, *(side for side in match.sides if side not in taken)


def change_side(change: Change, side: str) -> None:
    """Their fleet goes with them, and the computer takes their place."""
    match, choices = change.match, side_choices(change.match)
    if side not in choices:
        raise Refused("That side is no longer free.")
    _reseat(match, {one: one for one in match.sides} | {choices[0]: side, side: choices[0]})
    _sort_fleets(match)
    change.note(lobby_news.changed)


def fleet_faults_of(match: Match, seat: Seat) -> list[Reason]:
    """Why the fleet that this player chose can no longer be brought."""
    if not match.must_choose_again(seat):
        return []
    return fleet_faults(match.set_aside[seat.side], match.terms.fleet_terms_for(seat.side))


def finish(change: Change, user: int) -> None:
    match = change.match
    require_organiser(match, user)
    lobby.stop_editing(match, user)
    ready_check.note_here(change, user)
    seat = match.seat_of(user)
    change.note(agreement.finished, user, fleet_faults_of(match, seat) if seat else [])
    lobby.refresh(change)


def lapse(change: Change) -> None:
    """An organiser who never finishes is asked to agree like anyone else."""
    match = change.match
    if match.stage == "lobby" and match.amendments.has_lapsed(change.now):
        match.amendments = match.amendments.done_editing()
        lobby.refresh(change)


def agree(change: Change, user: int, edition: int) -> None:
    match = change.match
    access.require_lobby(match)
    seat = access.player(match, user)
    if edition != match.amendments.edition:
        change.note(agreement.changed_again, user)
        return
    match.amendments = match.amendments.agreed_by(user, edition)
    ready_check.note_here(change, user)
    faults = fleet_faults_of(match, seat)
    change.note(agreement.agreed, user, faults)
    # Nothing in public may show that a secret fleet does not fit.
    if not faults or user == match.organiser:
        lobby.refresh(change)
