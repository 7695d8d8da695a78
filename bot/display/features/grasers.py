from bot.display.hooks import Feature, SystemWords
from rules.features.grasers.systems import BAND

FEATURE = Feature(
    systems={
        "graser": SystemWords(f"A beam with a die of damage for each hit, and {BAND} mu for each class"),
        "graser noreroll": SystemWords("A cheaper graser, whose 6s do not roll again"),
    }
)
