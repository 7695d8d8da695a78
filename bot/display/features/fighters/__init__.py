"""Fighter groups."""

from bot.display.features.fighters.sentences import SENTENCES
from bot.display.hooks import Feature, ShelfWords, SystemWords

FEATURE = Feature(
    sentences=SENTENCES,
    systems={"bay": SystemWords("Holds a group of six", variants={"": "empty", "longrange": "long-range"})},
    shelves={"fighters": ShelfWords("Fighters", "Bays, with their groups")},
)
