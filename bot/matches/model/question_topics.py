"""What a plain question asks for, and of which things in the asker's picture."""

import re
from contextlib import suppress
from typing import Literal, NamedTuple

from bot.matches.model.questions import LEAD_IN, addressee, opens_as_a_question
from rules.advice.ranges import things
from rules.basics.errors import AmbiguousOrder, IllegalOrder, OrderError
from rules.orders import naming
from rules.orders.faults import BadMove
from rules.orders.near_misses import ID, corrections
from rules.orders.order import BaseOrder
from rules.orders.phrases import leading_kinds
from rules.orders.sheet import Sheet, attempt, probably_meant
from rules.views.view import View

Topic = Literal[
    "range", "odds", "ship", "place", "orders", "waiting", "status", "score", "picture", "briefing", "choices",
    "table", "proposal", "rules", "secret",
]  # fmt: skip

_LONGEST, _LONGEST_NAME = 200, 4
_POLITE = re.compile(r"(?:(?:can|could|will) you (?:please )?)?(?:(?:tell|show|give|remind)(?: me| us)?|explain) ")
_PROPOSES = re.compile(
    r"(?:what (?:happens )?if (?:i|we)|(?:how|what) about|why not"
    r"|(?:can'?t?|could|would|will|may|should|shall|do)(?P<who> (?:i|we|you))?)(?: please| just| still)? (?P<orders>.+)"
)
_REQUESTS = re.compile(r"(?:can|could|would|will) you (?:please )?(?!help|suggest|see)")
_HOW_IT_WORKS = re.compile(r"^/?rules\b|^how (?:do|can|should|to)\b|\b(?:works?|means?)$|^what (?:does .* do$|happens)")
_OF_WHAT_WAS_SENT = re.compile(
    r"(?:is|was) (?:that|this|it) (?:ok|okay|legal|right|allowed|enough|good|correct|valid)"
    r"|(?:does|did|will) (?:that|this|it) work|can i do that|what do you think|ok|okay|right|got (?:it|that)"
)
_THEY = r"(?:he|she|they|(?:the|my) (?:enemy|opponent))"
_TOPICS: dict[Topic, str] = {
    "secret": (
        r"\b(?:his|her|their|(?:enemy|opponent)'?s) (?:orders?|plans?|(?:next )?move)$"
        rf"|^what (?:will|is|are|did|has|have) {_THEY} (?:going to do|do$|order|plan|plot)"
    ),
    "table": r"^/?(?:the |my |our )?table$",
    "choices": (
        r"what (?:\w+ )?(?:can|should|do|shall) \w+ (?:do|order|type|say|give)\b|what (?:now|next)"
        r"|(?:supposed|meant|need|have) to do\b|options|help|suggest|^(?:what|why|how|huh)$"
    ),
    "orders": (
        r"(?:my|our|its|current) (?:\w+ )?(?:orders|sheet)|^orders$|(?:did|have) (?:i|we) (?:order|writ|sen[dt]|typ)"
        r"|\bdoing$|^why (?:am i|are we|is \w+(?: \w+)?) (?:slow|speed|turn|stopp|mov|go)ing"
    ),
    "briefing": r"briefing|objectives?\b|(?:my|our|the) (?:mission|goal|plan$)",
    "score": r"\bscore|winning|losing|who(?:'?s| is) ahead|points (?:do|have) \w+",
    "status": (
        r"^/?(?:battle )?status$|turns (?:are )?(?:left|remain)|many (?:more )?turns|who (?:is|am i) (?:play|fight)ing"
    ),
    "waiting": (
        r"(?:whose|who'?s|my|our|what|which) (?:turn|go|move)\b(?! (?:rate|limit))|deadline|\bdue\b|waiting|\bready$"
        r"|(?:time|long) (?:is left|left|do|have)|window is|\bmoved yet"
    ),
    "picture": (
        r"\b(?:picture|map|sitrep|situation)\b|going on|happen(?:ed|ing)|can (?:i|we) see"
        r"|(?:are (?:my|our)|many) (?:fighters|groups)(?: do| have| are|$)"
        rf"|^did (?:i|we|{_THEY}) (?:hit|miss)|attacking (?:me|us)|^where will (?:i|we|my)\b"
    ),
    "odds": r"\b(?:odds|chances?|hit(?! points)|shoot|fire|kill|attack|destroy)\b|damage (?:will|would|can|could)",
    "range": r"\b(?:range|distance|far|close|closest|near|nearest|reach|arcs?|bear|bearing)\b",
    "place": r"\bwhere|\b(?:position|location|coordinates)\b",
    "ship": (
        r"\b(?:speed|velocity|fast|heading|facing|course|way|damaged?|hull|health|hp|hit points|armou?r|thrust|hurt"
        r"|broken|weapons|guns|systems|status|state|condition|ships?|fleet|left|have|carry|who am i)\b"
    ),
}
"""The first that fits is meant."""
_OF_THINGS: tuple[Topic, ...] = ("odds", "range", "place", "ship")
_ENEMY = re.compile(
    r"\b(?:enem(?:y|ies)|opponent|foe|target|contacts?|him|his|her|he|she|they|them|their|(?:near|clos)est)\b"
)
_OURS = re.compile(
    r"\b(?:my|our|your|am i|are we|(?:do|did|can|will|have) (?:i|we)|which ships?|broken)\b|^/|^\w+(?: report)?$"
)
_THEIR_FIRE = re.compile(r"\b(?:hit|shoot|reach|fire (?:at|on)) (?:me|us)\b")
_POINT = re.compile(r"-?[0-9]{1,6}(?:\.[0-9]+)? ?, ?-?[0-9]{1,6}(?:\.[0-9]+)?")
_OBJECT = re.compile(r"(?:\bto|\bon|\bhit|\b(?:where|far|away|close) is) (?:the )?(?!me\b|it\b|us\b|my\b)([\w -]+)$")
_SMALL_WORD = re.compile(
    r"the|and|are|can|how|what|whats|who|why|when|which|you|your|our|its|for|from|with|does|has|had|will|may|any|that"
    r"|this|there|away|now|much|many|about|between|all|get|got|out|not"
)


class Question(NamedTuple):
    topic: Topic
    text: str
    named: tuple[str, ...] = ()
    """Ids and points, or what was written for a thing that the picture lacks."""
    of_the_enemy: bool = False
    orders: str = ""
    """Those that it proposes."""


def read_question(view: View, sheet: Sheet, typed: str) -> Question:
    """Raises if a name in it could be several things."""
    asked = LEAD_IN.sub("", naming.plain_words(typed[:_LONGEST]), count=1).strip('?!.,") ').removesuffix(" please")
    polite = _POLITE.match(asked)
    text = asked[polite.end() :] if polite else asked
    if not text:
        return Question("choices", text)
    if _OF_WHAT_WAS_SENT.fullmatch(text):
        return Question("orders", text)
    if orders := "" if polite else _proposed(view, sheet, text):
        return Question("proposal", text, orders=orders)
    topic = _topic(text)
    if _HOW_IT_WORKS.search(text):
        return Question("rules", text)
    question = Question(topic or "ship", text, _named(view, text, topic), bool(_ENEMY.search(text)))
    if topic == "odds" and _THEIR_FIRE.search(text):
        return question._replace(topic="range")
    if _is_of_this_battle(question, topic):
        return question
    return Question("choices" if text.startswith(("should i ", "should we ")) else "rules", text)


def _topic(text: str) -> Topic | None:
    return next((topic for topic, pattern in _TOPICS.items() if re.search(pattern, text)), None)


def _is_of_this_battle(question: Question, topic: Topic | None) -> bool:
    """`what is the range of a beam` is for the manual."""
    text = question.text
    if question.named or question.of_the_enemy or topic not in (None, *_OF_THINGS):
        return True
    is_of_a_weapon = topic in ("range", "odds") and any(map(leading_kinds, text.split()))
    if not topic or is_of_a_weapon or text.startswith("why"):
        return False
    return bool(_OURS.search(text) or text.endswith(("range", "odds", " it")))


def _proposed(view: View, sheet: Sheet, text: str) -> str:
    """A request counts even if it cannot be read, so that it is told why."""
    ship, asked = addressee(view, text)
    found = _PROPOSES.fullmatch(asked)
    orders = f"{ship} {found['orders']}".strip() if found else text
    if " hit " in text:
        return ""
    trial = attempt(view, sheet, orders)[1]
    has_an_order = any(isinstance(line.meaning, BaseOrder) for line in trial.lines)
    if not opens_as_a_question(asked):
        is_for_a_ship = " " in text and not _topic(text) and set(_mentions(view, text.split()[0])) & set(view.ships)
        return orders if has_an_order or is_for_a_ship or probably_meant(view, sheet, orders) else ""
    # `can I launch fighters` asks of this fleet, and `can fighters land` of the rules.
    is_of_ours = found and (found["who"] or _mentions(view, orders.split()[0]))
    is_forbidden = is_of_ours and trial.failed and all(_has_a_plain_cause(one.error) for one in trial.failed)
    is_a_request = found and _REQUESTS.match(asked)
    return orders if (has_an_order and trial.is_understood) or is_forbidden or is_a_request else ""


def _has_a_plain_cause(error: OrderError) -> bool:
    return isinstance(error, IllegalOrder) or error.reason.kind is BadMove.NO_AMOUNTS


def _named(view: View, text: str, topic: Topic | None) -> tuple[str, ...]:
    if topic not in (None, "choices", *_OF_THINGS):
        return ()
    text = re.sub(r"'s\b|[:\"()]", "", text)
    points = [point.replace(" ", "") for point in _POINT.findall(text)]
    words = _POINT.sub(" ", text).replace(",", " ")
    found = _mentions(view, words)
    if len(corrected := corrections(view, words)) == 1:
        # An answer changes nothing, so a slip may be put right unasked.
        found = list(dict.fromkeys([*found, *_mentions(view, corrected[0])]))
        words = corrected[0]
    lacking = [typed for typed in ID.findall(words) if typed.capitalize() not in found and typed[0] not in "ps"]
    unknown = _OBJECT.search(text) if topic in _OF_THINGS and not (found or points or _ENEMY.search(text)) else None
    return (*found, *points, *(lacking or ([unknown[1]] if unknown and not leading_kinds(unknown[1]) else [])))


def _mentions(view: View, text: str) -> list[str]:
    ids = list(dict.fromkeys([*view.ships, *view.groups, *things(view)]))
    words, found, start = text.split(), [], 0
    while start < len(words):
        key, length = _mention(view, words[start : start + _LONGEST_NAME], ids)
        found += [key] if key else []
        start += length
    return list(dict.fromkeys(found))


def _mention(view: View, words: list[str], ids: list[str]) -> tuple[str | None, int]:
    """What the words begin by naming, and how many of them that takes."""
    for length in range(len(words), 1, -1):
        with suppress(AmbiguousOrder):
            key = naming.lookup(view, " ".join(words[:length]), ids)
            if key and _may_be_a_name(words[length - 1]):
                return key, length
    return (naming.lookup(view, words[0], ids) if _may_be_a_name(words[0]) else None), 1


def _may_be_a_name(word: str) -> bool:
    """The start of a name will do, so a question's own words must not be taken for one."""
    if any(letter.isdecimal() for letter in word):
        return True
    is_asking = _SMALL_WORD.fullmatch(word) or any(re.fullmatch(_TOPICS[topic], word) for topic in _OF_THINGS)
    return len(word) > 2 and not is_asking
