"""From a message to orders.

message   = statements, between new lines or semicolons
statement = readiness | truce | ask | squadron | formation | title
          | [label] address [":"]                                  a heading for the lines below
          | [label] [address] [label] order {("," | "and" | "then") [address] order}
address   = ship | list | squadron | "all" ["except" list]         clauses.py
order     = move | verb ...                                        move_words.py, clauses.py

An order with no address is for the ship before it on its row, or else the heading's, or else a lone ship.
Synonyms are in vocabulary.py, and a feature's in its `Family`.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from rules.basics.errors import AmbiguousOrder, InputError, MalformedOrder, OrderError
from rules.basics.windows import WINDOWS, Window
from rules.orders import vocabulary
from rules.orders.clauses import OF_GROUPS, OF_SHIPS, Address, Reading, addressed, read_orders, readings, unlabelled
from rules.orders.families.deployment import read_formation
from rules.orders.families.doctrine import Enlist, forming, read_ask, read_truce
from rules.orders.families.moves import Move, joined
from rules.orders.faults import BadDoctrine, BadMove, BadWindow, BadWords, expect
from rules.orders.listing import Order
from rules.orders.move_words import is_a_move, is_absolute, missing_amounts
from rules.orders.naming import plain_words
from rules.orders.order import BaseOrder, with_standing
from rules.orders.phrases import leading_kinds
from rules.views.view import View

MAX_CHARACTERS = 20_000
MAX_LINES = 500
MAX_LINE = 2500
"""Room to name every weapon of the largest ship."""
_MOST_CLAUSES = 10
_LONGEST_SHOWN = 400

Readiness = Literal["ready", "ready turn", "run on", "unready"]
_READINESS: dict[str, Readiness] = {said: one for one in get_args(Readiness) for said in vocabulary.READINESS[one]}
Meaning = Order | Readiness | OrderError
_MAY_MEAN_READY = ("done", "ok", "go", "end turn")
_TITLE = re.compile(r"(?:[a-z']+ )?(?:orders(?: for)?,? turn ([0-9]+)|turn ([0-9]+) orders):?|turn ([0-9]+):")
_SQUADRON = re.compile(r"squadron ([^ =:]+)(?: ?[=:] ?| is | )(.+)")
_BETWEEN_CLAUSES = re.compile(r"[,.]? (?:and then|and|then) |[,.] | to (?=attack|screen|intercept|protect|escort)")
_NOBODY = Address(())
"""The subject after an address that was not understood, so that its orders go to no other ship."""
_COMMENT = re.compile(r"^\s*(?:#|//).*|\s#(?![0-9]).*")
_STATEMENT_ENDS = re.compile(r"[;；]|(?<=[0-9]),? +(?=ready(?: turn)?\W*$)", re.IGNORECASE)
_WINDOW = re.compile(r"[\s`*_]*(deploy|plot|fire ?[12]|adjust|repair)[\s`*_]*:", re.IGNORECASE)
_FIRE_HEADING = re.compile("fire ?:")
# A dash before a number may be a minus, so that is left for the order's own reader.
_LIST_MARKS = re.compile(r"(?:[•·◦▪>] ?|-+ ?(?![ 0-9])|\+ (?![0-9])|(?:[0-9]{1,3}|[a-z])[.)] )*")


class Statement(NamedTuple):
    shown: str
    """As it was typed."""
    text: str
    window: Window | None
    starts_row: bool
    aside: bool = False
    """It follows `//`, which is a comment to some players and a separator to others."""


def statements(view: View, message: str) -> Iterator[Statement]:
    """Without the marks and comments that people lay their orders out with."""
    unfenced = re.sub(r"```[a-z]+\n", "\n", message) if message.count("```") > 1 else message
    window: Window | None = None
    for row in unfenced.splitlines():
        body, _, aside = _COMMENT.sub("", row).partition("//")
        pieces = _STATEMENT_ENDS.split(body)
        for place, typed in enumerate([*pieces, aside]):
            is_aside = place == len(pieces)
            prefix = _WINDOW.match(typed)
            if prefix and not is_aside:
                window = next(name for name in WINDOWS if name == prefix[1].lower().replace(" ", ""))
                typed = typed[prefix.end() :]
            if text := _LIST_MARKS.sub("", plain_words(typed), count=1).rstrip(".!, "):
                shown = " ".join(typed.replace("`", " ").split())[:_LONGEST_SHOWN]
                if "fire" in view.field.rules.windows and not (prefix or is_aside):
                    window, text = _under_a_fire_heading(view, text, window)
                yield Statement(shown, text, window, place == 0, is_aside)


def _under_a_fire_heading(view: View, text: str, window: Window | None) -> tuple[Window | None, str]:
    """`fire:` addresses its window, up to the next heading. Before a target, as in `Fire: B1`, it is only a label."""
    rest = unlabelled(text)[1]
    if _FIRE_HEADING.match(text):
        if rest in _READINESS or rest.startswith(("truce ", "squadron ")):
            return "fire", rest
        if not rest or readings(view, rest)[0]:
            return "fire", text
    is_a_heading = not rest or text in vocabulary.SECTIONS
    return None if window == "fire" and is_a_heading else window, text


class Line(NamedTuple):
    """One unit's share of one written statement."""

    text: str
    window: Window | None
    meaning: Meaning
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
        raise InputError(BadWords.MESSAGE_TOO_LONG(most=limit))


def read(view: View, message: str, written: Sequence[Order] = ()) -> list[Line]:
    """`written` is what the sheet already has for the open window."""
    most_lines = MAX_LINES + orders_needed(view)
    check_length(message, MAX_CHARACTERS * most_lines // MAX_LINES)
    reader = _Reader(with_standing(view, written), written)
    for statement in statements(view, message):
        reader.take(statement)
        if len(reader.lines) > most_lines:
            raise InputError(BadWords.TOO_MANY_ORDERS(most=most_lines))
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
        self._moves: dict[tuple[str, Window | None], tuple[int, Move]] = {}
        """Each ship's last move, and its place among the lines."""

    def take(self, statement: Statement) -> None:
        if statement.starts_row:
            self._on_this_row = None
        try:
            expect(len(statement.text) <= MAX_LINE, BadWords.ORDER_TOO_LONG, most=MAX_LINE)
            if statement.aside:
                clause = self._clause(statement.text, self._on_this_row)
                if clause and clause.sound:
                    raise AmbiguousOrder(BadWords.COMMENT_OR_ORDER())
            elif not self._take_for_the_side(statement):
                self._take_for_units(statement)
        except OrderError as error:
            self._add(statement, error)
            self._on_this_row = _NOBODY
            # It may have been the next ship's heading.
            self._heading, self._unused_heading = self._heading and _NOBODY, None

    def end_heading(self) -> None:
        if self._unused_heading:
            self._add(self._unused_heading, MalformedOrder(BadWords.NO_ORDER()))
        self._heading = self._unused_heading = None

    def _add(self, statement: Statement, meaning: Meaning, unit: str | None = None, loose: bool = False) -> None:
        if isinstance(meaning, BaseOrder):
            meaning = meaning.as_typed(statement.shown)
        self.lines.append(Line(statement.shown, statement.window, meaning, unit, loose))
        if isinstance(meaning, Enlist):
            self.view = with_standing(self.view, [meaning])

    def _take_for_the_side(self, statement: Statement) -> bool:
        view, text = self.view, statement.text
        if text in _READINESS:
            self._add(statement, _READINESS[text])
        elif title := _TITLE.fullmatch(text):
            turn = "".join(title.groups(""))
            expect(turn == str(view.turn), BadWindow.OTHER_TURN, turn=view.turn, written=turn)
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
                raise MalformedOrder(BadDoctrine.NOT_A_LIST())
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
        expect(address.units, BadWords.FOR_NOBODY)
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
                if not (isinstance(meaning, Move) and self._joins_a_move(statement, clause, meaning)):
                    self._add(statement, meaning, unit, address.loose)
            except OrderError as error:
                self._add(statement, error, unit, address.loose)

    def _launched_by(self, clause: _Clause) -> Address | None:
        orders = [one for _, one in clause.meanings if not isinstance(one, OrderError)]
        groups = [key for key, group in self.view.groups.items() if any(order.launches(group) for order in orders)]
        return Address(tuple(groups), loose=True) if groups else None

    def _for_a_mission(self, text: str, subject: Address | None, launched: Address | None) -> Address | None:
        """`launch and attack B7` is for the groups, and not their carrier."""
        is_mission = OF_GROUPS.split(text)[0] in ("attack", "screen", "intercept") and not text.startswith("fire")
        return launched if subject and launched and is_mission else subject

    def _joins_a_move(self, statement: Statement, clause: _Clause, move: Move) -> bool:
        """`R1 P1; +2` is one move, so a second part is joined to the first."""
        field = self.view.field
        early_change = statement.window == "adjust" and self.view.window == "plot" and field.rules.has_mid_turn
        if early_change and is_absolute(unlabelled(clause.reading.rest)[1]) and not field.is_vector:
            raise MalformedOrder(BadMove.TOO_EARLY_FOR_A_COURSE())
        key = move.unit, statement.window
        if not clause.implied or key not in self._moves:
            self._moves[key] = len(self.lines), move
            return False
        place, first = self._moves[key]
        whole = joined(first, move)
        self._moves[key] = place, whole
        self.lines[place] = self.lines[place]._replace(meaning=whole)
        return True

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
                raise AmbiguousOrder(BadWords.TWO_READINGS())
            return sound[-1]
        if named:
            return min(named, key=lambda clause: len(clause.reading.rest))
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
                    clause = self._clause(text[:end], subject)
                    if clause and clause.sound:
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
        or missing_amounts(text)
        or leading_kinds(text)
    )


def _unknown(view: View, text: str) -> OrderError:
    first = re.split(r"[ :]", text)[0]
    if text in _MAY_MEAN_READY:
        return MalformedOrder(BadWords.MAY_MEAN_READY(), "ready")
    if _starts_like_an_order(text):
        return MalformedOrder(BadWords.NO_SHIP())
    if any(key.lower() == first for key in (*view.contacts, *view.flights)):
        return MalformedOrder(BadWords.NOT_YOURS(unit=first.capitalize()))
    return MalformedOrder(BadWords.UNKNOWN(word=first))
