"""A side's sheet, read back in words."""

from collections.abc import Iterable

from bot.display.text.lines import fading, fitted
from bot.display.text.markup import small
from bot.display.text.phrases import early_phrase, phrase
from bot.display.text.subjects import of_several
from bot.display.text.words import WINDOW_NAMES, call, grouped, some_of
from rules.orders.families.doctrine import Clear
from rules.orders.sheet import Sheet, SheetLine
from rules.views.view import View

BOTH_HALVES = "Both half-turns"
_ROOM, _MOST_NAMED = 900, 12
_CUT = small("`/orders` has the rest.")


def orders_in_words(view: View, lines: Iterable[SheetLine]) -> list[str]:
    """A sentence for each, with no full stop. Units that do the same thing share one."""
    written = dict.fromkeys(lines)
    deeds = []
    for line in written:
        order, is_open = line.order, line.window == view.window
        is_twice = view.window != "fire1" and {SheetLine("fire1", order), SheetLine("fire2", order)} <= written.keys()
        when = "" if is_open else f"{BOTH_HALVES if is_twice else WINDOW_NAMES[line.window].capitalize()}: "
        said = phrase(view, order) if is_open else early_phrase(view, order)
        deeds.append((when, said.deed, said.subject or call(view, order.unit)))
    sentences = []
    for (when, does), alike in grouped(dict.fromkeys(deeds), lambda deed: deed[:2]).items():
        units = some_of([unit for *_, unit in alike], _MOST_NAMED)
        sentences.append(f"{when}{units} {of_several(view, does) if alike[1:] else does}")
    return sentences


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
