"""The parts of orders that are made of numbers: moves, points and deployments."""

import re

from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.basics.geometry import Point
from rules.orders.model import Deploy, Move
from rules.pieces.ship import Manoeuvre

_NUMBER = r"-?[0-9]{1,6}(?:\.[0-9]+)?"
_POINT = rf"\(? ?(?P<x>{_NUMBER}) ?[, ] ?(?P<y>{_NUMBER}) ?\)?"
_MOVE_PART = re.compile(
    r"(?:(?P<port>port|left|p)|(?P<starboard>starboard|stbd|right|s)"
    r"|(?P<accel>\+|accelerate|accel)|(?P<decel>-|decelerate|decel))"
    r" ?(?P<amount>[0-9]{1,4})(?![0-9.])|(?P<roll>roll)|steady|[ ,]|and\b|turn\b"
)
_BOOK = re.compile(r"(?:([0-9]{1,4})(?![0-9]))?(.*?)(?: ?: ?([0-9]{1,4}))?")
_DEPLOY_PART = re.compile(
    r"(?P<word>heading|velocity|speed|cloaked|cloak|h|v) ?(?P<amount>[0-9]{1,4})(?![0-9.])" rf"|{_POINT}|at\b|[ ,]"
)


def _parts(pattern: re.Pattern[str], text: str) -> list[re.Match[str]] | None:
    """The matches that make up the whole text, if they do."""
    parts: list[re.Match[str]] = []
    while (position := parts[-1].end() if parts else 0) < len(text):
        if not (part := pattern.match(text, position)):
            return None
        parts.append(part)
    return parts


def _as_point(found: re.Match[str]) -> Point:
    return round(float(found["x"]), 6), round(float(found["y"]), 6)


def read_point(text: str) -> Point | None:
    found = re.fullmatch(_POINT, text)
    return _as_point(found) if found else None


def read_move(unit: str, text: str) -> Move | None:
    """None if the text is no move at all."""
    book = _BOOK.fullmatch(text)
    parts = _parts(_MOVE_PART, book[2]) if book else None
    if not book or parts is None or not text.strip(" ,"):
        return None
    if book[1] and not book[2] and not book[3]:
        raise AmbiguousOrder(f"a bare {book[1]} could be a velocity or a change; write the change, with + or -")
    turns = [int(p["amount"]) * (-1 if p["port"] else 1) for p in parts if p["port"] or p["starboard"]]
    accels = [int(p["amount"]) * (-1 if p["decel"] else 1) for p in parts if p["accel"] or p["decel"]]
    if len(turns) > 1 or len(accels) > 1:
        raise AmbiguousOrder("a move has at most one turn and one change of velocity")
    course = Manoeuvre(sum(turns), sum(accels), any(part["roll"] for part in parts))
    return Move(unit, course, int(book[1]) if book[1] else None, int(book[3]) if book[3] else None)


def read_course(text: str) -> Manoeuvre:
    move = read_move("", text)
    if not move or move.start is not None or move.end is not None:
        raise MalformedOrder("that needs a move, such as S1+2")
    return move.course


def read_deployment(unit: str, text: str, decoy: str = "") -> Deploy:
    parts = _parts(_DEPLOY_PART, text)
    if parts is None:
        raise MalformedOrder("a deployment is a place, a heading and a velocity")
    places = [_as_point(part) for part in parts if part["x"]]
    amounts = [(part["word"][0].replace("s", "v"), int(part["amount"])) for part in parts if part["word"]]
    given = dict(amounts)
    if len(places) > 1 or len(given) < len(amounts):
        raise AmbiguousOrder("a deployment has one place, one heading and one velocity")
    return Deploy(unit, places[0] if places else None, given.get("h"), given.get("v"), given.get("c", 0), decoy)
