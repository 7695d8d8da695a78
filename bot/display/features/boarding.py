"""Boarding."""

from bot.display.hooks import Feature
from bot.display.text.templates import Sentences
from rules.features.boarding.orders import BadBoarding

SENTENCES: Sentences = {
    BadBoarding.NO_CREW: "{ship} is a bioship, with no crew to send",
    BadBoarding.ONCE_ONLY: "{ship} has made its one boarding of the battle",
    BadBoarding.TOO_WEAK: "{ship} has too little hull left to raise a boarding party",
    BadBoarding.UNIDENTIFIED: "{target} is not an identified ship",
    BadBoarding.CREWLESS_TARGET: "{target} is a bioship, which cannot be boarded",
    BadBoarding.NOT_ALONGSIDE: "{target} {why}",
}


FEATURE = Feature(sentences=SENTENCES)
