"""What a refusal offers: the nearest order that works, or each of its rival meanings. All would be accepted."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from rules.basics.errors import OrderError
from rules.basics.reasons import Reason
from rules.orders.check import nearest
from rules.orders.diagnosis import diagnosed, is_a_wish
from rules.orders.faults import BadHabit, BadSystem, BadTarget, BadWindow, BadWords
from rules.orders.grammar import Line
from rules.orders.listing import Order
from rules.orders.near_misses import corrections, strange_words
from rules.orders.order import BaseOrder
from rules.orders.rewordings import alternatives, rewordings
from rules.orders.second_thoughts import second_thought
from rules.orders.trials import Failure, Trial, Trials, spelt
from rules.views.view import View

MOST_RIVALS = 4
_MOST_MISTAKES = 3
"""In one statement, that can be mended together."""


class Advice(NamedTuple):
    reason: Reason
    meanings: list[str]


def _is_a_known_word(view: View, error: OrderError) -> bool:
    return error.reason.kind is BadWords.NOT_UNDERSTOOD and not strange_words(view, str(error.reason["text"]))


class Adviser:
    def __init__(self, view: View, written: Sequence[Order], trials: Trials) -> None:
        """`written` is what the sheet has for the open window."""
        self._view, self._written, self._trials = view, written, trials

    def advice(self, failures: Sequence[Failure]) -> Advice:
        """On one mistake, which may have been made for several units."""
        first = failures[0]
        amended = second_thought(self._view, self._written, first.line.text) if first.is_unread else None
        error = amended or diagnosed(self._view, first, self._trials)
        if is_a_wish(error.reason):
            return Advice(error.reason, [])
        texts = (spelt(self._view, lines) for lines in self._meanings(failures, error, _MOST_MISTAKES))
        meanings = [text for text in dict.fromkeys(texts) if self._may_offer(self._trials.of(text))]
        reason = self._deeper_cause(first.line, error, is_hopeless=not meanings)
        return Advice(reason, self._distinct(meanings)[:MOST_RIVALS])

    def _deeper_cause(self, line: Line, error: OrderError, is_hopeless: bool) -> Reason:
        """It is no use to ask for a target or a ship, if the order would fail with any."""
        lacks_a_ship = error.reason.kind is BadWords.NO_SHIP and is_hopeless
        if not lacks_a_ship and error.reason.kind is not BadTarget.MISSING:
            return error.reason
        guesses = rewordings(self._view, line, error)[-1:]
        failed = (one for guess in guesses for one in self._trials.in_place_of(line, guess).failed)
        deeper = (one.error.reason for one in failed if one.line.unit in self._view.ships)
        return next((one for one in deeper if lacks_a_ship or one.kind is BadSystem.NOT_FITTED), error.reason)

    @staticmethod
    def _may_offer(trial: Trial) -> bool:
        return trial.works and not trial.is_drastic

    def _distinct(self, meanings: list[str]) -> list[str]:
        """`all +1` is no rival to `R1 +1` where only that ship can take it."""
        by_orders = {tuple(line.meaning for line in self._trials.of(text).taken): text for text in reversed(meanings)}
        return [text for text in meanings if text in by_orders.values()]

    def _meanings(self, failures: Sequence[Failure], error: OrderError, mistakes: int) -> list[list[Line]]:
        line = failures[0].line
        typos = corrections(self._view, line.text) if failures[0].is_unread else []
        # To put any enemy for an unknown name, in what is itself a guess, would be too far from what was written.
        is_far = mistakes < _MOST_MISTAKES and error.reason.kind is BadTarget.UNKNOWN
        # So would it be to leave out a word that is in the language.
        if mistakes < _MOST_MISTAKES and _is_a_known_word(self._view, error):
            return []
        kinds = (typos, error.guesses, [] if is_far else rewordings(self._view, line, error))
        tried = [[self._for_them_all(failures, guess) for guess in guesses] for guesses in kinds]
        working = ([trial.taken for trial in trials if trial.works] for trials in tried)
        mended = (
            list(self._mended(trials, mistakes - 1)) for trials in tried if error.reason.kind is not BadHabit.AMENDS
        )
        if found := next(filter(None, chain(working, mended)), None):
            return found
        lines = [self._nearest(failure) for failure in failures]
        return [list(filter(None, lines))] if all(lines) or (line.loose and any(lines)) else []

    def _for_them_all(self, failures: Sequence[Failure], guess: str) -> Trial:
        """A guess that names only the first unit is meant for each one that made the mistake."""
        line, units = failures[0].line, dict.fromkeys(failure.line.unit for failure in failures)
        if len(units) == 1 or not guess.startswith(f"{line.unit} "):
            return self._trials.in_place_of(line, guess)
        each = (f"; {guess}".replace(f"; {line.unit} ", f"; {unit} ") for unit in units)
        trial = self._trials.in_place_of(line, "".join(each).removeprefix("; "))
        return Trial(trial.taken, []) if line.loose and trial.taken else trial

    def _mended(self, trials: Iterable[Trial], mistakes: int) -> Iterator[list[Line]]:
        """What guesses come to that have another mistake left in them."""
        for trial in trials if mistakes else ():
            is_one_mistake = len({failure.line.text for failure in trial.failed}) == 1
            if is_one_mistake and not trial.is_drastic:
                error = diagnosed(self._view, trial.failed[0], self._trials)
                yield from (trial.taken + lines for lines in self._meanings(trial.failed, error, mistakes))

    def _nearest(self, failure: Failure) -> Line | None:
        line, error = failure
        if not isinstance(line.meaning, BaseOrder) or line.meaning.is_drastic:
            return None
        order, view = line.meaning, self._view
        # It may be right but for the window that it was put under.
        is_misplaced = isinstance(error.reason.kind, BadWindow) and line.window
        for one in chain([order] if is_misplaced else [], alternatives(view, order, error.reason), self._like(order)):
            meant = line._replace(meaning=one, window=None)
            if self._trials.of(spelt(view, [meant])).works:
                return meant
        return None

    def _like(self, order: Order) -> Iterator[Order]:
        if found := nearest(self._view, self._written, order):
            yield found
