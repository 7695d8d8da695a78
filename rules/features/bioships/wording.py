"""How people write a bioship's shares of power, its dice and its loads."""

import re

from rules.orders.phrases import split_into
from rules.orders.verb_words import COUNT, counted
from rules.orders.vocabulary import any_of, by_phrase

_POOLS = by_phrase(
    {
        "move": {"move", "moves", "movement", "m", "mov", "drive", "engines"},
        "attack": {"attack", "attacks", "a", "att", "atk", "weapons", "stingers", "offence", "offense"},
        "defence": {"defence", "defences", "defense", "defenses", "d", "def", "screens", "shields"},
        "repair": {"repair", "repairs", "r", "rep"},
    }
)
_POOL = rf"(?P<pool>{any_of(_POOLS)})(?: pool)?"
_AMOUNT = r"(?:(?P<amount>[0-9]{1,6})(?: (?:pp|points?|power))?|(?:the )?(?:rest|remainder|all(?: power)?|everything))"
_THEN = r"(?:,? and |,? |,| ?/ ?|$)"
_SHARES = [
    re.compile(rf"{_POOL}[ :=]{{0,3}}{_AMOUNT}{_THEN}"),
    re.compile(rf"{_AMOUNT} ?(?:(?:to|for|in|on) )?{_POOL}{_THEN}"),
]


def shares(text: str) -> list[tuple[str, int | None]]:
    """Each pool with its amount; None for all that is left. Empty if the text is anything else."""
    first, _, last = text.rpartition(", ")
    for pattern in _SHARES:
        # `move 6, the rest to attack` is the one usual mixture.
        mixed = (split_into(pattern, first), _SHARES[1].fullmatch(last))
        parts = split_into(pattern, text) or ([*mixed[0], mixed[1]] if mixed[0] and mixed[1] else [])
        if parts:
            return [(_POOLS[part["pool"]], int(part["amount"]) if part["amount"] else None) for part in parts]
    return []


def in_the_books_order(text: str) -> str:
    """Four bare amounts, with the pools that they most likely are."""
    amounts = re.split("[/, -]+", text)
    if len(amounts) != 4 or not all(map(str.isdecimal, amounts)):
        return ""
    return " ".join(f"{pool} {amount}" for pool, amount in zip(dict.fromkeys(_POOLS.values()), amounts, strict=True))


_GROUPS = re.compile(
    rf"(?:(?P<count>{COUNT}) )?(?:new |more )?(?:(?:drone )?groups?(?: of drones)?|drones?|fighters)(?: in |$)"
)


def groups_and_wombs(text: str) -> tuple[int | None, str]:
    found = _GROUPS.match(text)
    if not found:
        return None, text
    return counted(found["count"]) if found["count"] else None, text[found.end() :]


_DICE = re.compile(
    r"(?P<keep>\bstinger[0-9]+) (?:x ?)?(?P<dice>[0-9]{1,6})(?: dice| die|d6?)?(?= |$)"
    r"|(?:,? ?\b(?:with |for |using )?|\()(?P<loose>[0-9]{1,6})(?: dice| die|d6?)\b\)?(?: (?:from|through|of)\b)?"
)
_LOAD = re.compile(
    r"\b(?P<keep>pod(?:s|[0-9]*)) (?:with |as )?(?:a )?(?P<load>leech|lance)(?= |$)"
    r"|(?:^|(?<=^a )|(?<=with )|(?<=with a ))(?P<first>leech|lance)(?: from)?(?: (?P<pod>pod(?:s|[0-9]*)))?(?= |$)"
)
LOAD_FIRST = re.compile(r"(?:launch )?(?:a )?(?:leech|lance) |[0-9]{1,6} dice ")


def without_loads(text: str) -> tuple[str, list[int], set[str]]:
    """The plain fire order, and the dice and the loads that it named."""
    dice = [int(found["dice"] or found["loose"]) for found in _DICE.finditer(text)]
    loads = {found["load"] or found["first"] for found in _LOAD.finditer(text)}
    text = _DICE.sub(lambda found: found["keep"] or "", text)
    return _LOAD.sub(lambda found: found["keep"] or found["pod"] or "pod", text).strip(), dice, loads
