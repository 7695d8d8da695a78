"""Boarding costs nothing if it fails, and takes a ship whole if it does not, so the captain steers for it."""

import numpy as np

from rules.captain.actors import Actor
from rules.captain.poses import HEADING, SPEED, Floats, range_between
from rules.features.boarding.model import BOARDING_RANGE, boarding_factors
from rules.pieces.condition import Condition
from rules.views.view import View

WORTH_TRYING = 0.4
_CHANCES = (0.02, 0.05, 0.18, 0.45, 0.78, 0.93, 0.98)
"""By the attacker's factors less the defender's, from -3."""


def capture_chance(boarder: Condition, target: Condition) -> float:
    attack, defence = boarding_factors(boarder), boarding_factors(target)
    if not (attack and boarder.in_control and boarder.design.crewed and target.design.crewed):
        return 0
    return _CHANCES[max(-3, min(3, attack - defence)) + 3] if defence else 1


def prize(view: View, boarder: Actor, target: Actor) -> float:
    """In damage, of coming alongside."""
    ship, chance = boarder.ship, capture_chance(boarder.ship, target.ship)
    able = not (ship.has_boarded or ship.decoy or view.field.is_vector) and target.id in view.names
    return chance * target.ship.hull * target.worth if able and chance >= WORTH_TRYING else 0


def alongside(poses: Floats, others: Floats) -> Floats:
    """X8, without vector movement: 1 where it holds."""
    close = range_between(poses, others) <= BOARDING_RANGE
    matched = (np.abs(poses[SPEED] - others[SPEED]) <= 1) & ((poses[HEADING] - others[HEADING] + 1) % 12 <= 2)
    return (close & matched).astype(np.float32)
