"""Tells what a text is: a battle, ships, a link to some, or orders."""

import re
from itertools import dropwhile, islice
from typing import Literal

from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.designs.book_words import names_a_system
from rules.files.battle_file import PLAY_FIELDS
from rules.files.class_list import NUMBER_BEFORE, Known, counted, design_called, is_a_class, list_lines
from rules.files.document import parse, unfenced
from rules.files.statements import COMMENT, GAP, SYSTEM, UNKNOWN, statements
from rules.orders.family import ship_synonyms
from rules.orders.vocabulary import FASTER, LABELS, READINESS, SLOWER, STRAIGHT_ON, any_of

BattleText = Literal["scenario", "battle file", "record"]

_KEY = re.compile(
    r"""
      ^ [ \t]*+ \[\[?+ (?P<heading>\w++) (?:\.[^\]\n]{1,40}+)? \]\]?+ [ \t]*+ (?:\#|$)
    | (?:^|[{,]) [ \t]*+ (?P<toml>\w++) (?:\.[\w."“”]{1,40}+)? [ \t]*+ = [ \t]*+ ["'“”„‘\[{\d]
    | ["“”] (?P<json>\w++) ["“”] [ \t]*+ :
    """,
    re.MULTILINE | re.VERBOSE,
)
_SAMPLE, _SAMPLE_STATEMENTS = 20_000, 200
_LINK = re.compile(r"<?https?://\S+")
_SHARE_LINK = re.compile(
    r"<?https?://\S*?(?:shipbuilder|gameviewer|fleetmanager|[?&#](?:ship|fleet)=)\S*+", re.IGNORECASE
)
_ORDER = re.compile(
    rf"^{any_of((*LABELS['move'], 'order', 'orders', 'fire', 'firing'))}(?: orders)? ?:"
    r"|\b(?:thrust|md):? ?\+\d|\b(?:thrust|md):? -\d|\b[ps]\d\b|(?:^| )[+-]\d+$"
)
_ORDER_WORD = re.compile(
    r"\b(?!fire[ -]?con)"
    rf"{any_of((*ship_synonyms(), *READINESS, *STRAIGHT_ON, *FASTER, *SLOWER, 'deploy', 'turn', 'at'))}"
    r"|\b[rbgyvw]\d\d\b"
)
_MASS_IN_PROSE = re.compile(r"\b(?:mass|tmf)(?: of| is)?[ :-]{1,3}\d|\d[ -]mass\b")


def _keys(text: str) -> set[str]:
    """Its own and its ships'. A text with a fault in it still shows what it was meant to be."""
    try:
        document = parse(text)
    except InputError:
        return {"".join(found).lower() for found in _KEY.findall(unfenced(text))}
    if not isinstance(document, dict):
        return set()
    ships = document["ship"] if isinstance(document.get("ship"), list) else []
    return {*document, *(key for ship in ships if isinstance(ship, dict) for key in ship)}


def has_ship_keys(text: str) -> bool:
    """Even if the ship lacks its mass, or is written on one line."""
    keys = _keys(text)
    return "systems" in keys or {"name", "hull"} <= keys or {"name", "ship"} <= keys


def battle_text(text: str) -> BattleText | None:
    """None for anything else, such as ships or orders."""
    keys = _keys(text)
    if {"commitment", "seed"} <= keys:
        return "record"
    if "sides" in keys or {"ship", "side"} <= keys or {"ship", "table"} <= keys or {"name", "table"} <= keys:
        return "battle file" if keys.intersection(PLAY_FIELDS) else "scenario"
    return None


def is_link(text: str) -> bool:
    """One link, with a few words at most."""
    words = text.split(maxsplit=20)
    return len(words) <= 20 and any(_LINK.match(word) for word in words)


def describes_a_ship(text: str) -> bool:
    """Anything that gives an order is orders, even under a ship's mass and hull."""
    text = text[:_SAMPLE]
    if is_link(text) and any(_SHARE_LINK.match(word) for word in text.split()):
        return not _gives_an_order(" ".join(word for word in text.split() if not _LINK.match(word)))
    if not re.search("mass|tmf|size", text, re.IGNORECASE):
        return False
    said = [one for one in islice(statements(text), _SAMPLE_STATEMENTS) if one.kind not in (COMMENT, GAP)]
    kinds = {one.kind for one in said}
    if kinds & {"mass", "displacement"} and (kinds & {"hull", SYSTEM}):
        # A title may be anything: `Fire Drake`.
        body = dropwhile(lambda one: one.kind == UNKNOWN, said)
        worded = any(_ORDER_WORD.search(fold(one.text)) for one in body if one.kind == UNKNOWN)
        return not worded and not any(_ORDER.search(fold(one.text)) for one in said if one.kind in (UNKNOWN, "thrust"))
    prose = fold(" ".join(one.text for one in said))
    return (
        bool(_MASS_IN_PROSE.search(prose) and re.search(r"\b(?:hull|thrust)", prose))
        and any(names_a_system(one.text) for one in said)
        and not any(_gives_an_order(one.text) for one in said)
    )


def lists_classes(text: str, known: Known) -> bool:
    """`2x Lancer` and the like. One bare `Lancer` may as well start an order."""
    lines = list(islice(list_lines(text[:_SAMPLE], known), _SAMPLE_STATEMENTS))
    classes = [line for line in lines if is_a_class(line, known)]
    bare = [line for line in classes if design_called(line, known)]
    only_names = len(bare) > 1 and all(line in bare for line in lines[1:])
    has_a_count = any(counted(line) or (NUMBER_BEFORE.match(line) and line not in bare) for line in classes)
    if not (only_names or has_a_count):
        return False
    # A title or a class may be called anything: `Strike force`, `2x Fire Drake`.
    others = [line for line in lines[1:] if line not in classes and not line.endswith(":")]
    return not any(_ORDER.search(fold(line)) for line in lines) and not any(map(_gives_an_order, others))


def _gives_an_order(text: str) -> bool:
    return bool(_ORDER.search(fold(text)) or _ORDER_WORD.search(fold(text)))
