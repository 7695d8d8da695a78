"""The reflex field."""

from bot.display.hooks import Feature, SystemWords
from bot.display.text.templates import Sentences

SENTENCES: Sentences = {}


FEATURE = Feature(sentences=SENTENCES, systems={"reflex": SystemWords("May throw beams back at the firer")})
