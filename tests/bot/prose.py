"""Faults of wording that a reader would trip over."""

import re

from bot.display.text.markup import plain
from bot.display.text.side_marks import MARKS

_THINGS = (
    "ship|fighter|fighter group|group|missile|salvo|mine|decoy|turn|system|gun|beam|attack|contact|point|kill|hit"
    "|generator|row|other"
)
_VERBS = "hit|miss|take|destroy|cripple|strike|stay|lose|find|launch|land|fall|make|close|fire|hold"
_NUMBER = r"(?<![\w.,+-])"
_MANY = rf"(?:{_NUMBER}(?:[2-9]|\d\d+)|\b(?:[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive|[Ss]ix))"
_ONE = rf"(?:{_NUMBER}(?<![Tt]urn )(?<!battle )1|\b[Oo]ne)"
_FAULTS = {
    "a zero": rf"{_NUMBER}0(?![\w%]|[.,:]\d)|\bno (?:ships|fighters) from\b",
    "a plural of one": rf"{_ONE} (?:more |other )?(?:{_THINGS})e?s\b(?! for| to \w+board)",
    "a singular of many": rf"{_MANY} (?:more |other )?(?:ship|fighter|missile|salvo|decoy|system|group)(?=[.,;)]|$)",
    "many with a verb of one": rf"{_MANY} (?:{_THINGS})e?s (?:(?:{_VERBS})e?s|is|has)\b",
    "one with a verb of many": rf"{_ONE} (?:ship|fighter|fighter group|group|attack) (?:{_VERBS}|are|have)\b",
    "a lower-case start": r"(?:^|(?<=\w[.!?] ))[a-z]\w* ",
    "a doubled word": r"(?i)\b([a-z]+) \1\b",
    "a wrong article": r"\ba (?!one|uni)[aeiou]\w|\ban [b-df-hj-np-tv-z]\w",
    "a gap": r"\w  +\w| [,.;:](?: |$)|\(\)|[,;:]\.|\.\.(?!\.)",
    "a count of nothing named": r"\d more and\b",
    "all with nothing, for none": r"(?i)\b(?:each|every) \w+ has no(?:thing)?\b",
    "a value from the code": r"\bNone\b|[{}]",
}


def unmarked(text):
    return re.sub(f"[{MARKS}] ", "", text)


def faults(text):
    """Each kind of fault, with the line that has it. Orders and commands, in backticks, are not prose."""
    lines = (unmarked(plain(re.sub(r"`[^`]*`", "Typed", line))) for line in text.splitlines())
    return [f"{fault}: {line}" for line in lines for fault, pattern in _FAULTS.items() if re.search(pattern, line)]


def bare_ids(text, view, of_groups=True):
    """A named ship's id with no name near it, and any id of a group."""
    found = []
    for line in (plain(re.sub(r"`[^`]*`", "", line)) for line in text.splitlines()):
        for track, bay in re.findall(r"\b([A-Z]\d+)([a-z]?)\b", line):
            name = view.names.get(track, "decoy")
            if of_groups if bay else name != "decoy" and name not in line:
                found.append(f"a bare id, {track}{bay}: {line}")
    return found
