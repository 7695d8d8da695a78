"""When a battle ends: each player's result."""

from typing import Literal

from bot.matches.actions.rated_sides import rated_sides
from bot.matches.model.change import Change, PlayerResult
from bot.matches.model.happenings import Finished
from bot.matches.model.league_link import BattleReport
from bot.matches.model.match import Match
from bot.matches.model.tutorial import is_tutorial
from rules.basics.moments import Moment
from rules.campaign.aftermath import homecoming
from rules.pieces.battlefield import Result
from rules.referee.record import Resolution, luck
from rules.views.facts import Attack, CloudLock, Dogfight, Ended, SalvoLock


def _outcome_for(match: Match, result: Result, side: str) -> Literal["won", "lost", "drawn"]:
    if match.begun().places()[side] > 1:
        return "lost"
    return "won" if result.winner else "drawn"


def _was_fought(match: Match, history: list[Resolution]) -> bool:
    """Otherwise anyone could join, and give up at once, just to see a fleet."""
    facts = [event.fact for done in history for event in done.events]
    ran_its_course = isinstance(history[-1].occasion, Moment) and any(
        isinstance(fact, Ended) and fact.result.cause == "points" for fact in facts
    )
    ships = match.begun().state.ships
    return ran_its_course or any(
        isinstance(fact, CloudLock | SalvoLock | Dogfight)
        or (isinstance(fact, Attack) and fact.side != ships[fact.target].side)
        for fact in facts
    )


def finish(change: Change, history: list[Resolution]) -> None:
    match, result = change.match, change.match.result
    assert result
    veterans = {user: side for user, side in match.veterans.items() if user not in match.erased}
    between_people = len(set(match.veterans.values())) > 1
    rated, match.latecomers = rated_sides(match), []
    match.veterans, match.erased, match.applicants, match.votes = {}, [], {}, {}
    match.commanders = {}
    match.withheld = not _was_fought(match, history)
    if match.league:
        absent = tuple(seat.side for seat in match.seats if seat.away)
        home = {side: homecoming(match.begun(), side) for side in match.sides if match.league.campaign}
        change.report = BattleReport(
            match.league.league, match.id, result.winner, result.scores, absent, home, match.withheld
        )
    if match.moment.window == "deploy":
        return
    change.note(Finished(history))
    if result.cause != "closed" and not is_tutorial(match):
        change.rated = rated
        change.results += [
            PlayerResult(user, _outcome_for(match, result, side), between_people, *luck(history, side))
            for user, side in veterans.items()
        ]
