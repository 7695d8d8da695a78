"""From a message to orders.

message   = statements, between new lines or semicolons            layout.py
statement = readiness | truce | ask | squadron | formation | title
          | [label] address [":"]                                  a heading for the lines below
          | [label] [address] [label] order {("," | "and" | "then") [address] order}
address   = ship | list | squadron | "all" ["except" list]         addressing.py
order     = move | verb ...                                        move_words.py, verbs.py

An order with no address is for the ship before it on its row, or else the heading's, or else a lone ship.
Every synonym is in vocabulary.py.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, cast

from rules.basics.errors import AmbiguousOrder, InputError, MalformedOrder, OrderError
from rules.basics.windows import Window
from rules.orders import vocabulary
from rules.orders.addressing import Address, Reading, addressed, readings
from rules.orders.families import Order
from rules.orders.families.deployment import read_formation
from rules.orders.families.doctrine import read_ask, read_truce
from rules.orders.families.fighters import Launch
from rules.orders.families.moves import Move, joined
from rules.orders.families.squadrons import Enlist, forming
from rules.orders.layout import Statement, statements
from rules.orders.move_words import is_a_move, is_absolute, missing_amount
from rules.orders.standing_orders import with_standing
from rules.orders.system_names import leading_kinds
from rules.orders.verbs import OF_GROUPS, OF_SHIPS, read_orders, unlabelled
from rules.views.view import View

MAX_CHARACTERS = 20_000
MAX_LINES = 500
MAX_LINE = 2500
"""Room to name every weapon of the largest ship."""
_MOST_CLAUSES = 10

Readiness = Literal["ready", "ready turn", "unready"]
_READINESS = vocabulary.by_phrase(vocabulary.READINESS)
_MAY_MEAN_READY = ("done", "ok", "go", "end turn")
_TITLE = re.compile(r"(?:[a-z']+ )?(?:orders(?: for)?,? turn ([0-9]+)|turn ([0-9]+) orders):?|turn ([0-9]+):")
_SQUADRON = re.compile(r"squadron ([^ =:]+)(?: ?[=:] ?| is | )(.+)")
_BETWEEN_CLAUSES = re.compile(r"[,.]? (?:and then|and|then) |[,.] | to (?=attack|screen|intercept|protect|escort)")
_NOBODY = Address(())
"""The subject after an address that was not understood, so that its orders go to no other ship."""


class Line(NamedTuple):
    """One unit's share of one written statement."""

    text: str
    window: Window | None
    meaning: Order | Readiness | OrderError
    unit: str | None = None
    loose: bool = False


class _Clause(NamedTuple):
    reading: Reading
    meanings: list[tuple[str, Order | OrderError]]
    implied: bool
    """It did not name its ship."""

    @property
    def sound(self) -> bool:
        return any(not isinstance(meaning, OrderError) for _, meaning in self.meanings)


def orders_needed(view: View) -> int:
    """The most that one window could call for. The limits grow by it, so that no fleet is too large to command."""
    return sum(len(ship.design.systems) + 4 for ship in view.fleet) + 2 * len(view.groups)


def check_length(message: str, limit: int = MAX_CHARACTERS) -> None:
    if len(message) > limit:
        raise InputError(f"Orders may be at most {limit:,} characters long.")


def read(view: View, message: str, written: Sequence[Order] = ()) -> list[Line]:
    """`written` is what the sheet already has for the open window."""
    most_lines = MAX_LINES + orders_needed(view)
    check_length(message, MAX_CHARACTERS * most_lines // MAX_LINES)
    reader = _Reader(with_standing(view, written), written)
    for statement in statements(message):
        reader.take(statement)
        if len(reader.lines) > most_lines:
            raise InputError(f"One message may hold at most {most_lines} orders.")
    reader.end_heading()
    return reader.lines


class _Reader:
    def __init__(self, view: View, written: Sequence[Order]) -> None:
        self.view, self._written = view, written
        self.lines: list[Line] = []
        self._heading: Address | None = None
        self._unused_heading: Statement | None = None
        self._on_this_row: Address | None = None
        self._launched: Address | None = None
        self._moves: dict[tuple[str, Window | None], int] = {}

    def take(self, statement: Statement) -> None:
        if statement.starts_row:
            self._on_this_row = None
        try:
            if len(statement.text) > MAX_LINE:
                raise MalformedOrder(f"an order may be at most {MAX_LINE} characters long")
            if statement.aside:
                if (clause := self._clause(statement.text, self._on_this_row)) and clause.sound:
                    raise AmbiguousOrder("that could be a comment or an order; put # or ; before it")
            elif not self._take_for_the_side(statement):
                self._take_for_units(statement)
        except OrderError as error:
            self.lines.append(Line(statement.shown, statement.window, error))
            self._on_this_row = _NOBODY
            # It may have been the next ship's heading.
            self._heading, self._unused_heading = self._heading and _NOBODY, None

    def end_heading(self) -> None:
        if unused := self._unused_heading:
            self.lines.append(
                Line(unused.shown, unused.window, MalformedOrder("that names a ship but gives it no order"))
            )
        self._heading = self._unused_heading = None

    def _add(self, statement: Statement, order: Order, unit: str | None = None, loose: bool = False) -> None:
        self.lines.append(Line(statement.shown, statement.window, order, unit, loose))
        if isinstance(order, Enlist):
            self.view = with_standing(self.view, [order])

    def _take_for_the_side(self, statement: Statement) -> bool:
        view, text = self.view, statement.text
        if text in _READINESS:
            self.lines.append(Line(statement.shown, statement.window, cast(Readiness, _READINESS[text])))
        elif title := _TITLE.fullmatch(text):
            if (turn := "".join(title.groups(""))) != str(view.turn):
                raise MalformedOrder(f"this is turn {view.turn}, not {turn}")
        elif text.startswith(("truce", "squadron", "ask", "formation")) and any(one.sound for one in self._named(text)):
            return False
        elif order := read_truce(view, text) or read_ask(view, text):
            self._add(statement, order)
        elif placed := read_formation(view, self._written, text):
            for placing in placed:
                self._add(statement, placing, placing.unit)
        elif formed := _SQUADRON.fullmatch(text):
            members = _NOBODY if formed[2] in ("off", *vocabulary.NOTHING) else addressed(view, formed[2])
            if members is None or not view.ships.keys() >= set(members.units):
                raise MalformedOrder("a squadron is a list of your ships, such as: squadron van = R1 R2")
            for enlisting in forming(view, formed[1], members.units):
                self._add(statement, enlisting, enlisting.unit)
        else:
            return not unlabelled(text)[1] or text in vocabulary.SECTIONS
        return True

    def _take_for_units(self, statement: Statement) -> None:
        subject = self._on_this_row or self._heading
        if subject is None and len(self.view.own_fleet) == 1:
            subject = Address((self.view.own_fleet[0].id,))
        subject = self._for_a_mission(statement.text, subject, self._launched)
        whole = self._clause(statement.text, subject)
        chain = None if whole and whole.sound else self._chain(statement.text, subject)
        if not chain and not whole:
            raise readings(self.view, statement.text)[1] or _unknown(self.view, unlabelled(statement.text)[1])
        for clause in chain or filter(None, [whole]):
            self._take_clause(statement, clause)

    def _take_clause(self, statement: Statement, clause: _Clause) -> None:
        address, rest, has_colon = clause.reading
        if not address.units:
            raise MalformedOrder("you have nothing that could take that order")
        own_groups = all(unit in self.view.groups for unit in address.units) and rest
        if not clause.implied and not own_groups:
            self.end_heading()
            if has_colon or not rest:
                self._heading, self._unused_heading = address, statement
        self._on_this_row, self._launched = address, self._launched_by(clause)
        if not rest:
            return
        self._unused_heading = None
        for unit, meaning in clause.meanings:
            try:
                if isinstance(meaning, OrderError):
                    raise meaning
                if order := self._whole_move(statement, clause, meaning) if isinstance(meaning, Move) else meaning:
                    self._add(statement, order, unit, address.loose)
            except OrderError as error:
                self.lines.append(Line(statement.shown, statement.window, error, unit, address.loose))

    def _launched_by(self, clause: _Clause) -> Address | None:
        launches = [one for _, one in clause.meanings if isinstance(one, Launch)]
        groups = [
            key
            for key, group in self.view.groups.items()
            if any(one.unit == group.carrier and (group.bay in one.bays or not one.bays) for one in launches)
        ]
        return Address(tuple(groups), loose=True) if groups else None

    def _for_a_mission(self, text: str, subject: Address | None, launched: Address | None) -> Address | None:
        """`launch and attack B7` is for the groups, and not their carrier."""
        is_mission = OF_GROUPS.split(text)[0] in ("attack", "screen", "intercept") and not text.startswith("fire")
        return launched if subject and launched and is_mission else subject

    def _whole_move(self, statement: Statement, clause: _Clause, move: Move) -> Move | None:
        """`R1 P1; +2` is one move, so a second part is joined to the first and gives None."""
        if (
            statement.window == "adjust"
            and self.view.window == "plot"
            and is_absolute(unlabelled(clause.reading.rest)[1])
            and not self.view.field.is_vector
        ):
            raise MalformedOrder("write a mid-turn change that comes this early as a change, such as S1+2")
        key = move.unit, statement.window
        if clause.implied and key in self._moves:
            earlier = self.lines[self._moves[key]]
            move = joined(cast(Move, earlier.meaning), move)
            self.lines[self._moves[key]] = earlier._replace(meaning=move)
            return None
        self._moves[key] = len(self.lines)
        return move

    def _read(self, reading: Reading, implied: bool = False) -> _Clause:
        meanings: list[tuple[str, Order | OrderError]] = []
        for unit in reading.address.units:
            try:
                meanings += [(unit, order) for order in read_orders(self.view, unit, reading.rest)]
            except OrderError as error:
                meanings.append((unit, error))
        return _Clause(reading, meanings, implied)

    def _named(self, text: str) -> list[_Clause]:
        """Each way to read it as starting with an address."""
        texts = dict.fromkeys([unlabelled(text)[1], text.lstrip("- ")])
        return [self._read(reading) for one in texts for reading in readings(self.view, one)[0]]

    def _clause(self, text: str, subject: Address | None) -> _Clause | None:
        """Its one meaning or, if it has none, the likeliest attempt."""
        named = self._named(text)
        implied = [self._read(Reading(subject, text, False), implied=True)] if subject and subject.units else []
        if sound := [clause for clause in (*implied, *named) if clause.sound]:
            # Where both readings mean the same ship, the longer is more of its name: `Lantern 2 S1` is not `2S1`.
            if len({clause.reading.address.units for clause in sound}) > 1:
                raise AmbiguousOrder("that can be read in two ways; use the ship's id")
            return sound[-1]
        if named:
            return max(named, key=lambda clause: -len(clause.reading.rest))
        return implied[0] if implied and _starts_like_an_order(text) else None

    def _chain(self, text: str, subject: Address | None) -> list[_Clause] | None:
        """Several orders in one sentence, each as long as it can be."""
        clauses = []
        while text:
            cuts = [(cut.start(), cut.end()) for cut in _BETWEEN_CLAUSES.finditer(text)]
            if len(cuts) >= _MOST_CLAUSES:
                return None
            for end, next_start in reversed([*cuts, (len(text), len(text))]):
                with suppress(OrderError):
                    if (clause := self._clause(text[:end], subject)) and clause.sound:
                        clauses.append(clause)
                        text = text[next_start:]
                        subject = self._for_a_mission(text, clause.reading.address, self._launched_by(clause))
                        break
            else:
                return None
        moves = [clause for clause in clauses if clause.implied and isinstance(clause.meanings[0][1], Move)]
        # `P1, S1` is one unclear move, and not two.
        return None if moves and isinstance(clauses[0].meanings[0][1], Move) else clauses


def _starts_like_an_order(text: str) -> bool:
    first = text.split()[0]
    return bool(
        OF_SHIPS.split(text)[0]
        or unlabelled(text)[0]
        or is_a_move(first)
        or first in vocabulary.MOVE_FILLERS
        or is_a_move(text)
        or missing_amount(text)
        or leading_kinds(text)
    )


def _unknown(view: View, text: str) -> OrderError:
    first = re.split(r"[ :]", text)[0]
    if text in _MAY_MEAN_READY:
        return MalformedOrder("that is not an order; did you mean ready?", "ready")
    if _starts_like_an_order(text):
        return MalformedOrder("start an order with the ship that takes it")
    if any(key.lower() == first for key in (*view.contacts, *view.flights)):
        return MalformedOrder(f"{first.capitalize()} is not yours")
    return MalformedOrder(f'"{first}" is neither a ship of yours nor an order')
