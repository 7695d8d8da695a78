"""A round robin's table."""

from dataclasses import dataclass

from bot.leagues.schedule import byes_score
from bot.leagues.views import LeagueView, Pairing

WIN, DRAW = 3, 1


@dataclass
class Results:
    player: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    margin: float = 0
    """All that they have scored in battle, less all that was scored against them."""

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn


def _tally(players: int, pairings: list[Pairing]) -> list[Results]:
    rows = [Results(player) for player in range(players)]
    for pairing in pairings:
        decision = pairing.decision
        if not decision or decision.how == "bye":
            continue
        for player, rival in (pairing.players, pairing.players[::-1]):
            row = rows[player]
            row.margin += decision.scores.get(player, 0) - decision.scores.get(rival, 0)
            if decision.winner == player:
                row.won += 1
            elif decision.winner is None and decision.how == "played":
                row.drawn += 1
            else:
                row.lost += 1
    return rows


def scores_are_secret(league: LeagueView) -> bool:
    return bool(league.terms.points) and league.stage != "over"


def table(league: LeagueView) -> list[Results]:
    """By points, then points among those who are level, then margin, then the draw. Those who left come last."""
    rows = _tally(len(league.entrants), league.pairings)
    for pairing in league.pairings if byes_score(league) else ():
        if pairing.decision and pairing.decision.how == "bye":
            rows[pairing.players[0]].won += 1
    level = [one for one in league.pairings if len({rows[player].points for player in one.players}) == 1]
    among_level = _tally(len(rows), level)

    def rank(row: Results) -> tuple[bool, int, int, float]:
        # The order of two secret margins would tell whose ships cost more.
        margin = 0 if scores_are_secret(league) else round(row.margin, 3)
        return league.entrants[row.player].left, -row.points, -among_level[row.player].points, -margin

    return sorted(rows, key=rank)
