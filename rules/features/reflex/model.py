"""What a reflex field costs its ship, and what it does with the damage that one ship scores on it."""

from enum import auto

from rules.basics.geometry import divide_up
from rules.basics.reasons import Why
from rules.designs.catalogue import WEAPONS
from rules.designs.weapon import BeamDice
from rules.pieces.abilities import FIGHTING, Act, Bar, Model


class Reflecting(Why):
    FIELD_UP = auto()


def is_reflected(kind: str) -> bool:
    """It meets the weapons that screens do, unless their dice are heavy."""
    effect = WEAPONS[kind].effect
    return isinstance(effect, BeamDice) and effect.screened and not effect.heavy


def reflect(scored: int, die: int) -> tuple[int, int]:
    """What the ship takes, and what the firer does."""
    half = divide_up(scored, 2)
    return ((scored, 0), (half, 0), (0, 0), (0, 0), (0, half), (0, scored))[die - 1]


_BARRED = (*FIGHTING, Act.RELEASE_DECOY, Act.TAKE_STANCE)

FEATURE = Model(bars=(Bar(Reflecting.FIELD_UP, _BARRED, lambda ship: ship.stance == "reflex"),))
