"""Other words for the verbs, but for those of features, as `fold` leaves them."""

import re
from collections.abc import Collection
from itertools import product

from rules.designs import synonyms
from rules.orders.vocabulary import DONT, any_of


def phrases(*parts: Collection[str]) -> set[str]:
    """One of each part, in order. A part that holds an empty word may be left out."""
    return {" ".join(filter(None, words)) for words in product(*parts)}


THE = {"", "the"}
SWITCH_ON = {"activate", "engage", "raise", "use", "turn on", "switch on", "enable"}
SWITCH_OFF = {"deactivate", "disengage", "lower", "drop", "turn off", "switch off", "disable"}
RELEASE = {"launch", "release", "drop", "deploy", "fire", "eject", "pop"}

_COUNTS = {word: number for number, word in enumerate(synonyms.NUMBERS)} | {"a": 1, "an": 1, "a single": 1}
COUNT = rf"(?:[0-9]{{1,4}}(?![0-9])|{any_of(_COUNTS)})"
MU = r"(?: ?(?:mus?\b|inch(?:es)?\b|ins?\b(?! f)|units?\b|\"|''))"


def counted(said: str) -> int:
    """Of what `COUNT` matched."""
    return _COUNTS[said] if said in _COUNTS else int(said)


def switching_on(kind: str, *other_names: str) -> set[str]:
    """`activate the cloak` or `cloak on`, by any name that a design may give it."""
    names = {*synonyms.EVERY_NAME[kind], *other_names}
    return phrases(SWITCH_ON, THE, names) | phrases(names, {"", "on", "up"})


def switching_off(kind: str, *other_names: str) -> set[str]:
    names = {*synonyms.EVERY_NAME[kind], *other_names}
    return phrases(SWITCH_OFF, THE, names) | phrases(names, {"off", "down"})


_CORE = phrases(THE, {"core", "power core", "reactor", "reactor core"})
_DUMP = phrases({"dump", "eject", "jettison"}, _CORE)

SHIP_SYNONYMS: dict[str, Collection[str]] = {
    "fire": (
        *("shoot", "open fire", "attack", "engage", "fires", "firing", "shoots", "attacks", "engages", "opens fire"),
        *("shooting", "concentrate fire", "concentrate", "concentrate all fire", "focus fire", "focus"),
        *("return fire", "keep firing", "keep shooting", "broadside", "finish off", "take out", "unload"),
        *("commence firing", "blast", "hit", "kill", "destroy", "alpha strike", "fire back", "shoot back"),
    ),
    "hold": (
        *("hold fire", "cease fire", "no fire", "weapons hold", "weapons tight", "ceasefire", "check fire"),
        *("holds fire", "holding fire", "hold your fire", "hold all fire", "hold my fire", "hold weapons"),
        *(f"{word} {verb}" for word in DONT for verb in ("fire", "shoot", "open fire", "attack", "engage")),
        *(f"{word} {verb}" for word in ("will not", "won't", "does not", "doesn't") for verb in ("fire", "shoot")),
        *(f"{word} {verb}" for word in ("no", "stop", "cease", "without") for verb in ("firing", "shooting")),
    ),
    "open": ("open at", "open within", "open fire within", "hold fire until"),
    "close on": (
        *("close", "close in", "close in on", "close with", "close to", "close the range", "close the range to"),
        *("close the distance", "close the distance to", "closes on", "get closer", "get closer to", "get close to"),
        *("chase", "chase down", "pursue", "go after", "hunt", "intercept", "approach", "advance on", "bear down on"),
        *("go get", "get in there", "catch up with", "catch up to"),
    ),
    "keep": ("open to", "open range to", "open the range to", "open the distance to"),
    "go to": (
        *("goto", "goes to", "head for", "head to", "head towards", "head toward", "make for", "steer for"),
        *("move to", "fly to", "sail to", "proceed to", "go towards", "move towards", "move toward"),
        *("set course for", "set a course for", "set course to"),
    ),
    "hold station on": (
        *("hold station", "hold station with", "take station on", "station on", "escort", "shadow"),
        *("stay with", "keep with", "stay near", "stay close to", "keep close to"),
        *("stick with", "stick to", "stick close to", "stay by", "stay next to", "stay beside"),
    ),
    "hold position": ("stay here", "stay put", "wait here", "hold here"),
    "course off": (
        *("cancel course", "clear course", "end course", "no course", "close off", "station off", "escort off"),
        *("stop chasing", "stop closing", "stop escorting"),
    ),
    "deploy": {"deploys", "deployed", "set up", "sets up", "place", "put"},
    "rename": phrases({"rename", "renamed"}, {"", "to", "as"}) | {"call it", "name it", "is now called", "is called"},
    "salvo": phrases({"place", "put", "drop"}, {"", "a"}, {"salvo"}, {"", "marker", "counter"}),
    "repair": {"dc", "dcps", "damcon", "damage control parties", "damage control teams", "repairing", "work on"}
    | phrases({"try to", "attempt to"}, {"repair", "fix", "mend"})
    | {"fix", "mend", "repairs", "damage control", "dcp", "make repairs", "regenerate", "heal"},
    "emergency": phrases({"emergency", "immediate"}, {"repair", "repairs", "damage control", "dc"}),
    "dump": _DUMP | phrases(_DUMP | {"dump"}, {"if"}, THE, {"repair fails", "repairs fail"}) | {"core dump"},
    "target": {
        *("retarget", "re-target", "prioritise", "prioritize", "lock on", "lock onto", "lock on to"),
        *phrases({"primary", "priority", "new"}, {"target", "targets"}, {"", "is"}),
        *phrases({"switch", "shift", "change"}, {"target", "targets"}, {"to"}),
        *("target priority", "target priorities", "go for", "targets", "prefer", "priority", "always fire at"),
    },
    "squadron": phrases({"join", "joins", "form"}, {"squadron"}),
    "follow": {
        *("follows", "form on", "form up on", "keep station on"),
        *("fall in behind", "line astern of", "in formation with"),
    },
    "auto": {"auto fire", "autofire", "auto-fire", "automatic fire"},
    "clear": phrases({"cancel", "clear", "belay", "scrap"}, {"all orders", "my orders", "its orders", "everything"})
    | {"cancel", "cancel orders", "clear orders"},
}
BEFORE_ITS_SHIP = {"call": "rename", "name": "rename", "start": "deploy", "position": "deploy"}
"""These are verbs only with the ship straight after them, as in `call R21 Osprey`."""

MOTION = "(?:course|heading|speed|velocity|vector)"
_MATCH = re.compile(
    rf"(?:match(?:es|ing)?|same)(?: {MOTION} and {MOTION}| {MOTION})?(?: with| to| of| as)? "
    rf"(?!{MOTION}|and |as before$|before$)(?P<ship>.+?)(?:'s {MOTION}(?: and {MOTION})?)?"
)


def matched_ship(text: str) -> str | None:
    """The name in `match Heron`, or in `same course and speed as Heron`."""
    found = _MATCH.fullmatch(text)
    return found["ship"] if found else None
