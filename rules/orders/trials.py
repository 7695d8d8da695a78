"""What would come of a text if it were sent now, and orders written so that they can be sent."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.basics.errors import InputError, OrderError
from rules.basics.windows import Window
from rules.orders.grammar import Line
from rules.orders.order import BaseOrder, spell, spell_words
from rules.views.view import View

_LINES_A_MESSAGE = 1500
"""That may be tried for one message's refusals, so that nonsense is refused quickly."""
_CUTS_A_LINE = 4


class Failure(NamedTuple):
    line: Line
    error: OrderError

    @property
    def is_unread(self) -> bool:
        """Its words failed, and not the rules."""
        return isinstance(self.line.meaning, OrderError)


class Trial(NamedTuple):
    taken: list[Line]
    failed: list[Failure]

    @property
    def works(self) -> bool:
        return bool(self.taken) and not self.failed

    @property
    def is_understood(self) -> bool:
        return bool(self.taken or self.failed) and not any(failure.is_unread for failure in self.failed)

    @property
    def lines(self) -> list[Line]:
        return [*self.taken, *(failure.line for failure in self.failed)]

    @property
    def cost(self) -> int:
        """In lines. Words that cannot be read have first been cut in every way."""
        unread = {failure.line.text for failure in self.failed if failure.is_unread}
        return max(1, len(self.lines)) + sum(len(text.split()) ** 2 for text in unread) // _CUTS_A_LINE

    @property
    def is_drastic(self) -> bool:
        return any(isinstance(line.meaning, BaseOrder) and line.meaning.is_drastic for line in self.lines)


class Trials:
    """Tries texts on a copy of one sheet. Once its allowance is spent, nothing works."""

    def __init__(self, attempt: Callable[[str], Trial]) -> None:
        self._attempt, self._left = attempt, _LINES_A_MESSAGE
        self._tried: dict[str, Trial] = {}

    def of(self, text: str) -> Trial:
        if text not in self._tried:
            try:
                self._tried[text] = self._attempt(text) if self._left > 0 else Trial([], [])
            except InputError:
                self._tried[text], self._left = Trial([], []), 0
            self._left -= self._tried[text].cost
        return self._tried[text]

    def in_place_of(self, line: Line, text: str) -> Trial:
        """For that line's window and, if it names nobody, for that line's unit."""
        prefix = f"{line.window}: " if line.window else ""
        trial = self.of(prefix + text)
        names_nobody = all(failure.line.unit is None for failure in trial.failed) and not trial.taken
        return self.of(f"{prefix}{line.unit} {text}") if line.unit and names_nobody else trial


def spelt(view: View, lines: Iterable[Line]) -> str:
    """As one message. A window's name holds for all that follows it, so those that have none come first."""
    by_window: defaultdict[Window | None, list[BaseOrder]] = defaultdict(list, {None: []})
    readiness = []
    for line in lines:
        if isinstance(line.meaning, BaseOrder):
            by_window[line.window].append(line.meaning)
        elif isinstance(line.meaning, str):
            readiness.append(line.meaning)
    parts = [
        f"{window}: {_together(view, orders)}" if window else _together(view, orders)
        for window, orders in by_window.items()
        if orders
    ]
    return "; ".join([*parts, *readiness])


def _together(view: View, orders: list[BaseOrder]) -> str:
    """One order for many units is written once."""
    units, words = [order.unit for order in orders], {spell_words(order) for order in orders}
    is_shared = len(words) == 1 and len(set(units)) == len(units) and orders[0].layout == BaseOrder.layout
    if is_shared and len(units) > 1 and set(units) == {ship.id for ship in view.own_fleet}:
        return f"all {words.pop()}"
    if is_shared and len(units) > 1:
        return f"{', '.join(units)} {words.pop()}"
    return "; ".join(map(spell, orders))
