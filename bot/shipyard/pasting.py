"""What a text that was sent by DM is, if it is not orders."""

import re
from typing import Literal, NamedTuple

from bot.shipyard import importing
from rules.files.document import unfenced
from rules.files.kinds import BattleText, battle_text, has_ship_keys

Kind = BattleText | Literal["fleet"]
_CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)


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
    blocks = _CODE_BLOCK.findall(text)
    if len(blocks) == 1 and (paste := _recognised(blocks[0])):
        return paste._replace(beside=text.replace(blocks[0], "\n").strip())
    return _recognised(text)
