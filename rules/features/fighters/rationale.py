"""Why the captain sends its fighters where it does."""

from enum import auto

from rules.basics.reasons import Why


class FighterRationale(Why):
    INTERCEPTING = auto()
    STRIKING = auto()
