"""A side's sheet, read back in words."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.display.text.lines import fading, fitted
from bot.display.text.markup import small
from bot.display.text.phrases import early_phrase, phrase
from bot.display.text.subjects import fighters_from, of_several
from bot.display.text.words import WINDOW_NAMES, capitalised, described, some_of
from rules.orders.families.doctrine import Clear
from rules.orders.sheet import Sheet, SheetLine
from rules.views.view import View

BOTH_HALVES = "Both half-turns"
_ROOM, _MOST_NAMED = 900, 12
_CUT = small("`/orders` has the rest.")


class _Deed(NamedTuple):
    when: str
    does: str
    subject: str
    """Where it is not the unit."""
    of_fighters: bool


def _sentence(view: View, deed: _Deed, units: list[str]) -> str:
    if deed.subject:
        return f"{deed.subject} {deed.does}"
    if deed.of_fighters:
        strengths = {key: view.groups[key].fighters for key in units}
        who, number = fighters_from(view, strengths), sum(strengths.values())
    else:
        who, number = some_of([described(view, unit) for unit in units], _MOST_NAMED), len(units)
    return capitalised(f"{who} {deed.does if number == 1 else of_several(view, deed.does)}")


def orders_in_words(view: View, lines: Iterable[SheetLine]) -> list[str]:
    """A sentence for each, with no full stop. Units that do the same thing share one."""
    written = dict.fromkeys(lines)
    doers: dict[_Deed, list[str]] = {}
    for line in written:
        order, is_open = line.order, line.window == view.window
        is_twice = view.window != "fire1" and {SheetLine("fire1", order), SheetLine("fire2", order)} <= written.keys()
        when = "" if is_open else f"{BOTH_HALVES if is_twice else WINDOW_NAMES[line.window].capitalize()}: "
        said = phrase(view, order) if is_open else early_phrase(view, order)
        deed = _Deed(when, f"{said.does} {said.rest}".rstrip(), said.subject, order.unit in view.groups)
        doers.setdefault(deed, []).append(order.unit)
    return [deed.when + _sentence(view, deed, list(dict.fromkeys(units))) for deed, units in doers.items()]


def sheet_in_words(view: View, sheet: Sheet, lead: str, room: int = _ROOM) -> str:
    """The reader's own orders, after `lead` or as a list under it. Empty if there are none."""
    lines = [
        SheetLine(window, order)
        for window in view.field.rules.remaining(view.window)
        for order in sheet.get(window, [])
        if view.commands(order.unit) and not isinstance(order, Clear)
    ]
    sentences = orders_in_words(view, lines)
    if len(sentences) < 2:
        return "".join(f"{lead} {sentence}." for sentence in sentences)
    return f"{lead}\n{fitted([fading((f'- {sentence}.' for sentence in sentences), 0)], room, _CUT)}"
