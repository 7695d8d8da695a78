"""The wave gun."""

from bot.display.hooks import Feature, SystemWords
from bot.display.text.templates import Sentences
from rules.features.wave_gun.orders import BadWave

SENTENCES: Sentences = {
    BadWave.NO_GUN: "{ship} has no wave gun",
    BadWave.NOT_CHARGED: '{gun} has {charge} of the {full} charge that it needs{idle:?; "% charge" starts charging it}',
}


FEATURE = Feature(sentences=SENTENCES, systems={"wave": SystemWords("Charges, then sweeps dead ahead to 36")})
