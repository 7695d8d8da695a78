"""Menus for deploying and moving."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from bot.display.message import Option, Row
from bot.display.panel.choices import Page
from bot.display.text.words import chance, place
from rules.advice.forecast import path, plotted, written_course
from rules.basics.geometry import Point
from rules.mechanics import helm
from rules.mechanics.sensors import MAX_CLOAK
from rules.orders import model as o
from rules.orders.choices import allowed
from rules.orders.formation import deployments, zone_of
from rules.orders.spelling import spell, spell_course
from rules.pieces.ship import STEADY, Manoeuvre, Ship

_COMPASS = {12: "up", 3: "right", 6: "down", 9: "left"}


def turn_label(turn: int) -> str:
    return f"Turn {abs(turn)} to {'starboard (right)' if turn > 0 else 'port (left)'}" if turn else "No turn"


def thrust_label(accel: int) -> str:
    return f"{'Speed up' if accel > 0 else 'Slow down'} by {abs(accel)}" if accel else "Keep velocity"


def _pick(option: Option | None, chosen: bool) -> Option | None:
    return option and replace(option, chosen=chosen)


def _two_menus(
    page: Page,
    courses: list[Manoeuvre],
    now: Manoeuvre,
    text: Callable[[Manoeuvre], str],
    detail: Callable[[Manoeuvre], str],
) -> list[Row]:
    """Choosing a turn keeps as much of the velocity change as still fits."""
    turns = [
        min((course for course in courses if course.turn == turn), key=lambda course: abs(course.accel - now.accel))
        for turn in sorted({course.turn for course in courses})
    ]
    thrusts = sorted((course for course in courses if course.turn == now.turn), key=lambda course: -course.accel)
    if len(courses) < 2:
        return []
    return [
        *page.menu("turn", "Turn", (Option(turn_label(c.turn), text(c), detail(c), c == now) for c in turns)),
        *page.menu("thrust", "Thrust", (Option(thrust_label(c.accel), text(c), detail(c), c == now) for c in thrusts)),
    ]


def _open_courses(page: Page, ship: Ship, roll: bool = False) -> list[Manoeuvre]:
    courses = helm.legal_plots(ship, ship.velocity) if page.view.window == "plot" else helm.legal_changes(ship)
    wanted = (replace(course, roll=roll) for course in courses)
    return [course for course in wanted if allowed(page.view, o.Move(ship.id, course), page.orders)]


def course_menus(page: Page, ship: Ship) -> list[Row]:
    view = page.view
    now = plotted(ship, page.sheet) if view.window == "plot" else written_course(ship, page.orders) or STEADY

    def detail(course: Manoeuvre) -> str:
        poses = path(view, ship, {view.window: [o.Move(ship.id, course)]})
        notes = [f"heading {poses[-1].heading}, velocity {ship.velocity + course.accel}"]
        if not all(view.field.holds(pose.at) for pose in poses):
            notes.insert(0, "LEAVES THE TABLE")
        if view.window == "adjust" and course != STEADY and not ship.decoy:
            notes.append(f"{chance(helm.drive_risk(ship))} risk to the drive")
        return " · ".join(notes)

    return _two_menus(page, _open_courses(page, ship, now.roll), now, lambda c: spell(o.Move(ship.id, c)), detail)


def next_menus(page: Page, ship: Ship) -> list[Row]:
    velocity = ship.velocity + plotted(ship, page.sheet).accel
    now = next((order.course for order in o.of_type(page.orders, o.Next, ship.id)), STEADY)
    return _two_menus(
        page, helm.legal_plots(ship, velocity), now, lambda c: spell(o.Next(ship.id, c)), lambda _: "next turn"
    )


def fleet_course_menus(page: Page) -> list[Row]:
    """The moves that every ship with a choice can make."""
    ships = [(ship, courses) for ship in page.view.fleet if len(courses := _open_courses(page, ship)) > 1]
    if not ships:
        return []
    shared = [course for course in ships[0][1] if all(course in courses for _, courses in ships)]
    written = {written_course(ship, page.orders) or STEADY for ship, _ in ships}
    now = written.pop() if len(written) == 1 else STEADY
    return _two_menus(page, shared, now, lambda course: f"*{spell_course(course)}", lambda _: "")


def _spots(page: Page) -> list[Point]:
    left, bottom, right, top = zone_of(page.view) or (0, 0, 60, 60)
    columns, rows = (3, 7) if top - bottom > right - left else (7, 3)
    return [
        (round(left + (right - left) * column / (columns - 1), 1), round(top - (top - bottom) * row / (rows - 1), 1))
        for row in range(rows)
        for column in range(columns)
    ]


def deployment_menus(page: Page, ship: Ship) -> list[Row]:
    if ship.placed:
        return []
    now = deployments(page.view, page.orders)[ship.id]
    spots = (_pick(page.option(replace(now, at=at), f"Start at {place(at)}"), at == now.at) for at in _spots(page))
    headings = (
        _pick(page.option(replace(now, heading=n), f"Heading {n} {_COMPASS.get(n, '')}".strip()), n == now.heading)
        for n in range(1, 13)
    )
    speeds = (
        _pick(page.option(replace(now, velocity=n), f"Velocity {n}"), n == now.velocity)
        for n in range(min(ship.max_start, 96) + 1)
    )
    return [
        *page.menu("at", "Place", spots),
        *page.menu("heading", "Heading", headings),
        *page.menu("velocity", "Velocity", speeds),
    ]


def deployment_extras(page: Page, ship: Ship) -> Iterator[Option | None]:
    if not ship.placed and ship.working("cloak"):
        now = deployments(page.view, page.orders)[ship.id]
        for turns in range(MAX_CLOAK + 1):
            yield page.option(replace(now, cloaked=turns), f"Start cloaked for {turns}" if turns else "Start uncloaked")
    for pulser in ship.design.fitted("pulser"):
        for setting, meaning in (("l", "1 die to 36 mu"), ("m", "2 dice to 24 mu"), ("c", "6 dice to 12 mu")):
            yield page.option(
                o.Tune(ship.id, pulser.id, setting), detail=meaning + " (as built)" * (setting == pulser.variant)
            )
    for decoy in ship.ready("decoy"):
        yield from (page.option(o.Deploy(ship.id, at, decoy=decoy.id)) for at in _spots(page)[1::3])
