"""What a misspelt order may have meant. It is only ever offered."""

import re
from difflib import get_close_matches
from functools import cache
from types import UnionType

from rules.basics.text import fold
from rules.orders import vocabulary
from rules.orders.clauses import GROUP_VERBS, SHIP_VERBS
from rules.orders.family import group_synonyms, ship_synonyms
from rules.orders.listing import FAMILIES
from rules.orders.naming import plain_words
from rules.views.view import View

_MOST_CORRECTED = 20
_LIKENESS = 0.74
_DRASTIC = [family for family in FAMILIES if not isinstance(family.orders, UnionType) and family.orders.is_drastic]
_NEVER_OFFERED = {verb for family in _DRASTIC for verb in family.ship_verbs}
_WORD = re.compile(r"(?<![0-9])[^\W0-9_]{3,30}")


@cache
def _language() -> frozenset[str]:
    tables = [table for name, table in vars(vocabulary).items() if name.isupper()]
    tables += [ship_synonyms(), group_synonyms(), list(SHIP_VERBS), list(GROUP_VERBS)]
    plurals = [f"{kind}s" for kind in vocabulary.SYSTEMS]
    return frozenset(_WORD.findall(f"{tables} {plurals}".lower()))


def _nearest(word: str, known: list[str]) -> list[str]:
    """The same letters in another order come first, since that is the commonest slip."""
    close = get_close_matches(word, [one for one in known if one not in _NEVER_OFFERED], 5, _LIKENESS)
    return sorted(close, key=lambda one: sorted(one) != sorted(word))[:1]


def corrected(view: View, text: str) -> str:
    """With each unknown word changed to the nearest in the language or in the side's picture."""
    named = [*view.names.values(), *(side.name for side in view.sides), *(s.standing.squadron for s in view.fleet)]
    names = set(_WORD.findall(plain_words(" ".join(named))))
    known = sorted(names | _language())
    text = "\n".join(map(fold, text.splitlines()))
    strange = [
        word
        for word in dict.fromkeys(_WORD.findall(text))
        if word not in known and word.removesuffix("s") not in known and not any(one.startswith(word) for one in names)
    ]
    fixes = {word: fix for word in strange[:_MOST_CORRECTED] for fix in _nearest(word, known)}
    return _WORD.sub(lambda found: fixes.get(found[0], found[0]), text)
