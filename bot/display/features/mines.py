"""Mines, and sweeping for them."""

from bot.display.hooks import Feature, SystemWords
from bot.display.text.templates import Sentences
from rules.features.mines.orders import BadMines

SENTENCES: Sentences = {
    BadMines.NO_NUMBER: "that needs a number of mines, or nothing more",
    BadMines.NONE_LEFT: "{ship} has no mine left",
    BadMines.TOO_MANY: "{ship} can lay {most:#mine} in a half-turn",
}


FEATURE = Feature(
    sentences=SENTENCES,
    systems={
        "minesweeper": SystemWords("Clears the mines on its course"),
        "minelayer": SystemWords("Leaves mines in its wake", "mines"),
    },
)
