from bot.display.hooks import Feature, SystemWords
from rules.designs.notation import gun_of
from rules.mechanics.weapons import reach

_NAME = "torpedo long"

FEATURE = Feature(systems={_NAME: SystemWords(f"One heavy hit that ignores screens, out to {reach(gun_of(_NAME))} mu")})
