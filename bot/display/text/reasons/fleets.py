"""Why a fleet cannot fight, and why limits cannot be set."""

from bot.display.text.limits import RACE_TITLES
from bot.display.text.templates import Sentences
from rules.drafting import Undraftable
from rules.limits.model import Disallowed
from rules.limits.names import name_of
from rules.limits.typed import LimitsFault
from rules.pickup import FleetFault
from rules.terrain import TerrainFault

_EXAMPLES = '"no fighters, no beam-4, humans only, no later systems, max mass 120, capitals 50%"'

SENTENCES: Sentences = {
    FleetFault.SHIP_COUNT: "a fleet has 1 to {most} ships",
    FleetFault.TOO_MANY_SYSTEMS: "a fleet has at most {most:,} systems in all",
    FleetFault.OVER_LIMIT: "it costs {points} points: {excess} over the limit",
    FleetFault.CLOAKED: "{design} has a cloak, and this battle allows none",
    FleetFault.OVER_SHARE: "it has {points} points in {what}: {excess} over the {most} allowed",
    Disallowed.RACE: lambda design, race: f"{design} has {RACE_TITLES[race]} technology, which is barred",
    Disallowed.SYSTEM: lambda design, barred: f'{design} breaks the limit "no {name_of(barred)}"',
    Disallowed.LATER: "{design} has later systems ({systems:commas}), which are barred",
    Disallowed.TOO_HEAVY: "{design} is mass {mass}, and the most allowed is {most}",
    Disallowed.CAPITAL: "{design} is a capital ship (over mass {over}), and those are barred",
    Disallowed.FIGHTERS: "{design} has fighters, which are barred",
    TerrainFault.NO_ROOM: "that table has no room for that terrain, clear of where the ships start",
    Undraftable.NO_SHIP: "Those limits leave no warship in the catalogue, even one with systems taken out. Ease them.",
    Undraftable.TOO_FEW_POINTS: (
        "Those limits leave no stock warship for {budget} points: the cheapest is {least}. Ease them, or add points."
    ),
    LimitsFault.TOO_LONG: "Limits are {most:,} characters at most.",
    LimitsFault.TOO_MANY: "Limits bar {most} systems at most. Bar a race, or all classes of a weapon, instead.",
    LimitsFault.UNKNOWN: 'I cannot read the limit "{text:.60}".{guess:? Did you mean "%"?} Write limits as in '
    + f"{_EXAMPLES}.",
    LimitsFault.BAR_OR_NOT: '"{text:.60}" does not say what to do with it. Write "no {text:.60}" to bar it.',
    LimitsFault.HUMAN_NAVY: (
        '"{text:.60}" names a human navy, and limits judge a ship by its technology, which those navies share. '
        'Write "no humans" or "humans only", or bar systems, as in "no salvo missiles".'
    ),
    LimitsFault.IS_A_RULE: (
        '"{text:.60}" is not clear. The sensor rules are turned off under rules, not limits. '
        'To bar a system, name it, as in "no superior sensors".'
    ),
    LimitsFault.NO_UNIT: '"{text:.60}" needs its unit. Write a mass as "max mass 120", and a share as "fighters 25%".',
    LimitsFault.BAD_SHARE: (
        '"{text:.60}" is no share that I can set. One is a whole percentage up to 100, of capital ships or fighters.'
    ),
    LimitsFault.BAD_MASS: '"{text:.60}" is out of range: a cap on mass is from 1 to {most:,}.',
    LimitsFault.TWO_NUMBERS: '"{text:.60}" contradicts an earlier limit. Give each once.',
    LimitsFault.RACES_UNCLEAR: (
        'It is not clear which races are barred. Write "only humans and Phalons", or "no" before each barred one.'
    ),
    LimitsFault.EVERY_RACE: "Those limits bar every race. At least one must be allowed.",
}
