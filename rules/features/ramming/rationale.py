"""Why the captain rams."""

from enum import auto

from rules.basics.reasons import Why


class RamRationale(Why):
    MORE_TO_LOSE = auto()
