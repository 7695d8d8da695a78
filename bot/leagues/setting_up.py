"""The set-up panel on a league that is signing up."""

from msgspec.structs import replace

from bot.display.message import Message
from bot.leagues import access, agreeing, missions, options, routes
from bot.leagues.league import League, LeagueChange
from bot.leagues.standings_post import round_lines
from bot.leagues.stored import read_league
from bot.matches.arranging import choices_behind
from bot.matches.messages.agreement import unfit_fleet, will_be_asked
from bot.matches.model.choices import Choices
from bot.setup import pages, saving
from bot.setup.form import Tap, form_of, tapped
from bot.setup.notices import refusal, side_effects
from bot.setup.routes import ForTerms
from rules.basics.errors import InputError


def _choices(league: League) -> Choices:
    """Where they were not kept, the league's own fields supply its part of them."""
    if league.terms.choices:
        return league.terms.choices
    allowance = league.campaign.allowance if league.campaign else None
    knockout = league.format == "knockout"
    return replace(choices_behind(league.terms), knockout=knockout, rounds=league.planned_rounds, allowance=allowance)


def _amend(change: LeagueChange, choices: Choices) -> None:
    """If it raises, the league is as it was."""
    league, before = change.league, agreeing.particulars(change.league)
    terms = options.arrange(choices)
    trial = replace(league, terms=terms, missions=dict(league.missions))
    missions.follow_terms(trial)
    league.terms, league.missions = terms, trial.missions
    league.format, league.planned_rounds, league.campaign = options.schedule_of(choices, terms)
    agreeing.note_change(change, before)


def _panel(change: LeagueChange, tap: Tap, notices: list[str], lead: str = "") -> Message:
    league = change.league
    form = form_of(ForTerms("league", league.id), league.terms, _choices(league), change.now, league.title)
    to_missions = routes.OpenMission(league.id, 0).button("A mission for each round")
    return pages.panel(form._replace(to_missions=[[to_missions]]), tap, lead, [*round_lines(league.view), *notices])


def show_first(change: LeagueChange, tap: Tap) -> None:
    lead = f"The sign-up is open in <#{change.league.channel}>. To play in it yourself, press **Join** there."
    change.answer = _panel(change, tap, [], lead)


def tap(change: LeagueChange, user: int, tap: Tap) -> None:
    league, before = change.league, change.league.terms
    access.require_amender(league.reader(user))
    agreeing.begin_editing(change)
    choices = _choices(league)
    try:
        if tap.control == "name":
            league.title = options.read_title(tap.value)
        elif (wanted := tapped(choices, before, tap)) != choices:
            _amend(change, wanted)
        notices = side_effects(before, league.terms, tap)
    except InputError as error:
        notices = [refusal(error)]
    if faults := agreeing.faults_of(league, user):
        notices.append(unfit_fleet(faults))
    change.answer = _panel(change, tap, [*notices, *will_be_asked([one for one in league.to_agree if one != user])])


def scenario_file(snapshot: bytes, user: int, name: str | None) -> saving.ScenarioFile:
    league = read_league(snapshot)
    access.require_amender(league.reader(user))
    return saving.scenario_file(league.terms, name)
