"""A different mission for each round."""

from collections.abc import Sequence

from bot.leagues import access, agreeing, mission_panel, schedule
from bot.leagues.campaign import refitting
from bot.leagues.league import League, LeagueChange, Mission
from bot.leagues.options import league_terms
from bot.leagues.routes import USUAL_MISSION
from bot.matches.arranging import with_mission
from bot.runtime.refusal import Refused
from bot.setup.form import SavedListing
from rules.basics.errors import InputError
from rules.files.scenario import Scenario

MOST_WRITTEN_SYSTEMS = 20_000
"""In the missions that players wrote. Each round keeps a copy, and every request reads the whole league."""


def _mission(league: League, source: str | Scenario) -> Mission:
    terms = league_terms(with_mission(league.terms, source))
    name = terms.scenario.name
    if league.terms.points and not terms.points:
        raise Refused(f"{name} gives both sides their ships, and this league's players bring their own.")
    if terms.points and not league.terms.points:
        raise Refused(f"{name} is for players' own fleets, and this league has none. A league with points does.")
    return Mission(terms, source if league.stage == "signing up" else None)


def _require_room(league: League) -> None:
    written = (one.terms.scenario for one in league.missions.values() if one.terms.origin == "uploaded")
    if sum(len(piece.design.systems) for one in written for piece in one.setup.pieces) > MOST_WRITTEN_SYSTEMS:
        limit = f"The ships in a league's own scenarios have {MOST_WRITTEN_SYSTEMS:,} systems at most, over all rounds."
        raise Refused(f"{limit} Choose a smaller one, or a built-in mission.")


def set_mission(
    change: LeagueChange,
    user: int,
    manager: bool,
    number: int | None,
    source: str | Scenario,
    saved: Sequence[SavedListing] = (),
) -> None:
    """With no round, the next. The panel that answers offers the `saved` scenarios."""
    league = change.league
    number = number or league.view.coming_round
    access.require_planner(league.reader(user), manager, number)
    if isinstance(source, Scenario) and league.stage == "running" and league.view.has_played(user):
        raise Refused(mission_panel.ONLY_STOCK_FOR_A_PLAYER)
    before, agreed = league.terms_for_round(number), agreeing.particulars(league)
    if source == USUAL_MISSION:
        league.missions.pop(number, None)
    else:
        league.missions[number] = _mission(league, source)
        _require_room(league)
    if league.stage == "signing up":
        agreeing.note_change(change, agreed)
        if user == league.organiser:
            league.amendments = league.amendments.agreed_by(user, league.edition)
    if league.stage == "running" and league.terms_for_round(number) != before:
        league.count_act()
        change.post(mission_panel.announced(league.view, user, number))
        if number == league.view.coming_round:
            refitting.reopen_all(change, "The next mission has been changed.")
    change.answer = mission_panel.show(league.reader(user), manager, number, saved)


def follow_terms(league: League) -> None:
    """For when the league's own terms have changed. Raises if a round's mission cannot be played under them."""
    for number, mission in league.missions.items():
        try:
            league.missions[number] = _mission(league, mission.source) if mission.source else mission
        except InputError as error:
            raise Refused(mission_panel.no_longer_fits(number, error)) from None


def fix_for_the_start(league: League) -> list[int]:
    """Gives the rounds that were cut. A round robin that grew to hold a mission keeps that length."""
    last = schedule.round_count(league.view)
    if league.format == "round robin" and last in league.missions:
        league.planned_rounds = last
    cut = sorted(number for number in league.missions if number > last)
    league.missions = {number: Mission(one.terms) for number, one in league.missions.items() if number not in cut}
    return cut
