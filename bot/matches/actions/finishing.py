from collections import Counter
from typing import Literal

from bot.matches import fog
from bot.matches.messages import final_report, last_dm
from bot.matches.model.change import BattleReport, Change, PlayerResult, RatedSide
from bot.matches.model.match import Match
from bot.matches.model.meeting import Veterans
from rules.basics.windows import Moment
from rules.campaign.aftermath import homecoming
from rules.pieces.battlefield import Result
from rules.referee.record import Resolution, luck
from rules.views.facts import Attack, Destroyed, Ended
from rules.views.view import PUBLIC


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
        fact.is_fighting or (isinstance(fact, Attack) and fact.side != ships[fact.target].side) for fact in facts
    )


def _rated_sides(match: Match, veterans: Veterans) -> list[RatedSide]:
    """Those that people began, each with whoever played it at deployment.

    So handing a seat on dodges no loss, and taking over a lost cause costs nothing.
    """
    starters = {user: side for user, side in veterans.sides.items() if user not in veterans.latecomers}
    sides = [side for side in match.sides if side in starters.values()]
    if match.terms.friendly or len(sides) < 2:
        return []
    rated = [user for user in starters if user not in veterans.erased]
    places = match.begun().places()
    return [RatedSide(places[side], [user for user in rated if starters[user] == side]) for side in sides]


def _report(change: Change, history: list[Resolution]) -> None:
    match, ending = change.match, fog.ending(change.match, history)
    change.concludes = True
    # A tutorial's last page is its ending.
    if not match.terms.is_tutorial:
        change.note(final_report.tell, ending)
    if match.ends_by_dm:
        for seat in match.players:
            change.note_for(seat, last_dm.tell, ending, fog.closing(match, history, seat.side))


def finish(change: Change, history: list[Resolution]) -> None:
    match, result = change.match, change.match.result
    assert result
    veterans, match.veterans = match.veterans, Veterans()
    match.admissions.applicants, match.window.votes, match.shares.commanders = {}, {}, {}
    match.withheld = not _was_fought(match, history)
    if link := match.league:
        absent = tuple(seat.side for seat in match.seats if seat.away)
        home = {side: homecoming(match.begun(), side) for side in match.sides if link.campaign}
        seen = Counter(fact.side for done in history for fact in done.facts(PUBLIC) if isinstance(fact, Destroyed))
        change.report = BattleReport(
            link.league, match.id, result.winner, result.scores, absent, home, match.withheld, dict(seen)
        )
    _report(change, history)
    if match.moment.window != "deploy" and result.cause != "closed" and not match.terms.is_tutorial:
        between_people = len(set(veterans.sides.values())) > 1
        change.rated = _rated_sides(match, veterans)
        change.results += [
            PlayerResult(user, _outcome_for(match, result, side), between_people, *luck(history, side))
            for user, side in veterans.sides.items()
            if user not in veterans.erased
        ]
