"""What a text that was sent by DM is, if it is not orders."""

import re
from typing import Literal, NamedTuple

from rules.files.document import unfenced
from rules.files.recognition import BattleText, battle_text, describes_a_ship, has_ship_keys, lists_classes
from rules.files.stock import stock_designs

Kind = BattleText | Literal["fleet"]
_CODE_BLOCK = re.compile(r'^[^"“”\n]*?(```.*```)', re.DOTALL | re.MULTILINE)
"""After a quote, the marks are part of a name."""
# The indent stops at the line's end: otherwise each blank line would read all those after it.
_FLEET_LINE = re.compile(
    r"^[ \t\u00a0\ufeff`]*+(?:json[ \t]*+)?(?:\{|\[\s*+\{|\[\[\s*+ship|mass\s*+=|ships?\s*+=\s*+\[)",
    re.IGNORECASE | re.MULTILINE,
)


class Paste(NamedTuple):
    kind: Kind
    text: str
    beside: str = ""
    """What was written round its code block."""


def _recognised(text: str) -> Paste | None:
    bare = unfenced(text)
    if kind := battle_text(text):
        return Paste(kind, bare)
    is_a_file = has_ship_keys(text) or _FLEET_LINE.search(text)
    if is_a_file or describes_a_ship(bare) or lists_classes(bare, stock_designs()):
        return Paste("fleet", bare)
    return None


def recognise(text: str) -> Paste | None:
    block = _CODE_BLOCK.search(text)
    paste = _recognised(block[1]) if block else None
    if block and paste:
        return paste._replace(beside=text.replace(block[1], "\n").strip())
    return _recognised(text)
