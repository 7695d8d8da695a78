"""The vapour shroud."""

from bot.display.hooks import Feature, SystemWords
from bot.display.text.templates import Sentences
from rules.features.shroud.orders import BadShroud

SENTENCES: Sentences = {
    BadShroud.NONE_WORKING: "{ship} has no working shroud",
}


FEATURE = Feature(sentences=SENTENCES, systems={"shroud": SystemWords("A defensive cloud")})
