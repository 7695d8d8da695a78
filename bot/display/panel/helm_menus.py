"""Menus for deploying and moving."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.display.message import Option, Row
from bot.display.panel.page import Page
from bot.display.taps import tap_value
from bot.display.text.orders.deployment import starting_spots
from bot.display.text.words import chance, place
from rules.advice.paths import path
from rules.mechanics.movement import helm
from rules.orders.choices import allowed
from rules.orders.families.deployment import deployments
from rules.orders.families.moves import Move, intended_manoeuvre, spell_manoeuvre, written_manoeuvre
from rules.orders.families.next_move import Next
from rules.orders.order import of_type, spell
from rules.orders.picks import Pick
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship

_COMPASS = {12: "up", 3: "right", 6: "down", 9: "left"}


def turn_label(turn: int) -> str:
    return f"Turn {abs(turn)} to {'starboard (right)' if turn > 0 else 'port (left)'}" if turn else "No turn"


def thrust_label(accel: int) -> str:
    return f"{'Speed up' if accel > 0 else 'Slow down'} by {abs(accel)}" if accel else "Keep velocity"


def _marked(option: Option | None, chosen: bool) -> Option | None:
    return option and replace(option, chosen=chosen)


def _two_menus(
    page: Page,
    manoeuvres: list[Manoeuvre],
    now: Manoeuvre,
    pick: Callable[[Manoeuvre], Pick],
    detail: Callable[[Manoeuvre], str],
) -> list[Row]:
    """Choosing a turn keeps as much of the velocity change as still fits."""
    turns = [
        min(
            (manoeuvre for manoeuvre in manoeuvres if manoeuvre.turn == turn),
            key=lambda manoeuvre: abs(manoeuvre.accel - now.accel),
        )
        for turn in sorted({manoeuvre.turn for manoeuvre in manoeuvres})
    ]
    thrusts = sorted(
        (manoeuvre for manoeuvre in manoeuvres if manoeuvre.turn == now.turn), key=lambda manoeuvre: -manoeuvre.accel
    )
    if len(manoeuvres) < 2:
        return []
    return [
        *page.menu(
            "turn",
            "Turn",
            (Option(turn_label(c.turn), tap_value(pick(c)._replace(part="turn")), detail(c), c == now) for c in turns),
        ),
        *page.menu(
            "thrust",
            "Thrust",
            (
                Option(thrust_label(c.accel), tap_value(pick(c)._replace(part="accel")), detail(c), c == now)
                for c in thrusts
            ),
        ),
    ]


def _open_courses(page: Page, ship: Ship, roll: bool = False) -> list[Manoeuvre]:
    manoeuvres = helm.legal_manoeuvres(page.view.movement, ship, page.view.window)
    wanted = (replace(manoeuvre, roll=roll) for manoeuvre in manoeuvres)
    return [manoeuvre for manoeuvre in wanted if allowed(page.view, Move(ship.id, manoeuvre), page.orders)]


def course_menus(page: Page, ship: Ship) -> list[Row]:
    view = page.view
    now = intended_manoeuvre(view, ship, page.orders)

    def detail(manoeuvre: Manoeuvre) -> str:
        poses = path(view, ship, {view.window: [Move(ship.id, manoeuvre)]})
        notes = [f"heading {poses[-1].heading}, velocity {ship.velocity + manoeuvre.accel}"]
        if not all(view.field.holds(pose.at) for pose in poses):
            notes.insert(0, "LEAVES THE TABLE")
        if view.window == "adjust" and manoeuvre != STEADY and not ship.decoy:
            notes.append(f"{chance(helm.drive_risk(ship))} risk to the drive")
        return " · ".join(notes)

    return _two_menus(page, _open_courses(page, ship, now.roll), now, lambda c: Pick(spell(Move(ship.id, c))), detail)


def next_menus(page: Page, ship: Ship) -> list[Row]:
    then = path(page.view, ship, page.sheet)[-1]
    now = next((order.manoeuvre for order in of_type(page.orders, Next, ship.id)), STEADY)
    return _two_menus(
        page, page.view.movement.plots(ship, then), now, lambda c: Pick(spell(Next(ship.id, c))), lambda _: "next turn"
    )


def fleet_course_menus(page: Page) -> list[Row]:
    """The moves that every ship with a choice can make."""
    ships = [(ship, manoeuvres) for ship in page.view.own_fleet if len(manoeuvres := _open_courses(page, ship)) > 1]
    if not ships:
        return []
    shared = [manoeuvre for manoeuvre in ships[0][1] if all(manoeuvre in manoeuvres for _, manoeuvres in ships)]
    written = {written_manoeuvre(ship, page.orders) or STEADY for ship, _ in ships}
    now = written.pop() if len(written) == 1 else STEADY
    return _two_menus(page, shared, now, lambda manoeuvre: Pick(spell_manoeuvre(manoeuvre), "all"), lambda _: "")


def deployment_menus(page: Page, ship: Ship) -> list[Row]:
    if ship.placed:
        return []
    now = deployments(page.view, page.orders)[ship.id]
    spots = (
        _marked(page.option(replace(now, at=at), f"Start at {place(at)}", part="at"), at == now.at)
        for at in starting_spots(page.view)
    )
    headings = (
        _marked(
            page.option(replace(now, heading=n), f"Heading {n} {_COMPASS.get(n, '')}".strip(), part="heading"),
            n == now.heading,
        )
        for n in range(1, 13)
    )
    speeds = (
        _marked(page.option(replace(now, velocity=n), f"Velocity {n}", part="velocity"), n == now.velocity)
        for n in range(min(ship.max_start, 96) + 1)
    )
    return [
        *page.menu("at", "Place", spots),
        *page.menu("heading", "Heading", headings),
        *page.menu("velocity", "Velocity", speeds),
    ]
