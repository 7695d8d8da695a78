"""Fighter groups."""

from bot.display.features.fighters.sentences import SENTENCES
from bot.display.hooks import Feature

FEATURE = Feature(sentences=SENTENCES)
