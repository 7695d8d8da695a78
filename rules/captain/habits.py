"""What a contact's trail says about how it is being flown."""

from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from rules.basics.geometry import distance, heading_towards, near, turn_between
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import View

Habit = Literal["adrift", "dug in", "steering"]
"""It takes no notice of the viewer's ships; it stays put, and pivots to face them; or it manoeuvres."""

_ON_LINE = 0.01
_ALL_BUT_STOPPED, _ABEAM = 2, 3
"""A ship that is not coming this way has all but stopped at twice the speed."""
_TOO_SOON_TO_TELL = 4
"""Half-turns."""


def _halves_unmoved(ship: Ship) -> int:
    """How long it has been at rest, as far as its trail shows."""
    moved = [not near(at, ship.at, 0) for at in reversed(ship.trail)]
    return 0 if ship.velocity else [*moved, True].index(True)


def _halves_straight(ship: Ship) -> int:
    """How long it has held its course without speeding up."""
    halves = 0
    for later, earlier in pairwise((ship.at, *reversed(ship.trail))):
        length = distance(earlier, later)
        on_line = distance(replace(ship.motion, at=earlier).ahead(length), later) < _ON_LINE
        if not on_line or 2 * length < ship.velocity - 1:
            break
        halves += 1
    return halves


def points_off_bow(view: View, ship: Ship) -> int:
    """The least of any of the viewer's ships."""
    seen = (one.at for one in view.fleet if one.visible)
    return min((abs(turn_between(ship.heading, heading_towards(ship.at, at))) for at in seen), default=0)


def habit_of(view: View, ship: Ship) -> Habit:
    if not ship.in_control or not ship.thrust:
        return "adrift"
    off_bow = points_off_bow(view, ship)
    if ship.trail and 0 < ship.velocity <= _ALL_BUT_STOPPED * (2 if off_bow >= _ABEAM else 1):
        return "dug in"
    if _halves_unmoved(ship):
        return "dug in" if off_bow <= 2 or _halves_unmoved(ship) < _TOO_SOON_TO_TELL else "adrift"
    straight = _halves_straight(ship)
    unproven = 0 < straight == len(ship.trail) and ship.velocity == view.field.start_velocity
    slowing = ship.velocity < (view.field.start_velocity or 0)
    return "adrift" if not slowing and (unproven or (straight >= _TOO_SOON_TO_TELL and off_bow)) else "steering"


def likely_plots(view: View, ship: Ship) -> list[Manoeuvre]:
    """At mid-turn: those that fit the first pivot which its trail shows, the gentlest first."""
    if view.field.is_vector:
        return [STEADY]
    turns = sorted({plot.turn for plot in view.movement.plots(ship, ship.motion)}, key=abs)
    if len(ship.trail) > 1 and ship.trail[-2] != ship.trail[-1]:
        pivot = turn_between(heading_towards(*ship.trail[-2:]), ship.heading)
        turns = [turn for turn in turns if int(turn / 2) == pivot] or [pivot * 2]
    return [Manoeuvre(turn) for turn in turns]
