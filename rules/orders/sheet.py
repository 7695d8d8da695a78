"""A side's order sheet for the rest of the turn, and what writing on it does."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rules.basics import windows
from rules.basics.errors import IllegalOrder, OrderError
from rules.basics.reasons import Reason
from rules.basics.windows import Window
from rules.mechanics.weapons import unasked
from rules.orders import grammar
from rules.orders.check import check, legal, require_in_play
from rules.orders.families.courses import SetCourse, without_old_guides
from rules.orders.families.deployment import anchors_first
from rules.orders.families.doctrine import Clear, Follow
from rules.orders.families.gunnery import Fire, FireAtWill, Hold
from rules.orders.families.moves import Move
from rules.orders.families.repairs import Repair
from rules.orders.faults import BadDoctrine, BadWindow, Unable, require
from rules.orders.listing import Order
from rules.orders.near_misses import corrections
from rules.orders.offers import Adviser
from rules.orders.order import early_survivor, of_type, spell, standing_after, survivor
from rules.orders.trials import Failure, Trial, Trials, spelt
from rules.pieces.abilities import Act
from rules.views.tracks import renamed
from rules.views.view import View

MAX_ORDERS = 1000
_EXAMPLES_A_MESSAGE = 8

Sheet = dict[Window, list[Order]]


class SheetLine(msgspec.Struct, frozen=True):
    window: Window
    order: Order


class Refusal(msgspec.Struct, frozen=True):
    text: str
    reason: Reason
    example: str = ""
    """The nearest order that works, where one is nearest."""
    unit: str | None = None
    fell_back: bool = False
    """It was written with the move, and doctrine has taken over what could not carry it out."""
    of_guns: bool = False
    """It was an order to fire at a ship, by one that has auto fire to fall back on."""
    choices: tuple[str, ...] = ()
    """Otherwise the rival meanings that work, if it has several."""


class Echo(msgspec.Struct):
    """What a message did."""

    sheet: Sheet
    accepted: list[SheetLine] = []
    replaced: list[SheetLine] = []
    refused: list[Refusal] = []
    readiness: grammar.Readiness | None = None
    passed_over: list[Refusal] = []
    """The units that could not take an order which was for all that could."""


class _Row(NamedTuple):
    order: Order
    fresh: bool
    """The message in hand wrote it."""


def _gives_way(row: _Row, new: Order, window: Window) -> bool:
    """A move takes over from a standing course, but not from one that is given in a later message."""
    is_a_plot = window == "plot" and isinstance(row.order, Move) and row.order.unit == new.unit
    return is_a_plot and not row.fresh and isinstance(new, SetCourse) and new.takes_the_helm


class _SheetWriter:
    """Writes one message's orders on a copy of the sheet."""

    def __init__(self, view: View, sheet: Sheet) -> None:
        self.view = view
        self._rows: defaultdict[Window, list[_Row]] = defaultdict(list)
        for window, orders in sheet.items():
            self._rows[window] = [_Row(order, fresh=False) for order in orders]
        self._echo = Echo({})
        self.troubled: set[str | None] = set()
        """The units with a refused order; None if one named no unit."""
        self.taken: list[grammar.Line] = []
        self.mistakes: list[list[Failure]] = []
        """For each refusal, the units' shares of it."""
        self._most = MAX_ORDERS + 2 * grammar.orders_needed(view)

    def add(self, order: Order, window: Window) -> None:
        require(self.view.commands(order.unit), Unable.A_TEAMMATES, unit=order.unit)
        if isinstance(order, Clear):
            self._clear(order)
            return
        require(sum(map(len, self._rows.values())) < self._most, Unable.SHEET_FULL, most=self._most)
        if isinstance(order, Fire | FireAtWill):
            require(not self.view.ships[order.unit].decoy, Unable.DECOY, ship=order.unit)
        order = order.completed_from(row.order for row in self._rows[window])
        # An early order is not checked yet, so it displaces as little as it can: it may still be refused.
        settle = survivor if window == self.view.window else early_survivor
        kept, displaced = [], []
        for row in self._rows[window]:
            if _gives_way(row, order, window):
                displaced.append(row.order)
            elif left := settle(row.order, order, row.fresh):
                kept.append(row if left is row.order else _Row(left, row.fresh))
            elif not row.fresh:
                displaced.append(row.order)
        if window == self.view.window:
            order = check(self.view, order, [row.order for row in kept])
        self._echo.replaced += [SheetLine(window, old) for old in displaced if old != order]
        self._rows[window] = [*kept, _Row(order, fresh=True)]

    def _clear(self, order: Clear) -> None:
        aboard = (key for key, group in self.view.groups.items() if group.carrier == order.unit and not group.flying)
        units = {order.unit, *aboard}
        for window, rows in self._rows.items():
            gone = [row for row in rows if row.order.unit in units and not row.order.is_standing]
            earlier = [row.order for row in gone if not row.fresh]
            self._echo.replaced += [SheetLine(window, old) for old in earlier if not isinstance(old, Clear)]
            self._rows[window] = [row for row in rows if row not in gone]
        self.keep(order)

    def keep(self, order: Order) -> None:
        self._rows[self.view.window].append(_Row(order, fresh=True))

    def orders(self, window: Window) -> list[Order]:
        return [row.order for row in self._rows.get(window, [])]

    @property
    def now(self) -> list[Order]:
        return self.orders(self.view.window)

    def refuse(self, failures: list[Failure], fell_back: bool = False) -> None:
        line, error = failures[0]
        of_guns = isinstance(line.meaning, Fire | FireAtWill) and self._has_auto_fire(line.meaning.unit)
        self._echo.refused.append(Refusal(line.text, error.reason, "", line.unit, fell_back, of_guns))
        self.mistakes.append(failures)

    def _has_auto_fire(self, unit: str) -> bool:
        ship = self.view.ships[unit]
        return standing_after(ship, self.now).auto_fire and any(ship.may(Act.ATTACK, gun) for gun in unasked(ship))

    def read(self, message: str, bound: bool) -> None:
        failures: dict[str, list[Failure]] = defaultdict(list)
        served = set()
        lines = grammar.read(self.view, message, self.now)
        for line in (lines[place] for place in anchors_first([line.meaning for line in lines])):
            try:
                self._take(line, bound)
                served.add(line.text)
                self.taken.append(line)
            except OrderError as error:
                failures[line.text].append(Failure(line, error))
        for text, failed in failures.items():
            if text in served and failed[0].line.loose:
                self._echo.passed_over += [Refusal(text, error.reason, unit=line.unit) for line, error in failed]
                continue
            self.troubled |= {line.unit for line, _ in failed}
            # One mistake is reported once, however many ships it was for.
            alike: dict[Reason | None, list[Failure]] = defaultdict(list)
            for failure in failed:
                alike[_mistake(*failure)].append(failure)
            for same in alike.values():
                self.refuse(same)
        if self._echo.readiness in ("ready turn", "run on") and not bound:
            self._hold_on(but={line.unit for line in lines if line.window == "fire1"})

    def _hold_on(self, but: set[str | None]) -> None:
        """A player who passes the rest of the turn is not asked again, so `hold` covers its second half too."""
        told = {order.unit for order in self.orders("fire2") if order.opens_fire or isinstance(order, Hold)}
        # An early hold stays on the sheet, beneath fire that was written after it.
        last = {order.unit: order for order in self.orders("fire1") if order.opens_fire or isinstance(order, Hold)}
        for place, order in enumerate(self.orders("fire1")):
            stands = isinstance(order, Hold) and last[order.unit] == order
            if stands and self.view.commands(order.unit) and order.unit not in told | but:
                self._rows["fire1"][place] = _Row(order, fresh=True)
                self.add(order, "fire2")

    def _take(self, line: grammar.Line, bound: bool) -> None:
        if isinstance(line.meaning, OrderError):
            raise line.meaning
        if isinstance(line.meaning, str):
            self._echo.readiness = line.meaning
            return
        order, hold = line.meaning, Hold(line.meaning.unit)
        window = _window_for(self.view, order, line.window, bound)
        for_either_half = window == "fire1" and not line.window
        holds_all_turn = for_either_half and hold in self.orders("fire1") and hold in self.orders("fire2")
        moves = self._fresh_moves(order.unit, window) if isinstance(order, Move) else []
        self.add(order, window)
        self._echo.replaced += [SheetLine(window, old) for old in moves if old not in self.orders(window)]
        if holds_all_turn and order.opens_fire:
            self._rows["fire2"] = [row for row in self._rows["fire2"] if row.order != hold]
        if for_either_half and (self.view.pace == "turn" or (line.all_turn and order == hold and not bound)):
            self.add(order, "fire2")

    def _fresh_moves(self, unit: str, window: Window) -> list[Move]:
        """A second move in one message is more often a slip than a change of mind, so the first is reported lost."""
        return of_type([row.order for row in self._rows[window] if row.fresh], Move, unit)

    def finish(self) -> Echo:
        for window in filter(self._rows.get, windows.WINDOWS):
            self._echo.sheet[window] = self.orders(window)
            self._echo.accepted += [SheetLine(window, row.order) for row in self._rows[window] if row.fresh]
        return self._echo


def _mistake(line: grammar.Line, error: OrderError) -> Reason | None:
    """Its reason, with the unit left out. All the units of a loose address have made the same."""
    return None if line.loose else renamed(error.reason, {line.unit or "": ""})


def _window_for(view: View, order: Order, asked: Window | None, bound: bool) -> Window:
    rules, fitting = view.field.rules, order.windows
    open_windows = rules.remaining(view.window)
    require_in_play(view, order)
    require(asked in (None, "deploy", *rules.windows), BadWindow.NO_SUCH, windows=rules.windows)
    if asked == "fire" and asked not in fitting:
        # `Fire:` is also a heading that people lay their orders out with, and go on from without another.
        asked = None
    if (order.is_standing or isinstance(order, Clear)) and asked not in open_windows:
        return view.window
    if asked and asked not in open_windows:
        raise IllegalOrder(BadWindow.NOT_BEGUN() if view.window == "deploy" else BadWindow.CLOSED(window=asked))
    if asked or bound:
        window = asked or view.window
        require(window in fitting, BadWindow.OTHER, window=window)
        return window
    possible = [window for window in open_windows if window in fitting]
    if not possible:
        require(view.window != "deploy", BadWindow.NOT_BEGUN)
        raise IllegalOrder(BadWindow.DEPLOYED() if fitting == ("deploy",) else BadWindow.TOO_LATE())
    return possible[0]


def attempt(view: View, sheet: Sheet, message: str, bound: bool = False) -> tuple[Echo, Trial]:
    """As `write`, with no advice on what is refused."""
    writer = _SheetWriter(view, sheet)
    writer.read(message, bound)
    return writer.finish(), Trial(writer.taken, [failure for same in writer.mistakes for failure in same])


def _trial(view: View, sheet: Sheet, bound: bool, message: str) -> Trial:
    return attempt(view, sheet, message, bound)[1]


def _advised(view: View, echo: Echo, mistakes: list[list[Failure]], bound: bool = False) -> Echo:
    """With each refusal's true cause, and what would work if it were sent next."""
    adviser = Adviser(view, echo.sheet.get(view.window, []), Trials(partial(_trial, view, echo.sheet, bound)))
    for place, refusal in enumerate(echo.refused[:_EXAMPLES_A_MESSAGE]):
        if not refusal.fell_back:
            reason, meanings = adviser.advice(mistakes[place])
            example, choices = (meanings[0], ()) if len(meanings) == 1 else ("", tuple(meanings))
            echo.refused[place] = replace(refusal, reason=reason, example=example, choices=choices)
    return echo


def write(view: View, sheet: Sheet, message: str, bound: bool = False) -> Echo:
    """Adds a message to the sheet. `bound` keeps unprefixed orders in the open window, as a battle file does."""
    writer = _SheetWriter(view, sheet)
    writer.read(message, bound)
    return _advised(view, writer.finish(), writer.mistakes, bound)


def rewrite(view: View, sheet: Sheet, text: str) -> Echo:
    """Makes `text` the writer's whole sheet. What a refused line might have replaced stays."""
    teammates = {window: [one for one in orders if not view.commands(one.unit)] for window, orders in sheet.items()}
    writer = _SheetWriter(view, teammates)
    writer.read(text, bound=False)
    if rings := [line for same in writer.mistakes for line, error in same if error.reason.kind is BadDoctrine.RING]:
        # A later line may take a ship off the guide that seemed to close the ring.
        written = [line.meaning for line in (*writer.taken, *rings) if isinstance(line.meaning, Follow | SetCourse)]
        writer = _SheetWriter(without_old_guides(view, written), teammates)
        writer.read(text, bound=False)
    echo, spared = writer.finish(), writer.troubled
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
    return _advised(view, echo, writer.mistakes)


def is_a_first_choice(view: View) -> bool:
    """Whether fire that is written before its window leaves to auto fire all that it does not, or cannot, use."""
    return view.pace != "full"


def _launches_first(view: View, orders: list[Order]) -> list[Order]:
    """A launch that was written again stands after the missions that rely on it."""
    last_of_unit = {order.unit: place for place, order in enumerate(orders)}

    def turn_of(place: int) -> float:
        group = view.groups.get(orders[place].unit)
        return max(place, last_of_unit.get(group.carrier, -1) + 0.5) if group and not group.flying else place

    return [orders[place] for place in sorted(range(len(orders)), key=turn_of)]


def reopen(view: View, sheet: Sheet, early: bool = False) -> Echo:
    """Checks the orders for the open window afresh. They are `early` if they were written before it opened."""
    later = {window: orders for window, orders in sheet.items() if window != view.window}
    writer = _SheetWriter(without_old_guides(view, sheet.get(view.window, [])), later)
    orders, first_choice = _launches_first(view, sheet.get(view.window, [])), early and is_a_first_choice(view)
    # Old leaders are dropped first, or a line that is being re-formed could look like a ring part-way through.
    for follower in of_type(orders, Follow):
        with suppress(OrderError):
            writer.add(Follow(follower.unit, ""), view.window)
    for order in orders:
        try:
            if isinstance(order, Clear):
                writer.keep(order)
            elif early and isinstance(order, Repair) and not legal(view, order, writer.now):
                # Crew may have died since it was written, and those who are left still take the job.
                writer.add(replace(order, parties=None), view.window)
            else:
                writer.add(order, view.window)
        except OrderError as error:
            falls_back = first_choice and view.window in windows.FIRING
            ship = order.unit if order.unit in view.ships else None
            writer.refuse([Failure(grammar.Line(spell(order), None, order, ship), error)], falls_back)
            if falls_back and isinstance(order, Fire) and order.weapons:
                with suppress(OrderError):
                    writer.add(replace(order, those_able=True), view.window)
    for unit in dict.fromkeys(order.unit for order in of_type(writer.now, Fire) if first_choice):
        if standing_after(view.ships[unit], orders).auto_fire:
            writer.add(FireAtWill(unit), view.window)
    return _advised(view, writer.finish(), writer.mistakes)


def as_text(view: View, sheet: Sheet) -> str:
    """The sheet as `rewrite` reads it."""
    lines = []
    for window in view.field.rules.remaining(view.window):
        if orders := [order for order in sheet.get(window, []) if view.commands(order.unit)]:
            if window != view.window:
                lines.append(f"{window}:")
            lines += map(spell, _launches_first(view, orders))
    return "\n".join(lines)


def probably_meant(view: View, sheet: Sheet, message: str) -> str | None:
    """The message with its near misses corrected, if just one way makes all of it work. `sheet` is as it was before."""
    trials = map(Trials(partial(_trial, view, sheet, False)).of, corrections(view, message))
    meant = {spelt(view, trial.taken) for trial in trials if trial.works and not trial.is_drastic}
    return meant.pop() if len(meant) == 1 else None
