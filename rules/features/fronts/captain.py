"""What the captain reckons that a front will do, and its care to keep out of those in flight."""

from collections.abc import Iterable
from itertools import chain

import msgspec

from rules.basics.geometry import Point
from rules.captain.firepower import Mount, Protection, can_use
from rules.captain.hooks import CaptainHooks
from rules.doctrine.paths import next_stop
from rules.features.fronts.model import PHASES, stretch_over
from rules.mechanics.weapons import Aim
from rules.pieces.abilities import Act
from rules.pieces.feature_pieces import Front
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.views.view import View

_READY = 0.4
"""The share of fire phases in which a ship is able and willing to make one."""
_STAYS_IN_LINE = 0.5
"""The share of a front's damage that lining it up is worth, since the enemy may not hold its course."""


class _Projector(msgspec.Struct, frozen=True):
    kind: str

    def average(self, aim: Aim, target: Protection) -> float:
        """The fore arc is about as wide as it is long, and a front sweeps a strip of it."""
        over = [one for one in chain(*PHASES[self.kind]) if "F" in aim.arcs and one.near < aim.length <= one.far]
        return _READY * sum(one.average * min(1, one.width / aim.length) for one in over)


def _mounts(ship: Ship, mounts: list[Mount]) -> list[Mount]:
    kinds = dict.fromkeys(one.kind for one in ship.ready(*PHASES) if can_use(ship, Act.ATTACK, one))
    return [*mounts, *map(_Projector, kinds)]


def _swept(view: View, front: Front, places: Iterable[Point]) -> float:
    stretches = [stretch_over(view.field, front, at) for at in places]
    return sum(stretch.average for stretch in stretches if stretch)


def lining_up(view: View, front: Front, enemies: Iterable[Point]) -> float:
    """What it is worth to be able to make that front, with the enemy expected in those places."""
    return _STAYS_IN_LINE * _swept(view, front, enemies)


def _path_cost(view: View, ship: Ship, ends: list[Motion]) -> float:
    return sum(_swept(view, front, [next_stop(view, ends).at]) for front in view.fronts)


FEATURE = CaptainHooks(mounts=_mounts, path_cost=_path_cost)
