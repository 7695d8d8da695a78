"""Who does a thing: one ship, several, a whole fleet or its fighters, with a verb that agrees."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.display.text.builds import build_words
from bot.display.text.markup import escape
from bot.display.text.words import a_few, capitalised, described, some_of
from rules.basics.text import count
from rules.views.view import View

_MOST_NAMED = 4
_IRREGULAR = {"has": "have", "is": "are", "does": "do", "goes": "go", "its": "their", "itself": "themselves"}
_NO_VERBS = ("as", "this", "unless", "towards")
_LEAD_INS = ("^", ", ", r"\band ", r"\bthen ", r"\bbut ", r"\bit ", r"\(", r"longer\*\* ", "^next turn ")
_BEFORE_A_VERB = f"(?:{'|'.join(f'(?<={words})' for words in _LEAD_INS)})"
_OF_SOMETHING_ELSE = r"(?:, where|, which| that this| squadron) .*"
_CHANGING = rf"(?P<word>{_BEFORE_A_VERB}(?:\*\*)?[a-z]+s\b|\bits(?:elf)?\b)|\bit\b(?P<as_subject>(?= [a-z]))?"


def _plural_verb(verb: str) -> str:
    if verb in _IRREGULAR or verb in _NO_VERBS:
        return _IRREGULAR.get(verb, verb)
    return re.sub(r"ies$", "y", verb) if verb.endswith("ies") else re.sub(r"(?<=[cs]h)es$|(?<=ss)es$|s$", "", verb)


def of_several(view: View, deed: str) -> str:
    """`turns 1 to port and holds its fire` becomes `turn 1 to port and hold their fire`. No ship's name changes."""
    names = [re.escape(escape(name)) for name in sorted(set(view.names.values()), key=len, reverse=True)]
    a_name = rf"(?<=. )(?:{'|'.join(names) or '(?!)'})(?!\w)"

    def changed(found: re.Match[str]) -> str:
        if found["kept"]:
            return found[0]
        if found["word"]:
            bold, verb = found["word"].rpartition("*")[::2]
            return f"{'**' if bold else ''}{_plural_verb(verb)}"
        return "them" if found["as_subject"] is None else "they"

    return re.sub(rf"(?P<kept>{a_name}|{_OF_SOMETHING_ELSE})|{_CHANGING}", changed, deed)


def carriers_of(view: View, groups: Iterable[str]) -> str:
    """A group's id is its carrier's, and a letter."""
    return a_few(described(view, view.origins[key].ship if key in view.origins else key[:-1]) for key in groups)


def _craft(view: View, group: str) -> str:
    own = view.groups.get(group)
    return build_words(view.ships[own.carrier].design).craft if own else "fighter"


def fighters_from(view: View, strengths: Mapping[str, int]) -> str:
    """`12 fighters from Rookery`, from the strength of each group."""
    left = sum(strengths.values())
    nouns = {_craft(view, key) for key in strengths}
    noun = nouns.pop() if len(nouns) == 1 else "fighter"
    return f"{count(left, noun) if left else f'the lost {noun}s'} from {carriers_of(view, strengths)}"


def addressing(view: View, ships: Sequence[str]) -> str:
    """As an order to them begins."""
    return "all" if len(ships) == len(view.own_fleet) > 1 else ", ".join(ships)


def who(view: View, ships: Sequence[str], most: int = _MOST_NAMED) -> str:
    """Of the viewer's own."""
    real = {ship.id for ship in view.own_fleet if not ship.decoy}
    if len(real) > 1 and real <= set(ships):
        return "your ships" if len(ships) == len(real) else "your ships and decoys"
    if len(ships) > 1 and all(view.ships[ship].decoy for ship in ships):
        return f"{len(ships)} decoys"
    return some_of([described(view, ship) for ship in ships], most)


def said_of(view: View, units: Sequence[str], deed: str, most: int = _MOST_NAMED) -> str:
    """A sentence about the viewer's own ships, or groups. `deed` is as it would be said of one."""
    if units[0] in view.groups:
        strengths = {key: view.groups[key].fighters for key in units}
        subject, are_several = fighters_from(view, strengths), sum(strengths.values()) != 1
    else:
        subject, are_several = who(view, units, most), len(units) > 1
    sentence = f"{subject} {of_several(view, deed) if are_several else deed}."
    return capitalised(re.sub(r"^your\b", "Your", sentence))
