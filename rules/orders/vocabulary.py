"""The synonyms of the order language, but for those of features' verbs. Each phrase is as `fold` leaves it."""

import re
from collections.abc import Iterable, Mapping

from rules.designs import synonyms
from rules.designs.catalogue import CATALOGUE

SHIP_SYNONYMS = {
    "fire": ("shoot", "open fire", "attack", "engage", "fires", "firing"),
    "hold": ("hold fire", "cease fire", "no fire", "do not fire", "don't fire", "weapons hold", "weapons tight"),
    "repair": ("fix", "mend", "repairs", "damage control", "dcp"),
    "clear": ("cancel", "cancel orders", "clear orders"),
    "auto": ("auto fire", "autofire"),
    "target": ("targets", "prefer", "priority", "always fire at"),
    "open": ("open at", "open within", "open fire within", "hold fire until"),
    "close on": (
        *("close", "close in", "close in on", "close with", "close to", "close the range", "close the range to"),
        *("close the distance", "close the distance to", "closes on", "get closer", "get closer to", "get close to"),
        *("chase", "chase down", "pursue", "go after", "hunt", "intercept", "approach", "advance on", "bear down on"),
    ),
    "go to": (
        *("goto", "goes to", "head for", "head to", "head towards", "head toward", "make for", "steer for"),
        *("move to", "fly to", "sail to", "proceed to", "go towards", "move towards", "move toward"),
        *("set course for", "set a course for", "set course to"),
    ),
    "hold station on": (
        *("hold station", "hold station with", "take station on", "station on", "escort", "shadow"),
        *("stay with", "keep with", "stay near", "stay close to", "keep close to"),
    ),
    "hold position": ("stay here", "stay put", "wait here", "hold here"),
    "course off": (
        *("cancel course", "clear course", "end course", "no course", "close off", "station off", "escort off"),
        *("stop chasing", "stop closing", "stop escorting"),
    ),
    "follow": ("follows", "form on", "keep station on"),
}
LABELS = {
    "": ("ship", "vessel", "name", "unit", "order", "orders", "ordnance", "fighters", "missions", "special", "other"),
    "move": ("move", "moves", "movement", "helm", "manoeuvre", "maneuver", "navigation"),
    "fire": ("fire", "firing", "weapons", "guns", "gunnery", "combat"),
}
"""What may stand before a colon, with or without `orders`, and the kind of order that it leads one to expect."""
SECTIONS = ("movement", "moves", "firing", "gunnery", "combat", "orders")
"""Headings that need no colon."""
NOTHING = ("none", "nil", "no orders", "n/a", "-")

EVERY_SHIP = ("all", "all ships", "everyone", "everybody", "fleet", "every ship", "both", "both ships")
EVERY_GROUP = ("all fighters", "all groups", "all fighter groups", "fighters", "groups", "every group")
EXCEPT = ("except", "except for", "but")
AT = ("at", "on", "against", "upon", "into", "vs", "versus", "->", "@")
EVERY_WEAPON = (
    *("all", "everything", "all weapons", "all guns", "weapons", "guns", "all that bear", "broadside"),
    *("rest", "the rest", "everything else"),
)
PARTIES = ("dcp", "dcps", "party", "parties", "team", "teams", "crew", "crews", "damage control parties")

READINESS = {
    "ready": ("ready", "i'm ready", "i am ready"),
    "ready turn": ("ready turn", "ready for the turn", "ready for turn"),
    "run on": (
        *("run on", "run-on", "runon", "running on", "keep running on", "ready run on", "ready and run on"),
        *(
            f"{verb} {until} contact"
            for verb in ("ready", "run on", "run", "skip", "skip ahead", "wait", "carry on", "continue")
            for until in ("until", "till", "til", "to")
        ),
    ),
    "unready": ("unready", "not ready", "stop running on", "stop running", "stop run on", "run on off"),
}
ASK = ("ask", "ask me", "ask before firing", "ask me before firing")
PREFERENCES = {
    "weakest": ("weakest", "most damaged"),
    "nearest": ("nearest", "closest"),
    "largest": ("largest", "biggest"),
}

PORT = ("port", "left", "anticlockwise", "counterclockwise", "p", "l")
STARBOARD = ("starboard", "stbd", "stb", "sb", "right", "clockwise", "s")
FASTER = ("accelerate", "accel", "acc", "speed up", "faster", "increase speed", "increase velocity", "plus")
SLOWER = (
    *("decelerate", "decel", "dec", "slow down", "slow", "slower", "brake", "minus"),
    *("reduce speed", "reduce velocity", "decrease speed", "decrease velocity"),
)
SPEED = ("speed", "velocity", "vel", "v")
HEADING = ("heading", "course", "hdg", "face", "facing", "h")
STOP = ("stop", "full stop", "all stop", "halt")
STRAIGHT_ON = (
    *("steady", "steady as she goes", "straight", "straight on", "straight ahead", "ahead", "coast", "drift"),
    *("no change", "no turn", "no thrust", "no changes", "as before", "nc"),
    *(f"{verb} {what}" for verb in ("hold", "maintain", "keep", "same") for what in (*SPEED[:2], *HEADING[:2])),
    *(f"{verb} course and speed" for verb in ("hold", "maintain", "keep", "same")),
)
MAIN_DRIVE = ("md", "main drive", "burn", "thrust")
BRAKE = ("brake", "slow down", "slow")
ROLL = ("roll", "roll over", "roll ship")
MOVE_FILLERS = (
    *("turn", "turns", "come", "steer", "go", "move", "set", "make", "new", "change"),
    *("and", "then", "to", "the"),
)
NUMBERS = synonyms.NUMBERS
IN_PATTERNS = (
    "push towards rotate astern reverse retro formation line column wedge block spread say system squadron "
    "truce deploy cloaked class adjust plot will off any with using point points clock"
)
"""The words that are in no table, so that a near miss of one can be corrected."""

_BUILT_IN = {
    "drive": ("engine", "main drive", "main engine", "thruster"),
    "life": ("life support",),
    "power": ("power core", "core", "reactor"),
    "comms": ("communications",),
    "computer": (),
    "bridge": (),
    "sensors": (),
}
_ONLY_IN_DESIGNS = ("b", "k", "bat", "sup", "enh", "hold", "mine", "troop", "passenger", "cloaking")
"""In an order, these would be taken for a verb, or for part of a name or an id."""
SYSTEMS: dict[str, tuple[str, ...]] = {
    **{said: (kind,) for kind, names in synonyms.EVERY_NAME.items() for said in names if said not in _ONLY_IN_DESIGNS},
    **{phrase: (kind,) for kind, phrases in _BUILT_IN.items() for phrase in (kind, *phrases)},
    **{phrase: (kind,) for phrase, (kind, _) in synonyms.FORM_NAMES.items()},
    **synonyms.AMBIGUOUS_NAMES,
    "gun": tuple(kind for kind, item in CATALOGUE.items() if item.weapon and item.classes),
}
"""The kinds that each phrase stands for."""

RESERVED = (
    *(*EVERY_SHIP, *EVERY_GROUP, *EXCEPT, *READINESS, *ASK, "truce", "squadron"),
    *(*PORT, *STARBOARD, *FASTER, *SLOWER, *STRAIGHT_ON, *MOVE_FILLERS),
)
"""A squadron with one of these names, or a verb's, could not be told from the start of an order."""


def _whole(phrase: str) -> str:
    return re.escape(phrase) + ("(?![a-z])" if phrase[-1].isalpha() else "")


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for whole phrases, the longest first."""
    longest_first = sorted(phrases, key=len, reverse=True)
    return f"(?:{'|'.join(_whole(one) for one in longest_first)})"


def by_phrase(table: Mapping[str, Iterable[str]]) -> dict[str, str]:
    return {phrase: meaning for meaning, phrases in table.items() for phrase in phrases}
