"""Who meets whom in each round, and a round robin's table."""

from dataclasses import dataclass

from bot.leagues.redraw import fresh_round
from bot.leagues.views import MOST_PLAYERS, LeagueView, Pairing
from bot.matches.typed_terms import MOST_ROUNDS
from bot.runtime.durations import DAY

IDLE_SIGN_UP = 30 * DAY
NO_SHOWS_BEFORE_DROPPED = 2
WIN, DRAW = 3, 1
_LEAST_CAMPAIGN = 3


def _cycle(players: int) -> int:
    """The rounds in which everyone meets everyone once."""
    return players - 1 + players % 2


def round_count(league: LeagueView) -> int:
    players = len(league.entrants)
    if league.format == "knockout":
        return (players - 1).bit_length()
    return league.planned_rounds or max(_cycle(players), _LEAST_CAMPAIGN if league.campaign else 1, *league.missions)


def most_rounds(league: LeagueView) -> int:
    """However many players it may yet start with."""
    if league.stage != "signing up" or league.planned_rounds:
        return round_count(league)
    return (MOST_PLAYERS - 1).bit_length() if league.format == "knockout" else MOST_ROUNDS


def may_meet_again(league: LeagueView) -> bool:
    """Any pair may, since a newcomer changes the pairings."""
    return league.format == "round robin" and len(league.rounds) < round_count(league)


def _is_redrawn(league: LeagueView) -> bool:
    return any(one.missed for one in league.entrants)


def has_round_to_come(league: LeagueView, player: int) -> bool:
    """As far as is known."""
    return len(league.rounds) < round_count(league) and not league.closing and not is_knocked_out(league, player)


def is_knocked_out(league: LeagueView, player: int) -> bool:
    decisions = [one.decision for one in league.pairings if player in one.players and one.decision]
    return league.format == "knockout" and any(decision.winner != player for decision in decisions)


def byes_score(league: LeagueView) -> bool:
    """Where the rounds stop part-way through a cycle, some sit out more often than others, and must not lose by it."""
    if league.format == "knockout":
        return False
    return _is_redrawn(league) or round_count(league) % _cycle(len(league.entrants)) != 0


def round_name(league: LeagueView, number: int) -> str:
    names = ("the final", "the semi-finals", "the quarter-finals")
    to_go = round_count(league) - number
    return names[to_go] if league.format == "knockout" and to_go < len(names) else f"round {number}"


def round_robin(players: int, number: int) -> list[Pairing]:
    """By the circle method, from round 0. Everyone takes each side as evenly as may be, and in turn."""
    circle = _cycle(players)
    cycles, number = divmod(number, circle)
    gaps = range(1, circle // 2 + 1)
    pairings = [Pairing([(number + gap) % circle, (number - gap) % circle], swapped=gap % 2 == 0) for gap in gaps]
    pairings.append(Pairing([number, circle], swapped=number % 2 == 1) if circle < players else Pairing([number]))
    for pairing in pairings:
        pairing.swapped ^= cycles % 2 == 1
    return pairings


def first_knockout_round(players: int) -> list[Pairing]:
    """The top of the draw gets the byes, and its first two can meet only in the final."""
    slots = [0]
    while len(slots) < players:
        slots = [seed for high in slots for seed in (high, 2 * len(slots) - 1 - high)]
    return [Pairing([seed for seed in slots[at : at + 2] if seed < players]) for at in range(0, len(slots), 2)]


def next_round(league: LeagueView) -> list[Pairing]:
    number = len(league.rounds)
    if league.coming:
        return league.coming
    if league.format == "round robin":
        return fresh_round(league) if _is_redrawn(league) else round_robin(len(league.entrants), number)
    if not number:
        return first_knockout_round(len(league.entrants))
    through = [one.decision.winner for one in league.rounds[-1] if one.decision and one.decision.winner is not None]
    return [Pairing(through[at : at + 2], swapped=number % 2 == 1) for at in range(0, len(through), 2)]


@dataclass
class Results:
    player: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    margin: float = 0
    """All that they have scored in battle, less all that was scored against them."""
    granted: int = 0

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn + self.granted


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
            elif decision.is_draw:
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
    for row in rows:
        row.granted = league.table_grant(row.player)
    level = [one for one in league.pairings if len({rows[player].points for player in one.players}) == 1]
    among_level = _tally(len(rows), level)

    def rank(row: Results) -> tuple[bool, int, int, float]:
        # The order of two secret margins would tell whose ships cost more.
        margin = 0 if scores_are_secret(league) else round(row.margin, 3)
        return league.entrants[row.player].left, -row.points, -among_level[row.player].points, -margin

    return sorted(rows, key=rank)


def champion(league: LeagueView) -> int | None:
    """Of a league that is over."""
    final = league.rounds[-1][0].decision if league.rounds else None
    best = final.winner if league.format == "knockout" and final else table(league)[0].player
    return None if best is None or league.closing or league.entrants[best].left else best
