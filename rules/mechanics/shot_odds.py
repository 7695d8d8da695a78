"""The exact chances of one weapon's shot, found by running its own resolver over every face of its dice."""

from collections import defaultdict
from functools import cache
from itertools import product

from rules.designs.system import System
from rules.mechanics.weapons import WEAPONS, Hit, beam_score, total

Chances = dict[tuple[Hit, ...], float]

_AVERAGE_REROLL = 0.8
"""An unscreened beam die with its rerolls: x = 4/6 + x/6."""


@cache
def resolver_chances(kind: str, size: int, band: int) -> Chances:
    resolver = WEAPONS[kind].resolver
    assert resolver
    chances: Chances = defaultdict(float)
    for hit, damage in product(range(1, 7), repeat=2):
        chances[resolver(System("", kind, size), band, {"hit": hit, "damage": damage}.__getitem__).hits] += 1 / 36
    return dict(chances)


def screen_against(weapon: System, screen: int, dusty: bool) -> int:
    """G4, G7: the screen level that this weapon's dice are scored on."""
    return min(2, screen + dusty) if WEAPONS[weapon.kind].screened else 0


@cache
def average_beam_die(screen: int, bonus: int = 0, rerolls: bool = True) -> float:
    return (sum(beam_score(face, screen, bonus) for face in range(1, 7)) + _AVERAGE_REROLL * rerolls) / 6


@cache
def _average_resolved(kind: str, size: int, band: int) -> float:
    return sum(total(hits) * chance for hits, chance in resolver_chances(kind, size, band).items())


def average_damage(weapon: System, band: int, screen: int) -> float:
    profile = WEAPONS[weapon.kind]
    if profile.beam_dice:
        return profile.beam_dice(weapon, band) * average_beam_die(screen, 0, profile.rerolls)
    return _average_resolved(weapon.kind, weapon.size, band)
