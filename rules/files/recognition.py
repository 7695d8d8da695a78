"""Tells a design in words from orders, and from a link to one."""

import re
from itertools import dropwhile, islice

from rules.basics.text import fold
from rules.designs.book_words import names_a_system
from rules.files.class_lines import is_a_class, list_lines
from rules.files.class_list import Known, counted, design_called, starts_with_a_number
from rules.files.statements import COMMENT, GAP, SYSTEM, UNKNOWN, statements
from rules.orders.vocabulary import FASTER, LABELS, READINESS, SHIP_SYNONYMS, SLOWER, STRAIGHT_ON, any_of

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
    rf"\b(?!fire[ -]?con){any_of((*SHIP_SYNONYMS, *READINESS, *STRAIGHT_ON, *FASTER, *SLOWER, 'deploy', 'turn', 'at'))}"
    r"|\b[rbgyvw]\d\d\b"
)
_MASS_IN_PROSE = re.compile(r"\b(?:mass|tmf)(?: of| is)?[ :-]{1,3}\d|\d[ -]mass\b")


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
    has_a_count = any(counted(line) or (starts_with_a_number(line) and line not in bare) for line in classes)
    if not (only_names or has_a_count):
        return False
    # A title or a class may be called anything: `Strike force`, `2x Fire Drake`.
    others = [line for line in lines[1:] if line not in classes and not line.endswith(":")]
    return not any(_ORDER.search(fold(line)) for line in lines) and not any(map(_gives_an_order, others))


def _gives_an_order(text: str) -> bool:
    return bool(_ORDER.search(fold(text)) or _ORDER_WORD.search(fold(text)))
