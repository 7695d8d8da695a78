"""A side's order sheet for the rest of the turn, and what writing on it does."""

from collections.abc import Iterable
from contextlib import suppress

import msgspec

from rules.basics import windows
from rules.basics.errors import IllegalOrder, OrderError
from rules.basics.windows import Window
from rules.orders import grammar
from rules.orders.check import check
from rules.orders.choices import allowed, example
from rules.orders.families import Order
from rules.orders.families.doctrine import Clear
from rules.orders.families.gunnery import Fire
from rules.orders.order import early_survivor, spell, survivor
from rules.views.view import View

MAX_ORDERS = 1000
_EXAMPLES_A_MESSAGE = 8

Sheet = dict[Window, list[Order]]


class SheetLine(msgspec.Struct, frozen=True):
    window: Window
    order: Order


class Refusal(msgspec.Struct, frozen=True):
    text: str
    reason: str
    example: str = ""
    unit: str | None = None


class Echo(msgspec.Struct):
    """What a message did."""

    sheet: Sheet
    accepted: list[SheetLine] = []
    replaced: list[SheetLine] = []
    refused: list[Refusal] = []
    readiness: grammar.Readiness | None = None


class _SheetWriter:
    """Writes one message's orders on a copy of the sheet."""

    def __init__(self, view: View, sheet: Sheet) -> None:
        self.view = view
        self._rows = {window: [(order, False) for order in orders] for window, orders in sheet.items()}
        self._echo = Echo({})
        self._most = MAX_ORDERS + 2 * grammar.orders_needed(view)

    def add(self, order: Order, window: Window) -> None:
        if isinstance(order, Clear):
            self._clear(order)
            return
        if sum(map(len, self._rows.values())) >= self._most:
            raise IllegalOrder(f"a sheet holds at most {self._most} orders")
        # An early order is not checked yet, so it displaces as little as it can: it may still be refused.
        settle = survivor if window == self.view.window else early_survivor
        rows = [(old, settle(old, order, fresh), fresh) for old, fresh in self._rows.get(window, [])]
        kept = [(left, fresh) for _, left, fresh in rows if left]
        if window == self.view.window:
            order = check(self.view, order, [left for left, _ in kept])
        self._echo.replaced += [
            SheetLine(window, old) for old, left, fresh in rows if not (left or fresh or old == order)
        ]
        self._rows[window] = [*kept, (order, True)]

    def _clear(self, order: Clear) -> None:
        aboard = (key for key, group in self.view.groups.items() if group.carrier == order.unit and not group.flying)
        units = {order.unit, *aboard}
        for window, rows in self._rows.items():
            gone = [row for row in rows if row[0].unit in units and not row[0].is_standing]
            self._echo.replaced += [
                SheetLine(window, old) for old, new in gone if not new and not isinstance(old, Clear)
            ]
            self._rows[window] = [row for row in rows if row not in gone]
        self.keep(order)

    def keep(self, order: Order) -> None:
        self._rows.setdefault(self.view.window, []).append((order, True))

    def refuse(self, text: str, error: OrderError, unit: str | None, order: Order | None = None) -> None:
        works = self._example(error, text, unit, order) if len(self._echo.refused) < _EXAMPLES_A_MESSAGE else ""
        self._echo.refused.append(Refusal(text, str(error), works, unit))

    def _example(self, error: OrderError, text: str, unit: str | None, order: Order | None) -> str:
        """What was probably meant if that works, or else the nearest thing that does."""
        view, now = self.view, [old for old, _ in self._rows.get(self.view.window, [])]
        for line in grammar.read(view, error.guess):
            if isinstance(line.meaning, str):
                return line.meaning
            if not isinstance(line.meaning, OrderError) and allowed(view, line.meaning, now):
                return spell(line.meaning)
        about_fire = not order and unit in view.ships and "fire" in f"{text} {error.guess}".lower()
        if unit and about_fire and view.window in windows.MOVING and view.contacts:
            return spell(Fire(unit, next(iter(view.contacts))))
        works = example(view, now, unit, Fire(unit or "", "") if about_fire else order)
        return spell(works) if works else ""

    def take(self, lines: Iterable[grammar.Line], bound: bool) -> None:
        failures: list[tuple[grammar.Line, OrderError, Order | None]] = []
        served = set()
        for line in lines:
            if isinstance(line.meaning, str):
                self._echo.readiness = line.meaning
            elif isinstance(line.meaning, OrderError):
                failures.append((line, line.meaning, None))
            else:
                try:
                    self.add(line.meaning, _window_for(self.view, line.meaning, line.window, bound))
                    served.add(line.text)
                except OrderError as error:
                    failures.append((line, error, line.meaning))
        for line, failure, order in failures:
            # `all` means those that it can apply to: no complaint about a decoy told to fire, or a group left aboard.
            if not (line.to_all and line.text in served and self._bystander(line.unit)):
                self.refuse(line.text, failure, line.unit, order)

    def _bystander(self, unit: str | None) -> bool:
        return unit in self.view.groups or (unit is not None and self.view.ships[unit].decoy)

    def finish(self) -> Echo:
        rows = {window: self._rows[window] for window in windows.WINDOWS if self._rows.get(window)}
        self._echo.sheet = {window: [order for order, _ in row] for window, row in rows.items()}
        self._echo.accepted = [
            SheetLine(window, order) for window, row in rows.items() for order, fresh in row if fresh
        ]
        return self._echo


def _window_for(view: View, order: Order, asked: Window | None, bound: bool) -> Window:
    open_windows, fitting = windows.remaining(view.window), order.windows
    if (order.is_standing or isinstance(order, Clear)) and asked not in open_windows:
        return view.window
    if asked and asked not in open_windows:
        raise IllegalOrder("turn 1 has not begun" if view.window == "deploy" else f"{asked} has closed for this turn")
    if window := asked or (view.window if bound else None):
        if window not in fitting:
            raise IllegalOrder(f"that is not an order for the {window} window")
        return window
    if window := next((window for window in open_windows if window in fitting), None):
        return window
    if view.window == "deploy" or fitting == ("deploy",):
        raise IllegalOrder("turn 1 has not begun" if view.window == "deploy" else "deployment is over")
    raise IllegalOrder("it is too late for that in this turn; send it when the next turn opens")


def write(view: View, sheet: Sheet, message: str, bound: bool = False) -> Echo:
    """Adds a message to the sheet. `bound` keeps unprefixed orders in the open window, as a battle file does."""
    writer = _SheetWriter(view, sheet)
    writer.take(grammar.read(view, message), bound)
    return writer.finish()


def rewrite(view: View, sheet: Sheet, text: str) -> Echo:
    """Makes `text` the whole sheet. A refused line still replaces nothing: what it might have replaced stays."""
    writer = _SheetWriter(view, {})
    writer.take(grammar.read(view, text), bound=False)
    echo = writer.finish()
    spared = {refusal.unit for refusal in echo.refused}
    for window, orders in sheet.items():
        for old in orders:
            now = echo.sheet.get(window, [])
            if old in now:
                continue
            if {None, old.unit} & spared and all(survivor(old, new, False) == old for new in now):
                with suppress(IllegalOrder):
                    echo.sheet[window] = [*now, check(view, old, now) if window == view.window else old]
                    continue
            echo.replaced.append(SheetLine(window, old))
    return echo


def reopen(view: View, sheet: Sheet) -> Echo:
    """Checks the orders that were written early for the window that is now open."""
    writer = _SheetWriter(view, {window: orders for window, orders in sheet.items() if window != view.window})
    for order in sheet.get(view.window, []):
        try:
            if isinstance(order, Clear):
                writer.keep(order)
            else:
                writer.add(order, view.window)
        except OrderError as error:
            writer.refuse(spell(order), error, order.unit if order.unit in view.ships else None, order)
    return writer.finish()


def as_text(view: View, sheet: Sheet) -> str:
    """The sheet as `rewrite` reads it."""
    lines = []
    for window in windows.remaining(view.window):
        if orders := sheet.get(window):
            if window != view.window:
                lines.append(f"{window}:")
            lines += map(spell, orders)
    return "\n".join(lines)
