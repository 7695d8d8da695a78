"""What people do to a league: opening, joining, fleets, starting, leaving and closing."""

from bot.leagues import access, agreeing, agreement_news, missions, news
from bot.leagues.campaign import late_entry, refitting
from bot.leagues.league import LeagueChange
from bot.leagues.views import (
    LEAST_PLAYERS,
    LONGEST_NAME,
    MOST_PLAYERS,
    Entrant,
    LeagueStage,
)
from bot.matches.messages.access import require_fit
from bot.runtime.refusal import Refused
from rules.basics.dice import derive
from rules.basics.text import count, shortened
from rules.designs.design import Design
from rules.drafting import drawn_fleet


def join(change: LeagueChange, user: int, name: str, edition: int = 0) -> None:
    league = change.league
    entered = league.entrant(user)
    if entered and not entered.left and league.stage != "over":
        raise Refused(f"You are already in league {league.id}.")
    entrant = Entrant(user, shortened(name, LONGEST_NAME))
    if league.stage == "running":
        late_entry.join(change, entrant)
        return
    access.require_sign_up(league.view)
    if len(league.entrants) >= MOST_PLAYERS:
        raise Refused(f"League {league.id} is full, with {MOST_PLAYERS} players.")
    league.entrants.append(entrant)
    league.touched_at, change.answer = change.now, news.joined(league.view)
    agreeing.note_entry(change, user, edition)


def register(change: LeagueChange, user: int, designs: list[Design]) -> None:
    reader = change.league.reader(user)
    require_fit(designs, access.fleet_terms(reader))
    entrant = access.entrant(reader)
    entrant.fleet = designs
    agreeing.note_new_fleet(change.league, user)
    change.answer = news.own_fleet(reader.league, entrant)
    if entrant.refit:
        refitting.start_with(change, entrant)


def register_any(change: LeagueChange, user: int, attempt: int) -> None:
    league = change.league
    register(change, user, drawn_fleet(access.fleet_terms(league.reader(user)), league.seed, f"quick/{attempt}"))


def start(change: LeagueChange, user: int, manager: bool, without_those_on: int | None = None) -> None:
    league = change.league
    access.require_organiser(league.reader(user), manager, "start")
    access.require_sign_up(league.view)
    if len(league.entrants) >= LEAST_PLAYERS and not agreeing.settle(change, user, without_those_on):
        return
    if len(league.entrants) < LEAST_PLAYERS:
        have = count(len(league.entrants), "player")
        raise Refused(f"A league needs at least {LEAST_PLAYERS} players, and this one has {have}.")
    cut = missions.fix_for_the_start(league)
    league.entrants.sort(key=lambda one: derive(league.seed, f"draw/{one.user}", 2**32))
    drafted = [one for one in league.entrants if league.terms.points and not one.fleet]
    for entrant in drafted:
        entrant.fleet = drawn_fleet(league.terms.fleet_terms, league.seed, f"fleet/{entrant.user}")
        change.tell(entrant, news.fleet_drafted(league.view, entrant))
    league.stage, change.answer = "running", news.started(league.view, cut, [one.user for one in drafted])


def start_or_ask(change: LeagueChange, user: int, manager: bool) -> None:
    """A tap is easily made, so it asks before it hands out stock fleets."""
    league = change.league
    access.require_organiser(league.reader(user), manager, "start")
    access.require_sign_up(league.view)
    would_start = len(league.entrants) >= LEAST_PLAYERS and set(league.to_agree) <= {user}
    if would_start and (question := agreement_news.about_stock_fleets(league.view)):
        change.answer = question
    else:
        start(change, user, manager)


def leave(change: LeagueChange, user: int, asked_while: LeagueStage) -> None:
    league = change.league
    entrant = access.entrant(league.reader(user))
    if asked_while != league.stage:
        change.answer = news.confirm_leaving(league.reader(user))
        return
    entrant.left = True
    if league.stage == "signing up":
        league.entrants.remove(entrant)
        agreeing.note_departure(league, user)
    change.answer = news.left(league.view)


def close(change: LeagueChange, user: int, manager: bool, asked_while: LeagueStage) -> None:
    league = change.league
    access.require_closer(league.reader(user), manager)
    if asked_while != league.stage:
        change.answer = news.confirm_closing(league.reader(user), manager)
        return
    league.closing = True
    change.answer = news.closed(league.view)
