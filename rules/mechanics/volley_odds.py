"""The exact spread of hull boxes that a volley takes, through any armour (G3, G5).

Piercing hits come first and are followed box by box. The rest can be taken in any order, so they are worked inward a
layer at a time, keeping only the damage that overflows and the number of rerolls that land on the next layer.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice, product
from math import comb
from typing import TypeVar

from rules.designs.catalogue import WEAPONS
from rules.designs.weapon import BeamDice, Hit, Shot, absorb, beam_score, outside_in
from rules.mechanics.shots import Chances, resolver_chances

K = TypeVar("K")
_Pierced = tuple[tuple[int, ...], int]
"""The armour that is left, and the hull that is lost."""
_Inward = tuple[int, int, int]
"""The damage carried to the next layer, that on the hull, and the rerolls."""

NEGLIGIBLE = 1e-12
_MOST_STEPS = 600_000


class TooManyDice(Exception):
    """Working it out would take more than its request's budget."""


@dataclass
class Budget:
    """The work that one request may spend on odds. No one volley may take more than half of what is left."""

    steps: int = field(default_factory=lambda: _MOST_STEPS)
    worked_out: dict[object, tuple[float, float]] = field(default_factory=dict)
    """The same volley often comes up in both halves of a turn."""


@dataclass
class Barrage:
    beam_dice: Counter[tuple[int, bool]] = field(default_factory=Counter)
    """By the screen that they are scored on, and whether they reroll."""
    shots: list[Chances] = field(default_factory=list)

    @classmethod
    def of(cls, shots: Iterable[Shot]) -> "Barrage":
        barrage = cls()
        for shot in shots:
            effect = WEAPONS[shot.weapon.kind].effect
            if isinstance(effect, BeamDice):
                barrage.beam_dice[effect.screen(shot), effect.rerolls] += effect.number(shot)
            else:
                barrage.shots.append(resolver_chances(effect, shot))
        return barrage

    def __add__(self, other: "Barrage") -> "Barrage":
        return Barrage(self.beam_dice + other.beam_dice, self.shots + other.shots)


@cache
def _dice(number: int, screen: int, rerolls: bool) -> dict[tuple[int, int], float]:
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
def _rerolls_up_to(number: int, most: int) -> list[tuple[int, float]]:
    """The likeliest first, with any higher score counted as `most`."""
    capped: dict[int, float] = defaultdict(float)
    for score, chance in _all_rerolls(number if most else 0).items():
        capped[min(score, most)] += chance
    return sorted(capped.items(), key=lambda pair: -pair[1])


def _by_depth(hits: tuple[Hit, ...]) -> tuple[int, int, int]:
    """What starts on the outermost layer, one deeper, and on the hull."""
    inner = sum(hit.amount // 2 for hit in hits if hit.kind == "half")
    direct = sum(hit.amount for hit in hits if hit.depth)
    return sum(hit.amount for hit in hits) - inner - direct, inner, direct


class HullLoss:
    def __init__(self, armour: list[int], hull: int, budget: Budget) -> None:
        self._armour, self._layers, self._hull = tuple(armour), outside_in(armour), hull
        self._budget, self._floor = budget, budget.steps // 2

    def _gather(self, outcomes: Iterable[tuple[K, float]]) -> dict[K, float]:
        spread: dict[K, float] = defaultdict(float)
        allowed, taken = self._budget.steps - self._floor, 0
        for outcome, chance in islice(outcomes, allowed + 1):
            spread[outcome] += chance
            taken += 1
        self._budget.steps -= taken
        if taken > allowed:
            raise TooManyDice
        return {outcome: chance for outcome, chance in spread.items() if chance > NEGLIGIBLE}

    def of(self, volley: Barrage) -> dict[int, float]:
        piercing = [shot for shot in volley.shots if any(hit.kind == "piercing" for hits in shot for hit in hits)]
        pierced = {(self._armour, 0): 1.0}
        for shot in piercing:
            pierced = self._gather(self._pierce(pierced, shot))
        opening = self._opening(volley, [shot for shot in volley.shots if shot not in piercing])
        through = {armour: self._inward(opening, [armour[n] for n in self._layers]) for armour, _ in pierced}
        return self._gather(
            (min(self._hull, lost + more), chance * also)
            for (armour, lost), chance in pierced.items()
            for more, also in through[armour].items()
        )

    def _pierce(self, spread: dict[_Pierced, float], shot: Chances) -> Iterator[tuple[_Pierced, float]]:
        for (armour, lost), before in spread.items():
            for hits, chance in shot.items():
                left = list(armour)
                more = sum(absorb(left, self._layers, hit) for hit in hits)
                yield (tuple(left), min(self._hull, lost + more)), before * chance

    def _opening(self, volley: Barrage, shots: list[Chances]) -> dict[tuple[int, ...], float]:
        """The chance of each: damage on the outermost layer, on the next, on the hull, and rerolls."""
        parts = [self._gather(((*_by_depth(hits), 0), chance) for hits, chance in shot.items()) for shot in shots]
        for (screen, rerolls), number in volley.beam_dice.items():
            dice = _dice(number, screen, rerolls)
            parts.append({(score, 0, 0, more): chance for (score, more), chance in dice.items()})
        spread: dict[tuple[int, ...], float] = {(0, 0, 0, 0): 1.0}
        for part in parts:
            spread = self._gather(
                ((a + e, b + f, c + g, d + h), before * chance)
                for (a, b, c, d), before in spread.items()
                for (e, f, g, h), chance in part.items()
                if before * chance > NEGLIGIBLE
            )
        return spread

    def _inward(self, opening: dict[tuple[int, ...], float], layers: list[int]) -> dict[int, float]:
        outermost, *inner = layers or [0]
        fatal = self._hull + sum(inner)
        spread = self._gather(
            ((min(fatal, max(0, outer - outermost) + deeper), direct, rerolls), chance)
            for (outer, deeper, direct, rerolls), chance in opening.items()
        )
        for boxes in inner:
            spread = self._gather(self._next_layer(spread, boxes, fatal))
            fatal -= boxes
        # Past the last layer, it no longer matters how deep anything lands.
        on_hull = self._gather(
            ((min(fatal, carried + direct), rerolls), chance) for (carried, direct, rerolls), chance in spread.items()
        )
        return self._gather(self._with_rerolls(on_hull, fatal))

    @staticmethod
    def _with_rerolls(spread: dict[tuple[int, int], float], fatal: int) -> Iterator[tuple[int, float]]:
        for (lost, rerolls), before in spread.items():
            for score, chance in _rerolls_up_to(rerolls, fatal - lost):
                if before * chance <= NEGLIGIBLE:
                    break
                yield lost + score, before * chance

    @staticmethod
    def _next_layer(spread: dict[_Inward, float], boxes: int, fatal: int) -> Iterator[tuple[_Inward, float]]:
        for (carried, direct, rerolls), before in spread.items():
            for (score, more), chance in _dice(rerolls if carried < fatal else 0, 0, True).items():
                if before * chance > NEGLIGIBLE:
                    yield (max(0, min(fatal, carried + score) - boxes), direct, more), before * chance
