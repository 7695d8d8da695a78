"""From a message to orders.

message   = statements, between new lines or semicolons            statements.py
statement = [label] address [":"]                                  a heading for the lines below
          | clauses, with gaps between and around them             cutting.py, gaps.py
clause    = readiness | truce | ask | squadron | formation | title side_orders.py
          | [label] [address] [label] order                        readings.py
          | verb address ... | order address
address   = ship | list | squadron | "all" ["except" list]         addresses.py
order     = move | verb ...                                        move_words.py, clauses.py

An order with no address is for the ship before it on its row, or else the heading's, or else a lone ship.
Synonyms are in vocabulary.py and verb_words.py, and a feature's in its `Family`.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.basics.errors import AmbiguousOrder, InputError, MalformedOrder, OrderError
from rules.basics.reasons import Reason
from rules.basics.windows import Window
from rules.orders import vocabulary
from rules.orders.addresses import NOBODY, Address, AddressBook, Reading
from rules.orders.clauses import unlabelled
from rules.orders.cutting import cut
from rules.orders.families.moves import Move, corrected, joined
from rules.orders.faults import BadMove, BadWords, expect
from rules.orders.listing import Order
from rules.orders.move_words import is_absolute
from rules.orders.order import BaseOrder, spell, with_standing
from rules.orders.readings import MOST_WORK, Clause, ClauseReader, Context
from rules.orders.readings import Meaning as Meaning
from rules.orders.side_orders import Readiness as Readiness
from rules.orders.statements import Statement, is_a_heading, statements
from rules.orders.vocabulary import any_of
from rules.views.view import View

MAX_CHARACTERS = 20_000
MAX_LINES = 500
MAX_LINE = 2500
"""Room to name every weapon of the largest ship."""

_HEDGES = BadWords.CONDITION, BadWords.NOT_THIS_TURN, BadWords.NEGATION
_LEADS_ON = re.compile(r"(?:[:,]|\.\.\.|…|\bthen)[\s*_]*$|^\W*(?:if|unless|when)\b[^,]*$", re.IGNORECASE)
_MAY_MEAN_READY = re.compile(rf"(?:(?P<orders>.+?) (?!go|ok))??(?P<word>{any_of(vocabulary.MAY_MEAN_READY)})")


class Line(NamedTuple):
    """One unit's share of one clause."""

    text: str
    window: Window | None
    meaning: Meaning
    unit: str | None = None
    loose: bool = False
    all_turn: bool = False
    """It says `this turn`."""


def orders_needed(view: View) -> int:
    """The most that one window could call for. The limits grow by it, so that no fleet is too large to command."""
    return sum(len(ship.design.systems) + 4 for ship in view.fleet) + 2 * len(view.groups)


def check_length(message: str, limit: int = MAX_CHARACTERS) -> None:
    if len(message) > limit:
        raise InputError(BadWords.MESSAGE_TOO_LONG(most=limit))


def read(view: View, message: str, written: Sequence[Order] = ()) -> list[Line]:
    """`written` is what the sheet already has for the open window."""
    most_lines = MAX_LINES + orders_needed(view)
    check_length(message, MAX_CHARACTERS * most_lines // MAX_LINES)
    clauses = ClauseReader(written, MOST_WORK * most_lines // MAX_LINES, message)
    reader = _Reader(with_standing(view, written), clauses)
    for statement in statements(view, message):
        reader.take(statement)
        if len(reader.lines) > most_lines:
            raise InputError(BadWords.TOO_MANY_ORDERS(most=most_lines))
    reader.finish()
    return reader.lines


class _Reader:
    def __init__(self, view: View, clauses: ClauseReader) -> None:
        self.lines: list[Line] = []
        self._view, self._clauses, self._context = view, clauses, Context(AddressBook(view))
        self._lone = Address((view.own_fleet[0].id,)) if len(view.own_fleet) == 1 else None
        self._row: int | None = None
        self._sentence_start = 0
        self._heading: Address | None = None
        self._unused_heading: Statement | None = None
        self._hedged: tuple[Statement, Reason] | None = None
        """The last statement with a condition or the like, which may govern those after it."""
        self._may_mean_ready: Statement | None = None
        self._moves: dict[tuple[str, Window | None], tuple[int, Move]] = {}
        """Each ship's last move, and its place among the lines."""

    def take(self, statement: Statement) -> None:
        self._context = self._context._replace(renames=False)
        if statement.row != self._row:
            self._row, subject = statement.row, self._heading or self._lone
            self._context = self._context._replace(subject=subject, ships=subject, enemy="")
        try:
            expect(len(statement.text) <= MAX_LINE, BadWords.ORDER_TOO_LONG, most=MAX_LINE)
            if statement.aside:
                clause = self._clauses.read(statement.text, self._context)
                if clause.sound and clause.reading:
                    raise AmbiguousOrder(BadWords.COMMENT_OR_ORDER())
            elif is_a_heading(statement.text):
                self._context = self._context._replace(section=f"{statement.text.rstrip(' :-')}:")
            else:
                self._take_sentence(statement)
        except OrderError as error:
            self.lines.append(Line(statement.shown, statement.window, error))
            self._context = self._context.after_a_refusal()
            if error.reason.kind in _HEDGES:
                self._hedged = statement, error.reason
            # It may have been the next ship's heading.
            self._heading, self._unused_heading = self._heading and NOBODY, None

    def finish(self) -> None:
        self._end_heading()
        if self._may_mean_ready and not any(isinstance(line.meaning, str) for line in self.lines):
            error = MalformedOrder(BadWords.MAY_MEAN_READY(), "ready")
            self.lines.append(Line(self._may_mean_ready.shown, self._may_mean_ready.window, error))

    def _end_heading(self) -> None:
        if unused := self._unused_heading:
            self.lines.append(Line(unused.shown, unused.window, MalformedOrder(BadWords.NO_ORDER())))
        self._heading = self._unused_heading = None

    def _take_sentence(self, statement: Statement) -> None:
        self._require_no_hedge_over(statement)
        text, self._sentence_start = statement.text, len(self.lines)
        if (closing := _MAY_MEAN_READY.fullmatch(text)) and not self._clauses.read(text, self._context).sound:
            text = closing["orders"] or ""
            self._may_mean_ready = statement._replace(shown=statement.shown_part(closing["word"]))
        clauses = cut(self._clauses, text, self._context) if text else []
        if clauses and not closing:
            # An `ok` that comes before orders is only chatter.
            self._may_mean_ready = None
        for clause in clauses:
            if not clause.reading and clause.error:
                raise clause.error
            shown = self._shown(statement, clause) if len(clauses) > 1 else statement.shown
            self._take_clause(statement._replace(shown=shown), clause)

    def _require_no_hedge_over(self, statement: Statement) -> None:
        """A condition covers the rest of its row, and if it leads on to the next, the rest of its paragraph."""
        if not self._hedged:
            return
        hedged, why = self._hedged
        on_its_row = hedged.row == statement.row and why.kind is not BadWords.NEGATION
        if on_its_row or (hedged.paragraph == statement.paragraph and _LEADS_ON.search(hedged.shown)):
            raise MalformedOrder(BadWords.UNDER_A_HEDGE(text=hedged.shown))

    def _shown(self, statement: Statement, clause: Clause) -> str:
        """So that a refusal quotes only the order that it is for, and that can be read by itself."""
        part = statement.shown_part(clause.text)
        if not (clause.implied and clause.reading) or clause.reading.address == self._lone:
            return part
        units = clause.reading.address.units
        return f"{'all' if len(units) == len(self._view.own_fleet) > 2 else ', '.join(units)} {part}"

    def _take_clause(self, statement: Statement, clause: Clause) -> None:
        reading = clause.reading
        self._context = self._context.after(clause)
        if reading:
            self._follow_headings(statement, clause, reading)
        if reading and not reading.rest:
            return
        loose = bool(reading and reading.address.loose)
        for unit, meaning in clause.meanings:
            try:
                if isinstance(meaning, Move) and self._joins_a_move(statement, clause, meaning):
                    continue
                if isinstance(meaning, BaseOrder):
                    meaning = meaning.as_typed(statement.shown)
                    if meaning.is_standing and clause.for_this_turn:
                        raise MalformedOrder(BadWords.STANDS(), spell(meaning))
            except OrderError as error:
                meaning = error
            self.lines.append(Line(statement.shown, statement.window, meaning, unit, loose, clause.for_this_turn))

    def _follow_headings(self, statement: Statement, clause: Clause, reading: Reading) -> None:
        for_groups = reading.rest and all(unit in self._view.groups for unit in reading.address.units)
        if clause.named and not for_groups:
            self._end_heading()
            if reading.has_colon or not reading.rest:
                self._heading, self._unused_heading = reading.address, statement
        if reading.rest:
            self._unused_heading = None

    def _joins_a_move(self, statement: Statement, clause: Clause, move: Move) -> bool:
        """`R1 P1; +2` is one move, so a second part is joined to the first."""
        field, absolute = self._view.field, is_absolute(unlabelled(clause.order_words)[1])
        early_change = statement.window == "adjust" and self._view.window == "plot" and field.rules.has_mid_turn
        if early_change and absolute and not field.is_vector:
            raise MalformedOrder(BadMove.TOO_EARLY_FOR_A_COURSE())
        key = move.unit, statement.window
        if key not in self._moves or not (clause.implied or self._completes(self._moves[key], clause, move)):
            self._moves[key] = len(self.lines), move
            return False
        place, first = self._moves[key]
        whole = joined(corrected(first, move) if clause.corrects else first, move, restating=absolute)
        self._moves[key] = place, whole
        self.lines[place] = self.lines[place]._replace(meaning=whole)
        return True

    def _completes(self, earlier: tuple[int, Move], clause: Clause, move: Move) -> bool:
        """`R1 P1 and R1 +2` is one move too, but only within a sentence."""
        place, first = earlier
        is_its_own = place >= self._sentence_start and not self.lines[place].loose and not clause.corrects
        parts = [(one.manoeuvre.turn != 0, one.manoeuvre.accel != 0) for one in (first, move)]
        return is_its_own and sorted(parts) == [(False, True), (True, False)]
