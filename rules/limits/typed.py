"""Limits as people type them: `no needles or beam-4, humans only, max mass 120, fighters 25%`."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from enum import auto
from functools import cache, reduce

from rules.basics.errors import InputError, demand
from rules.basics.reasons import Reason, Why
from rules.basics.text import fold
from rules.designs.catalogue import CATALOGUE
from rules.limits import names
from rules.limits.model import LARGEST_CRUISER, NO_LIMITS, Barred, Limits
from rules.limits.technology import RACES
from rules.mechanics.sensors import SIZES

LONGEST_LIMITS = 2000
"""In characters."""
MOST_BARRED = 40
HIGHEST_CAP = 1000


class LimitsFault(Why):
    TOO_LONG = auto()
    TOO_MANY = auto()
    UNKNOWN = auto()
    BAR_OR_NOT = auto()
    HUMAN_NAVY = auto()
    IS_A_RULE = auto()
    NO_UNIT = auto()
    BAD_SHARE = auto()
    BAD_MASS = auto()
    TWO_NUMBERS = auto()
    RACES_UNCLEAR = auto()
    EVERY_RACE = auto()


_KEYWORDS = {
    "no": "no|ban|bar|without|forbid|exclude|nothing",
    "banned": "banned|barred|forbidden|excluded|not allowed|disallowed|prohibited",
    "max": "max|maximum|at most|up to|<=|≤|no more than|not more than|cap|capped|limit|limited to|or less|or under",
    "above": "above|over|>|bigger than|larger than|heavier than|more than|greater than|higher than",
    "below": "below|under|<|less than|smaller than|lighter than",
    "upwards": "+|or above|and above|and up|or higher|and higher|or larger|and larger|or bigger|or more|and over",
    "and": "and|or|nor|&|/",
    "mass": "mass|tmf",
    "only": "only",
    "25%": "quarter",
    "33%": "third",
    "50%": "half",
    "classic": "ft 2.5 only|ft 2.5 systems only|fleet books only|fleet book systems only",
    "in": "in|on|at|to",
    "whole": "budget|fleet|total",
    "": "a|an|the|of|is|are|be|may|any|each|per ship|ship|ship with|tech|technology|system|s",
}
"""Each stands for its phrases, so that the forms of a limit need only these few words."""
_NOTHING = ("none", "no", "no limits", "no limit", "off", "anything", "anything goes", "unlimited")
_BREAKS = re.compile(r"[;\n•·]|,(?!\d{3}\b)|\.(?:\s|$)")
_WORD = re.compile(r"\d+(?:\.\d+)?%?|[^\W\d_]+|<=|[^\s_:=()\[\]\"*!.-]")
_MOST_WORDS = 6
_OUR_GLOSSES = re.compile(
    rf"^\W*fleet limits:|(?<=capital ships) \(over mass {LARGEST_CRUISER}\)|(?<=% of the budget) \(\d+ points?\)",
    re.IGNORECASE,
)
"""A lobby's line of limits has them, and may be pasted."""


def _words(text: str) -> tuple[str, ...]:
    """Without punctuation or plurals."""
    text = re.sub(r"'|(?<=\d),(?=\d)", "", fold(text))
    text = re.sub(r"(?<=\d) ?(?:%|per ?cent\b)", "%", text)
    words = (re.sub(r"(?<=\w{3})ies$", "y", word) for word in _WORD.findall(text))
    return tuple(re.sub(r"(?<=o)es$|(?<=\w[^s])s$", "", word) for word in words)


@cache
def _phrases() -> dict[tuple[str, ...], str | Limits]:
    keywords = {phrase: keyword for keyword, phrases in _KEYWORDS.items() for phrase in phrases.split("|")}
    sizes = {name: f"size {mass}" for name, mass in SIZES.items()}
    meanings: dict[str, str | Limits] = {**keywords, **sizes, **names.things_by_name()}
    return {_words(phrase): meaning for phrase, meaning in meanings.items()}


def _meanings(words: tuple[str, ...]) -> Iterator[str | Limits]:
    """The longest phrase is taken each time, and a word that is in none stands for itself."""
    while words:
        length = next((n for n in range(min(_MOST_WORDS, len(words)), 1, -1) if words[:n] in _phrases()), 1)
        yield _phrases().get(words[:length], words[0])
        words = words[length:]


_THING = r"@\d+ "
_ITEM = rf"{_THING}(?:upwards )?(?!(?:max )?\d|only |below |mass )"
_LIST = rf"{_ITEM}(?:and {_ITEM})*"
_GROUP = rf"{_THING}(?:and {_THING})*"
_NUMBER = r"(?P<number>\d{1,9}) "
_SHARE = r"(?P<share>[\d.]{1,9})% (?:whole |point )*"


class _Reader:
    def __init__(self) -> None:
        self.limits = NO_LIMITS
        self.things: list[Limits] = []
        """Those that have been named. In a clause's shape, `@` and its place here stands for one."""
        self.clause = self.shape = ""
        self.is_barring = False
        """The last limit barred something."""
        self.carries_on = False
        """It did so in the clause before, so a bare name here belongs to its list."""
        self.lists_a_race = self.has_only = False

    def read(self, clause: str) -> None:
        self.clause = clause
        self.shape = shape = "".join(self._token(meaning) for meaning in _meanings(_words(clause)))
        self._demand_sense(shape or not _words(clause))
        self.carries_on = self.is_barring
        while shape := shape.removeprefix("and "):
            shape = shape[self._read_one(shape) :]
            self.carries_on = False

    def _demand_sense(self, condition: object) -> None:
        demand(condition, LimitsFault.UNKNOWN, text=self.clause, guess="")

    def _token(self, meaning: str | Limits) -> str:
        if isinstance(meaning, str):
            return f"{meaning.replace('@', '?')} " if meaning else ""
        self.things.append(meaning)
        return f"@{len(self.things) - 1} "

    def _read_one(self, shape: str) -> int:
        """How much of it was used."""
        for pattern, read in _FORMS:
            if found := re.match(pattern, shape):
                self._add(read(self, found))
                self.is_barring = read in (_Reader.barred, _Reader.also_barred)
                return found.end()
        raise InputError(_not_understood(self.clause, shape))

    def _add(self, new: Limits) -> None:
        demand(self.limits.plus(new) == new.plus(self.limits), LimitsFault.TWO_NUMBERS, text=self.clause)
        self.limits = self.limits.plus(new)

    def _named(self, text: str) -> list[Limits]:
        found = re.findall(r"@(\d+) (upwards)?", text)
        return [self._from_class(self.things[int(n)], 0) if upwards else self.things[int(n)] for n, upwards in found]

    def _from_class(self, thing: Limits, above: int) -> Limits:
        """Its class and every higher one, less the first `above` of them."""
        kind, size = (thing.systems[0].kind, thing.systems[0].size) if thing.systems else ("", 0)
        self._demand_sense(size and kind in CATALOGUE)
        return names.barring(*(Barred(kind, one) for one in CATALOGUE[kind].classes if one >= size + above))

    def barred(self, found: re.Match[str]) -> Limits:
        first, *others = self._named(found[0])
        self.lists_a_race |= any(thing.races for thing in others)
        return reduce(Limits.plus, others, first)

    def also_barred(self, found: re.Match[str]) -> Limits:
        self._demand_sense(found[0] == self.shape or self.carries_on)
        demand(self.carries_on, LimitsFault.BAR_OR_NOT, text=self.clause)
        limits = self.barred(found)
        self.lists_a_race |= bool(limits.races)
        return limits

    def higher_classes(self, found: re.Match[str]) -> Limits:
        (thing,) = self._named(found[0])
        if size := found.groupdict().get("number"):
            self._demand_sense(len(thing.systems) == 1)
            thing = names.barring(Barred(thing.systems[0].kind, int(size)))
        higher = self._from_class(thing, 1)
        self._demand_sense(higher)
        return higher

    def only(self, found: re.Match[str]) -> Limits:
        things = self._named(found[0])
        self._demand_sense(all(thing.races for thing in things))
        self.has_only = True
        return Limits(tuple(race for race in RACES if not any(race in thing.races for thing in things)))

    def mass(self, found: re.Match[str]) -> Limits:
        most = int(found["number"]) - ("below" in found[0])
        demand(1 <= most <= HIGHEST_CAP, LimitsFault.BAD_MASS, text=self.clause, most=HIGHEST_CAP)
        return Limits(most_mass=most)

    def share(self, found: re.Match[str]) -> Limits:
        (thing,), share = self._named(found[0]), found["share"]
        is_sound = thing in (names.NO_CAPITALS, names.NO_FIGHTERS) and share.isdecimal() and int(share) <= 100
        demand(is_sound, LimitsFault.BAD_SHARE, text=self.clause)
        most = int(share)
        return Limits(capital_share=most) if thing == names.NO_CAPITALS else Limits(fighter_share=most)


_FORMS: tuple[tuple[str, Callable[[_Reader, re.Match[str]], Limits]], ...] = (
    (rf"(?:max |no above )?{_SHARE}(?:max )?(?:in )?{_THING}(?:max (?![\d@]|mass))?", _Reader.share),
    (rf"(?:max )?{_THING}(?:share |point )?(?:max |below |in )*{_SHARE}(?:max (?![\d@]|mass))?", _Reader.share),
    (rf"no {_THING}(?:share |point )?above {_SHARE}", _Reader.share),
    (rf"(?:max |below |no above )?mass (?:max |below |in )*{_NUMBER}(?:max (?![\d@]|mass))?", _Reader.mass),
    (rf"(?:max |below |no above )?{_NUMBER}mass (?:max (?![\d@]|mass))?", _Reader.mass),
    (rf"(?:no mass above|max size|no above size) {_NUMBER}", _Reader.mass),
    (rf"no {_THING}above (?:class )?{_NUMBER}", _Reader.higher_classes),
    (rf"(?:max|no above) {_THING}$", _Reader.higher_classes),
    (r"classic ", lambda *_: names.NO_LATER),
    (rf"no {_LIST}(?:allowed )?", _Reader.barred),
    (rf"{_LIST}banned ", _Reader.barred),
    (rf"only {_GROUP}(?:allowed )?|{_GROUP}only ", _Reader.only),
    (rf"{_LIST}(?=$|and |no )", _Reader.also_barred),
)


def _not_understood(clause: str, shape: str) -> Reason:
    words = _words(clause)
    if any(f" {' '.join(_words(navy))} " in f" {' '.join(words)} " for navy in names.HUMAN_NAVIES):
        return LimitsFault.HUMAN_NAVY(text=clause)
    if "sensor" in shape.split():
        return LimitsFault.IS_A_RULE(text=clause)
    if re.fullmatch(rf"(?:max |no above |{_THING})+\d+ (?:point |pt )?", shape):
        return LimitsFault.NO_UNIT(text=clause)
    if "carrier" in words:
        return LimitsFault.UNKNOWN(text=clause, guess="no fighters")
    name = fold(clause)[:60].removeprefix("no ")
    named, guesses = _words(name), get_close_matches(name, names.things_by_name(), 1, cutoff=0.8)
    meant = _words(guesses[0]) if guesses else ()
    # A word more or less, as in `fighters ok`, may turn its sense round.
    is_a_slip = meant != named and len(meant) == len(named)
    return LimitsFault.UNKNOWN(text=clause, guess=f"no {guesses[0]}" if guesses and is_a_slip else "")


def read_limits(text: str) -> Limits:
    """Raises with the reason unless every word is understood, and in only one way."""
    demand(len(text) <= LONGEST_LIMITS, LimitsFault.TOO_LONG, most=LONGEST_LIMITS)
    if fold(text).strip('."') in _NOTHING:
        return NO_LIMITS
    reader = _Reader()
    for clause in _BREAKS.split(_OUR_GLOSSES.sub("", text)):
        reader.read(clause.strip())
    demand(reader.limits or not text.strip(), LimitsFault.UNKNOWN, text=text[:40], guess="")
    # In `no needles, humans, Phalons only` the humans could belong to either list.
    demand(not (reader.has_only and reader.lists_a_race), LimitsFault.RACES_UNCLEAR)
    return checked(reader.limits)


def checked(limits: Limits) -> Limits:
    demand(limits.races != RACES, LimitsFault.EVERY_RACE)
    demand(len(limits.systems) <= MOST_BARRED, LimitsFault.TOO_MANY, most=MOST_BARRED)
    return limits


def write_limits(limits: Limits) -> list[str]:
    """Clauses, which `read_limits` takes one by one, or joined by commas."""
    barred = [*(names.RACE_NAMES[race][0] for race in limits.races), *map(names.name_of, limits.systems)]
    clauses = [f"no {name}" for name in (*barred, *(["later systems"] if limits.bars_later else []))]
    if limits.most_mass:
        clauses.append(f"max mass {limits.most_mass}")
    for name, share in (("capitals", limits.capital_share), ("fighters", limits.fighter_share)):
        if share is not None:
            clauses.append(f"{name} {share}%" if share else f"no {name}")
    return clauses
