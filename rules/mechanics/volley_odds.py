"""The exact spread of hull boxes that a volley takes, through any armour (G3, G5).

Piercing hits come first and are followed box by box. The rest can be taken in any order, so they are worked inward a
layer at a time, keeping only the damage that overflows and the number of rerolls that land on the next layer.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from rules.designs.catalogue import WEAPONS
from rules.designs.weapon import BeamDice, Hit, Shot, absorb, outside_in
from rules.mechanics.dice_spreads import NEGLIGIBLE, beam_spread, heavy_rerolls_up_to, rerolls_up_to
from rules.mechanics.shots import Chances, resolver_chances

K = TypeVar("K")
_Pierced = tuple[tuple[int, ...], int]
"""The armour that is left, and the hull that is lost."""
_Opening = tuple[int, int, int, int, int]
"""The damage on the outermost layer, on the next and on the hull, then the plain rerolls and the heavy ones."""
_Inward = tuple[int, int, int, int]
"""The damage carried to the next layer and that on the hull, then the rerolls likewise."""
_Heavy = dict[tuple[int, int, int], float]
"""By the damage that a layer could take, that which passes it, and the rerolls that land on the next."""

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
    heavy_dice: Counter[tuple[int, bool]] = field(default_factory=Counter)
    shots: list[Chances] = field(default_factory=list)

    @classmethod
    def of(cls, shots: Iterable[Shot]) -> "Barrage":
        barrage = cls()
        for shot in shots:
            effect = WEAPONS[shot.weapon.kind].effect
            if isinstance(effect, BeamDice):
                dice = barrage.heavy_dice if effect.heavy else barrage.beam_dice
                dice[effect.screen(shot), effect.rerolls(shot)] += effect.number(shot)
            else:
                barrage.shots.append(resolver_chances(effect, shot))
        return barrage

    def __add__(self, other: "Barrage") -> "Barrage":
        return Barrage(self.beam_dice + other.beam_dice, self.heavy_dice + other.heavy_dice, self.shots + other.shots)


def _by_depth(hits: tuple[Hit, ...]) -> tuple[int, int, int]:
    """What starts on the outermost layer, one deeper, and on the hull."""
    inner = sum(hit.amount // 2 for hit in hits if hit.kind == "half")
    direct = sum(hit.amount for hit in hits if hit.depth)
    return sum(hit.amount for hit in hits) - inner - direct, inner, direct


def _with_plain_dice(spread: dict[_Inward, float], boxes: int, fatal: int) -> Iterator[tuple[_Inward, float]]:
    """Their rerolls are rolled, and then so many boxes take what they can."""
    for (carried, direct, rerolls, heavy), before in spread.items():
        for (score, more), chance in beam_spread(rerolls if carried < fatal else 0, 0, True).items():
            if before * chance > NEGLIGIBLE:
                yield (max(0, min(fatal, carried + score) - boxes), direct, more, heavy), before * chance


def _with_a_half_hit(
    spread: dict[tuple[int, int], float], boxes: int, fatal: int
) -> Iterator[tuple[tuple[int, int], float]]:
    for (outer, deeper), before in spread.items():
        for face in range(1, 7):
            taken = min(boxes - outer, face - face // 2)
            yield (outer + taken, min(fatal, deeper + face - taken)), before / 6


def _with_heavy_rerolls(spread: _Heavy, fatal: int) -> Iterator[tuple[tuple[int, int, int], float]]:
    for (outer, deeper, rerolls), before in spread.items():
        for damage, chance in heavy_rerolls_up_to(rerolls if deeper < fatal else 0, fatal):
            if before * chance <= NEGLIGIBLE:
                break
            yield (outer, min(fatal, deeper + damage), 0), before * chance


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
        spread = self._gather(
            (min(self._hull, lost + more), chance * also)
            for (armour, lost), chance in pierced.items()
            for more, also in through[armour].items()
        )
        # The negligible cases are shared out, so that what is certain stays so.
        followed = sum(spread.values())
        return {lost: chance / followed for lost, chance in spread.items()}

    def _pierce(self, spread: dict[_Pierced, float], shot: Chances) -> Iterator[tuple[_Pierced, float]]:
        for (armour, lost), before in spread.items():
            for hits, chance in shot.items():
                left = list(armour)
                more = sum(absorb(left, self._layers, hit) for hit in hits)
                yield (tuple(left), min(self._hull, lost + more)), before * chance

    def _opening(self, volley: Barrage, shots: list[Chances]) -> dict[_Opening, float]:
        """What the outermost layer could never take is counted on the next, so that fewer cases differ."""
        layers = [self._armour[n] for n in self._layers] or [0]
        boxes, fatal = layers[0], self._hull + sum(layers[1:])
        parts: list[dict[_Opening, float]] = []
        for (screen, rerolls), number in volley.heavy_dice.items():
            heavy = self._heavy(beam_spread(number, screen, rerolls), layers)
            parts.append({(outer, deeper, 0, 0, more): chance for (outer, deeper, more), chance in heavy.items()})
        parts += [self._gather(((*_by_depth(hits), 0, 0), chance) for hits, chance in shot.items()) for shot in shots]
        for (screen, rerolls), number in volley.beam_dice.items():
            dice = beam_spread(number, screen, rerolls)
            parts.append({(score, 0, 0, more, 0): chance for (score, more), chance in dice.items()})
        spread: dict[_Opening, float] = {(0, 0, 0, 0, 0): 1.0}
        for part in parts:
            spread = self._gather(
                ((min(boxes, a + f), min(fatal, b + g + max(0, a + f - boxes)), c + h, d + i, e + j), before * chance)
                for (a, b, c, d, e), before in spread.items()
                for (f, g, h, i, j), chance in part.items()
                if before * chance > NEGLIGIBLE
            )
        return spread

    def _heavy(self, dice: dict[tuple[int, int], float], layers: list[int]) -> _Heavy:
        """For heavy dice that land on the first of these layers. From the last, rerolls go straight to the hull."""
        boxes, fatal = layers[0], self._hull + sum(layers[1:])
        by_score = [{(0, 0): 1.0}]
        for _ in range(max(score for score, _ in dice)):
            by_score.append(self._gather(_with_a_half_hit(by_score[-1], boxes, fatal)))
        spread = self._gather(
            ((outer, deeper, more), chance * also)
            for (score, more), chance in dice.items()
            for (outer, deeper), also in by_score[score].items()
            if chance * also > NEGLIGIBLE
        )
        return spread if layers[1:] else self._gather(_with_heavy_rerolls(spread, fatal))

    def _inward(self, opening: dict[_Opening, float], layers: list[int]) -> dict[int, float]:
        outermost, *inner = layers or [0]
        fatal = self._hull + sum(inner)
        spread = self._gather(
            ((min(fatal, max(0, outer - outermost) + deeper), direct, rerolls, heavy), chance)
            for (outer, deeper, direct, rerolls, heavy), chance in opening.items()
        )
        for depth, boxes in enumerate(inner):
            spread = self._next_layer(spread, inner[depth:], fatal)
            fatal -= boxes
        # Past the last layer, it no longer matters how deep anything lands.
        on_hull = self._gather(
            ((min(fatal, carried + direct), rerolls), chance)
            for (carried, direct, rerolls, _), chance in spread.items()
        )
        return self._gather(self._with_rerolls(on_hull, fatal))

    def _next_layer(self, spread: dict[_Inward, float], layers: list[int], fatal: int) -> dict[_Inward, float]:
        """All that starts on a layer adds up, so the plain rerolls can take their boxes before the heavy ones."""
        boxes = layers[0]
        numbers = {heavy for *_, heavy in spread} - {0}
        if not numbers:
            return self._gather(_with_plain_dice(spread, boxes, fatal))
        spread = self._gather(_with_plain_dice(spread, 0, fatal))
        dice = {0: {(0, 0, 0): 1.0}} | {one: self._heavy(beam_spread(one, 0, True), layers) for one in numbers}
        return self._gather(
            ((min(fatal - boxes, max(0, carried + outer - boxes) + deeper), direct, rerolls, more), before * chance)
            for (carried, direct, rerolls, heavy), before in spread.items()
            for (outer, deeper, more), chance in dice[heavy if carried < fatal else 0].items()
            if before * chance > NEGLIGIBLE
        )

    @staticmethod
    def _with_rerolls(spread: dict[tuple[int, int], float], fatal: int) -> Iterator[tuple[int, float]]:
        for (lost, rerolls), before in spread.items():
            for score, chance in rerolls_up_to(rerolls, fatal - lost):
                if before * chance <= NEGLIGIBLE:
                    break
                yield lost + score, before * chance
