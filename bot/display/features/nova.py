"""The nova cannon."""

from bot.display.hooks import Feature, SystemWords
from bot.display.text.templates import Sentences

SENTENCES: Sentences = {}


FEATURE = Feature(sentences=SENTENCES, systems={"nova": SystemWords("Sweeps all that is dead ahead, out to 72")})
