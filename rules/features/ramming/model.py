from enum import auto

from rules.basics.reasons import Why

RAM_RANGE = 2
NERVE = 6


class RamRationale(Why):
    MORE_TO_LOSE = auto()
