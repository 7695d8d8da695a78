"""What a nova cannon or a wave gun sends dead ahead."""

from bot.display.hooks import Feature
from bot.display.text.templates import Sentences

SENTENCES: Sentences = {}


FEATURE = Feature(sentences=SENTENCES)
