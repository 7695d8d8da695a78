"""Reads a move, in any of the ways that people write one."""

import re
from collections import defaultdict
from typing import NamedTuple

from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.basics.geometry import turn_between
from rules.orders import vocabulary as words
from rules.orders.vocabulary import any_of
from rules.pieces.motion import Manoeuvre, Motion

_N = r"(?P<number>[0-9]{1,4})(?![0-9]|\.[0-9])"
_POINTS = r"(?: ?(?:clock )?(?:points?|pts?|steps?)\b)?"
_SIDE = rf"(?:(?P<minus>{any_of(words.PORT)})|(?P<plus>{any_of(words.STARBOARD)}))"
_SENSE = rf"(?:(?P<minus>{any_of(words.SLOWER)})|(?P<plus>{any_of(words.FASTER)}))"
_SPEED, _HEADING = any_of(words.SPEED), any_of(words.HEADING)

_PARTS = [
    (name, re.compile(pattern))
    for name, pattern in (
        ("steady", any_of(words.STRAIGHT_ON)),
        ("roll", any_of(words.ROLL)),
        ("speed", any_of(words.STOP)),
        ("speed", rf"{_SENSE} to (?:{_SPEED} ?)?{_N}"),  # accelerate to 10
        ("accel", rf"{_SENSE}(?: by)? ?{_N}{_POINTS}"),  # slow down by 2
        ("accel", rf"{_N} (?:(?P<minus>slower)|(?P<plus>faster))"),
        ("filler", rf"(?:{_SPEED}|thrust|accel(?:erate)?):? ?(?=[+-])|{any_of(words.SLOWER)} ?(?=-)"),
        ("speed", rf"{_SPEED}(?: to| of|:)? ?{_N}"),  # speed 10
        ("end", rf"(?::|=|-?>|→) ?v?{_N}"),  # the book's :9
        ("accel", rf"(?:(?P<minus>-)|(?P<plus>\+)) ?{_N}"),
        ("heading", rf"(?:{_SIDE} (?:to |onto )?)?{_HEADING}(?: to|:)? ?{_N}(?: o'?clock)?"),  # heading 1
        ("heading", rf"(?:{_SIDE}|turn|come) to {_N}(?: o'?clock)?"),  # port to 1
        ("turn", rf"{_SIDE}(?: by)? ?{_N}{_POINTS}"),  # P2
        ("turn", rf"{_N}{_POINTS} ?(?:to (?:the )?)?{_SIDE}(?! ?(?:by )?[0-9])"),  # 2P
        ("number", rf"[(\[]v?{_N}[)\]]"),
        ("number", rf"{_N}{_POINTS}"),
        ("filler", rf"{any_of(words.MOVE_FILLERS)}:?|by\b|[ ,/&]"),
    )
]
_HOW_HARD = r"(?:(?:turn|come|go|hard|sharp|full|slightly|a|bit|little|to|the|over) )*"
_NO_AMOUNT = [
    (re.compile(rf"{_HOW_HARD}{any_of(said)}"), advice)
    for said, advice in (
        (words.PORT, "say how far: P1 is 30° to port, and P2 is 60°"),
        (words.STARBOARD, "say how far: S1 is 30° to starboard, and S2 is 60°"),
        (words.SLOWER, "say by how much: -2 slows by 2, and stop halts"),
        ((*words.FASTER, "full speed", "full speed ahead", "full ahead"), "say by how much: +2 is 2 faster"),
        (
            ("turn around", "turn round", "come about"),
            "say which way and how far, as in P2; at rest, P6 turns it round",
        ),
    )
]
_DEGREES = re.compile(r"\b([0-9]{2,3}) ?(?:°|degrees|degs?\b)")
_NUMBER_WORD = re.compile(rf"\b{any_of(words.NUMBERS)}")


class WrittenMove(NamedTuple):
    manoeuvre: Manoeuvre
    start: int | None
    end: int | None
    """The velocities before and after, where they are given as a check."""


class _Part(NamedTuple):
    name: str
    number: int
    sign: int


def _parts(text: str) -> list[_Part] | None:
    text = _NUMBER_WORD.sub(lambda found: str(words.NUMBERS.index(found[0])), text)
    text = _DEGREES.sub(lambda found: found[0] if int(found[1]) % 30 else f"{int(found[1]) // 30} points", text)
    parts, position = [], 0
    while position < len(text):
        matches = ((name, found) for name, pattern in _PARTS if (found := pattern.match(text, position)))
        if not (match := next(matches, None)):
            return None
        (name, found), given = match, match[1].groupdict()
        position = found.end()
        if name != "filler":
            sign = -1 if given.get("minus") else 1 if given.get("plus") else 0
            parts.append(_Part(name, int(given.get("number") or 0), sign))
    return parts or None


def is_a_move(text: str) -> bool:
    return bool(_parts(text))


def missing_amount(text: str) -> str | None:
    """What to ask for, if the text is a move in all but an amount."""
    unread = [part for part in re.split(r",? and |, ", text) if not is_a_move(part)]
    asked = [next((advice for pattern, advice in _NO_AMOUNT if pattern.fullmatch(part)), "") for part in unread]
    return "; ".join(asked) if asked and all(asked) else None


def is_absolute(text: str) -> bool:
    return any(part.name in ("heading", "speed") for part in _parts(text) or ())


def _with_checks_named(parts: list[_Part]) -> list[_Part]:
    """A number before a move is the velocity that it starts at, and one after it the velocity that it ends at."""
    names = [part.name for part in parts]
    # Beside a change of speed, or a second speed, a speed is such a number too.
    checks = ("number", "speed") if "accel" in names or names.count("speed") > 1 else ("number",)
    first, *others = parts
    if others and first.name in checks and not first.sign:
        first = first._replace(name="start")
    if others and others[-1].name in checks and not others[-1].sign and ("accel" in names or first.name == "start"):
        last = others.pop()
        others.append(last._replace(name="end") if "accel" in names or last.name == "number" else last)
    return [first, *others]


def _turn_to(now: Motion, wanted: _Part) -> int:
    if not 1 <= wanted.number <= 12:
        raise MalformedOrder("a heading is 1 to 12, as on a clock")
    if wanted.sign:
        return wanted.sign * (wanted.sign * (wanted.number - now.heading) % 12)
    if (turn := turn_between(now.heading, wanted.number)) == 6:
        raise AmbiguousOrder(f"heading {wanted.number} is dead astern; say port or starboard")
    return turn


def _accel_to(now: Motion, wanted: _Part) -> int:
    if (wanted.number - now.velocity) * wanted.sign < 0:
        raise MalformedOrder(
            f"it is at speed {now.velocity}, so {wanted.number} is {'slower' if wanted.sign > 0 else 'faster'}"
        )
    return wanted.number - now.velocity


def read_written_move(text: str, now: Motion | None) -> WrittenMove | None:
    """None if it is no move at all. `now` is the heading and speed that the ship would otherwise end at."""
    if not (parts := _parts(text)):
        return None
    given: dict[str, list[_Part]] = defaultdict(list)
    for part in _with_checks_named(parts):
        given[part.name].append(part)
    for bare in given["number"]:
        if "turn" in text:
            raise AmbiguousOrder(f"say which way to turn: P{bare.number} is to port, and S{bare.number} to starboard")
        raise AmbiguousOrder(
            f"a bare {bare.number} could be a speed or a change; write speed {bare.number}, or use + or -"
        )
    turns, accels = ([part.sign * part.number for part in given[name]] for name in ("turn", "accel"))
    if now:
        headings = {_turn_to(now, part) for part in given["heading"]}
        turns += headings - set(turns)
        accels += [_accel_to(now, part) for part in given["speed"]]
    elif given["heading"] or given["speed"]:
        raise MalformedOrder("write that move as a change, such as S1+2")
    if max(len(turns), len(accels), len(given["end"])) > 1:
        raise AmbiguousOrder("a move has at most one turn and one change of velocity")
    start, end = (next((part.number for part in given[name]), None) for name in ("start", "end"))
    if start is not None and end is not None and len(parts) == 2:
        accels = [end - start]
    return WrittenMove(Manoeuvre(sum(turns), sum(accels), bool(given["roll"])), start, end)
