"""When a battle ends: each player's result."""

from typing import Literal

from bot.matches.model.change import Change, PlayerResult
from bot.matches.model.happenings import Finished
from bot.matches.model.match import Match
from rules.pieces.battlefield import Result
from rules.referee.record import Resolution, luck


def _outcome_for(match: Match, result: Result, side: str) -> Literal["won", "lost", "drawn"]:
    if result.winner:
        return "won" if result.winner == side else "lost"
    standing = match.fighting
    return "drawn" if side in standing or not standing else "lost"


def finish(change: Change, history: list[Resolution]) -> None:
    match = change.match
    result = match.result
    assert result
    match.veterans, match.applicants, match.votes = {}, {}, {}
    if not match.has_record:
        return
    change.note(Finished(history))
    if result.cause == "closed" or match.terms.origin == "tutorial":
        return
    for seat in match.players:
        against_people = any(other.side != seat.side for other in match.players)
        outcome = _outcome_for(match, result, seat.side)
        change.results.append(PlayerResult(seat.user, outcome, against_people, *luck(history, seat.side)))
