"""What people do to a league: opening, joining, fleets, starting, leaving and closing."""

import msgspec

from bot.display.message import Message
from bot.leagues import news
from bot.leagues.change import LeagueChange
from bot.leagues.league import LEAST_PLAYERS, MOST_PLAYERS, NOBODY, Entrant, League, LeagueStage
from bot.matches.actions.lobby import drawn_fleet
from bot.matches.messages import refusals
from rules.basics.dice import derive
from rules.basics.errors import InputError
from rules.basics.text import count, shortened
from rules.designs.design import Design
from rules.pickup import FleetTerms, fleet_faults

_LONGEST_NAME = 32
_ERASED = "A former player"


def _require_open(league: League) -> None:
    if league.stage == "over":
        raise InputError(f"League {league.id} is over.")


def _require_sign_up(league: League) -> None:
    _require_open(league)
    if league.stage == "running":
        raise InputError(f"League {league.id} has already started, so its players and fleets are fixed.")


def require_entrant(league: League, user: int) -> Entrant:
    _require_open(league)
    entrant = league.entrant(user)
    if not entrant or entrant.left:
        advice = " Press Join first." if league.stage == "signing up" else ""
        raise InputError(f"You are not in league {league.id}.{advice}")
    return entrant


def _require_organiser(league: League, user: int, manager: bool, verb: str) -> None:
    _require_open(league)
    if user != league.organiser and not manager:
        raise InputError(f"Only its organiser, or someone who manages the server, can {verb} a league.")


def open_sign_up(change: LeagueChange) -> None:
    change.league.touched_at, change.answer = change.now, news.opened(change.league)


def join(change: LeagueChange, user: int, name: str) -> None:
    league = change.league
    _require_sign_up(league)
    if league.entrant(user):
        raise InputError(f"You are already in league {league.id}.")
    if len(league.entrants) >= MOST_PLAYERS:
        raise InputError(f"League {league.id} is full, with {MOST_PLAYERS} players.")
    league.entrants.append(Entrant(user, shortened(name, _LONGEST_NAME)))
    league.touched_at, change.answer = change.now, news.joined(league)


def fleet_terms(league: League, user: int) -> FleetTerms:
    _require_sign_up(league)
    require_entrant(league, user)
    if not league.terms.points:
        raise InputError(refusals.FLEETS_ARE_GIVEN)
    return league.fleet_terms


def register(change: LeagueChange, user: int, designs: list[Design]) -> None:
    league = change.league
    if faults := fleet_faults(designs, *fleet_terms(league, user)):
        raise InputError(refusals.unfit_fleet(faults))
    entrant = require_entrant(league, user)
    entrant.fleet = designs
    change.answer = news.own_fleet(league, entrant)


def register_any(change: LeagueChange, user: int, attempt: int) -> None:
    league = change.league
    register(change, user, drawn_fleet(fleet_terms(league, user), league.seed, f"quick/{attempt}"))


def start(change: LeagueChange, user: int, manager: bool) -> None:
    league = change.league
    _require_organiser(league, user, manager, "start")
    _require_sign_up(league)
    if len(league.entrants) < LEAST_PLAYERS:
        have = count(len(league.entrants), "player")
        raise InputError(f"A league needs at least {LEAST_PLAYERS} players, and this one has {have}.")
    league.entrants.sort(key=lambda one: derive(league.seed, f"draw/{one.user}", 2**32))
    for entrant in league.entrants:
        if league.terms.points and not entrant.fleet:
            entrant.fleet = drawn_fleet(league.fleet_terms, league.seed, f"fleet/{entrant.user}")
            change.tell(entrant, news.fleet_drafted(league, entrant))
    league.stage, change.answer = "running", Message(f"{news.name(league)} has started, and runs by itself from here.")


def confirm_leaving(league: League, user: int) -> Message:
    require_entrant(league, user)
    return news.confirm_leaving(league)


def leave(change: LeagueChange, user: int, asked_while: LeagueStage) -> None:
    league = change.league
    entrant = require_entrant(league, user)
    if asked_while != league.stage:
        change.answer = news.confirm_leaving(league)
        return
    entrant.left = True
    if league.stage == "signing up":
        league.entrants.remove(entrant)
    change.answer = Message(f"You have left {news.name(league)}.")


def _require_closer(league: League, user: int, manager: bool) -> None:
    """A manager who is about to lose must not be able to deny the others a champion."""
    _require_organiser(league, user, manager, "close")
    if user != league.organiser and league.stage == "running":
        require_neutral(league, user)


def confirm_closing(league: League, user: int, manager: bool) -> Message:
    _require_closer(league, user, manager)
    return news.confirm_closing(league)


def close(change: LeagueChange, user: int, manager: bool, asked_while: LeagueStage) -> None:
    league = change.league
    _require_closer(league, user, manager)
    if asked_while != league.stage:
        change.answer = news.confirm_closing(league)
        return
    league.closing = True
    when = "will close once its battles under way are over" if league.undecided else "is closed"
    change.answer = Message(f"{news.name(league)} {when}.")


def require_neutral(league: League, user: int) -> None:
    if league.entrant(user):
        raise InputError(f"You entered league {league.id}, so another manager must do that.")


def disclose(league: League, user: int) -> dict[str, object]:
    entry = msgspec.to_builtins(league.entrant(user))
    return {"id": league.id, "title": league.title, "organiser": user == league.organiser, "entry": entry}


def forget(change: LeagueChange, user: int) -> None:
    """Their results stand, with no name, and they drop out of whatever is still to be played."""
    league = change.league
    if user == league.organiser:
        league.organiser = NOBODY
    if entrant := league.entrant(user):
        if league.stage != "over" and not entrant.left:
            leave(change, user, league.stage)
        entrant.user, entrant.name, entrant.fleet = NOBODY, _ERASED, []
        entrant.lost, entrant.banked, entrant.refit, entrant.dossiers = [], 0, None, {}
        # Their rivals' dossiers hold copies of their designs.
        for rival in league.entrants:
            rival.dossiers = {on: known for on, known in rival.dossiers.items() if league.entrants[on] is not entrant}
