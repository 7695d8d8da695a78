"""The sides, with who plays each."""

from collections.abc import Mapping

from bot.display.text.markup import mention
from bot.display.text.words import side_name, some_of
from bot.matches.model.match import COMPUTER, Match


def side_and_players(match: Match, side: str) -> str:
    players = [mention(seat.user) if seat.user != COMPUTER else "computer" for seat in match.team(side)]
    return f"{side_name(side)} ({some_of(players, 3)})" if players else side_name(side)


def standings(match: Match, scores: Mapping[str, float] | None) -> str:
    if not scores:
        return ", ".join(side_and_players(match, side) for side in match.sides)
    return ", ".join(f"{side_and_players(match, side)} {scores[side]:.0f}" for side in match.sides)
