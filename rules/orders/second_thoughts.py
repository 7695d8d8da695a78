"""What `no, make that 8` or `attack Osprey, sorry, Gannet` may have meant. It is only ever offered."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.basics.errors import AmbiguousOrder, OrderError
from rules.orders.families.courses import SetCourse
from rules.orders.families.moves import Move
from rules.orders.faults import BadHabit
from rules.orders.listing import Order
from rules.orders.naming import plain_words
from rules.orders.order import spell, spell_words
from rules.orders.vocabulary import CORRECTIONS, any_of
from rules.views.view import View

_TAKING_BACK = re.compile(rf"(?:^|[,.!]* )(?:{any_of((*CORRECTIONS, 'no', 'wait', 'make it'))}[,.!]* ){{1,4}}")
_NUMBER = re.compile("[0-9]{1,3}")
_LONGEST_NAME = 3


def second_thought(view: View, written: Sequence[Order], typed: str) -> OrderError | None:
    """For a statement that could not be read, and ends by changing only a name or a number."""
    first, *rest = _TAKING_BACK.split(plain_words(typed).rstrip(".!, "))
    if not rest or (not first and not _NUMBER.fullmatch(rest[-1])):
        return None
    new, words = rest[-1], first.split()
    if not words:
        return AmbiguousOrder(BadHabit.AMENDS(), *_last_with(view, written, int(new)))
    if not _NUMBER.fullmatch(new) and not any(new in (key.lower(), plain_words(name)) for key, name in _known(view)):
        return None
    kept = (words[:-length] for length in range(1, min(_LONGEST_NAME + 1, len(words))))
    guesses = (" ".join([*start, new]) for start in kept)
    return AmbiguousOrder(BadHabit.AMENDS(), *([next(guesses, "")] if _NUMBER.fullmatch(new) else guesses))


def _known(view: View) -> Iterator[tuple[str, str]]:
    return ((key, view.names.get(key, key)) for key in (*view.ships, *view.contacts))


def _last_with(view: View, written: Sequence[Order], number: int) -> Iterator[str]:
    """The last order, for each ship that has it, with the number in each place that it could take."""
    alike = [order for order in written if spell_words(order) == spell_words(written[-1])]
    for orders in zip(*(_renumbered(view, order, number) for order in alike), strict=True):
        yield "; ".join(map(spell, orders))


def _renumbered(view: View, order: Order, number: int) -> Iterator[Order]:
    if isinstance(order, SetCourse) and (course := order.course):
        if course.mu:
            yield SetCourse(order.unit, replace(course, mu=number))
        if course.speed:
            yield SetCourse(order.unit, replace(course, speed=number))
    elif isinstance(order, Move) and not (move := order.manoeuvre).items:
        if move.turn:
            yield Move(order.unit, replace(move, turn=number if move.turn > 0 else -number))
        if move.accel or not move.turn:
            yield Move(order.unit, replace(move, accel=number - view.ships[order.unit].velocity))
        if move.accel:
            yield Move(order.unit, replace(move, accel=number if move.accel > 0 else -number))
