"""Reads a move, in any of the ways that people write one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, get_args

from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.basics.geometry import turn_between
from rules.basics.reasons import Reason
from rules.mechanics.movement.helm import uncommitted
from rules.mechanics.movement.vector import Intent, against, heading_after, steered
from rules.orders import vocabulary as words
from rules.orders.faults import BadMove, expect
from rules.orders.phrases import split_into
from rules.orders.vocabulary import any_of
from rules.pieces.motion import ItemKind, Manoeuvre, Motion, PlotItem
from rules.pieces.ship import Ship

AT_MOST = "up to"
_N = r"(?P<number>[0-9]{1,4})(?![0-9]|\.[0-9])"
_POINT = r"(?:[ -]?(?:clock |course )?(?:points?|pts?|steps?|clicks?|notch(?:es)?)\b)"
_POINTS = rf"{_POINT}?"
_UNITS = rf'(?:{_POINT}| ?mu\b|"| more\b)?'
_SIDE = rf"(?:(?P<minus>{any_of(words.PORT)})|(?P<plus>{any_of(words.STARBOARD)}))"
_SENSE = rf"(?:(?P<minus>{any_of(words.SLOWER)})|(?P<plus>{any_of(words.FASTER)}))"
_SPEED, _HEADING, _HARD = any_of(words.SPEED), any_of(words.HEADING), any_of(words.HARD)
_KEEP = rf"(?:{any_of(words.KEEPING)}|(?:stay|continue) (?:on|at)) (?:(?:the |my |our )?(?:current |present |same )?)"
_NO_MORE = r"(?=$|,| and )"
_FILLER = any_of((*words.MOVE_FILLERS, *words.OTHER_FILLERS))
_ANY_SIDE = any_of((*words.PORT, *words.STARBOARD))
# `don't turn left 2` must not be read as `don't turn`, and then `left 2`.
_STRAIGHT_ON = (
    rf"(?!(?:{any_of(words.DONT)} (?:change )?+[a-z]+ |(?:no|stop) turn(?:ing)? (?![+-]))(?!and |then ))"
    rf"{any_of(words.STRAIGHT_ON)}"
)

_PARTS = [
    (name, re.compile(pattern))
    for name, pattern in (
        ("filler", rf"{_KEEP}(?=(?:{_SPEED}|{_HEADING})(?: of| at)? [0-9]+(?: ?(?![a-z0-9 ])| and ))"),
        ("filler", rf"{any_of(words.FASTER)} (?:to|at) (?={any_of(words.FULL_AHEAD)})"),
        ("accel", rf"(?P<most>(?P<plus>{any_of(words.FULL_AHEAD)})|(?P<minus>{any_of(words.FULL_ASTERN)}))"),
        ("filler", rf"(?:alter|adjust|change) {_HEADING}(?= (?:by )?[0-9]+{_POINTS} (?:to )?{_ANY_SIDE})"),
        ("filler", rf"(?:{_SPEED}|{_HEADING}) change:?"),
        ("steady", rf"(?:turn|thrust|{_SPEED}|{_HEADING}|accel(?:eration)?): ?(?:none|nil|same|n/a)\b"),
        ("filler", r"come (?:about|round|around) (?=to )"),
        ("speed", rf"{any_of(words.STOP)}(?! {_FILLER}(?<!and)(?<!then))"),
        ("steady", rf"no change (?:in|of|to) (?:{_SPEED}|{_HEADING})"),
        ("steady", rf"{_KEEP}(?:{_SPEED}|{_HEADING})(?: and (?:{_SPEED}|{_HEADING})(?! ?(?:to )?[0-9+-]| up| down))?"),
        ("steady", _STRAIGHT_ON),
        ("roll", any_of(words.ROLL)),
        ("speed", rf"{_SENSE} to (?:{_SPEED} ?)?{_N}"),  # accelerate to 10
        ("accel", rf"{_SENSE}(?: by|:)? ?{_N}{_UNITS}"),  # slow down by 2
        ("accel", rf"{_N} (?:(?P<minus>slower|decel{_NO_MORE})|(?P<plus>faster|accel{_NO_MORE}))"),
        ("filler", rf"(?:{_SPEED}|thrust|{any_of(words.FASTER)}):? ?(?:by )?(?=\+)"),
        ("filler", rf"(?:{_SPEED}|thrust|accel(?:erate|eration)?|{any_of(words.SLOWER)}):? ?(?:by )?(?=-)"),
        ("start", rf"(?:start|starting|initial|current|old) {_SPEED}:? ?{_N}"),
        ("speed", rf"(?:(?:end|ending|final) )?{_SPEED}(?: to| of| at|:| ?=)? ?{_N}"),  # speed 10
        ("end", rf"(?::|=|-?>|→) ?v?{_N}"),  # the book's :9
        ("accel", rf"(?:(?P<minus>-)|(?P<plus>\+)) ?{_N}(?: (?:{_SPEED}|thrust)(?! ?[0-9:+-]))?"),
        ("heading", rf"(?:{_SIDE} (?:to |onto )?|end |final )?{_HEADING}(?: to| of| at|:)? ?{_N}(?: o'?clock)?"),
        ("heading", rf"(?:{_SIDE}|turn|come) to {_N}(?: o'?clock)?"),  # port to 1
        ("turn", rf"(?P<most>{AT_MOST} ){_SIDE} {_N}"),
        ("turn", rf"(?:{_HARD} (?:to )?)?{_SIDE}(?: turn)?(?: by| of|:)? ?{_N}{_POINTS}"),  # P2
        ("turn", rf"{_N}{_POINTS} ?(?:turn )?(?:to (?:the )?)?{_SIDE}(?! ?(?:by )?[0-9]++(?! faster| slower))"),  # 2P
        ("turn", rf"(?P<most>{_HARD}) (?:turn )?(?:to |a[ -])?(?:the )?{_SIDE}"),  # hard to port
        ("turn", rf"{_SIDE} (?P<most>hard|sharply|as (?:hard|far|much) as (?:possible|i can|it can))"),
        ("number", rf"[(\[]v?{_N}[)\]]"),
        ("number", rf"(?!(?<=^turn )[0-9]+:){_N}{_POINTS}"),
        ("filler", rf"(?:make|do) a\b|(?<= )at(?= {_SPEED}| full| max)|{_FILLER}:?|by\b|[ ,/&():]|\. "),
    )
]
_HOW_HARD = r"(?:(?:turn|come|go|veer|bank|move|slightly|slight|a|bit|little|to|the) )*"
_A_LITTLE = r"(?: a bit| a little| slightly)?"
_NO_AMOUNT = [
    (re.compile(rf"{_HOW_HARD}{any_of(said)}{_A_LITTLE}"), lacking)
    for said, lacking in (
        (words.PORT, BadMove.HOW_FAR_TO_PORT()),
        (words.STARBOARD, BadMove.HOW_FAR_TO_STARBOARD()),
        (words.SLOWER, BadMove.HOW_MUCH_SLOWER()),
        (words.FASTER, BadMove.HOW_MUCH_FASTER()),
        (("turn around", "turn round", "come about", "u-turn", "u turn", "reverse course"), BadMove.WHICH_WAY_ROUND()),
    )
]
_MOVE_WORD = re.compile(rf"{any_of(words.MOVE_FILLERS)}|{_SPEED}|{_HEADING}|{_SENSE}|{_ANY_SIDE}")
_DEGREES = re.compile(r"\b([0-9]{1,3}) ?(?:°|degrees?|degs?\b)")
_NUMBER_WORD = re.compile(rf"\b{any_of(words.NUMBERS)}")
_TIMES = re.compile(rf"\b({_ANY_SIDE}) (once|twice)$")
_TO_A_HEADING = re.compile(
    rf"\b(?:{_HEADING}|head|turn|come|steer|go|fly)(?: to(?: the)?)?(?: due)? "
    rf"(?P<compass>{any_of(words.COMPASS)})(?![- ]?(?:east|west))"
    rf"|\b(?:{_HEADING}(?: to)?|(?:turn|come) to):? (?P<degrees>[0-9]{{2,3}})(?![0-9]|[,.][0-9])(?: ?(?:°|degrees))?"
)
_FROM_TO = re.compile(
    rf"\b(?:(?P<what>{_SPEED}|{_HEADING})(?: from)?|(?P<verb>turn|{any_of((*words.FASTER, *words.SLOWER))}) from)"
    r" (?P<old>[0-9]{1,3})(?: to | ?-> ?)(?=[0-9])"
)
_POINT_DEGREES = 30
_UNLIMITED = 9999


class WrittenMove(NamedTuple):
    manoeuvre: Manoeuvre
    start: int | None
    end: int | None
    """The velocities before and after, where they are given as a check."""
    at_most: frozenset[str] = frozenset()
    """Of `turn` and `accel`, those that mean as much of that as the ship can."""


class _Part(NamedTuple):
    name: str
    number: int
    sign: int
    at_most: bool


def clock_point(said: str) -> int:
    """`90` and `090` are degrees, and so 3. It is not checked."""
    points, odd = divmod(int(said), _POINT_DEGREES)
    is_degrees = not odd and points <= 12 and (points or said == "000")
    return (points or 12) if is_degrees else int(said)


def _as_a_heading(found: re.Match[str]) -> str:
    if found["compass"]:
        return f"heading {words.COMPASS[found['compass']]}"
    point = clock_point(found["degrees"])
    return found[0] if point == int(found["degrees"]) else f"heading {point}"


def _old_and_new(found: re.Match[str]) -> str:
    """`speed 8 to 10`, as two parts."""
    said = found["what"] or found["verb"]
    old, new = ("heading", "heading") if said in (*words.HEADING, "turn") else ("start speed", f"{said} to")
    return f"{old} {found['old']} {new} "


def _in_digits(text: str) -> str:
    """Degrees lose their unit: a turn of 15 or more can only be degrees."""
    text = _TO_A_HEADING.sub(_as_a_heading, text)
    text = _NUMBER_WORD.sub(lambda found: str(words.NUMBERS.index(found[0])), text)
    text = _TIMES.sub(lambda found: f"{found[1]} {1 if found[2] == 'once' else 2}", text)
    return _DEGREES.sub(lambda found: found[1] if _is_degrees(int(found[1])) else found[0], text)


def _is_degrees(turn: int) -> bool:
    return 15 <= turn <= 360 and turn % 5 == 0


def _points(turn: int, sign: int, ship: str) -> int:
    if not _is_degrees(turn):
        return turn
    points, odd = divmod(turn, _POINT_DEGREES)
    if odd:
        nearest = (
            f"{ship} turn {'right' if sign > 0 else 'left'} {one}" for one in (points, points + 1) if one and ship
        )
        raise AmbiguousOrder(BadMove.ODD_DEGREES(degrees=turn), *nearest)
    return points


@lru_cache(maxsize=256)
def _parts(text: str) -> tuple[_Part, ...] | None:
    text, parts, position = _FROM_TO.sub(_old_and_new, _in_digits(text)), [], 0
    while position < len(text):
        matches = ((name, pattern.match(text, position)) for name, pattern in _PARTS)
        name, found = next((match for match in matches if match[1]), ("", None))
        if not found:
            return None
        position, given = found.end(), found.groupdict()
        if name != "filler":
            sign, at_most = bool(given.get("plus")) - bool(given.get("minus")), bool(given.get("most"))
            parts.append(_Part(name, int(given.get("number") or at_most * _UNLIMITED), sign, at_most))
    return tuple(parts) or None


def starts_like_a_move(text: str) -> bool:
    return bool(_MOVE_WORD.match(text) or is_a_move(text.partition(" ")[0]) or is_a_move(text))


def is_a_move(text: str) -> bool:
    return bool(_parts(text))


def missing_amounts(text: str) -> list[Reason]:
    """What to ask for, if the text is a move in all but its amounts."""
    unread = [part for part in re.split(r",? and |, ", text) if not is_a_move(part)]
    asked = [lacking for part in unread for pattern, lacking in _NO_AMOUNT if pattern.fullmatch(part)]
    return asked if len(asked) == len(unread) else []


def is_absolute(text: str) -> bool:
    return any(part.name in ("heading", "speed") for part in _parts(text) or ())


def _with_checks_named(parts: Sequence[_Part]) -> list[_Part]:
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


def _without_its_old_heading(parts: Sequence[_Part], now: Motion | None) -> Sequence[_Part]:
    """`V8 H3: P1+2` starts by saying how the ship stands."""
    turns = [part for part in parts if part.name in ("heading", "turn")]
    if now and len(turns) > 1 and turns[0] == _Part("heading", now.heading, 0, False):
        return [part for part in parts if part is not turns[0]]
    return parts


def _turn_to(now: Motion, wanted: _Part) -> int:
    expect(1 <= wanted.number <= 12, BadMove.NOT_A_HEADING)
    if wanted.sign:
        return wanted.sign * (wanted.sign * (wanted.number - now.heading) % 12)
    turn = turn_between(now.heading, wanted.number)
    if turn == 6:
        raise AmbiguousOrder(BadMove.DEAD_ASTERN(heading=wanted.number))
    return turn


def _accel_to(now: Motion, wanted: _Part) -> int:
    accel = wanted.number - now.velocity
    expect(accel * wanted.sign >= 0, BadMove.WRONG_SENSE, velocity=now.velocity, wanted=wanted.number)
    return accel


def read_written_move(text: str, now: Motion | None, ship: str = "") -> WrittenMove | None:
    """None if it is no move at all. `now` is the heading and speed that the ship would otherwise end at."""
    parts = _parts(text)
    if not parts:
        return None
    given: dict[str, list[_Part]] = defaultdict(list)
    for part in _with_checks_named(_without_its_old_heading(parts, now)):
        given[part.name].append(part)
    if bare := given["number"]:
        number = bare[0].number
        if "turn" in text:
            raise AmbiguousOrder(BadMove.WHICH_WAY(number=_points(number, 0, "")))
        raise AmbiguousOrder(BadMove.BARE_NUMBER(number=number))
    turns = [part.sign * _points(part.number, part.sign, ship) for part in given["turn"]]
    accels = [part.sign * part.number for part in given["accel"]]
    at_most = frozenset(part.name for part in parts if part.at_most)
    if now:
        headings = {_turn_to(now, part) for part in given["heading"]}
        turns += headings - set(turns)
        accels += [_accel_to(now, part) for part in given["speed"]]
    elif given["heading"] or given["speed"] or at_most:
        raise MalformedOrder(BadMove.NOT_A_CHANGE())
    if max(len(turns), len(accels), len(given["end"])) > 1:
        raise AmbiguousOrder(BadMove.TWO_MOVES())
    start, end = (next((part.number for part in given[name]), None) for name in ("start", "end"))
    if start is not None and end is not None and len(parts) == 2:
        accels = [end - start]
    return WrittenMove(Manoeuvre(sum(turns), sum(accels), bool(given["roll"])), start, end, at_most)


_PORT, _STARBOARD = any_of(words.PORT), any_of(words.STARBOARD)
_AMOUNT = r"[0-9]{1,3}(?![0-9])"
_VECTOR_PART = re.compile(
    rf"(?:push|burn|thrust) ?(?P<push>{_AMOUNT}) (?:towards?|to|at) (?P<way>{_AMOUNT})(?: o'?clock)?"
    rf"|(?P<brake>{any_of(words.BRAKE)})(?: by)?(?: ?(?P<by>{_AMOUNT}))?"
    rf"|{any_of(words.MAIN_DRIVE)} ?\+?(?P<MD>{_AMOUNT})(?: ?@ ?(?P<at>{_AMOUNT}))?"
    rf"|(?:[tr]p|(?:turn|rotate) (?:to )?{_PORT}(?: by)?) ?(?P<TP>{_AMOUNT})"
    rf"|(?:[tr]s|(?:turn|rotate) (?:to )?{_STARBOARD}(?: by)?) ?(?P<TS>{_AMOUNT})"
    rf"|(?:(?:(?:turn|rotate) to )?(?:face|facing|heading)(?: to)?|rotate to) ?(?P<face>{_AMOUNT})(?: o'?clock)?"
    rf"|(?P<PP>pp|push (?:to )?{_PORT})1?(?![a-z0-9])"
    rf"|(?P<PS>ps|push (?:to )?{_STARBOARD})1?(?![a-z0-9])"
    r"|(?P<PR>pr|push (?:reverse|astern|back)|retro)1?(?![a-z0-9])"
    rf"|(?P<roll>{any_of(words.ROLL)})|{_STRAIGHT_ON}|(?:and|then)\b|[ ,/+]"
)


def _clock(text: str) -> int:
    expect(1 <= int(text) <= 12, BadMove.NOT_A_HEADING)
    return int(text)


def _items(part: re.Match[str], ship: Ship | None, heading: int) -> tuple[PlotItem, ...]:
    if part["push"] or part["brake"]:
        if not ship:
            raise MalformedOrder(BadMove.NOT_A_LIST())
        way = _clock(part["way"]) if part["push"] else against(ship.motion)
        must_turn = way != heading and not ship.design.advanced
        hardest = max(0, min(ship.velocity, uncommitted(ship) - must_turn))
        return steered(heading, ship.design.advanced, Intent(way, int(part["push"] or part["by"] or hardest))).items
    kind = next((kind for kind in get_args(ItemKind) if part[kind]), None)
    if not kind or kind in ("PP", "PS", "PR"):
        return (PlotItem(kind),) if kind else ()
    expect(int(part[kind]), BadMove.DOES_NOTHING, text=part[0])
    amount = _clock(part[kind]) if kind == "face" else int(part[kind])
    if kind in ("TP", "TS"):
        amount = _points(amount, 1 if kind == "TS" else -1, ship.id if ship else "")
    return (PlotItem(kind, amount, _clock(part["at"]) if part["at"] else 0),)


def read_vector_move(text: str, ship: Ship | None = None) -> Manoeuvre | None:
    """V2: the book's list, or which way to push and to face, for which the ship is needed. None if it is neither."""
    parts = split_into(_VECTOR_PART, _in_digits(text)) or []
    if all(part[0].strip(" ,/+") in ("", "and", "then") for part in parts):
        return None
    items: list[PlotItem] = []
    heading = ship.heading if ship else 12
    for part in parts:
        for item in _items(part, ship, heading):
            items.append(item)
            heading = heading_after(heading, item)
    return Manoeuvre(roll=any(part["roll"] for part in parts), items=tuple(items))
