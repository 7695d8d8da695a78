"""What a nova cannon or a wave gun sends dead ahead."""

from bot.display.hooks import Feature
from bot.display.text.templates import Sentences
from rules.features.fronts.orders import BadFront

SENTENCES: Sentences = {
    BadFront.HAS_A_TARGET: "that fires dead ahead, and takes no target",
    BadFront.OTHER_WEAPONS: "a ship that makes a front fires nothing else",
    BadFront.SECOND: "{ship} makes only one front in a half-turn",
}


FEATURE = Feature(sentences=SENTENCES)
