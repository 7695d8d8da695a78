"""Standing courses, for a ship, a squadron or all ships."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.display.message import Option, Row
from bot.display.panel.page import Page, note
from bot.display.taps import ALL_SHIPS, PagePath, tap_value
from bot.display.text.courses import course_phrase
from bot.display.text.markup import plain
from bot.display.text.words import length, place
from rules.basics.geometry import Point, distance
from rules.basics.text import count
from rules.doctrine.paths import as_deployed
from rules.doctrine.targets import enemies_of, favourite
from rules.orders.check import allowed
from rules.orders.course_words import middle_of
from rules.orders.families.courses import SetCourse
from rules.orders.families.moves import Move
from rules.orders.order import of_type, spell_words, with_standing
from rules.orders.picks import Pick, fingerprint
from rules.pieces.course import Course
from rules.pieces.ship import Ship
from rules.views.view import View

_RANGES = (6, 12, 18, 24, 30, 36, 48, 60)
_SPEEDS = (None, 2, 4, 6, 8, 10, 12, 16, 20, 24)
_PARTS_OF_THE_TABLE = {
    "top left": (1, 5),
    "top": (3, 5),
    "top right": (5, 5),
    "left": (1, 3),
    "right": (5, 3),
    "bottom left": (1, 1),
    "bottom": (3, 1),
    "bottom right": (5, 1),
}
"""In sixths."""
_ROW = 4


def squadrons(view: View) -> dict[str, list[Ship]]:
    """With the viewer's own ships in each. The view has its standing orders in it."""
    names = dict.fromkeys(ship.standing.squadron for ship in view.own_fleet)
    return {name: [ship for ship in view.own_fleet if ship.standing.squadron == name] for name in names if name}


def squadron_links(page: Page) -> Iterator[Option]:
    for name, ships in squadrons(with_standing(page.view, page.orders)).items():
        detail = f"one course for {count(len(ships), 'ship')}"
        yield Option(f"Squadron {name}", tap_value(PagePath(name, "course")), detail)


def _places(view: View) -> Iterator[tuple[str, Point]]:
    circles = [one.objective for one in view.objectives if one.objective.at]
    for circle in sorted(circles, key=lambda one: one.side != view.viewer):
        yield "your circle" if circle.side == view.viewer else "an enemy's circle", circle.at or (0, 0)
    if middle := middle_of(view):
        yield "the middle", middle
        for name, (across, up) in _PARTS_OF_THE_TABLE.items():
            yield f"the {name}", (round(middle[0] * across / 3), round(middle[1] * up / 3))
    for contact in view.contacts.values():
        yield f"where {contact.id} is now", (round(contact.at[0]), round(contact.at[1]))


class _Chooser:
    def __init__(self, page: Page, view: View, ships: Sequence[Ship]) -> None:
        self._page, self._view, self._ships = page, view, ships
        guides = {ship.standing.guide for ship in ships}
        courses = {ship.standing.course for ship in ships if ship.id not in guides}
        if page.unit == ALL_SHIPS:
            courses = {one for one in courses if not one or one.kind != "exit"} or courses
        self._now = courses.pop() if len(courses) == 1 else None
        """The course that they share."""

    def _pick(self, course: Course | None) -> Pick | None:
        page = self._page
        if not any(allowed(page.view, SetCourse(ship.id, course), page.orders) for ship in self._ships):
            return None
        words = spell_words(SetCourse("", course))
        return Pick(words, "all") if page.unit == ALL_SHIPS else Pick(f"{page.unit} {words}")

    def _option(self, course: Course, label: str = "", detail: str = "") -> Option | None:
        said, pick = course_phrase(self._view, replace(course, speed=None)), self._pick(course)
        return pick and Option(label or plain(f"{said.do} {said.rest}"), tap_value(pick), detail, course == self._now)

    def _aimed(self, course: Course, label: str = "", detail: str = "") -> Option | None:
        """It keeps the speed that has been chosen."""
        return self._option(replace(course, speed=self._now and self._now.speed), label, detail)

    def _how_far(self, at: Point) -> str:
        return f"{length(min(distance(ship.at, at) for ship in self._ships))} away"

    def _closing(self) -> Iterator[Option | None]:
        yield self._aimed(Course("close"), detail="whichever that is in each turn")
        for contact in favourite(enemies_of(self._view), (), self._ships[0].at):
            yield self._aimed(Course("close", contact.id), detail=self._how_far(contact.at))
        for last in self._view.last_known:
            yield self._aimed(Course("close", last.id), detail=f"cloaked, last seen {self._how_far(last.at)}")

    def _keeping(self) -> Iterator[Option | None]:
        now = self._now
        is_on_an_enemy = now and now.kind in ("close", "keep") and self._pick(now)
        return (self._aimed(Course("keep", now.mark if now and is_on_an_enemy else "", mu=mu)) for mu in _RANGES)

    def _going(self) -> Iterator[Option | None]:
        yield self._aimed(Course("exit"), detail="and leave the table by it")
        named = {at: name for name, at in reversed(list(_places(self._view)))}
        for at in dict.fromkeys(at for _, at in _places(self._view)):
            yield self._aimed(Course("go", at=at), f"Go to {named[at]}", f"{place(at)}, {self._how_far(at)}")
        for friend in self._view.fleet:
            yield self._aimed(Course("station", friend.id), detail="stay close beside it")

    def _pacing(self, now: Course) -> Iterator[Option | None]:
        for speed in dict.fromkeys((*_SPEEDS, now.speed)):
            label = f"Speed {speed}" if speed else "The helm picks the speed"
            yield self._option(replace(now, speed=speed), label)

    def _last_buttons(self) -> Row:
        page, steered = self._page, [ship.id for ship in self._ships if ship.standing.course]
        row: Row = []
        if page.view.window == "plot" and page.unit in steered and (moves := of_type(page.orders, Move, page.unit)):
            row.append(page.button("Drop this turn's move", Pick(fingerprint(moves[-1]), "withdraw")))
        if steered and (ending := self._pick(None)):
            row.append(page.button("End the course", ending))
        return row

    def rows(self) -> list[Row]:
        page, last = self._page, self._last_buttons()
        is_new = not any(ship.standing.course for ship in self._ships)
        going = "Go to a place" + (", or stay by a friend" if len(self._view.fleet) > 1 else "")
        buttons = [*last, *_for_others(page, self._view)][:_ROW]
        return [
            *([note("The helm steers a course until you change it.")] if is_new else []),
            *page.menu("close", "Close on an enemy", self._closing()),
            *page.menu("keep", "Keep a range from it", self._keeping()),
            *page.menu("go", going, self._going()),
            *page.menu("pace", "Speed", self._pacing(self._now) if self._now else ()),
            *([buttons] if buttons else []),
        ]


def _for_others(page: Page, view: View) -> Row:
    """The same page, for all ships or for a squadron."""
    names = {ALL_SHIPS: "For all ships", **{name: f"For {name}" for name in squadrons(view)}}
    links: Row = [page.link(words, PagePath(name, "course")) for name, words in names.items() if name != page.unit]
    return links if len(view.own_fleet) > 1 else []


def course_menus(page: Page) -> list[Row]:
    view = with_standing(as_deployed(page.view, page.sheet), page.orders)
    if page.unit in view.ships:
        ships = [view.ships[page.unit]]
    else:
        ships = view.own_fleet if page.unit == ALL_SHIPS else squadrons(view).get(page.unit, [])
    if not ships:
        return [note("That squadron has no ship of yours.")]
    return _Chooser(page, view, ships).rows()
