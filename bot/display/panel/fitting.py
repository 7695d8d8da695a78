"""A page fits one screen of a phone: its controls take what they need, then its text, and its map has the rest.

Sizes are in the pixels of a screen 390 wide, where a message is 302 wide.
"""

import math
import textwrap
from collections.abc import Sequence

from bot.display.message import Button, Menu, Note, Row
from bot.display.text.lines import Line, Weight, fitted
from bot.display.text.markup import plain

SCREEN = 584
"""Between the bars of a screen 844 high."""
_WIDTH, _MOST_TEXT = 302, 400
_MAP_PIXELS = 900
_LOWEST_MAP, _AROUND_THE_MAP = 161, 2
_LINE, _SMALL_LINE, _AFTER_A_NOTE = 22, 19.25, 4
_LETTERS, _SMALL_LETTERS = 39, 45
"""In a line."""
_BUTTONS, _MENU, _GAP = 40, 46, 8
_PADDING, _LETTER, _NARROW_LETTER, _CAPITAL, _SYMBOL = 24, 7.9, 4.3, 9.8, 12


def _letter_width(letter: str) -> float:
    if not letter.isascii():
        return _SYMBOL if ord(letter) < 0x10000 else 1.5 * _SYMBOL
    if letter.isupper() or letter in "mw%":
        return _CAPITAL
    return _NARROW_LETTER if letter in " fijlt.,:()'" else _LETTER


def button_lines(buttons: Sequence[Button]) -> int:
    """A row that is too wide wraps."""
    lines, used = 1, 0.0
    for button in buttons:
        width = _PADDING + sum(map(_letter_width, button.label))
        if used and used + width > _WIDTH:
            lines, used = lines + 1, 0
        used += width + _GAP
    return lines


def text_height(text: str) -> int:
    height = 0.0
    for line in text.split("\n"):
        is_small = line.startswith("-# ")
        # A pip or a side's mark is nearly as wide as two letters.
        padded = "".join(letter if ord(letter) < 0x2500 else letter * 2 for letter in plain(line.removeprefix("-# ")))
        wrapped = textwrap.wrap(padded, _SMALL_LETTERS if is_small else _LETTERS)
        height += len(wrapped) * (_SMALL_LINE if is_small else _LINE)
    return math.ceil(height)


def _row_height(row: Row) -> int:
    first = row[0]
    if isinstance(first, Note):
        return text_height(first.text) + _AFTER_A_NOTE
    if isinstance(first, Menu):
        return _MENU
    return _BUTTONS * button_lines([item for item in row if isinstance(item, Button)]) - 2


def _left_by(rows: Sequence[Row]) -> int:
    return SCREEN - _AROUND_THE_MAP - sum(map(_row_height, rows))


def text_for(lines: Sequence[Line], rows: Sequence[Row]) -> str:
    """The weightiest lines. Those that must always be said are, even if the page then scrolls a little."""
    needed = sum(text_height(line.brief or line.text) for line in lines if line.weight >= Weight.ALWAYS)
    return fitted([lines], max(min(needed + 1, _MOST_TEXT), _left_by(rows) - _LOWEST_MAP), "", text_height)


def map_height(text: str, rows: Sequence[Row]) -> int:
    """In the map's own pixels. It fills the screen, so the buttons stay under the thumb as the text changes."""
    shown = min(max(_left_by(rows) - text_height(text), _LOWEST_MAP), _WIDTH)
    return round(shown * _MAP_PIXELS / _WIDTH)


def page_height(text: str, rows: Sequence[Row]) -> int:
    return SCREEN - _left_by(rows) + text_height(text) + round(map_height(text, rows) * _WIDTH / _MAP_PIXELS)
