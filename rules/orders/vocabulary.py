"""The synonyms of the order language, but for those of its verbs. Each phrase is as `fold` leaves it."""

import re
from collections.abc import Iterable, Mapping
from itertools import product

from rules.designs import synonyms
from rules.designs.catalogue import CATALOGUE

DONT = ("don't", "dont", "do not")
LABELS = {
    "": (
        "ship",
        "vessel",
        "name",
        "unit",
        "order",
        "orders",
        "ordnance",
        "fighters",
        "missions",
        "special",
        "other",
        "deployment",
        "setup",
        "fleet order",
    ),
    "move": ("move", "moves", "movement", "helm", "manoeuvre", "maneuver", "navigation", "course plot", "mv"),
    "fire": ("fire", "firing", "weapons", "guns", "gunnery", "combat"),
    "repair": ("damage control", "repairs", "dc"),
}
"""What may stand before a colon, with or without `orders`, and the kind of order that it leads one to expect."""
SECTIONS = ("movement", "moves", "firing", "gunnery", "combat", "orders", "my orders", "here are my orders")
"""Headings that need no colon."""
NOTHING = ("none", "nil", "no orders", "n/a", "-")

JOINERS = ("and", "then", "also", "but", "while", "after that", "followed by", "as well", "too", "first", "before")
TAKING_BACK = ("i meant", "i mean", "make that", "no wait", "wait no", "actually no", "oh no", "correction")
CORRECTIONS = (*TAKING_BACK, "sorry", "oops", "actually")
NEVER_MIND = r"^(?:never ?mind|nvm)(?=,)"
"""A pattern, since without its comma it turns round what follows."""
COURTESY = (
    *("please", "pls", "plz", "kindly", "thanks", "thank you", "thanks a lot", "thx", "ty", "ta", "cheers"),
    *("ok", "okay", "alright", "well", "so", "um", "hmm", "oh", "instead", "just"),
    *("now", "for now", "again", "immediately", "at once", "asap", "yes", "yeah", "yep", "sure", "cool"),
    *("hi", "hello", "hey", "good morning", "good evening", "good luck", "gl", "glhf", "lol", "regards", "nice"),
    *("nice one", "well played", "good game", "great", "that's it", "thats it", "nice shot", "good shot", "nice hit"),
    *("hi there", "hi gm", "hello gm", "dear gm", "hf", "good hunting", "that's fine", "thats fine", "looks good"),
    *("aye", "aye aye", "roger", "got it", "make it so", "sir", "captain", "helm", "helmsman", "bot"),
    *("let's", "lets", "let us", "i'll", "we'll", "i will", "we will", "i want", "i wanna", "i'd like", "i would like"),
    *("i want to", "i'd like to", "i would like to", "we want to", "i'm going to", "i think", "tell", "have fun"),
    *("i'm", "im", "i am", "we're", "we are", "we're going to", "im going to", "i'm gonna", "gonna", "yet", "gg"),
    *("all the best", "best regards", *CORRECTIONS),
)
"""What people put around orders. None of it changes their meaning."""
SIGN_OFFS = ("cheers", "thanks", "thank you", "regards", "best regards", "all the best", "good luck", "good hunting")
REMARKS = (
    *("to close", "to get", "to keep", "to stay", "to bring", "to avoid", "to line up", "to open", "to cut", "to make"),
    *("closing", "staying", "getting", "trying", "hoping", "lining up", "bringing", "because", "so that"),
)
"""In brackets, each starts to say why a move is made."""
THIS_TURN = ("this turn", "for this turn", "this round", "this time", "this turn only")
BEFORE_THE_VERB = (
    *("will", "should", "shall", "must", "is to", "are to", "to", "both", "each", "all", "is", "are"),
    *("please", "pls", "now", "just", "also", "then"),
)
MAY_MEAN_READY = (
    *("done", "ok", "okay", "go", "ok go", "lets go", "let's go", "end turn", "end my turn"),
    *("i'm done", "im done", "all done", "that's all", "finished"),
)

CONDITIONS = (
    *("if", "unless", "when", "whenever", "until", "till", "once", "provided", "in case", "as long as", "as soon as"),
    *("otherwise", "else", "maybe", "perhaps", "either"),
)
LATER = ("next turn", "next round", "next time", "later", "tomorrow", "every turn", "each turn")
NEGATIONS = (*DONT, "not", "never", "no", "doesn't", "won't", "shouldn't", "without", "avoid")
UNDOING = ("stop", "halt", "hold", "cancel", "clear")
GOVERNING = ("auto", "expend", "ready")
"""Each of these two sorts is an order by itself, and could also be about the order that follows it."""

TAKE_AN_OBJECT = ("fire", "repair", "deploy")
"""Each is an order by itself, but the words that follow it are taken for its object."""
DITTO = ("ditto", "same", "the same", "likewise", "do the same", "does the same", "same again", "too")
PRONOUNS = ("him", "her", "it", "them", "em", "'em")
THE_ENEMY = ("enemy", "enemy ship", "opponent", "foe", "hostile", "bogey", "contact", "target", "ship", "other ship")
MY_SHIP = ("my ship", "our ship", "the ship", "i", "we")
EVERY_SHIP = (
    *("all", "all ships", "everyone", "everybody", "fleet", "every ship", "both", "both ships"),
    *("all my ships", "all of my ships", "all the ships", "my ships", "each ship", "all units", "all of them"),
    *("the fleet", "my fleet", "whole fleet", "the whole fleet", "entire fleet", "both of them"),
    *("all of you", "you all", "guys", "you guys"),
)
EVERYONE_ELSE = (
    *("everyone else", "everybody else", "all others", "all the others", "the others", "others", "all other ships"),
    *("the other ships", "other ships", "the rest", "rest", "all the rest", "rest of fleet", "rest of the fleet"),
    *("the rest of the fleet", "remaining ships", "all remaining ships"),
)
EVERY_GROUP = ("all fighters", "all groups", "all fighter groups", "fighters", "groups", "every group")
EXCEPT = ("except", "except for", "but", "apart from", "other than")
AT = ("at", "on", "against", "upon", "into", "vs", "versus", "->", "@")
EVERY_WEAPON = (
    *("all", "everything", "all weapons", "all guns", "weapons", "guns", "all that bear", "broadside"),
    *("rest", "the rest", "everything else", "full broadside", "a broadside", "every weapon", "every gun"),
    *("all my weapons", "all my guns", "my weapons", "my guns", "all available weapons", "all weapons that bear"),
    *("everything that bears", "all that bears", "everything i have", "everything we have", "everything we've got"),
    *("everything you've got", "everything i've got", "all you've got", "everything you have"),
    *("remaining weapons", "all remaining weapons", "all other weapons", "all bearing weapons", "all weapons in arc"),
)
AT_WILL = (
    *("at will", "when ready", "as you bear", "as they bear", "freely", "at anything", "at any target", "away"),
    *("at targets of opportunity", "targets of opportunity", "at anything in range", "at whatever is in range"),
)
THAT_CAN = ("that bear", "that can bear", "which bear", "that can", "in arc", "in range", "available", "bearing")
"""Of weapons."""
PARTIES = ("dcp", "dcps", "party", "parties", "team", "teams", "crew", "crews", "damage control parties")

_UNTIL = "until", "till", "til"
READINESS = {
    "ready": ("ready", "i'm ready", "i am ready", "ready when you are", "ready to go"),
    "ready turn": ("ready turn", "ready for the turn", "ready for turn"),
    "run on": (
        *("run on", "run-on", "runon", "running on", "keep running on", "ready run on", "ready and run on"),
        *("skip ahead", *(f"skip ahead {until} we can {verb}" for until in _UNTIL for verb in ("fire", "shoot"))),
        *(
            f"{verb} {until} contact"
            for verb in ("ready", "run on", "run", "skip", "skip ahead", "wait", "carry on", "continue")
            for until in (*_UNTIL, "to")
        ),
    ),
    "unready": ("unready", "not ready", "stop running on", "stop running", "stop run on", "run on off"),
}
ASK = ("ask", "ask me", "ask before firing", "ask me before firing")
PREFERENCES = {
    "weakest": ("weakest", "most damaged"),
    "nearest": ("nearest", "closest", "whoever is nearest", "whoever is closest", "whoever's closest"),
    "largest": ("largest", "biggest"),
}

PORT = ("port", "left", "anticlockwise", "counterclockwise", "p", "l")
STARBOARD = ("starboard", "stbd", "stb", "sb", "right", "clockwise", "s")
FASTER = (
    *("accelerate", "accel", "acc", "speed up", "faster", "increase speed", "increase velocity", "plus"),
    *("accelerates", "accelerating", "acceleration", "speeds up", "speeding up", "increase", "raise speed"),
    *("increase thrust", "add speed"),
)
SLOWER = (
    *("decelerate", "decel", "dec", "slow down", "slow", "slower", "brake", "minus"),
    *("reduce speed", "reduce velocity", "decrease speed", "decrease velocity", "reduce", "decrease"),
    *("decelerates", "decelerating", "deceleration", "slows", "slows down", "slowing", "slowing down", "braking"),
    *("speed down", "drop speed", "lower speed", "cut speed", "drop"),
)
FULL_AHEAD = (
    *("full speed", "full ahead", "ahead full", "all ahead full", "flank speed", "ahead flank", "all ahead flank"),
    *("full speed ahead", "full steam ahead", "full throttle", "accelerate hard", "as fast as possible", "floor it"),
    *("flat out", "top speed", "as fast as you can"),
    *(f"{most} {what}" for most in ("full", "max", "maximum") for what in ("thrust", "speed", "acceleration", "accel")),
)
FULL_ASTERN = (
    *("full astern", "all back full", "brake hard", "slow down hard", "decelerate hard"),
    *(f"{most} {what}" for most in ("full", "max", "maximum") for what in ("deceleration", "decel", "braking")),
)
HARD = ("hard", "hard over", "sharp", "sharply", "full", "max", "maximum")
SPEED = ("speed", "velocity", "vel", "v", "spd")
HEADING = ("heading", "course", "hdg", "face", "facing", "h")
COMPASS = {"north": 12, "east": 3, "south": 6, "west": 9}
STOP = ("stop", "full stop", "all stop", "halt", "dead stop", "come to a stop", "come to a halt", "stop moving")
KEEPING = ("hold", "maintain", "keep", "same", "holds", "maintains", "keeps", "holding", "maintaining")
_COURSE_AND_SPEED = [pair[::way] for pair in product(HEADING[:2], SPEED[:2]) for way in (1, -1)]
STRAIGHT_ON = (
    *("steady", "steady as she goes", "straight", "straight on", "straight ahead", "ahead", "coast", "drift"),
    *("no change", "no turn", "no thrust", "no changes", "as before", "nc"),
    *("keep going", "carry on", "continue", "stay on course", "stay the course", "steady on", "dead ahead"),
    *("forward", "forwards", "coasts", "drifts", "no orders", "no course change"),
    *("no manoeuvre", "no maneuver", "no speed change", "no acceleration", "no turning", "stop turning"),
    *("hold steady", "hold her steady", "keep steady", "keep straight", "keep going straight", "stay straight"),
    *(f"{verb} {what}" for verb in KEEPING for what in (*SPEED[:2], *HEADING[:2])),
    *(f"{verb} {one} and {other}" for verb in KEEPING for one, other in _COURSE_AND_SPEED),
    *(f"{word} {verb}" for word in DONT for verb in ("turn", "accelerate", "change course", "change speed")),
)
MAIN_DRIVE = ("md", "main drive", "burn", "thrust")
BRAKE = ("brake", "slow down", "slow")
ROLL = ("roll", "roll over", "roll ship", "rolls", "rolls over", "rolls ship")
MOVE_FILLERS = (
    *("turn", "turns", "come", "steer", "go", "move", "set", "make", "new", "change"),
    *("and", "then", "to", "the"),
)
OTHER_FILLERS = ("turning", "veer", "bank", "swing", "bear", "goes", "moves", "comes", "fly", "head", "alter")
"""Unlike the others, these may be squadrons' names."""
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
_ONLY_IN_DESIGNS = {"b", "bat", "hold"} | {
    name
    for kind, item in CATALOGUE.items()
    for name in item.design_names
    if any(other.startswith(f"{name} ") for other in synonyms.EVERY_NAME[kind]) and " " not in name
}
"""In an order, these would be taken for a verb, or for part of a name or an id."""
FORMS = synonyms.FORM_NAMES | {
    f"{word} {name}": (kind, variant)
    for kind, names in (("missile", ("missile", "mt missile", "warhead")), ("smr", ("smr", "rack", "salvo")))
    for variant in filter(None, CATALOGUE[kind].variants)
    for word in (variant, *synonyms.VARIANT_NAMES.get(variant, ()))
    for name in names
}
"""The phrases that stand for one variant of a kind."""
SYSTEMS: dict[str, tuple[str, ...]] = {
    **{said: (kind,) for kind, names in synonyms.EVERY_NAME.items() for said in names if said not in _ONLY_IN_DESIGNS},
    **{phrase: (kind,) for kind, phrases in _BUILT_IN.items() for phrase in (kind, *phrases)},
    **{phrase: (kind,) for phrase, (kind, _) in FORMS.items()},
    **synonyms.AMBIGUOUS_NAMES,
    **dict.fromkeys(("sm salvo", "missile salvo", "salvo missile salvo"), synonyms.AMBIGUOUS_NAMES["salvo"]),
    "gun": tuple(kind for kind, item in CATALOGUE.items() if item.weapon and item.classes),
}
"""The kinds that each phrase stands for."""

RESERVED = (
    *(*EVERY_SHIP, *EVERY_GROUP, *EXCEPT, *READINESS, *ASK, "truce", "squadron"),
    *(*PORT, *STARBOARD, *FASTER, *SLOWER, *STRAIGHT_ON, *MOVE_FILLERS),
)
"""A squadron with one of these names, or a verb's, could not be told from the start of an order."""


_NOT_IN_A_WORD = r"(?!(?<=[^\W\d_])[a-z])"
"""Not between two letters. One test after all the phrases compiles far quicker than one after each."""


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for whole phrases, the longest first."""
    longest_first = sorted(phrases, key=len, reverse=True)
    return f"(?:(?:{'|'.join(map(re.escape, longest_first))}){_NOT_IN_A_WORD})"


def by_phrase(table: Mapping[str, Iterable[str]]) -> dict[str, str]:
    return {phrase: meaning for meaning, phrases in table.items() for phrase in phrases}
