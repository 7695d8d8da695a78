"""Cloaking fields."""

from bot.display.hooks import Feature, SystemWords
from bot.display.text.templates import Sentences
from rules.features.cloaks.orders import BadCloak, BadSweep

SENTENCES: Sentences = {
    BadCloak.NO_TURNS: "that needs a number of turns, 1 to 3",
    BadCloak.NONE_WORKING: "it has no working cloak",
    BadCloak.TOO_LONG: "a cloak lasts 1 to {most} turns",
    BadCloak.JUST_RETURNED: "{ship} has just returned, and stays visible for this turn",
    BadCloak.ON_A_DECOY: "a decoy has no cloak",
    BadSweep.NO_NUMBER: "that needs a number of fire controls",
    BadSweep.NO_SENSOR: "{ship} has no enhanced or superior sensor working",
    BadSweep.TOO_MANY_CONTROLS: "{ship} has {free:#fire control} free",
}


FEATURE = Feature(sentences=SENTENCES, systems={"cloak": SystemWords("Hides the ship, if the battle allows cloaks")})
