"""O3, O5 and O6: the ways in which a weapon can shoot at fighters and ordnance."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules.basics.dice import Chain
from rules.basics.geometry import divide_up
from rules.designs.hits import beam_score, beam_total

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


def _fives(dice: Chain, _screen: int, bonus: int) -> int:
    return (dice[0] + bonus >= 5) + sum(face >= 5 for face in dice[1:])


PDS = Defence(lambda dice, screen, _: beam_total([dice], screen), rerolls=True, bolt_kills=_sixes, covers="by adfc")
LIGHT_BEAM = Defence(_fives, rerolls=True)
LIGHT_GUN = Defence(_fives)
SCATTER = Defence(
    lambda dice, screen, _: divide_up(dice[0], 1 + screen),
    bolt_kills=beam_score,
    covers="by itself",
    one_for_each_threat=True,
    hits_friend_on=1,
)
