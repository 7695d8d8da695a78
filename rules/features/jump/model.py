"""What a ship gives up to prepare a jump, and what makes one risky."""

from enum import auto

from rules.basics.geometry import Point, near
from rules.basics.reasons import Why
from rules.pieces.abilities import MANOEUVRING, Act, Bar, Model
from rules.pieces.battlefield import Battlefield

JUMP_RADIUS = 6
JUMP_FAILS_ON = 1
JUMP_DESTROYS_ON = 5


class JumpRationale(Why):
    DOOMED = auto()


class Jumping(Why):
    PREPARING = auto()
    DRIVE_DOWN = auto()


def asteroid_near_jump(field: Battlefield, at: Point) -> bool:
    return any(near(at, asteroid.at, asteroid.radius + JUMP_RADIUS) for asteroid in field.asteroids)


_BARRED = (Act.ATTACK, Act.LAUNCH, *MANOEUVRING, Act.RELEASE_DECOY, Act.TAKE_STANCE)
_NO_DRIVE = Bar(Jumping.DRIVE_DOWN, (Act.USE_FTL,), lambda ship: not ship.working("ftl"))

FEATURE = Model(bars=(Bar(Jumping.PREPARING, _BARRED, lambda ship: ship.stance == "jump"), _NO_DRIVE))
