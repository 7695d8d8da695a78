"""Jumping out of a battle."""

from bot.display.hooks import Feature
from bot.display.text.templates import Sentences
from rules.features.jump.orders import BadJump
from rules.features.jump.rationale import JumpRationale

SENTENCES: Sentences = {
    BadJump.FIXED_THRUST: "{ship}'s fixed move spends thrust, and a jump allows none",
    BadJump.NEXT_THRUST: "{ship} can spend no thrust in the turn of its jump",
    JumpRationale.DOOMED: "{ship} cannot fight or get away, so jump it out, which saves half of what is left of it.",
}


FEATURE = Feature(sentences=SENTENCES)
