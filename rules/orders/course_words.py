"""Standing courses, as people write them and as the grammar spells them."""

import re
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.basics.geometry import Point
from rules.basics.text import fold
from rules.orders import naming, vocabulary
from rules.orders.faults import BadCourse, expect
from rules.orders.phrases import POINT, spell_point
from rules.orders.places import read_coordinates, read_place
from rules.orders.verb_words import MU, SHIP_SYNONYMS
from rules.orders.vocabulary import any_of
from rules.pieces.course import Course
from rules.pieces.ship import Ship
from rules.views.objectives import exit_edges
from rules.views.view import View

CourseReader = Callable[[View, Ship, str], Course]

_GO = "go to"
_OUT_OF_REACH = 48
_EDGE_WORDS = {"top": "north", "right": "east", "bottom": "south", "left": "west"}
_SPEED = re.compile(
    rf"(?:^|,? )(?:and )?(?:(?:at|with) )?(?:a )?(?:max(?:imum)? |top )?{any_of(vocabulary.SPEED)}(?: of|:)? ?"
    r"(?P<speed>[0-9]{1,3})$"
)
_MU = rf"(?:about |at least |within |(?:a )?(?:range|distance) (?:of )?)?(?P<mu>[0-9]{{1,4}}){MU}?"
_RANGE_FIRST = re.compile(rf"(?:at |to )?{_MU}(?: away| clear| back| off)?(?:(?: from| off?| to| on)? (?P<mark>.+))?")
_RANGE_LAST = re.compile(rf"(?:away from |clear of )?(?P<mark>.+?),? (?:at|to|by|until|within) {_MU}")
_NO_RANGE = re.compile(r"(?:away|clear|back|(?:your |my |the )?(?:distance|range))(?: (?:from|of) (?P<mark>.+))?")
_FALLING_BACK = re.compile(
    r"(?:(?:fall|hang|pull|drop|hold) back|back (?:off|away)|ease off)"
    r"(?: a (?:bit|little))?(?: from (?P<mark>.+))?"
)
_RUNNING = re.compile(r"run away(?: from (?P<mark>.+))?")
_NEAREST = re.compile(r"(?:(?:nearest|closest)(?: |$))?(?:enemy|enemies|foe|contact)? ?(?:ships?|fleet)?|them")
_MIDDLE = re.compile(r"(?:middle|centre|center)(?: of the (?:table|map))?")
_EXIT = re.compile(r"exit(?: edge)?|(?P<edge>north|east|south|west|top|right|bottom|left)(?:ern)? (?:edge|exit)")
_GOING_TO_A_POINT = re.compile(rf"{any_of((_GO, *SHIP_SYNONYMS[_GO]))} (?={POINT})")
_TRACK = re.compile(r"[a-z][0-9]+[a-z]?")
_CIRCLE = re.compile(r"objective|(?:hold )?circle")


def out_of_sight(view: View) -> list[str]:
    """The cloaked ships that the side knows of."""
    located = (key for key, contact in view.contacts.items() if not contact.targetable)
    return [*located, *(place.id for place in view.last_known)]


def spell_course(course: Course) -> str:
    mark = course.mark or "nearest"
    aims = {
        "close": f"close on {mark}",
        "keep": f"keep {course.mu} from {mark}",
        "station": f"hold station on {mark}" + (f" at {course.mu}" if course.mu is not None else ""),
        "go": f"{_GO} {spell_point(course.at or (0, 0))}",
        "exit": f"{_GO} exit",
    }
    return aims[course.kind] + (f" speed {course.speed}" if course.speed is not None else "")


def middle_of(view: View) -> Point | None:
    return (view.field.table[0] / 2, view.field.table[1] / 2) if view.field.table else None


def _circles_to_hold(view: View) -> list[Point]:
    return list(dict.fromkeys(one.objective.at for one in view.own_objectives if one.objective.at))


def _named(view: View, text: str) -> str | None:
    """A ship of any side's, or a squadron's first."""
    if text in vocabulary.PRONOUNS:
        return None
    theirs = naming.lookup(view, text, dict.fromkeys([*view.contacts, *out_of_sight(view)]))
    ours = next(iter(naming.squadron(view, text)), None) or naming.lookup(view, text, (one.id for one in view.fleet))
    return theirs or ours


def _towards_a_ship(view: View, text: str, mu: int | None) -> Course:
    """With a friend, any of these is to hold station."""
    foes = [fold(side.name) for side in view.sides if side.name != view.viewer]
    if _NEAREST.fullmatch(text.removeprefix("the ")) or foes == [text]:
        mark = ""
    else:
        mark = _named(view, text) or naming.enemy(view, text)
    if mark in view.ships:
        return Course("station", mark, mu=mu)
    return Course("close" if mu is None else "keep", mark, mu=mu)


def _with_any_range(view: View, ship: Ship, text: str) -> Course:
    ranged = None if _named(view, text) else _RANGE_FIRST.fullmatch(text) or _RANGE_LAST.fullmatch(text)
    if not ranged:
        return _towards_a_ship(view, text, None)
    # `close to 12` is about whatever it is closing on already.
    now = ship.standing.course
    is_current = now and now.kind in ("close", "keep") and now.mark in view.contacts
    unsaid = now.mark.lower() if now and is_current else ""
    return _towards_a_ship(view, ranged["mark"] or unsaid, int(ranged["mu"]))


def _to_a_place(view: View, ship: Ship, text: str) -> Course | None:
    words = text.removeprefix("the ").removeprefix("its ").removeprefix("point ")
    if at := read_coordinates(words):
        return Course("go", at=at)
    if leaving := _EXIT.fullmatch(words):
        edge = _EDGE_WORDS.get(leaving["edge"], leaving["edge"])
        expect(edge in (None, *exit_edges(view, ship)), BadCourse.NOT_ITS_EXIT, ship=ship.id, edge=edge)
        return Course("exit") if len(set(exit_edges(view, ship))) < 2 or not edge else _across(view, ship, edge)
    if _MIDDLE.fullmatch(words) and middle_of(view):
        return Course("go", at=middle_of(view))
    if _CIRCLE.fullmatch(words) and (circles := _circles_to_hold(view)):
        if len(circles) > 1:
            raise AmbiguousOrder(BadCourse.WHICH_CIRCLE(), *(f"{ship.id} {_GO} {spell_point(at)}" for at in circles))
        return Course("go", at=circles[0])
    return None


def _across(view: View, ship: Ship, edge: str) -> Course:
    """For a ship that may leave by any of several edges."""
    exit_edge = next(one for one in exit_edges(view, ship) if one == edge)
    x, y = view.field.foot_on(exit_edge, ship.at)
    return Course("go", at=(round(x, 1), round(y, 1)))


def read_close(view: View, ship: Ship, text: str) -> Course:
    return _to_a_place(view, ship, text) or _with_any_range(view, ship, text)


def read_go(view: View, ship: Ship, text: str) -> Course:
    if course := _to_a_place(view, ship, text):
        return course
    expect(text, BadCourse.NO_PLACE)
    is_a_ship = _named(view, text) or text in vocabulary.PRONOUNS or _TRACK.fullmatch(text)
    if is_a_ship or _NEAREST.fullmatch(text.removeprefix("the ")):
        return _towards_a_ship(view, text, None)
    at = read_place(view, ship.id, text, f"{ship.id} {_GO}") if ship.placed else None
    if not at:
        raise MalformedOrder(BadCourse.NO_PLACE())
    return Course("go", at=(round(at[0], 1), round(at[1], 1)))


def read_keep(view: View, ship: Ship, text: str) -> Course:
    if _RANGE_FIRST.fullmatch(text) or _RANGE_LAST.fullmatch(text):
        return _with_any_range(view, ship, text)
    vague = _NO_RANGE.fullmatch(text)
    guesses = [f"{ship.id} keep {_OUT_OF_REACH} from {vague['mark'] or 'nearest'}"] if vague else []
    raise MalformedOrder(BadCourse.NO_RANGE(), *guesses)


def refuse_falling_back(_: View, ship: Ship, text: str) -> None:
    if found := _FALLING_BACK.fullmatch(text) or _RUNNING.fullmatch(text):
        keeping = f"{ship.id} keep {_OUT_OF_REACH} from {found['mark'] or 'nearest'}"
        if found.re is _RUNNING:
            raise AmbiguousOrder(BadCourse.RUN_HOW(), keeping)
        raise AmbiguousOrder(BadCourse.BACK_HOW(), keeping, f"{ship.id} -2")


def read_station(view: View, ship: Ship, text: str) -> Course:
    if not text:
        return read_stay(view, ship, text)
    if course := _to_a_place(view, ship, text.removeprefix("at ")):
        return course
    # An enemy may have the same name as a friend.
    with suppress(MalformedOrder):
        course = _with_any_range(replace(view, contacts={}, last_known=()), ship, text)
        if course.kind == "station":
            return course
    raise MalformedOrder(BadCourse.NOT_A_FRIEND(), f"{ship.id} {spell_course(_with_any_range(view, ship, text))}")


def read_stay(view: View, ship: Ship, text: str) -> Course:
    if text:
        return read_go(view, ship, re.sub("^(?:at|on) ", "", text))
    expect(ship.placed, BadCourse.NO_PLACE)
    return Course("go", at=(round(ship.at[0], 1), round(ship.at[1], 1)))


def read_course(read: CourseReader, view: View, ship: Ship, text: str) -> Course:
    """With any speed that ends the text."""
    paced = _SPEED.search(text)
    course = read(view, ship, text[: paced.start()] if paced else text)
    return replace(course, speed=int(paced["speed"])) if paced else course


def point_gone_to(text: str) -> str:
    """What follows the verb of `go to 60,36`, whose words may also start a move. Empty for any other order."""
    going = _GOING_TO_A_POINT.match(text)
    return text[going.end() :] if going else ""
