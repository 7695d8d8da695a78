"""The true cause of a statement that the grammar could not read at all, found by trying its parts."""

import re
from collections.abc import Iterator
from contextlib import suppress

from rules.basics.errors import AmbiguousOrder, MalformedOrder, OrderError
from rules.orders import naming
from rules.orders.clauses import OF_GROUPS
from rules.orders.faults import BadHabit, BadMove, BadSystem, BadWords
from rules.orders.grammar import Line
from rules.orders.near_misses import ID, NEGATIONS, corrections, strange_words
from rules.orders.phrases import leading_kinds, terms
from rules.orders.trials import Failure, Trial, Trials, spelt
from rules.orders.vocabulary import any_of
from rules.views.view import View

_VAGUE = (BadWords.UNKNOWN, BadWords.NOT_AN_ORDER, BadWords.NO_SHIP)
_ONLY_FOR_GROUPS = ("intercept", "land", "break", "screen")
_MOST_WORDS = 16
_LONGEST_NAME = 4
_LONGEST_STRAY = 3
"""In words, unless they run to the end."""
_THRUSTER = re.compile(r"\b(?P<thruster>p[psr]) ?(?P<amount>[0-9]{1,2})\b")
_THRUSTER_POINTS = {"pp": -3, "ps": 3, "pr": 6}
_NEGATION = re.compile(rf"\b{any_of(NEGATIONS)}")
_DISTANCE = re.compile(r"\b(?:(?:move|go|fly) )?(?:forwards?|advance|ahead) ([0-9]{1,3})(?: ?(?:mu|inches))?$")
_JOINT = re.compile(r"^(?:(?:and|then|also) )+")
_HABITS = {
    BadHabit.SHIELDS: re.compile(r"\b(?:shields?|(?:raise|lower|drop) (?:the )?screens?|screens? (?:up|on|down))\b"),
    BadHabit.EVASION: re.compile(r"\b(?:evade|evasive|dodge|jink|zig-?zag|brace)\b"),
    BadHabit.RETREAT: re.compile(r"\b(?:retreat|flee|withdraw|run away|escape)\b"),
    BadHabit.BACKWARDS: re.compile(r"\b(?:backwards?|back up|in reverse|full reverse|reverse$)"),
    BadHabit.HEIGHT: re.compile(r"\b(?:climb|dive|ascend|descend|pitch)\b"),
    BadHabit.RELOAD: re.compile(r"\b(?:reload|recharge|lock on|arm)\b"),
    BadHabit.CONCEDE: re.compile(r"\b(?:concede|resign|quit|forfeit|give up)\b"),
    BadHabit.DRAW: re.compile(r"\b(?:draw|stalemate)\b"),
    BadHabit.TIME: re.compile(r"\b(?:pause|extend|extension|more time)\b"),
}
_PASSING = re.compile(r"(?:go|pass|skip|wait|next|continue|do nothing|nothing|finished)(?: (?:this |my )?turn)?")


def diagnosed(view: View, failure: Failure, trials: Trials) -> OrderError:
    """Its own error, if that already says what is wrong."""
    line, error = failure
    text = naming.plain_words(line.text).rstrip(".!, ")
    words = text.split()
    if error.reason.kind not in _VAGUE or not words or _lacks_only_a_ship(view, failure, text, trials):
        return error
    found = _wrong_subject(view, line, words) or _from_habit(view, line, text)
    if not found and len(words) <= _MOST_WORDS:
        found = _unfinished(line, text, trials) or _in_a_later_order(view, line, words, trials)
        found = found or _stray(view, line, words, trials)
    if found:
        return found
    if strange := strange_words(view, text):
        return _not_understood(line, strange[0], words)
    return _for_something_else(view, line, words) or MalformedOrder(BadWords.NOT_AN_ORDER(text=text))


def _is_in_a_name(view: View, words: str) -> bool:
    """A ship may be called Dodge."""
    return any(f" {words} " in f" {naming.plain_words(name)} " for name in view.names.values())


def _unfinished(line: Line, text: str, trials: Trials) -> OrderError | None:
    if not _is_for(line, trials.in_place_of(line, f"{text} 1")):
        return None
    return MalformedOrder(BadWords.NO_NUMBER(), f"{text} 1", f"{text} 2")


def _lacks_only_a_ship(view: View, failure: Failure, text: str, trials: Trials) -> bool:
    if failure.error.reason.kind is not BadWords.NO_SHIP or not view.own_fleet:
        return False
    with_a_ship = trials.of(f"{view.own_fleet[0].id} {text}")
    return not any(one.error.reason.kind in _VAGUE for one in with_a_ship.failed)


def _not_understood(line: Line, part: str, words: list[str], *guesses: str) -> OrderError:
    if line.unit is None and part == words[0].rstrip(":,"):
        return MalformedOrder(BadWords.UNKNOWN(word=part), *guesses)
    return MalformedOrder(BadWords.NOT_UNDERSTOOD(text=part), *guesses)


def _wrong_subject(view: View, line: Line, words: list[str]) -> OrderError | None:
    first = words[0].rstrip(":,")
    if line.unit is None and ID.fullmatch(first) and first[0] in {key[0].lower() for key in view.ships}:
        return None if first.capitalize() in (*view.ships, *view.groups) else _no_such_ship(view, first, words[1:])
    for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
        name = " ".join(words[:length]).rstrip(":,")
        with suppress(AmbiguousOrder):
            enemy = naming.contact(view, name) if line.unit is None and len(name) > 2 else None
            if enemy and not naming.own_unit(view, name):
                return MalformedOrder(BadWords.NOT_YOURS(unit=enemy))
    return None


def _no_such_ship(view: View, typed: str, rest: list[str]) -> OrderError:
    ships = [ship.id for ship in view.own_fleet]
    lone = [" ".join([*ships, *rest])] if len(ships) == 1 else []
    return MalformedOrder(BadWords.NO_SUCH_ID(unit=typed.capitalize(), ships=ships[:8], more=len(ships) > 8), *lone)


def _from_habit(view: View, line: Line, text: str) -> OrderError | None:
    """What belongs to another movement system, another game, or a command."""
    if found := _THRUSTER.search(text):
        return _thruster(view, line, found)
    if found := _DISTANCE.search(text):
        return MalformedOrder(BadHabit.DISTANCE(), f"{text[: found.start()]}speed {found[1]}")
    if _PASSING.fullmatch(text):
        return MalformedOrder(BadWords.MAY_MEAN_READY(), "ready")
    for habit, pattern in _HABITS.items():
        found = pattern.search(text)
        if found and not _is_in_a_name(view, found[0]):
            return MalformedOrder(habit())
    return None


def _thruster(view: View, line: Line, found: re.Match[str]) -> OrderError:
    thruster, amount = found["thruster"], int(found["amount"])

    def written_as(move: str) -> str:
        return found.string[: found.start()] + move + found.string[found.end() :]

    if not view.field.is_vector:
        moves = {"pp": [f"p{amount}"], "ps": [f"p{amount}", f"s{amount}"], "pr": [f"-{amount}"]}[thruster]
        return MalformedOrder(BadMove.NO_THRUSTERS(thruster=thruster.upper()), *map(written_as, moves))
    ship = view.ships.get(line.unit or "") or next(iter(view.own_fleet), None)
    way = ((ship.heading if ship else 12) + _THRUSTER_POINTS[thruster] - 1) % 12 + 1
    moves = [thruster, f"push {amount} towards {way}"]
    return MalformedOrder(BadMove.THRUSTER_AMOUNT(thruster=thruster.upper()), *map(written_as, moves))


def _in_a_later_order(view: View, line: Line, words: list[str], trials: Trials) -> OrderError | None:
    """Where it begins with an order that works, and goes on to another that has a fault of its own."""
    for cut in range(len(words) - 1, 0, -1):
        first = trials.in_place_of(line, " ".join(words[:cut]).rstrip(","))
        units = {one.unit for one in first.taken}
        if not first.works or first.is_drastic or len(units) != 1 or None in units:
            continue
        rest = _JOINT.sub("", " ".join(words[cut:]))
        second = trials.in_place_of(line, f"{units.pop()} {rest}")
        if second.works:
            return MalformedOrder(BadWords.LEFT_OVER(text=rest), spelt(view, first.taken + second.taken))
        if second.failed and second.failed[0].error.reason.kind not in (*_VAGUE, BadMove.BARE_NUMBER):
            return MalformedOrder(
                second.failed[0].error.reason, f"{spelt(view, first.taken)}; {second.failed[0].line.text}"
            )
    return None


def _spans(view: View, words: list[str]) -> Iterator[tuple[int, int]]:
    """Those with an unknown word come first, and then the shortest and the latest."""
    is_strange = [bool(strange_words(view, word)) for word in words]
    spans = [
        (start, end)
        for start in range(len(words))
        for end in range(start + 1, len(words) + 1)
        if end - start < len(words) and (end - start <= _LONGEST_STRAY or end == len(words))
    ]
    fitting = [(start, end) for start, end in spans if not any(is_strange[:start] + is_strange[end:])] or spans
    return iter(sorted(fitting, key=lambda span: (span[1] - span[0], -span[0])))


def _is_for(line: Line, trial: Trial) -> bool:
    """Whether it reads as orders, for the unit that the line was for."""
    return trial.is_understood and line.unit in (None, *(one.unit for one in trial.lines))


def _stray(view: View, line: Line, words: list[str], trials: Trials) -> OrderError | None:
    """The fewest words without which it can be read."""
    for start, end in _spans(view, words):
        rest, part = " ".join(words[:start] + words[end:]), " ".join(words[start:end]).strip(",:")
        if not _is_for(line, trials.in_place_of(line, rest)):
            continue
        strange = strange_words(view, part)
        if any(_is_for(line, trials.in_place_of(line, one)) for one in corrections(view, " ".join(words))) and strange:
            return _not_understood(line, strange[0], words)
        # Without a "not", or a ship's name, it would be another order than was meant.
        matters = _NEGATION.search(part) or _is_in_a_name(view, part) or part.capitalize() in view.names
        return _not_understood(line, part, words, *([] if matters else [rest]))
    return None


def _for_something_else(view: View, line: Line, words: list[str]) -> OrderError | None:
    """An order for a group, or for a system, as in `R1 pds on`."""
    ship = view.ships.get(line.unit or "") or (view.own_fleet[0] if len(view.own_fleet) == 1 else None)
    named = next((word for word in words if leading_kinds(word)), None)
    if ship and not ship.design.fitted("bay") and any(OF_GROUPS.split(word)[0] in _ONLY_FOR_GROUPS for word in words):
        return MalformedOrder(BadWords.NO_GROUPS(ship=ship.id))
    if not ship or not named:
        return None
    try:
        terms(ship.design, named)
    except OrderError as error:
        return error
    return MalformedOrder(BadSystem.TAKES_NO_ORDER(text=named))
