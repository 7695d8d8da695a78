"""Mines, and sweeping for them."""

from bot.display.hooks import Feature, SystemWords
from bot.display.text.templates import Sentences

SENTENCES: Sentences = {}


FEATURE = Feature(
    sentences=SENTENCES,
    systems={
        "minesweeper": SystemWords("Clears the mines on its course"),
        "minelayer": SystemWords("Leaves mines in its wake", "mines"),
    },
)
