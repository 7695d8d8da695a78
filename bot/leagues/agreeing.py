"""Entrants' agreement to terms that change while a league signs up."""

from bot.leagues import access, agreement_news
from bot.leagues.league import League, LeagueChange
from bot.leagues.standings_post import league_lines, settled_lines
from bot.matches.model.amendments import UNAMENDED, Particulars
from bot.runtime.refusal import Refused
from rules.basics.reasons import Reason
from rules.pickup import fleet_faults


def particulars(league: League) -> Particulars:
    missions = {number: one.terms for number, one in league.missions.items()}
    return Particulars(league.terms, tuple(league_lines(league.view)), missions)


def _users(league: League) -> list[int]:
    return [one.user for one in league.entrants]


def _note_if_settled(league: League) -> None:
    """The post says what has changed, and must go on doing so for one who agreed with a fleet that does not fit."""
    if not league.to_agree:
        league.amendments = league.amendments.settling(_users(league))


def faults_of(league: League, user: int) -> list[Reason]:
    """Why the fleet that they registered can no longer be brought."""
    entrant, terms = league.entrant(user), league.terms.fleet_terms
    return fleet_faults(entrant.fleet, terms) if entrant and entrant.fleet and terms.budget else []


def begin_editing(change: LeagueChange) -> None:
    league = change.league
    league.amendments, league.touched_at = league.amendments.editing(change.now), change.now


def note_change(change: LeagueChange, before: Particulars) -> None:
    """A fleet that no longer fits is kept, for terms that it does."""
    league = change.league
    amendments = league.amendments.changed(before, particulars(league))
    if amendments != league.amendments:
        league.amendments = amendments
        league.unfit = [user for user in _users(league) if faults_of(league, user)]
        begin_editing(change)


def _stop_editing(change: LeagueChange) -> None:
    league, users = change.league, _users(change.league)
    league.amendments = league.amendments.done_editing()
    if unasked := league.amendments.unasked(users):
        question = agreement_news.asked(league.view, settled_lines(league.view))
        for entrant in filter(None, map(league.entrant, unasked)):
            change.tell(entrant, question)
    league.amendments = league.amendments.asking(users)
    _note_if_settled(league)


def finish(change: LeagueChange, user: int) -> None:
    league = change.league
    access.require_amender(league.reader(user))
    league.amendments = league.amendments.agreed_by(user, league.amendments.edition)
    _stop_editing(change)
    change.answer = agreement_news.finished(league.view, user, faults_of(league, user))


def lapse(change: LeagueChange) -> None:
    if change.league.stage == "signing up" and change.league.amendments.has_lapsed(change.now):
        _stop_editing(change)


def note_entry(change: LeagueChange, user: int, edition: int) -> None:
    """`edition` is that of the terms beside the button that was pressed. The organiser knows the latest."""
    league = change.league
    edition = league.edition if user == league.organiser else edition
    league.amendments = league.amendments.joined_by(user, edition)
    if league.amendments.unagreed([user]):
        change.answer = agreement_news.joined_under_new_terms(league.view)


def note_departure(league: League, user: int) -> None:
    note_new_fleet(league, user)
    league.amendments = league.amendments.without(user)


def note_new_fleet(league: League, user: int) -> None:
    league.unfit = [other for other in league.unfit if other != user]
    league.amendments = league.amendments.fleet_picked_by(user)


def agree(change: LeagueChange, user: int, edition: int) -> None:
    league = change.league
    access.require_sign_up(league.view)
    access.entrant(league.reader(user))
    if edition != league.amendments.edition:
        change.answer = agreement_news.changed_again(league.view, settled_lines(league.view))
        return
    league.amendments = league.amendments.agreed_by(user, edition)
    _note_if_settled(league)
    change.answer = agreement_news.agreed(league.view, user, faults_of(league, user))


def settle(change: LeagueChange, user: int, without_those_on: int | None) -> bool:
    """Whether it may start. Given the edition that they were asked about, it leaves out whoever has not agreed."""
    league = change.league
    if league.amendments.editing_until and user != league.organiser:
        raise Refused("Its terms are being changed. Start it when that is done, or in ten minutes.")
    if league.amendments.editing_until:
        league.amendments = league.amendments.agreed_by(user, league.amendments.edition)
    _stop_editing(change)
    if league.to_agree and without_those_on != league.amendments.edition:
        change.answer = agreement_news.awaited(league.view)
        return False
    for entrant in filter(None, map(league.entrant, league.amendments.unagreed(_users(league)))):
        change.tell(entrant, agreement_news.left_out(league.view))
        league.entrants.remove(entrant)
    for entrant in league.entrants:
        if entrant.user in league.unfit or not league.terms.points:
            entrant.fleet = []
    league.amendments, league.unfit = UNAMENDED, []
    return True
