"""Cloaking fields."""

from bot.display.hooks import Feature
from bot.display.text.templates import Sentences

SENTENCES: Sentences = {}


FEATURE = Feature(sentences=SENTENCES)
