"""Cloaking fields."""

from bot.display.hooks import Feature, SystemWords
from bot.display.text.templates import Sentences

SENTENCES: Sentences = {}


FEATURE = Feature(sentences=SENTENCES, systems={"cloak": SystemWords("Hides the ship, if the battle allows cloaks")})
