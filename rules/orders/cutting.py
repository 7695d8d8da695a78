"""Cuts a statement into clauses. It may be cut at any gap, so long as every piece is an order.

Each clause is as long as it can be. If no cutting works, the piece at fault is refused. If it is no order at all, so
is the rest of the statement, which it may have been meant to qualify.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.basics.errors import AmbiguousOrder, MalformedOrder, OrderError
from rules.orders import vocabulary
from rules.orders.clauses import OF_SHIPS
from rules.orders.families.gunnery import Hold
from rules.orders.families.moves import Move
from rules.orders.faults import BadWindow, BadWords, expect
from rules.orders.gaps import Gap, gaps_in
from rules.orders.hedges import hedge_in, negation_in
from rules.orders.move_words import is_a_move, is_absolute
from rules.orders.naming import is_firm
from rules.orders.order import of_type, spell
from rules.orders.phrases import starts_with_weapons
from rules.orders.readings import (
    Clause,
    ClauseReader,
    Context,
    is_vague,
    refused,
    starts_like_an_order,
    unknown,
)

_MOST_CLAUSES = 100
_LONGEST_CLAUSE = 60
_PATIENCE = 10
"""In words: how far past a clause's end a longer reading of it is looked for."""
_OF_AN_ATTACK = re.compile("first|again|before")
_STRAY_NUMBER = re.compile(r"[0-9]+[ ,]|\([0-9]+,")
"""More likely the end of the order before it than the velocity that a move starts at."""


class _Piece(NamedTuple):
    """A clause, between two gaps."""

    first: int
    last: int
    clause: Clause
    context: Context


def cut(reader: ClauseReader, text: str, context: Context) -> list[Clause]:
    """Its clauses; none if it is all courtesy."""
    whole = reader.read(text, context)
    if whole.sound and not whole.takes_any_words:
        return [whole]
    cutter = _Cutter(reader, text, gaps_in(text, context.book.name_words))
    pieces = cutter.pieces(context)
    if pieces is not None:
        if error := cutter.change_of_mind(pieces):
            return [refused(text, error)]
        return [cutter.clause_of(piece) for piece in pieces]
    if whole.sound or (whole.reading and not whole.reading.rest):
        return [whole]
    if hedge := hedge_in(text):
        return [refused(text, MalformedOrder(hedge, *cutter.without_its_condition()))]
    return cutter.with_the_fault(context)


class _Cutter:
    def __init__(self, reader: ClauseReader, text: str, gaps: list[Gap]) -> None:
        self._reader, self._text, self._gaps = reader, text, gaps
        self._end = len(gaps) - 1
        self._verb_first = False
        self._read: dict[tuple[int, int, Context], Clause] = {}
        self._dead_ends: set[tuple[int, Context, int]] = set()
        self._furthest: list[_Piece] = []

    def pieces(self, context: Context) -> list[_Piece] | None:
        """A name comes before its order, unless nothing can be made of the statement so."""
        for self._verb_first in (False, True):
            self._dead_ends.clear()
            if (found := self._go_on([], 0, context)) is not None:
                return found
        return None

    def clause_of(self, piece: _Piece) -> Clause:
        around = self._gaps[0], self._gaps[piece.last]
        clause = piece.clause._replace(for_this_turn=any(gap.says_this_turn for gap in around))
        if _may_be_an_attack(piece, self._gaps[piece.last]):
            error = AmbiguousOrder(BadWords.ATTACK_OR_SURRENDER())
            return clause._replace(meanings=[(unit, error) for unit, _ in clause.meanings])
        return clause._replace(corrects=self._gaps[piece.first].corrects)

    def _between(self, first: int, last: int) -> str:
        return self._text[self._gaps[first].end : self._gaps[last].start]

    def _piece(self, first: int, last: int, context: Context) -> _Piece:
        text, key = self._between(first, last), (first, last, context)
        says_too = self._gaps[last].says_too(is_last=last == self._end)
        if key not in self._read:
            self._read[key] = self._reader.read(
                f"{text} too" if says_too and context.book.find(text) else text, context
            )
        clause = self._read[key]
        stands_apart = not self._gaps[first].is_bare and not self._gaps[last].is_bare
        # In `fire at B1, Ark too`, Ark is not the only one to fire.
        adds_a_ship = says_too and "," in text and context.book.find(text.rpartition(",")[2].strip())
        if self._verb_first and stands_apart and not clause.sound and not adds_a_ship:
            turned = self._reader.read_verb_first(text, context)
            clause = turned if turned and (turned.sound or clause.implied or is_vague(clause)) else clause
        return _Piece(first, last, clause, context)

    def _sound_pieces(self, first: int, context: Context) -> Iterator[_Piece]:
        give_up_after = first + _LONGEST_CLAUSE
        for last in range(first + 1, self._end + 1):
            if last > give_up_after:
                return
            piece = self._piece(first, last, context)
            if piece.clause.sound:
                give_up_after = last + _PATIENCE
                yield piece

    def _go_on(self, done: list[_Piece], first: int, context: Context) -> list[_Piece] | None:
        """`done`, and the pieces of the rest of the statement."""
        if first == self._end:
            return done
        place = first, context, done[-1].first if done else first
        if place in self._dead_ends:
            return None
        expect(len(done) < _MOST_CLAUSES, BadWords.TOO_MUCH_TO_CUT)
        options = [one for one in self._sound_pieces(first, context) if not done or self._may_follow(done[-1], one)]
        for piece in sorted(options, key=self._preference):
            so_far = [*done, piece]
            if not self._furthest or piece.last > self._furthest[-1].last:
                self._furthest = so_far
            if found := self._go_on(so_far, piece.last, context.after(piece.clause)):
                return self._giving_up_a_name(done, piece, options) or found
        self._dead_ends.add(place)
        return None

    def _preference(self, piece: _Piece) -> tuple[bool, int]:
        """The longest first. But an order that would take any words at all stops at the first mark."""
        if piece.clause.takes_any_words:
            return self._gaps[piece.last].is_bare, piece.last
        return False, -piece.last

    def _giving_up_a_name(self, done: list[_Piece], piece: _Piece, options: list[_Piece]) -> list[_Piece] | None:
        """In `R1 launch R1a attack B1`, the last word of one order could start the next, and then it does."""
        shorter = next((one for one in options if one.last == piece.last - 1), None)
        word = self._between(piece.last - 1, piece.last)
        if not (shorter and self._gaps[piece.last].is_bare and is_firm(word) and piece.context.book.find(word)):
            return None
        found = self._go_on([*done, shorter], shorter.last, piece.context.after(shorter.clause))
        if found and is_a_move(word) and self._gaps[shorter.last].is_bare:
            raise AmbiguousOrder(BadWords.SHIP_OR_MOVE(word=word.upper()))
        return found

    def _may_follow(self, earlier: _Piece, later: _Piece) -> bool:
        one, other = earlier.clause, later.clause
        if _STRAY_NUMBER.match(other.text) and any(move.start is not None for move in of_type(other.orders, Move)):
            return False
        if other.implied and _replaces(other, one):
            return False
        continues_a_move = other.implied and _is_a(Move, one) and _is_a(Move, other)
        if not self._gaps[later.first].is_bare:
            # `P1, S1` is one unclear move, and not two.
            return not (continues_a_move and is_a_move(one.order_words + self._gaps[later.first].text + other.text))
        is_a_target = other.text.upper() in later.context.book.view.contacts
        if continues_a_move or is_a_target or other.text.startswith(("with ", "using ")):
            return False
        if other.reading and other.named:
            return is_firm(other.reading.name) and not (one.implied and _lacks_its_object(one))
        # In `R1a attack B1 full speed`, the speed is not the carrier's.
        subjects = later.context.subject, later.context.launched
        return (not other.reading or other.reading.address in subjects) and not _governs(one, other)

    def change_of_mind(self, pieces: list[_Piece]) -> OrderError | None:
        """How much `no wait` takes back is clear only between two parts of a move."""
        for place, piece in enumerate(pieces):
            word, later = self._gaps[piece.last].taking_back, pieces[place + 1 :]
            is_clear = later and later[0].clause.implied and _is_a(Move, piece.clause) and _is_a(Move, later[0].clause)
            if word and not is_clear:
                return AmbiguousOrder(BadWords.TAKES_BACK(word=word), *filter(None, [_spelt(later)]))
        return None

    def without_its_condition(self) -> list[str]:
        """What comes before `if` is worth offering, and what comes before `unless` is not."""
        done = self._furthest
        return [_spelt(done)] if done and self._between(done[-1].last, self._end).startswith("if ") else []

    def with_the_fault(self, context: Context) -> list[Clause]:
        """A bad order is refused by itself. Words that are no order take the rest with them, which is offered."""
        done = self._furthest
        first = done[-1].last if done else 0
        context = done[-1].context.after(done[-1].clause) if done else context
        later = self._after_the_fault(first, context)
        faulty = self._piece(first, later[0].first if later else self._end, context)
        if done and (faulty.clause.sound or not self._is_an_order_of_its_own(faulty)):
            done, faulty = self._with_the_last(done, faulty)
        clause = faulty.clause
        if (clause.reading and not is_vague(clause)) or not (done or later):
            return [self.clause_of(piece) for piece in (*done, faulty, *later)]
        error = clause.error or MalformedOrder(BadWords.NOT_AN_ORDER(text=clause.text))
        guesses = ("; ".join(filter(None, (_spelt(done), one, _spelt(later)))) for one in error.guesses or [""])
        is_for_another_turn = error.reason.kind is BadWindow.OTHER_TURN
        return [refused(self._text, type(error)(error.reason, *(() if is_for_another_turn else filter(None, guesses))))]

    def _after_the_fault(self, first: int, context: Context) -> list[_Piece]:
        """From the first place after it where an order plainly starts, and all that follows can be read."""
        all_of_it = self._piece(first, self._end, context).clause
        for start in range(first + 1, min(self._end, first + _LONGEST_CLAUSE)):
            text, faulty = self._between(start, self._end), self._piece(first, start, context).clause
            is_plain = not faulty.sound and not is_vague(faulty)
            if self._gaps[start].is_bare:
                opens = OF_SHIPS.split(text)[0] or context.book.find(text.partition(" ")[0])
                is_apart = bool(opens) and is_plain and (is_vague(all_of_it) or _quotes(all_of_it, text))
            else:
                is_apart = not starts_with_weapons(text) and (is_plain or bool(faulty.reading and faulty.order_words))
            if is_apart and not faulty.sound and (found := self._go_on([], start, context.after(faulty))):
                # Beside words that were not understood, no ship is thrown away.
                return [] if any(_is_drastic(piece.clause) for piece in found) else found
        return []

    def _is_an_order_of_its_own(self, piece: _Piece) -> bool:
        clause = piece.clause
        if clause.named and clause.order_words:
            return True
        may_carry_on = self._gaps[piece.first].is_bare or clause.text[0].isdecimal() or starts_with_weapons(clause.text)
        return not may_carry_on and starts_like_an_order(clause.text)

    def _with_the_last(self, done: list[_Piece], faulty: _Piece) -> tuple[list[_Piece], _Piece]:
        """What would not be read may be the end of the clause before it."""
        last, text, is_bare = done[-1], faulty.clause.text, self._gaps[faulty.first].is_bare
        both = self._piece(last.first, faulty.last, last.context)
        is_of_systems = is_bare and starts_with_weapons(text) and not OF_SHIPS.split(text)[0]
        is_an_order = faulty.clause.sound or (starts_like_an_order(text) and not (text[0].isdecimal() or is_of_systems))
        is_an_order = is_an_order and not (is_bare and any(order.once_a_sentence for order in last.clause.orders))
        if not (both.clause.sound or is_vague(both.clause) or (is_an_order and _quotes(both.clause, text))):
            return done[:-1], both
        error: OrderError
        if is_bare and last.clause.order_words in vocabulary.UNDOING:
            done, error = [], AmbiguousOrder(BadWords.MAY_UNDO(word=last.clause.order_words, text=text))
        elif is_bare and (negation := negation_in(last.clause.order_words)):
            done, error = [], MalformedOrder(negation)
        elif not faulty.clause.error:
            error = AmbiguousOrder(BadWords.ONE_ORDER_OR_TWO(text=text), _spelt([faulty]))
        elif text[0].isdecimal() and (is_bare or is_vague(faulty.clause)):
            return done[:-1], both
        elif is_vague(faulty.clause) and not starts_like_an_order(text):
            error = unknown(faulty.context, text)
        else:
            error = faulty.clause.error
        if is_bare and _is_drastic(last.clause):
            return [], both._replace(clause=refused(both.clause.text, type(error)(error.reason)))
        return done, faulty._replace(clause=refused(text, error))


def _may_be_an_attack(piece: _Piece, after: Gap) -> bool:
    """`close on B7 and strike`, or `strike first`."""
    clause = piece.clause
    is_a_surrender = clause.order_words == "strike" and any(order.cancels_others for order in clause.orders)
    follows_a_target = clause.implied and bool(piece.context.enemy)
    return is_a_surrender and (follows_a_target or bool(_OF_AN_ATTACK.search(after.text)))


def _quotes(clause: Clause, text: str) -> bool:
    """Whether its refusal takes those words for a name or the like."""
    return clause.error is not None and any(text in str(value) for _, value in clause.error.reason.details)


def _is_drastic(clause: Clause) -> bool:
    return any(order.is_drastic for order in clause.orders)


def _is_a(kind: type, clause: Clause) -> bool:
    return any(isinstance(order, kind) for order in clause.orders)


def _replaces(later: Clause, earlier: Clause) -> bool:
    slots = {(order.unit, order.slot) for order in earlier.orders if order.once_a_sentence}
    return any(order.once_a_sentence and (order.unit, order.slot) in slots for order in later.orders)


def _lacks_its_object(clause: Clause) -> bool:
    verb, rest = OF_SHIPS.split(clause.order_words)
    return verb in vocabulary.TAKE_AN_OBJECT and not rest


def _governs(one: Clause, other: Clause) -> bool:
    """Whether, with only a space between, the two may be one phrase: `cancel P1`, or `don't fire beams at B1`."""
    last_word = one.order_words.split()[-1]
    if any(order.cancels_others for order in (*one.orders, *other.orders)):
        return True
    if _is_drastic(one) and one.order_words.isalpha():
        # Such a verb may have its everyday sense, as with `forward` or `to speed 10` after it.
        return True
    if one.takes_any_words:
        # `rename Black Nova` fires nothing.
        return other.text.isalpha()
    if not other.reading:
        return last_word in ("cancel", "clear") or (last_word in vocabulary.UNDOING and bool(other.orders))
    if _lacks_its_object(one) or (last_word == "turn" and not one.reading and _is_a(Move, other)):
        return True
    if starts_with_weapons(other.text) and (_is_a(Hold, one) or OF_SHIPS.split(one.order_words) == ("launch", "")):
        return True
    if last_word == "hold" and _is_a(Move, other):
        return is_absolute(other.text)
    return last_word in (*vocabulary.UNDOING, *vocabulary.GOVERNING)


def _spelt(pieces: list[_Piece]) -> str:
    """A later part of a move is left without its ship, so that it adds to the first."""
    parts: list[str] = []
    for piece in pieces:
        adds_to_a_move = parts and piece.clause.implied and _is_a(Move, piece.clause)
        parts += [piece.clause.order_words] if adds_to_a_move else map(spell, piece.clause.orders)
    return "; ".join(parts)
