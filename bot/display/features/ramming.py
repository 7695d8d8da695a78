"""Ramming."""

from bot.display.hooks import Feature
from bot.display.text.templates import Sentences
from rules.features.ramming.rationale import RamRationale

SENTENCES: Sentences = {
    RamRationale.MORE_TO_LOSE: (
        "{target} has more to lose than {ship}, so ram it. "
        "They must meet, the crew must roll a {nerve}, and both may be wrecked."
    ),
}


FEATURE = Feature(sentences=SENTENCES)
