"""What a misspelt word or id may have meant. It is only ever offered."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from itertools import islice, product
from types import UnionType

from rules.basics.text import fold
from rules.orders import vocabulary
from rules.orders.clauses import GROUP_VERBS, SHIP_VERBS
from rules.orders.family import group_synonyms, ship_synonyms
from rules.orders.listing import FAMILIES
from rules.orders.naming import plain_words
from rules.views.view import View

_MOST_CORRECTED = 20
_MOST_READINGS = 6
_LIKENESS = 0.74
_AS_LIKELY = 0.06
"""Two words whose likeness differs by less are rivals."""
_DRASTIC = [family for family in FAMILIES if not isinstance(family.orders, UnionType) and family.orders.is_drastic]
_NEVER_OFFERED = {verb for family in _DRASTIC for verb in family.ship_verbs}
_WORD = re.compile(r"(?<![0-9])[^\W0-9_]{3,30}")
ID = re.compile(r"\b[a-z][0-9]{1,4}[a-z]?\b")
_WORD_OR_ID = re.compile(f"{ID.pattern}|{_WORD.pattern}")


@cache
def _language() -> frozenset[str]:
    tables = [table for name, table in vars(vocabulary).items() if name.isupper()]
    tables += [ship_synonyms(), group_synonyms(), list(SHIP_VERBS), list(GROUP_VERBS)]
    plurals = [f"{kind}s" for kind in vocabulary.SYSTEMS]
    return frozenset(_WORD.findall(f"{tables} {plurals}".lower()))


def _name_words(view: View) -> set[str]:
    named = [*view.names.values(), *(side.name for side in view.sides), *(s.standing.squadron for s in view.fleet)]
    return set(_WORD.findall(plain_words(" ".join(named))))


def strange_words(view: View, text: str) -> list[str]:
    """Those of a folded text that are neither in the language nor in the side's picture."""
    names = _name_words(view)
    known = names | _language()
    return [
        word
        for word in dict.fromkeys(_WORD.findall(text))
        if word not in known and word.removesuffix("s") not in known and not any(one.startswith(word) for one in names)
    ]


def _ids(view: View) -> list[str]:
    return [key.lower() for key in (*view.ships, *view.groups, *view.contacts, *view.flights, *view.markers)]


def strange_ids(view: View, text: str) -> list[str]:
    ids = _ids(view)
    return [typed for typed in dict.fromkeys(ID.findall(text)) if typed not in ids]


def _nearest(word: str, known: list[str]) -> list[str]:
    """The same letters in another order come first, since that is the commonest slip."""
    if swapped := [one for one in known if _is_a_swap(word, one)]:
        return swapped
    likeness = {one: SequenceMatcher(None, one, word).ratio() for one in get_close_matches(word, known, 5, _LIKENESS)}
    return [one for one in likeness if likeness[one] > max(likeness.values()) - _AS_LIKELY]


def _is_a_swap(word: str, other: str) -> bool:
    return len(word) == len(other) and sorted(word) == sorted(other) and _differences(word, other) == 2


def _differences(word: str, other: str) -> int:
    return sum(one != two for one, two in zip(word, other, strict=True))


def _is_one_slip(typed: str, key: str) -> bool:
    """A character wrong, missing, added or swapped."""
    if len(typed) == len(key):
        return _differences(typed, key) == 1 or _is_a_swap(typed, key)
    short, long = sorted((typed, key), key=len)
    return any(long[:place] + long[place + 1 :] == short for place in range(len(long)))


def _nearest_ids(typed: str, ids: Iterable[str]) -> list[str]:
    """Its letter must be right, or P1 would be taken for a ship. Nor is a group taken for its carrier."""
    alike = (key for key in ids if key[0] == typed[0] and key[-1].isalpha() == typed[-1].isalpha())
    return [key for key in alike if _is_one_slip(typed, key)]


def corrections(view: View, text: str) -> list[str]:
    """Each way to change its unknown words and ids to the nearest in the language or in the side's picture."""
    text = "\n".join(map(fold, text.splitlines()))
    known = sorted((_name_words(view) | _language()) - _NEVER_OFFERED)
    nearest = {word: _nearest(word, known) for word in strange_words(view, text)[:_MOST_CORRECTED]}
    nearest |= {typed: _nearest_ids(typed, _ids(view)) for typed in strange_ids(view, text)[:_MOST_CORRECTED]}
    fixes = {word: found for word, found in nearest.items() if found}
    if not fixes:
        return []
    readings = islice(product(*fixes.values()), _MOST_READINGS)
    return [_with_words(text, dict(zip(fixes, reading, strict=True))) for reading in readings]


def _with_words(text: str, fixes: dict[str, str]) -> str:
    return _WORD_OR_ID.sub(lambda found: fixes.get(found[0], found[0]), text)
