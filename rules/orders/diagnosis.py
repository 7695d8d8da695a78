"""The true cause of a statement that the grammar could not read at all, found by trying its parts."""

import re
from collections.abc import Iterator
from contextlib import suppress

from rules.basics.errors import AmbiguousOrder, MalformedOrder, OrderError
from rules.basics.reasons import Reason
from rules.orders import naming
from rules.orders.clauses import OF_GROUPS
from rules.orders.faults import BadCourse, BadHabit, BadMove, BadSystem, BadTarget, BadWords
from rules.orders.grammar import Line
from rules.orders.move_words import is_a_move
from rules.orders.near_misses import ID, corrections, strange_ids, strange_words
from rules.orders.phrases import leading_kinds, read_point, terms
from rules.orders.trials import Failure, Trial, Trials
from rules.orders.vocabulary import PRONOUNS, UNDOING, any_of
from rules.views.view import View

_VAGUE = (BadWords.UNKNOWN, BadWords.NOT_AN_ORDER, BadWords.NO_SHIP)
_ONLY_FOR_GROUPS = ("intercept", "land", "break", "screen")
_MOST_WORDS = 16
_LONGEST_NAME = 4
_LONGEST_STRAY = 3
"""In words, unless they run to the end."""
_THRUSTER = re.compile(r"\b(?P<thruster>p[psr]) ?(?P<amount>[0-9]{1,2})\b")
_THRUSTER_POINTS = {"pp": -3, "ps": 3, "pr": 6}
_CHANGES_THE_SENSE = re.compile(rf"\b{any_of((*UNDOING, 'away', 'belay', 'from', 'half', 'double', 'take'))}")
_FRACTION = re.compile(r"(?<![0-9,.])([0-9]{1,2})\.[0-9]+(?![0-9]*,)")
_BY_ITSELF = re.compile(r"\b(?:undo|suggest|help)\b")
_DISTANCE = re.compile(r"\b(?:(?:move|go|fly) )?(?:forwards?|advance|ahead) ([0-9]{1,3})(?: ?(?:mu|inches))?$")
_HABITS = {
    BadHabit.EVASION: re.compile(r"\b(?:evade|evasive|dodge|jink|zig-?zag|brace)\b"),
    BadHabit.TACTIC: re.compile(r"\b(?:circle|orbit|flank|outflank|get behind|strafe|kite|ambush)\b"),
    BadHabit.BACKWARDS: re.compile(r"\b(?:backwards?|back up|in reverse|full reverse|reverse$)"),
    BadHabit.HEIGHT: re.compile(r"\b(?:climb|dive|ascend|descend|pitch)\b"),
    BadHabit.RELOAD: re.compile(r"\b(?:reload|recharge|arm)\b"),
    BadHabit.CONCEDE: re.compile(r"\b(?:concede|resign|quit|forfeit|give up)\b"),
    BadHabit.DRAW: re.compile(r"\b(?:draw|stalemate)\b"),
    BadHabit.TIME: re.compile(r"\b(?:pause|extend|extension|more time)\b"),
}
_WISHES = {
    BadHabit.ABSENCE: re.compile(
        r"\b(?:holidays?|vacation|a?sleep|sleeping|bedtime|to bed|afk|out of town"
        r"|(?:i'?m|i am|we're|we are|i'll be|will be|i'?m going) away|^away (?:until|till|for|next|this))\b"
    ),
    BadHabit.FEWER_PROMPTS: re.compile(
        r"\b(?:(?:stop|quit|don'?t|do not) (?:ask|bother|bug|pester|ping|prompt|messag|disturb|nagg?)(?:e|g?ing)? me"
        r"|^stop asking$|leave me alone|(?:fewer|too many) (?:prompts|messages))\b"
    ),
    BadHabit.STAND_IN: re.compile(r"\b(?:(?:play|decide|choose)(?: it| this turn)? for me|play my turn|you decide)\b"),
}
"""They are about the player, so no order is near to them."""
_REGRET = re.compile(
    r"no+|nope|never ?mind|nvm|no wait|wait no"
    r"|(?:(?:never ?mind|nvm|oops|wait|no),? )?(?:forget|scratch|ignore|cancel) (?:it|that)"
)
_PASSING = re.compile(r"(?:go|pass|skip|wait|next|continue|do nothing|nothing|finished)(?: (?:this |my )?turn)?")


def is_a_wish(reason: Reason) -> bool:
    return reason.kind in _WISHES


def diagnosed(view: View, failure: Failure, trials: Trials) -> OrderError:
    """Its own error, if that already says what is wrong."""
    line, error = failure
    text = naming.plain_words(line.text).rstrip(".!, ")
    words = text.split()
    if _REGRET.fullmatch(text):
        return MalformedOrder(BadHabit.REGRET())
    for wish, pattern in _WISHES.items():
        if failure.is_unread and (found_words := pattern.search(text)) and not _is_in_a_name(view, found_words[0]):
            return MalformedOrder(wish())
    if error.reason.kind is BadCourse.NO_PLACE and len(words) <= _MOST_WORDS:
        return _after_the_mark(view, line, words, trials) or error
    if error.reason.kind not in _VAGUE or not words or _lacks_only_a_ship(view, failure, text, trials):
        return _wrong_object(view, line, error) or error
    found = _without_a_verb(view, words) or _wrong_subject(view, line, words) or _from_habit(view, line, text)
    if not found and len(words) <= _MOST_WORDS:
        found = _unfinished(line, text, trials) or _stray(view, line, words, trials)
    if found:
        return found
    if line.unit is None and _works_out_for_a_ship(view, text, trials):
        return MalformedOrder(BadWords.NO_SHIP())
    if strange := strange_words(view, text) or [one for one in strange_ids(view, text) if not is_a_move(one)]:
        return _not_understood(line, strange[0], words)
    return _for_something_else(view, line, words) or MalformedOrder(BadWords.NOT_AN_ORDER(text=text))


def _after_the_mark(view: View, line: Line, words: list[str], trials: Trials) -> OrderError | None:
    """`go towards him fast` has its ship."""
    has_a_mark = any(word in PRONOUNS or (len(word) > 2 and _enemy_called(view, word)) for word in words)
    return _stray(view, line, words, trials) if has_a_mark else None


def _is_in_a_name(view: View, words: str) -> bool:
    """A ship may be called Dodge."""
    return any(f" {words} " in f" {naming.plain_words(name)} " for name in view.names.values())


def _unfinished(line: Line, text: str, trials: Trials) -> OrderError | None:
    if not _is_for(line, trials.in_place_of(line, f"{text} 1")):
        return None
    return MalformedOrder(BadWords.NO_NUMBER(), f"{text} 1", f"{text} 2")


def _lacks_only_a_ship(view: View, failure: Failure, text: str, trials: Trials) -> bool:
    return failure.error.reason.kind is BadWords.NO_SHIP and _works_out_for_a_ship(view, text, trials)


def _works_out_for_a_ship(view: View, text: str, trials: Trials) -> bool:
    if not view.own_fleet:
        return False
    with_a_ship = trials.of(f"{view.own_fleet[0].id} {text}")
    return bool(with_a_ship.lines) and not any(one.error.reason.kind in _VAGUE for one in with_a_ship.failed)


def _not_understood(line: Line, part: str, words: list[str], *guesses: str) -> OrderError:
    if line.unit is None and part == words[0].rstrip(":,"):
        return MalformedOrder(BadWords.UNKNOWN(word=part), *guesses)
    return MalformedOrder(BadWords.NOT_UNDERSTOOD(text=part), *guesses)


def _without_a_verb(view: View, words: list[str]) -> OrderError | None:
    """`R1 B48` or, for a lone ship, `B48`."""
    lone = view.own_fleet[0].id if len(view.own_fleet) == 1 else None
    readings = [(lone, words)]
    with suppress(AmbiguousOrder):
        readings += [(naming.own_unit(view, " ".join(words[:cut])), words[cut:]) for cut in range(1, _LONGEST_NAME)]
    for unit, rest in readings:
        name = " ".join(rest)
        if unit and len(name) > 1 and (enemy := _enemy_called(view, name)):
            return MalformedOrder(BadWords.NO_VERB(target=enemy), f"{unit} fire {enemy}", f"{unit} close on {enemy}")
    return None


def _wrong_subject(view: View, line: Line, words: list[str]) -> OrderError | None:
    first = words[0].rstrip(":,")
    may_be_one = ID.fullmatch(first) and (line.unit is None or first[-1].isalpha())
    if may_be_one and first[0] in {key[0].lower() for key in view.ships}:
        return None if first.capitalize() in (*view.ships, *view.groups) else _no_such_ship(view, first, words[1:])
    for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
        name = " ".join(words[:length]).rstrip(":,")
        if line.unit is None and len(name) > 2 and (enemy := _enemy_called(view, name)):
            return MalformedOrder(BadWords.NOT_YOURS(unit=enemy))
    return None


def _wrong_object(view: View, line: Line, error: OrderError) -> OrderError | None:
    """What it names is there, but is of the wrong sort."""
    kind = error.reason.kind
    name = str(error.reason["name"]) if kind in (BadTarget.UNKNOWN, BadTarget.NO_SUCH_SHIP) else ""
    if kind is BadTarget.UNKNOWN and read_point(name):
        return MalformedOrder(BadTarget.A_POINT(name=name), *error.guesses)
    first, _, extra = name.partition(" ")
    if kind is BadTarget.UNKNOWN and extra and first in ("him", "it", "them"):
        return MalformedOrder(BadTarget.LEFT_OVER(text=extra))
    if kind is BadTarget.NO_SUCH_SHIP and (enemy := _enemy_called(view, name)):
        return MalformedOrder(BadTarget.AN_ENEMY(target=enemy), *error.guesses, f"{line.unit} close on {enemy}")
    return None


def _enemy_called(view: View, name: str) -> str | None:
    with suppress(AmbiguousOrder):
        return None if naming.own_unit(view, name) else naming.contact(view, name)
    return None


def _no_such_ship(view: View, typed: str, rest: list[str]) -> OrderError:
    ships = [ship.id for ship in view.own_fleet]
    if typed[-1].isalpha():
        return MalformedOrder(BadWords.NO_SUCH_GROUP(unit=typed.capitalize()))
    lone = [" ".join([*ships, *rest])] if len(ships) == 1 else []
    return MalformedOrder(BadWords.NO_SUCH_ID(unit=typed.capitalize(), ships=ships[:8], more=len(ships) > 8), *lone)


def _from_habit(view: View, line: Line, text: str) -> OrderError | None:
    """What belongs to another movement system, another game, or a command."""
    if found := _THRUSTER.search(text):
        return _thruster(view, line, found)
    if found := _DISTANCE.search(text):
        return MalformedOrder(BadHabit.DISTANCE(), f"{text[: found.start()]}speed {found[1]}")
    if (found := _FRACTION.search(text)) and is_a_move(_FRACTION.sub("1", text.split()[-1])):
        whole = (int(found[1]), int(found[1]) + 1)
        return MalformedOrder(BadHabit.FRACTION(), *(_FRACTION.sub(str(number), text) for number in whole if number))
    if found := _BY_ITSELF.search(text):
        return MalformedOrder(BadHabit.BY_ITSELF(word=found[0]))
    if _PASSING.fullmatch(text):
        return MalformedOrder(BadWords.MAY_MEAN_READY(), "ready")
    for habit, pattern in _HABITS.items():
        found = pattern.search(text)
        if found and not _is_in_a_name(view, found[0]) and "rename" not in text.split():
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
        if len(part) > 2 and (enemy := _enemy_called(view, part)) and end < len(words):
            return MalformedOrder(BadWords.NOT_YOURS(unit=enemy))
        strange = strange_words(view, part)
        if any(_is_for(line, trials.in_place_of(line, one)) for one in corrections(view, " ".join(words))) and strange:
            return _not_understood(line, strange[0], words)
        # Without a "stop", or a ship's name, it would be another order than was meant.
        matters = _CHANGES_THE_SENSE.search(part) or _is_in_a_name(view, part) or part.capitalize() in view.names
        return _not_understood(line, part, words, *([] if matters else [rest]))
    return None


def _for_something_else(view: View, line: Line, words: list[str]) -> OrderError | None:
    """An order for a group, or for a system, as in `R1 pds on`."""
    ship = view.ships.get(line.unit or "") or (view.own_fleet[0] if len(view.own_fleet) == 1 else None)
    # An id such as G16 looks like a class of gun.
    ids = {key.lower() for key in (*view.ships, *view.contacts, *view.markers)}
    named = next((word for word in words if word not in ids and leading_kinds(word)), None)
    if ship and not ship.design.fitted("bay") and any(OF_GROUPS.split(word)[0] in _ONLY_FOR_GROUPS for word in words):
        return MalformedOrder(BadWords.NO_GROUPS(ship=ship.id))
    if not ship or not named:
        return None
    try:
        terms(ship.design, named)
    except OrderError as error:
        return error
    return MalformedOrder(BadSystem.TAKES_NO_ORDER(text=named))
