"""The vapour shroud."""

from bot.display.hooks import Feature, SystemWords
from bot.display.text.templates import Sentences

SENTENCES: Sentences = {}


FEATURE = Feature(sentences=SENTENCES, systems={"shroud": SystemWords("A defensive cloud")})
