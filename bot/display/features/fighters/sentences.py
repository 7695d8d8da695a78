"""The reasons that fighters have."""

from bot.display.text.templates import Sentences

SENTENCES: Sentences = {}
