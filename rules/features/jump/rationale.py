"""Why the captain jumps a ship out."""

from enum import auto

from rules.basics.reasons import Why


class JumpRationale(Why):
    DOOMED = auto()
