"""G2 to G5 and O3: how a weapon is declared, what its dice score, and how its hits pass through armour."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec

from rules.basics.dice import Chain
from rules.designs.system import System

Penetration = Literal["piercing", "half", "plain"]

HULL_DEPTH = 99
_BEAM_SCORES = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1))


class Hit(msgspec.Struct, frozen=True):
    kind: Penetration
    amount: int
    depth: int = 0
    """How many layers in from the outermost it starts."""


def beam_score(face: int, screen: int = 0, bonus: int = 0) -> int:
    return _BEAM_SCORES[screen][(max(1, min(6, face + bonus)) if bonus else face) - 1]


def beam_hits(dice: Iterable[Chain], screen: int = 0, bonus: int = 0) -> tuple[Hit, ...]:
    """Rerolls are unscreened and unmodified, and each lands a layer deeper."""
    hits = []
    for chain in dice:
        for depth, face in enumerate(chain):
            if score := beam_score(face) if depth else beam_score(face, screen, bonus):
                hits.append(Hit("plain", score, depth))
    return tuple(hits)


def total(hits: Iterable[Hit]) -> int:
    return sum([hit.amount for hit in hits])


def beam_total(dice: Iterable[Chain], screen: int = 0, bonus: int = 0) -> int:
    return total(beam_hits(dice, screen, bonus))


class Shot(msgspec.Struct, frozen=True):
    """One weapon's shot at one target: what the referee rolls, and what the odds and auto fire weigh."""

    weapon: System
    band: int
    """Counted from 0."""
    screen: int = 0
    """The target's screen level, dust included."""
    cloud_number: int = 1
    """G7: the least on its ship's cloud die that lets it fire."""


class Effect(msgspec.Struct, frozen=True):
    hits: tuple[Hit, ...] = ()
    knocks_out: bool = False


Roller = Callable[[str], int]
"""Rolls the shot's next die of the given kind."""
Resolver = Callable[[Shot, Roller], Effect]


@dataclass(frozen=True)
class BeamDice:
    number: Callable[[Shot], int]
    screened: bool
    rerolls: Callable[[Shot], bool] = lambda _: True
    heavy: bool = False
    """Each point that they score is not a point of damage but a half hit, of one damage die."""

    def screen(self, shot: Shot) -> int:
        return shot.screen if self.screened else 0


@dataclass(frozen=True)
class Weapon:
    band_length: Callable[[System], int]
    bands: Callable[[System], int]
    effect: BeamDice | Resolver
    """A resolver rolls whatever dice it likes, a fixed number at most, and reads `shot.screen` if screens count."""
    control: str | None = "guns"
    """Weapons with the same word share a fire control against one target. None needs none, and gets no assist."""
    picks_system: bool = False
    """It can be aimed at one system, and so fires only when it is named."""
    hits_on: Callable[[Shot], int] | None = None
    """Where its first die only hits or misses, the least that hits."""
    loaded: Callable[[System, int, bool], System] | None = None
    """As it is fired: from the power that is put through it, and whether its special load is chosen."""
    hull_cost: int = 0
    """The boxes of its own ship that a shot uses up."""


ThreatKind = Literal["salvo", "missile", "plasma", "group"]
COVER_RADIUS = 6


def _sixes(face: int) -> int:
    return int(face >= 6)


@dataclass(frozen=True)
class Defence:
    swarm_kills: Callable[[Chain, int, int], int]
    """Against a salvo or a group: from the dice, the group's screen and any bonus on the first die."""
    rerolls: bool = False
    bolt_kills: Callable[[int], int] | None = None
    """What a face takes off a plasma bolt, if it can fire at one."""
    covers: Literal["nobody", "by adfc", "by itself"] = "nobody"
    """How it can defend a friend."""
    one_for_each_threat: bool = False
    """Unordered, the referee uses no more of them than that."""
    hits_friend_on: int | None = None
    cover_radius: int = COVER_RADIUS
    only_when_ordered: bool = False

    def can_fire_at(self, threat: ThreatKind) -> bool:
        return threat != "plasma" or self.bolt_kills is not None

    def rerolls_against(self, threat: ThreatKind) -> bool:
        return self.rerolls and threat in ("salvo", "group")

    def kills(self, threat: ThreatKind, dice: Chain, screen: int, bonus: int = 0) -> int:
        """Before O4's halving."""
        if threat == "plasma":
            return self.bolt_kills(dice[0]) if self.bolt_kills else 0
        return _sixes(dice[0] + bonus) if threat == "missile" else self.swarm_kills(dice, screen, bonus)


PDS = Defence(lambda dice, screen, _: beam_total([dice], screen), rerolls=True, bolt_kills=_sixes, covers="by adfc")


HIT_ORDER = {"piercing": 0, "half": 1, "plain": 2}


def outside_in(armour: Sequence[int]) -> list[int]:
    """The layers that still have boxes, outermost first."""
    return [layer for layer in reversed(range(len(armour))) if armour[layer]]


def absorb(armour: list[int], layers: Sequence[int], hit: Hit) -> int:
    """Takes the hit off `armour` and returns what reaches the hull. `layers` is as the step began."""
    if hit.kind == "half":
        inner = hit.amount // 2
        return _soak(armour, layers[hit.depth :], hit.amount - inner) + _soak(armour, layers[hit.depth + 1 :], inner)
    return _soak(armour, layers[hit.depth :], hit.amount, most=1 if hit.kind == "piercing" else hit.amount)


def _soak(armour: list[int], layers: Sequence[int], amount: int, most: int | None = None) -> int:
    for layer in layers:
        taken = min(amount, armour[layer], most or amount)
        armour[layer] -= taken
        amount -= taken
    return amount
