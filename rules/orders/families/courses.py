"""Standing courses. `rules.doctrine.steering` plots them."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import AmbiguousOrder
from rules.basics.geometry import Point
from rules.orders import course_words, naming
from rules.orders.families.doctrine import Follow
from rules.orders.family import Family
from rules.orders.faults import BadCourse, require
from rules.orders.order import BaseOrder, OrderContext, StandingOrder, nothing_more, require_no_ring, with_standing
from rules.orders.verb_words import MOTION, matched_ship
from rules.orders.vocabulary import SPEED
from rules.pieces.course import Course
from rules.pieces.ship import Ship, Standing
from rules.views.objectives import exit_edges
from rules.views.view import View

FURTHEST_KEPT = 200


class SetCourse(StandingOrder, frozen=True):
    course: Course | None

    setting = "course"

    @property
    def takes_the_helm(self) -> bool:
        return self.course is not None

    def words(self) -> tuple[object, ...]:
        return (course_words.spell_course(self.course) if self.course else "course off",)

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, course=self.course, leader="" if self.course else standing.leader)

    def checked(self, context: OrderContext) -> Self:
        ship, course = context.able(self.unit), self.course
        if not course:
            return self
        require(ship.design.has_drive or ship.decoy, BadCourse.NO_DRIVE)
        require(course.speed != 0, BadCourse.NO_SPEED)
        require(course.mu is None or 0 < course.mu <= FURTHEST_KEPT, BadCourse.BAD_RANGE, most=FURTHEST_KEPT)
        if course.kind == "station":
            require(course.mark != ship.id, BadCourse.ON_ITSELF)
            require_no_ring(context, ship.id, context.able(course.mark).id)
        elif course.kind == "exit":
            require(exit_edges(context.view, ship), BadCourse.NO_EXIT, ship=ship.id)
        elif course.at:
            width, height = context.view.field.table or (0, 0)
            in_reach = context.view.field.holds(course.at) or is_at_an_exit(context.view, ship, course.at)
            require(in_reach, BadCourse.OFF_THE_TABLE, width=width, height=height)
        elif course.mark:
            context.require_ship(course.mark)
            contact = context.view.contacts.get(course.mark)
            is_decoy = contact and contact.kind == "decoy"
            require(not is_decoy, BadCourse.A_DECOY, target=course.mark)
            if course.mark not in course_words.out_of_sight(context.view):
                context.live_contact(course.mark)
        return self

    def instead(self, view: View) -> Iterable[BaseOrder]:
        course = self.course
        if course and course.at and view.field.table:
            (x, y), (width, height) = course.at, view.field.table
            yield SetCourse(self.unit, replace(course, at=(min(max(x, 0), width), min(max(y, 0), height))))
        elif course and course.kind in ("close", "keep"):
            yield SetCourse(self.unit, replace(course, mark=""))


def without_old_guides(view: View, orders: Iterable[BaseOrder]) -> View:
    """For checking these afresh: part-way through, a change of stations could otherwise look like a ring."""
    units = {order.unit for order in orders if isinstance(order, SetCourse | Follow)}
    return with_standing(view, [order for unit in units for order in (SetCourse(unit, None), Follow(unit, ""))])


def is_at_an_exit(view: View, ship: Ship, at: Point) -> bool:
    """On or beyond an edge that the ship is meant to leave by."""
    return any(view.field.gap_to(edge, at) <= 0 for edge in exit_edges(view, ship))


def _order(read: course_words.CourseReader, view: View, ship: Ship, text: str) -> SetCourse:
    return SetCourse(ship.id, course_words.read_course(read, view, ship, text))


def _read_going(view: View, ship: Ship, text: str) -> SetCourse | None:
    point = course_words.point_gone_to(text)
    return _order(course_words.read_go, view, ship, point) if point else None


def _read_matching(view: View, ship: Ship, text: str) -> SetCourse | None:
    friend = matched_ship(text)
    if friend and len(named := re.findall(MOTION, text)) == 1 and named[0] != "vector":
        leader = view.ships[naming.own_ship(view, friend)]
        as_now = f"speed {leader.velocity}" if named[0] in SPEED else f"heading {leader.heading}"
        guesses = as_now, f"follow {leader.id}", f"hold station on {leader.id}"
        raise AmbiguousOrder(BadCourse.MATCH_HOW(ship=leader.id), *(f"{ship.id} {one}" for one in guesses))
    return _order(course_words.read_station, view, ship, friend) if friend else None


FAMILY = Family(
    SetCourse,
    ship_verbs={
        "close on": partial(_order, course_words.read_close),
        **dict.fromkeys(("keep", "stay", "stand off"), partial(_order, course_words.read_keep)),
        "go to": partial(_order, course_words.read_go),
        "hold station on": partial(_order, course_words.read_station),
        "hold position": partial(_order, course_words.read_stay),
        "course off": lambda _, ship, text: nothing_more(text, SetCourse(ship.id, None)),
    },
    idioms=(_read_matching, _read_going, course_words.refuse_falling_back),
)
