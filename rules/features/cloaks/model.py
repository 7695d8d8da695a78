from enum import auto

from rules.basics.reasons import Why
from rules.pieces.abilities import FIGHTING, Act, Bar, Model


class Cloaking(Why):
    CLOAKED = auto()


def sweep_number(found_in: int | None, turn: int) -> int:
    """S10: the least that locates a ship, given the turn in which the side's sweeps last found it."""
    return 5 if found_in is not None and found_in >= turn - 1 else 6


def sweep_chance(dice: int, number: int) -> float:
    return 1 - ((number - 1) / 6) ** dice


_BARRED = (*FIGHTING, Act.SWEEP, Act.CHANGE_COURSE, Act.TAKE_STANCE)

FEATURE = Model(bars=(Bar(Cloaking.CLOAKED, _BARRED, lambda ship: ship.cloaked),))
