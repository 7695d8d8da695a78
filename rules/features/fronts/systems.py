from dataclasses import dataclass
from typing import NamedTuple

from rules.basics.dice import AVERAGE_DIE
from rules.designs.system_type import SystemType


class Stretch(NamedTuple):
    near: float
    far: float
    width: int
    dice: int

    @property
    def average(self) -> float:
        return self.dice * AVERAGE_DIE


@dataclass(frozen=True)
class FrontWeapon(SystemType):
    phases: tuple[tuple[Stretch, ...], ...] = ()
    """What its front sweeps in each fire phase, the nearest first."""
    attacks: bool = True
    fires_ahead: bool = True
