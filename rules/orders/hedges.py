"""Words that make an order depend on something, put it off, or turn it round. The language has no such orders."""

import re

from rules.basics.reasons import Reason
from rules.orders import vocabulary
from rules.orders.family import group_synonyms, ship_synonyms
from rules.orders.faults import BadWords
from rules.orders.vocabulary import any_of

_HEDGES = {
    BadWords.CONDITION: vocabulary.CONDITIONS,
    BadWords.NOT_THIS_TURN: vocabulary.LATER,
    BadWords.NEGATION: vocabulary.NEGATIONS,
    BadWords.LATE_EXCEPTION: set(vocabulary.EXCEPT) - set(vocabulary.JOINERS),
}
_PATTERNS = {why: re.compile(rf"(?<![\w']){any_of(words)}") for why, words in _HEDGES.items()}


def _known_phrases() -> re.Pattern[str]:
    tables = ship_synonyms(), group_synonyms(), vocabulary.READINESS
    said = [phrase for table in tables for phrases in table.values() for phrase in phrases]
    said += [*vocabulary.STRAIGHT_ON, *vocabulary.EVERYONE_ELSE, *vocabulary.EVERY_WEAPON, *vocabulary.JOINERS]
    said += [*vocabulary.ASK, *vocabulary.NOTHING, *vocabulary.COURTESY]
    said += [f"{whole} {word}" for whole in vocabulary.EVERY_SHIP for word in vocabulary.EXCEPT]
    return re.compile(any_of(one for one in said if any(hedge.search(one) for hedge in _PATTERNS.values())))


_KNOWN_PHRASES = _known_phrases()
"""Those such as `hold fire until`, which are orders."""


def hedge_in(text: str) -> Reason | None:
    """Why a statement that could not be read is refused, if one of these words is to blame."""
    rest = _KNOWN_PHRASES.sub("", re.sub(vocabulary.NEVER_MIND, "", text))
    return next((why(word=found[0]) for why, hedge in _PATTERNS.items() if (found := hedge.search(rest))), None)


def negation_in(text: str) -> Reason | None:
    found = _PATTERNS[BadWords.NEGATION].search(text)
    return BadWords.NEGATION(word=found[0]) if found else None
