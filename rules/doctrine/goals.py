"""What a standing course steers for in this turn, by what its side can see now."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.geometry import Point, distance
from rules.designs.catalogue import WEAPONS
from rules.doctrine.targets import enemies_of
from rules.orders.course_words import middle_of
from rules.orders.families.courses import is_at_an_exit
from rules.orders.families.doctrine import truces_after
from rules.orders.listing import Order
from rules.pieces.course import Course
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.views.objectives import exit_edges
from rules.views.view import View


class Goal(NamedTuple):
    course: Course
    """The one that is steered. It differs from the ship's own when that has lost its mark."""
    motion: Motion
    """Of the mark, or at rest on the place."""
    unseen: bool = False
    """The place is where its mark, which is cloaked, was last known to be."""


def goal_of(view: View, ship: Ship, orders: Sequence[Order]) -> Goal | None:
    """The view has the standing orders among these in it."""
    course = ship.standing.course
    if not course:
        return None
    if course.kind == "station":
        if view.ships[course.mark].status == "active":
            return Goal(course, view.ships[course.mark].motion)
        if ward := _next_ward(view, ship, view.ships[course.mark]):
            return Goal(replace(course, mark=ward.id), ward.motion)
        if not ship.ready(*WEAPONS):
            return _waiting(view, ship, course)
        course = Course("close", speed=course.speed)
    if course.at:
        return Goal(replace(course, kind="exit") if is_at_an_exit(view, ship, course.at) else course, Motion(course.at))
    if course.kind == "exit":
        return _leaving(view, ship, course)
    return _on_an_enemy(view, ship, course, orders)


def _next_ward(view: View, escort: Ship, lost: Ship) -> Ship | None:
    """If the lost ship had an exit to reach, the nearest other that has."""
    others = (one for one in view.fleet if escort.id not in (one.id, one.standing.guide) and one.status == "active")
    wards = [one for one in others if not one.decoy and exit_edges(view, one)] if exit_edges(view, lost) else []
    return min(wards, key=lambda one: distance(escort.at, one.at), default=None)


def _leaving(view: View, ship: Ship, course: Course) -> Goal:
    crossings = [view.field.foot_on(edge, ship.at) for edge in exit_edges(view, ship)]
    if not crossings:
        return _waiting(view, ship, course)
    return Goal(course, Motion(min(crossings, key=lambda at: distance(ship.at, at))))


def _on_an_enemy(view: View, ship: Ship, course: Course, orders: Sequence[Order]) -> Goal:
    """Its own mark, the nearest in sight, where its mark vanished, where the nearest did, or else the middle."""
    own = view.contacts.get(course.mark)
    seen = [own] if own and own.may_be_live else enemies_of(view, orders)
    if contact := min(seen, key=lambda one: distance(ship.at, one.at), default=None):
        return Goal(replace(course, mark=contact.id), contact.motion or Motion(contact.at))
    places = _last_places(view, orders)
    if places:
        mark = course.mark if course.mark in places else min(places, key=lambda key: distance(ship.at, places[key]))
        return Goal(replace(course, mark=mark), Motion(places[mark]), unseen=True)
    middle = middle_of(view)
    if course.kind == "close" and middle:
        return Goal(Course("go", at=middle, speed=course.speed), Motion(middle))
    return _waiting(view, ship, course)


def _last_places(view: View, orders: Sequence[Order]) -> dict[str, Point]:
    spared = truces_after(view.truces, orders)
    located = [contact for contact in view.contacts.values() if not contact.targetable]
    places = {one.id: one.at for one in view.last_known if one.side not in spared}
    return places | {one.id: one.at for one in located if one.side not in spared}


def _waiting(view: View, ship: Ship, course: Course) -> Goal:
    """It has nowhere to go, and so stops."""
    at = view.movement.stopping_point(ship, ship.motion) or ship.at
    return Goal(Course("go", speed=course.speed), Motion(at))
