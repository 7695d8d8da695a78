"""The manual covers every rule set, and marks what differs. This reads it for one."""

import re

from bot.display.text.rule_sets import turn_words
from rules.basics.rule_choice import RuleChoice
from rules.basics.rule_set import STANDARD

_NAMES = "High-res|Standard|Sensors|No sensors"
_SECTION_MARK = re.compile(rf"^\*({_NAMES}) only\.\*\n", re.MULTILINE)
_MARK = re.compile(rf"\*({_NAMES}):\* ")
_BRACKET = re.compile(r"(\S+) \(standard: ([^)]+)\)")
_BULLET = re.compile(r"(?:- |\d\. )?")
_STANDARD_WINDOWS = {r"`plot`, `adjust`": "`plot`", r"`fire1`, `fire2`": "`fire`", r"\bfire[12]\b": "fire"}


def read_under(choice: RuleChoice, section: str) -> str:
    """Each paragraph, item and row must be one line. Empty if none of the section holds."""
    holding = {"Standard" if choice.rules is STANDARD else "High-res", "Sensors" if choice.sensors else "No sensors"}
    if not holding.issuperset(_SECTION_MARK.findall(section)):
        return ""
    kept = (_line(line, holding) for line in _SECTION_MARK.sub("", section).split("\n"))
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(line for line in kept if line is not None))
    return _as_standard(text) if "Standard" in holding else _BRACKET.sub(r"\1", text)


def _as_standard(text: str) -> str:
    words = turn_words(STANDARD)
    text = _BRACKET.sub(r"\2", text).replace("half-turn", words.phase).replace("half-move", words.move)
    for windows, window in _STANDARD_WINDOWS.items():
        text = re.sub(windows, window, text)
    return text


def _line(line: str, holding: set[str]) -> str | None:
    """None where nothing is left of it, or of a row's first cell."""
    if not _MARK.search(line):
        return line
    if line.startswith("| "):
        cells = [_passage(cell, holding).removesuffix(".") for cell in line[2:-2].split(" | ")]
        return f"| {' | '.join(cells)} |" if cells[0] else None
    body = _BULLET.sub("", line, 1)
    passage = _passage(body, holding)
    return line.removesuffix(body) + passage if passage else None


def _passage(text: str, holding: set[str]) -> str:
    common, *marked = _MARK.split(text)
    own = (words for mark, words in zip(marked[::2], marked[1::2], strict=True) if mark in holding)
    return "".join([common, *own]).strip()
