"""The wave gun."""

from bot.display.hooks import Feature, SystemWords
from bot.display.text.templates import Sentences

SENTENCES: Sentences = {}


FEATURE = Feature(sentences=SENTENCES, systems={"wave": SystemWords("Charges, then sweeps dead ahead to 36")})
