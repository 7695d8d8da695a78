"""The chance of each result from a handful of beam dice, or of their rerolls (G3)."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import product
from math import comb

from rules.designs.weapon import beam_score

NEGLIGIBLE = 1e-9
"""Rarer cases are not followed. Together they come to under a hundredth of one percent."""


@cache
def beam_spread(number: int, screen: int, rerolls: bool) -> dict[tuple[int, int], float]:
    """The chance of each score and number of rerolls."""
    ones = sum(beam_score(face, screen) for face in range(1, 6)) / 5
    spread: dict[tuple[int, int], float] = defaultdict(float)
    for sixes in range(number + 1):
        rest, likely = number - sixes, comb(number, sixes) * 5 ** (number - sixes) / 6**number
        for scored in range(rest + 1) if likely > NEGLIGIBLE else ():
            chance = likely * comb(rest, scored) * ones**scored * (1 - ones) ** (rest - scored)
            spread[scored + sixes * beam_score(6, screen), sixes if rerolls else 0] += chance
    return {outcome: chance for outcome, chance in spread.items() if chance > NEGLIGIBLE}


@cache
def _all_rerolls(number: int) -> dict[int, float]:
    """The chance of each score from that many rerolls and all those that they earn."""
    if not number:
        return {0: 1.0}
    total: dict[int, float] = defaultdict(float)
    if number == 1:
        from_sixes, chance = 0, 1 / 6
        while chance > NEGLIGIBLE:
            for face in range(1, 6):
                total[from_sixes + beam_score(face)] += chance
            from_sixes, chance = from_sixes + beam_score(6), chance / 6
        return dict(total)
    half = number // 2
    for (one, chance), (other, also) in product(_all_rerolls(half).items(), _all_rerolls(number - half).items()):
        total[one + other] += chance * also
    return {score: chance for score, chance in total.items() if chance > NEGLIGIBLE}


@lru_cache(maxsize=4096)
def rerolls_up_to(number: int, most: int) -> list[tuple[int, float]]:
    """The likeliest first, with any higher score counted as `most`."""
    capped: dict[int, float] = defaultdict(float)
    for score, chance in _all_rerolls(number if most else 0).items():
        capped[min(score, most)] += chance
    return sorted(capped.items(), key=lambda pair: -pair[1])


@lru_cache(maxsize=1024)
def heavy_rerolls_up_to(number: int, most: int) -> list[tuple[int, float]]:
    """Likewise for their damage, where each point that they score is a die of it."""
    scores = dict(rerolls_up_to(number, most))
    capped: dict[int, float] = defaultdict(float)
    sums = {0: 1.0}
    for score in range(max(scores) + 1):
        following: dict[int, float] = defaultdict(float)
        for damage, chance in sums.items():
            capped[damage] += chance * scores.get(score, 0)
            for face in range(1, 7):
                following[min(most, damage + face)] += chance / 6
        sums = following
    return sorted(capped.items(), key=lambda pair: -pair[1])
