"""What one ship and its foes can do to each other, for many poses at once."""

import numpy as np

from rules.captain.actors import Actor
from rules.captain.firepower import TABLE, cells, facing, firepower, lines_between, within
from rules.captain.objective_worth import ObjectiveWorth
from rules.captain.poses import Floats


def _table(objectives: ObjectiveWorth, shooter: Actor, target: Actor) -> Floats:
    """What a half-turn of its fire and sensors is worth."""
    table: Floats = np.minimum(firepower(shooter.armament, target.protection), target.toughness + 4) * np.float32(
        target.worth
    )
    worth, reach = objectives.sighting(shooter, target)
    return table + np.float32(worth) * within(reach) if worth else table


class Exchange:
    def __init__(self, objectives: ObjectiveWorth, actor: Actor, foes: list[Actor]) -> None:
        self._given = np.array([_table(objectives, actor, foe) for foe in foes], np.float32).ravel()
        self._taken = np.array([_table(objectives, foe, actor) for foe in foes], np.float32).ravel()

    def __call__(self, poses: Floats, foes: Floats, first_foe: int = 0) -> tuple[Floats, Floats]:
        """Given and taken. After their rows, `foes` has one more axis than `poses`, and the rest broadcast."""
        tables = (first_foe + np.arange(foes.shape[1], dtype=np.int32)).reshape(-1, *[1] * (poses.ndim - 1)) * TABLE
        lines = lines_between(cells(poses), cells(foes))
        given = self._given.take(lines + facing(poses) + tables)
        return given, self._taken.take(lines + (facing(foes, backwards=True) + tables))
