"""What people do to a league: opening, joining, fleets, starting, leaving and closing."""

import msgspec

from bot.leagues import access, news
from bot.leagues.league import LeagueChange
from bot.leagues.views import LEAST_PLAYERS, MOST_PLAYERS, NOBODY, Entrant, LeagueReader, LeagueStage
from bot.matches.messages.access import require_fit
from bot.runtime.refusal import Refused
from rules.basics.dice import derive
from rules.basics.text import count, shortened
from rules.designs.design import Design
from rules.drafting import drawn_fleet

_LONGEST_NAME = 32
_ERASED = "A former player"


def join(change: LeagueChange, user: int, name: str) -> None:
    league = change.league
    access.require_sign_up(league.view)
    if league.entrant(user):
        raise Refused(f"You are already in league {league.id}.")
    if len(league.entrants) >= MOST_PLAYERS:
        raise Refused(f"League {league.id} is full, with {MOST_PLAYERS} players.")
    league.entrants.append(Entrant(user, shortened(name, _LONGEST_NAME)))
    league.touched_at, change.answer = change.now, news.joined(league.view)


def register(change: LeagueChange, user: int, designs: list[Design]) -> None:
    reader = change.league.reader(user)
    require_fit(designs, access.fleet_terms(reader))
    entrant = access.entrant(reader)
    entrant.fleet = designs
    change.answer = news.own_fleet(reader.league, entrant)


def register_any(change: LeagueChange, user: int, attempt: int) -> None:
    league = change.league
    register(change, user, drawn_fleet(access.fleet_terms(league.reader(user)), league.seed, f"quick/{attempt}"))


def start(change: LeagueChange, user: int, manager: bool) -> None:
    league = change.league
    access.require_organiser(league.reader(user), manager, "start")
    access.require_sign_up(league.view)
    if len(league.entrants) < LEAST_PLAYERS:
        have = count(len(league.entrants), "player")
        raise Refused(f"A league needs at least {LEAST_PLAYERS} players, and this one has {have}.")
    league.entrants.sort(key=lambda one: derive(league.seed, f"draw/{one.user}", 2**32))
    for entrant in league.entrants:
        if league.terms.points and not entrant.fleet:
            entrant.fleet = drawn_fleet(league.terms.fleet_terms, league.seed, f"fleet/{entrant.user}")
            change.tell(entrant, news.fleet_drafted(league.view, entrant))
    league.stage, change.answer = "running", news.started(league.view)


def leave(change: LeagueChange, user: int, asked_while: LeagueStage) -> None:
    league = change.league
    entrant = access.entrant(league.reader(user))
    if asked_while != league.stage:
        change.answer = news.confirm_leaving(league.reader(user))
        return
    entrant.left = True
    if league.stage == "signing up":
        league.entrants.remove(entrant)
    change.answer = news.left(league.view)


def close(change: LeagueChange, user: int, manager: bool, asked_while: LeagueStage) -> None:
    league = change.league
    access.require_closer(league.reader(user), manager)
    if asked_while != league.stage:
        change.answer = news.confirm_closing(league.reader(user), manager)
        return
    league.closing = True
    change.answer = news.closed(league.view)


def disclose(reader: LeagueReader) -> dict[str, object]:
    league, user, entry = reader.league, reader.user, msgspec.to_builtins(reader.entrant)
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
