"""What a text that was sent by DM is, if it is not orders."""

import re
from typing import Literal, NamedTuple

from bot.shipyard import importing
from rules.files.document import unfenced
from rules.files.recognition import BattleText, battle_text, has_ship_keys

Kind = BattleText | Literal["fleet"]
_CODE_BLOCK = re.compile(r'^[^"“”\n]*?(```.*```)', re.DOTALL | re.MULTILINE)
"""After a quote, the marks are part of a name."""


class Paste(NamedTuple):
    kind: Kind
    text: str
    beside: str = ""
    """What was written round its code block."""


def _recognised(text: str) -> Paste | None:
    if kind := battle_text(text):
        return Paste(kind, unfenced(text))
    if has_ship_keys(text) or importing.looks_like_a_fleet(text):
        return Paste("fleet", unfenced(text))
    return None


def recognise(text: str) -> Paste | None:
    block = _CODE_BLOCK.search(text)
    paste = _recognised(block[1]) if block else None
    if block and paste:
        return paste._replace(beside=text.replace(block[1], "\n").strip())
    return _recognised(text)
