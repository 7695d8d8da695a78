from enum import auto

from rules.advice.hooks import AdviceHooks
from rules.basics.reasons import Why


class WaveSilence(Why):
    FIRES_IT_ALONE = auto()


FEATURE = AdviceHooks(silence=lambda ship, _: WaveSilence.FIRES_IT_ALONE() if ship.now.waving else None)
