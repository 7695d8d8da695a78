"""`turn towards B7` and `turn away from the enemy`: a turn for this move alone, from where the two are now."""

import re
from contextlib import suppress

from rules.basics.errors import AmbiguousOrder, MalformedOrder, OrderError
from rules.basics.geometry import Point, heading_towards, turn_between, turned
from rules.orders import naming
from rules.orders.faults import BadMove, BadTarget
from rules.orders.move_words import AT_MOST, is_a_move, starts_like_a_move
from rules.orders.phrases import read_point
from rules.pieces.ship import Ship
from rules.views.view import View

_TURN = r"(?:turns?|turning|come|steer|swing|rotate|point|veer)(?: hard| around| round)?"
_BEARING = re.compile(
    rf"\b(?:{_TURN} (?:(?P<away>away(?: from)?)|to face|towards?|at|into|to(?= [a-z]))|faces?(?: towards?)?)(?= |$)"
)
_LONGEST_NAME = 5


def with_bearings(view: View, ship: Ship, heading: int, text: str) -> str:
    """The text, with any such phrase put as a turn from that heading."""
    found = _BEARING.search(text)
    if not found or is_a_move(text):
        return text
    rest = text[found.end() :].strip() or ("the enemy" if found["away"] else "")
    place, after = _leading_place(view, ship, rest, is_plain="toward" in found[0] or bool(found["away"]))
    if not place:
        return text
    wanted = turned(heading_towards(ship.at, place), 6 if found["away"] else 0)
    turn = turn_between(heading, wanted)
    if view.field.is_vector:
        plain = f"face {wanted}"
    elif turn == 6:
        raise AmbiguousOrder(BadMove.DEAD_ASTERN(heading=wanted), f"{ship.id} hard left", f"{ship.id} hard right")
    else:
        plain = f"{AT_MOST} {'right' if turn > 0 else 'left'} {abs(turn)}"
    return f"{text[: found.start()]}{plain}{after}"


def _leading_place(view: View, ship: Ship, text: str, is_plain: bool) -> tuple[Point | None, str]:
    """Of the ship or point that the text starts with, and what follows. If it `is_plain`, there must be one."""
    ends = [found.end() for found in re.finditer(r"[^ ,]+(?:,[0-9]+)?", text)][:_LONGEST_NAME]
    for end in reversed(ends):
        name = text[:end]
        if is_plain or (naming.is_firm(name) and not starts_like_a_move(name.removeprefix("the "))):
            with suppress(MalformedOrder):
                return _place(view, ship, name), text[end:]
    if is_plain and not text[:1].isdecimal():
        raise _unknown(text)
    return None, text


def _place(view: View, ship: Ship, name: str) -> Point:
    if "," in name and (point := read_point(name)):
        return point
    with suppress(MalformedOrder):
        key = naming.enemy(view, name, ship.at)
        if piece := view.contacts.get(key) or view.flights.get(key) or view.markers.get(key):
            return piece.at
    return view.ships[naming.own_ship(view, name)].at


def _unknown(name: str) -> OrderError:
    return MalformedOrder(BadTarget.UNKNOWN(name=name) if name else BadTarget.MISSING())
