"""A side's orders, read back in words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.display.text.lines import fading, fitted
from bot.display.text.markup import small
from bot.display.text.phrases import early_phrase, phrase
from bot.display.text.subjects import fighters_from, of_several
from bot.display.text.words import WINDOW_NAMES, capitalised, described, grouped, some_of
from rules.basics.text import listed
from rules.orders.families.doctrine import Clear
from rules.orders.order import survivor
from rules.orders.sheet import Sheet, SheetLine
from rules.views.view import View

BOTH_HALVES = "Both half-turns"
MOST_NAMED = 12
_ROOM, _MOST_QUOTED = 900, 3


class Deed(NamedTuple):
    """An order in words, without its unit. Units that have the same one share a sentence."""

    when: str
    does: str
    subject: str = ""
    """Where it is not the unit."""
    of_fighters: bool = False


def deed_of(view: View, line: SheetLine, when: str = "", ending: str = "") -> Deed:
    said = (phrase if line.window == view.window else early_phrase)(view, line.order)
    return Deed(when, said.deed + ending, said.subject, line.order.unit in view.groups)


def how_often(line: SheetLine, lines: Sequence[SheetLine]) -> str:
    """Early launches that are written alike are each made."""
    times = lines.count(line) if line.order.adds_up else 1
    return {1: "", 2: ", twice"}.get(times, f", {times} times")


def _early_deed(view: View, line: SheetLine, of_its_unit: Sequence[SheetLine]) -> Deed:
    order = line.order
    is_twice = view.window != "fire1" and {SheetLine("fire1", order), SheetLine("fire2", order)} <= set(of_its_unit)
    when = BOTH_HALVES if is_twice else WINDOW_NAMES[line.window].capitalize()
    later = (one.order for one in of_its_unit[of_its_unit.index(line) :] if one.window == line.window and one != line)
    is_a_fallback = any(survivor(order, one, same_message=True) is None for one in later)
    ending = ", but only if a later order is refused" if is_a_fallback else how_often(line, of_its_unit)
    return deed_of(view, line, f"{when}: ", ending)


def _sentence(view: View, deed: Deed, units: list[str]) -> str:
    if deed.subject:
        return f"{deed.subject} {deed.does}"
    if deed.of_fighters:
        strengths = {key: view.groups[key].fighters for key in units}
        who, number = fighters_from(view, strengths), sum(strengths.values())
    else:
        who, number = some_of([described(view, unit) for unit in units], MOST_NAMED), len(units)
    return capitalised(f"{who} {deed.does if number == 1 else of_several(view, deed.does)}")


def orders_in_words(view: View, lines: Iterable[SheetLine]) -> list[str]:
    """A sentence for each, with no full stop. A line that only clears others is left out."""
    written = [line for line in lines if not isinstance(line.order, Clear)]
    by_unit = grouped(written, lambda line: line.order.unit)
    doers: dict[Deed, dict[str, None]] = {}
    for line in written:
        unit = line.order.unit
        deed = deed_of(view, line) if line.window == view.window else _early_deed(view, line, by_unit[unit])
        doers.setdefault(deed, {})[unit] = None
    return [deed.when + _sentence(view, deed, list(units)) for deed, units in doers.items()]


def quoted_in_words(view: View, lines: Iterable[SheetLine]) -> str:
    """The first few, for the middle of a sentence."""
    sentences = [f"“{one}”" for one in orders_in_words(view, lines)]
    more = len(sentences) - _MOST_QUOTED
    return listed([*sentences[:_MOST_QUOTED], f"{more} more"] if more > 0 else sentences)


def list_in_words(view: View, lines: Iterable[SheetLine], lead: str, when_cut: str, room: int = _ROOM) -> str:
    """After `lead`, or as a list under it. Empty if there are no orders."""
    sentences = orders_in_words(view, lines)
    if len(sentences) < 2:
        return "".join(f"{lead} {sentence}." for sentence in sentences)
    return f"{lead}\n{fitted([fading((f'- {sentence}.' for sentence in sentences), 0)], room, small(when_cut))}"


def sheet_in_words(view: View, sheet: Sheet, lead: str, room: int = _ROOM) -> str:
    """The reader's own orders."""
    lines = [
        SheetLine(window, order)
        for window in view.field.rules.remaining(view.window)
        for order in sheet.get(window, [])
        if view.commands(order.unit)
    ]
    return list_in_words(view, lines, lead, "`/orders` has the rest.", room)
