"""How people write launches and missions."""

import re

from rules.designs.synonyms import GROUP_NAMES
from rules.orders.verb_words import COUNT, THE, phrases
from rules.orders.vocabulary import AT, any_of, by_phrase

_PATROL = {"cap", "combat air patrol", "combat space patrol", "csp", "fighter screen", "fighter cover", "close escort"}
PATROLLING = phrases({"", "fly", "on", "as", "for", "provide"}, _PATROL)
_REARMING = phrases({"and", "to", "for"}, {"rearm", "re-arm", "reload", "refuel", "rearming", "land"})
_HOME = {"carrier", "base", "ship", "mothership", "hangar", "bay"}
_RETURNING = {
    *phrases({"return", "go back", "fly back", "head back", "back"}, {"to"}, {"", "the", "its", "their"}, _HOME),
    *("go home", "return home", "return", "returns", "rtb", "land", "lands", "recover", "recall", "dock"),
}
_REARM = {"rearm", "re-arm", "refuel"}

SYNONYMS = {
    "attack": {
        *("strike", "engage", "fire", "attacks", "strikes", "bomb", "strafe", "retarget", "re-target"),
        *phrases({"", "make a", "make an"}, {"attack run", "torpedo run", "bombing run"}),
    },
    "screen": {"protect", "escort", "guard", "cover", "defend", "screens", "escorts", "fly escort", *PATROLLING},
    "intercept": {"dogfight", "dogfight with", "chase", "intercepts"},
    "move": {"fly", "go", "moves"},
    "land": phrases(_RETURNING, {"", *_REARMING}) | _REARM,
    "launch": {"launches", "scramble", "take off"},
    "maintain": phrases({"maintain", "continue", "press", "keep up"}, THE, {"attack"}) | {"keep attacking", "reattack"},
    "break": {"break off", "disengage", "break away"}
    | phrases({"break off", "break off from", "disengage from", "leave"}, THE, {"dogfight"}),
    "hold": {"hold fire", "do not attack", "don't attack"},
    "clear": {"cancel"},
}
SHIPS_WORDS = by_phrase(
    {
        "engage": {
            *("engage", "target", "shoot", "hit", "go after", "go for", "torpedo", "redirect to", "new target"),
            *phrases({"switch"}, {"", "target", "targets"}, {"to"}),
            *phrases({"fire", "launch"}, {"torpedoes", "torps"}),
        },
        "screen": {"follow", "stay with", "form on", "form up on", "patrol"},
        "move": {"head", "proceed", "advance", "fall back"},
        "land": {"withdraw", "reload", "come back", "come home", "fly home", "head home"}
        | phrases({"", "go", "fly", "head"}, {"back"}),
    }
)
"""A ship might be told these too, so they are missions only where a group is named."""
IN_SHIPS_WORDS = re.compile(rf"(?P<verb>{any_of(SHIPS_WORDS)})(?: (?P<rest>.+))?")

BEFORE_A_NAME = re.compile(rf"^{any_of({*AT, 'over', 'for', 'around', 'to', 'with', 'aboard'})} ")
ITS_CARRIER = phrases({"", "the", "its", "their", "own", "my"}, _HOME) | {"me", "us"}
# By its parts, since a pattern that lists every way to say it takes 700 KB.
_LANDING = rf"(?:{any_of(_RETURNING)}(?: {any_of(_REARMING)})?|{any_of(_REARM)})"
THEN_HOME = re.compile(rf",? (?:and then|then|and) {_LANDING}$")
_AIMED = any_of(said for verb in ("attack", "screen", "intercept", "move") for said in (verb, *SYNONYMS[verb]))
TWO_MISSIONS = re.compile(rf"(?P<first>{_AIMED} .+?),? (?:and then|then|and) (?:{_AIMED} .+|{_LANDING})")
ATTACK_THEN_HOME = re.compile(rf"{any_of({'attack', *SYNONYMS['attack']})} .+?{THEN_HOME.pattern}")
REARMING = re.compile(rf" {any_of(_REARMING)}$")
CALLING_OFF = phrases({"break off", "abort", "stop", "call off"}, THE, {"attack", "attacking", "attack run"})
STAYING = phrases({"hold", "stay in", "keep"}, {"position", "station"}) | {"stay", "stay put", "loiter", "wait", "stop"}

_NOUN = any_of(name + ending for name in GROUP_NAMES for ending in ("", "s"))
ENEMY_GROUPS = re.compile(
    rf"(?:the )?(?P<nearest>nearest |closest )?(?:(?:enemy|incoming|their|his|her|those) )*(?:(?P<owner>.+?)'s )?"
    rf"(?:fighter )?{_NOUN}"
)

SENDING = re.compile(r"(?:launch(?:es)?|scramble|deploy|release|send out|send)(?: out)?:? (?P<rest>.+)")
RECALLING = re.compile(r"(?:recall|recover|land|retrieve|rearm|bring back|call back) (?P<rest>.+)")
KEEPING_ABOARD = phrases(
    {"keep", "hold", "retain"}, {"", "the", "all"}, {"fighters"}, {"", "aboard", "in", "in reserve"}
)
ALL_ABOARD = {"", "all", "both", "everything", "all remaining", "the rest", "all bays", "a strike", "strike"}
SO_MANY = re.compile(rf"(?P<count>{COUNT})(?: ?x)? (?:more )?(?:{_NOUN} of )?(?P<sort>.+)")
OF_GROUPS = re.compile("group|squadron|flight|wing|x ")
MISSION = re.compile(rf"(?:^| )(?:(?P<patrol>{any_of(PATROLLING)})|{any_of(AT)}(?= )|to(?= [(0-9]))")
_BAY = "(?:[0-9]{1,2}|[a-z])"
BAY_NUMBERS = re.compile(rf"(?:bays|groups?|squadrons?|flights?) ({_BAY}(?:(?:,? and |, ?| ?[&+] ?|[ -]){_BAY})*)")
