"""The nova cannon."""

from bot.display.hooks import Feature, SystemWords
from bot.display.text.templates import Sentences
from rules.features.nova.orders import BadNova

SENTENCES: Sentences = {
    BadNova.FIXED_THRUST: "{ship}'s computer is down, and this turn's fixed move spends thrust",
}


FEATURE = Feature(sentences=SENTENCES, systems={"nova": SystemWords("Sweeps all that is dead ahead, out to 72")})
