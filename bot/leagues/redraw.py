"""A round robin's pairings once someone has joined late, and the circle no longer fits."""

from collections import Counter
from itertools import combinations

from bot.leagues.views import LeagueView, Pairing


class _Past:
    """Who has met whom, on which side, and who has sat out."""

    def __init__(self, league: LeagueView) -> None:
        self._league = league
        self._byes = Counter(one.players[0] for one in league.pairings if len(one.players) == 1)
        self._met: dict[frozenset[int], list[int]] = {}
        self._sides: dict[int, list[int]] = {}
        """For each battle in turn, 1 for the first side and -1 for the second."""
        for number, played in enumerate(league.rounds, 1):
            for pairing in (one for one in played if len(one.players) == 2):
                self._met.setdefault(frozenset(pairing.players), []).append(number)
                for player, side in zip(pairing.seating, (1, -1), strict=True):
                    self._sides.setdefault(player, []).append(side)

    def next_to_rest(self, players: list[int]) -> int:
        league = self._league
        return min(players, key=lambda player: (league.is_new(league.entrants[player]), self._byes[player], player))

    def staleness(self, one: int, other: int) -> int:
        """A meeting more outweighs however lately they met."""
        rounds = self._met.get(frozenset((one, other)), [])
        return 10_000 * len(rounds) ** 2 + max(rounds, default=0) ** 2

    def seated(self, players: tuple[int, int]) -> Pairing:
        """The first side goes to whoever has had it least, or else had the second last."""

        def lean(player: int) -> tuple[int, list[int]]:
            sides = self._sides.get(player, [])
            return sum(sides), sides[::-1]

        return Pairing(sorted(players, key=lean))


def _improved(pairs: list[tuple[int, int]], past: _Past) -> bool:
    """Swaps the partners of the first two pairs that are fresher for it."""
    for first, second in combinations(range(len(pairs)), 2):
        (a, b), (c, d) = pairs[first], pairs[second]
        for one, other in (((a, c), (b, d)), ((a, d), (b, c))):
            if past.staleness(*one) + past.staleness(*other) < past.staleness(a, b) + past.staleness(c, d):
                pairs[first], pairs[second] = one, other
                return True
    return False


def fresh_round(league: LeagueView) -> list[Pairing]:
    """Of those who are still in, with as few repeats as it can find."""
    past = _Past(league)
    waiting = [place for place, one in enumerate(league.entrants) if not one.left]
    resting = [past.next_to_rest(waiting)] if len(waiting) % 2 else []
    waiting = [player for player in waiting if player not in resting]
    pairs = []
    while waiting:
        player = waiting.pop()
        _, rival = min((past.staleness(player, other), other) for other in waiting)
        waiting.remove(rival)
        pairs.append((rival, player))
    while _improved(pairs, past):
        pass
    return [*map(past.seated, pairs), *(Pairing([player]) for player in resting)]


def with_room_for(league: LeagueView, newcomer: int) -> list[Pairing]:
    """The coming round, which its players have been told, changed as little as will give the newcomer a battle."""
    coming, past = list(league.coming), _Past(league)
    present = [league.present(one) for one in coming]
    for place, players in enumerate(present):
        if len(players) == 1:
            coming[place] = past.seated((players[0], newcomer))
            return coming
    resting = past.next_to_rest([player for players in present for player in players])
    for place, pairing in enumerate(coming):
        coming[place] = Pairing([newcomer if player == resting else player for player in pairing.seating])
    return [*coming, Pairing([resting])]
