"""Standing courses in words: as they are given, and as the helm is steering them now."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.display.hooks import Phrase
from bot.display.text.advice import Advice
from bot.display.text.markup import code, small
from bot.display.text.subjects import addressing, said_of
from bot.display.text.words import a_few, call, grouped, place
from rules.basics.geometry import heading_towards, turn_between
from rules.doctrine.goals import Goal, goal_of
from rules.doctrine.hooks import must_hold_course
from rules.doctrine.paths import path_with
from rules.doctrine.plot_costs import is_cramped
from rules.doctrine.steering import is_free_to_steer
from rules.doctrine.unasked import with_doctrine
from rules.orders.families.courses import SetCourse
from rules.orders.families.doctrine import Follow
from rules.orders.families.moves import Move, intended_manoeuvre, written_manoeuvre
from rules.orders.listing import Order
from rules.orders.order import of_type, spell, standing_after, with_standing
from rules.orders.sheet import Echo, Sheet
from rules.pieces.course import Course
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.objectives import exit_edges
from rules.views.view import View

_ABEAM = 3


def course_phrase(view: View, course: Course | None) -> Phrase:
    if not course:
        return Phrase("ends", "End", "its standing course")
    mark = call(view, course.mark) if course.mark else "the nearest enemy"
    # To keep its place by another ship, it must match that one's speed.
    pace = "up to speed" if course.kind in ("keep", "station") else "speed"
    speed = f" at {pace} {course.speed}" if course.speed else ""
    match course.kind:
        case "close":
            return Phrase("closes", "Close", f"on {mark}{speed}")
        case "keep":
            return Phrase("keeps", "Keep", f"{course.mu} mu from {mark}{speed}")
        case "station":
            apart = f", {course.mu} mu off{',' * bool(speed)}" if course.mu else ""
            return Phrase("holds", "Hold", f"station on {mark}{apart}{speed}")
        case "go":
            return Phrase("goes", "Go", f"to {place(course.at or (0, 0))}{speed}")
        case "exit":
            return Phrase("makes", "Make", f"for its exit{speed}")


def course_words(view: View, course: Course) -> str:
    return course_phrase(view, course).deed


def _said_of_each(view: View, deeds: Mapping[str, str]) -> Iterator[str]:
    for deed, units in grouped(deeds, lambda unit: deeds[unit]).items():
        yield said_of(view, units, deed)


def courses_given_up(view: View, echo: Echo) -> Iterator[str]:
    """Those of this window and, since it may lose the battle, an exit from an earlier one."""
    steered = [view.ships[line.order.unit] for line in echo.accepted if isinstance(line.order, SetCourse | Follow)]
    old = {ship.id: course for ship in steered if (course := ship.standing.course) and course.kind == "exit"}
    old |= {one.unit: one.course for one in of_type([line.order for line in echo.replaced], SetCourse) if one.course}
    deeds = {}
    for unit, course in old.items():
        now = standing_after(view.ships[unit], echo.sheet.get(view.window, [])).course
        if not now or replace(now, speed=course.speed) != course:
            deeds[unit] = f"**no longer** {course_words(view, course)}"
    return _said_of_each(view, deeds)


def standing_courses(view: View, sheet: Sheet) -> Iterator[str]:
    deeds = {}
    for ship in with_standing(view, sheet.get(view.window, [])).own_fleet:
        if course := ship.standing.course:
            deeds[ship.id] = course_words(view, course)
        elif leader := ship.standing.leader:
            deeds[ship.id] = f"follows {call(view, leader)}, copying each turn and change of speed"
    return _said_of_each(view, deeds)


def course_tip(view: View, sheet: Sheet) -> list[str]:
    """For a side that has set none."""
    ships = [ship for ship in view.own_fleet if ship.rated_thrust]
    if not ships or any(standing_courses(view, sheet)):
        return []
    label, course = "Close on the nearest enemy", "close on nearest"
    if any(exit_edges(view, ship) for ship in ships):
        label, course = "Make for the exit", "go to exit"
    order = "all " * (len(view.own_fleet) > 1) + course
    return [Advice(small(f"A course is steered for you every turn. Try {code(order)}"), {label: order})]


def course_cautions(view: View, orders: Sequence[Order], fresh: Sequence[Order]) -> Iterator[str]:
    """When a course will first be steered, where that is not in the coming move."""
    given = [view.ships[order.unit] for order in of_type(fresh, SetCourse) if order.course]
    if adrift := [call(view, ship.id) for ship in given if not ship.in_control]:
        yield f"{a_few(adrift)} **cannot steer** while out of control."
    if view.window not in ("deploy", "plot"):
        if any(order.course for order in of_type(fresh, SetCourse)):
            yield "The helm takes that up with the next turn's move."
        return
    units = dict.fromkeys(order.unit for order in fresh if isinstance(order, Move | SetCourse))
    ships = (view.ships[unit] for unit in units)
    if both := [one for one in ships if standing_after(one, orders).course and written_manoeuvre(one, orders)]:
        names = a_few(call(view, ship.id) for ship in both)
        ending = f"{addressing(view, [ship.id for ship in both])} course off"
        goes, its, course = ("go", "their", "courses") if both[1:] else ("goes", "its", "course")
        text = f"After this turn, {names} {goes} back to {its} standing {course}. {code(ending)} stops that."
        yield Advice(text, {f"End the standing {course}": ending})
        if len(both) == 1 and (paced := _at_the_speed_written(both[0], orders)):
            text = f"To fly the course at that speed, send {code(spell(paced))}"
            yield Advice(text, {"Fly the course at that speed": spell(paced)})


def _at_the_speed_written(ship: Ship, orders: Sequence[Order]) -> SetCourse | None:
    """For a move that only changes its speed."""
    course, move = standing_after(ship, orders).course, written_manoeuvre(ship, orders)
    if not (course and move and move.accel and not move.turn and ship.velocity + move.accel):
        return None
    return SetCourse(ship.id, replace(course, speed=ship.velocity + move.accel))


class Steering(NamedTuple):
    aim: str
    braking: str = ""
    """Why a ship that is closing slows."""

    @property
    def words(self) -> str:
        return f"{self.aim}, braking {self.braking}" if self.braking else self.aim


def courses_steered(view: View, sheet: Sheet, terse: bool) -> dict[str, Steering]:
    """For each ship that the helm plots in the open window. If `terse`, the nearest enemy is not named."""
    written = sheet.get(view.window, [])
    ordered = with_standing(view, written)
    said = {}
    for ship in ordered.own_fleet if view.window == "plot" else ():
        told, goal = ship.standing.course, goal_of(ordered, ship, written)
        if told and not ship.rated_thrust:
            said[ship.id] = Steering("has no thrust to steer with")
        elif told and goal and is_free_to_steer(ordered, ship, written):
            plot = intended_manoeuvre(view, ship, with_doctrine(view, written))
            if plot == STEADY and must_hold_course(ordered, ship, written):
                said[ship.id] = Steering("keeps steady for its fighters")
            else:
                is_as_told = not goal.unseen and replace(goal.course, mark="") == told
                aim = course_words(view, told) if terse and is_as_told else _goal_words(view, told, goal)
                said[ship.id] = Steering(aim, _why_it_brakes(view, ship, goal, plot))
    return said


def _why_it_brakes(view: View, ship: Ship, goal: Goal, plot: Manoeuvre) -> str:
    end = path_with(view, ship, plot)[-1]
    if goal.course.kind != "close" or end.velocity >= min(ship.velocity, goal.course.speed or ship.velocity):
        return ""
    if is_cramped(view.field, path_with(view, ship, STEADY)[-1]):
        return "to keep clear of the edge" + " or an asteroid" * bool(view.field.asteroids)
    off_course = turn_between(ship.motion.clock_course, heading_towards(ship.at, goal.motion.at))
    return "to come about" if abs(off_course) >= _ABEAM else "so as not to overshoot"


def _goal_words(view: View, told: Course, goal: Goal) -> str:
    """What the helm steers for now, and why if that is not what it was told."""
    course = goal.course
    if course.kind == "go" and not course.at:
        words = "comes to rest"
    elif goal.unseen:
        words = f"{course_words(view, course)}, going by the last sighting"
    else:
        words = course_words(view, course)
    if told.mark and told.mark != course.mark:
        return f"{words} ({call(view, told.mark)} is {_fate(view, told.mark)})"
    return f"{words} (no enemy is in sight)" if course.kind == "go" and told.kind in ("close", "keep") else words


def _fate(view: View, mark: str) -> str:
    contact = view.contacts.get(mark)
    if any(last.id == mark for last in view.last_known) or (contact and not contact.targetable):
        return "cloaked"
    if contact:
        return "a decoy" if contact.kind == "decoy" else "a hulk"
    return "a hulk" if mark in view.ships and view.ships[mark].status == "hulk" else "gone"
