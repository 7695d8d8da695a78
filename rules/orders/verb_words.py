"""Other words for the verbs of deployment, ordnance, defence, repairs and doctrine, as `fold` leaves them."""

import re
from collections.abc import Collection
from itertools import product

from rules.designs import synonyms
from rules.orders.vocabulary import any_of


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

SHIP_SYNONYMS = {
    "deploy": {"deploys", "deployed", "set up", "sets up", "place", "put"},
    "rename": phrases({"rename", "renamed"}, {"", "to", "as"}) | {"call it", "name it", "is now called", "is called"},
    "salvo": phrases({"place", "put", "drop"}, {"", "a"}, {"salvo"}, {"", "marker", "counter"}),
    "repair": {"dc", "dcps", "damcon", "damage control parties", "damage control teams", "repairing", "work on"}
    | phrases({"try to", "attempt to"}, {"repair", "fix", "mend"})
    | {"make repairs", "regenerate", "heal"},
    "emergency": phrases({"emergency", "immediate"}, {"repair", "repairs", "damage control", "dc"}),
    "dump": _DUMP | phrases(_DUMP | {"dump"}, {"if"}, THE, {"repair fails", "repairs fail"}) | {"core dump"},
    "target": {
        *("retarget", "re-target", "prioritise", "prioritize", "lock on", "lock onto", "lock on to"),
        *phrases({"primary", "priority", "new"}, {"target", "targets"}, {"", "is"}),
        *phrases({"switch", "shift", "change"}, {"target", "targets"}, {"to"}),
        *("target priority", "target priorities", "go for"),
    },
    "squadron": phrases({"join", "joins", "form"}, {"squadron"}),
    "follow": {"form up on", "fall in behind", "line astern of", "in formation with"},
    "auto": {"auto-fire", "automatic fire"},
    "clear": phrases({"cancel", "clear", "belay", "scrap"}, {"all orders", "my orders", "its orders", "everything"}),
}

_MOTION = "(?:course|heading|speed|velocity|vector)"
_MATCH = re.compile(
    rf"(?:match(?:es|ing)?|same)(?: {_MOTION} and {_MOTION}| {_MOTION})?(?: with| to| of| as)? "
    rf"(?!{_MOTION}|and )(?P<ship>.+?)(?:'s {_MOTION}(?: and {_MOTION})?)?"
)


def matched_ship(text: str) -> str | None:
    """The name in `match Heron`, or in `same course and speed as Heron`."""
    found = _MATCH.fullmatch(text)
    return found["ship"] if found else None
