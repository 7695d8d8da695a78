"""Striking a ship's colours."""

from bot.display.hooks import Feature
from bot.display.text.templates import Sentences
from rules.features.surrender.orders import BadStrike

SENTENCES: Sentences = {
    BadStrike.HAS_A_TARGET: "a ship that strikes surrenders, so that takes no target",
}


FEATURE = Feature(sentences=SENTENCES)
