"""Menus for where ships start: one at a time, or in formation."""

import math
from collections.abc import Callable, Iterator

from bot.display.message import Option, Row
from bot.display.panel.page import Page, note
from bot.display.taps import tap_value
from rules.basics.geometry import Point
from rules.orders.families.deployment import SHAPES, Deploy, centre_of, deployments, zone_of
from rules.orders.order import spell, spell_words
from rules.orders.picks import Part, Pick
from rules.pieces.ship import Ship

COMPASS = {12: " (up)", 3: " (right)", 6: " (down)", 9: " (left)"}
_SHAPES = {
    "line": "side by side",
    "column": "one behind another",
    "wedge": "a V, point first",
    "block": "close together",
    "spread": "side by side, wide apart",
}
_FASTEST_OFFERED = 96


def _place_menus(page: Page, now: Point, pick: Callable[[Part, int], Pick]) -> Iterator[Row]:
    zone = zone_of(page.view) or (0, 0, 60, 60)
    axes: tuple[tuple[Part, str], ...] = (("x", "Across"), ("y", "Up"))
    for axis, (part, word) in enumerate(axes):
        values = range(math.ceil(zone[axis]), math.floor(zone[axis + 2]) + 1)
        options = (Option(f"{word}: {n}", tap_value(pick(part, n)), chosen=n == round(now[axis])) for n in values)
        yield from page.menu(part, word, options)


def _course_menus(page: Page, now: Deploy, top: int, pick: Callable[[Part, Deploy], Pick]) -> list[Row]:
    headings, speeds = [], []
    for n in range(1, 13):
        value = tap_value(pick("heading", Deploy(now.unit, heading=n)))
        headings.append(Option(f"Heading {n} o'clock{COMPASS.get(n, '')}", value, chosen=n == now.heading))
    for n in range(min(top, _FASTEST_OFFERED) + 1):
        value = tap_value(pick("velocity", Deploy(now.unit, velocity=n)))
        speeds.append(Option(f"Speed {n}", value, chosen=n == now.velocity))
    return page.menu("heading", "Heading", headings) + page.menu("velocity", "Speed", speeds)


def ship_placing(page: Page, ship: Ship) -> list[Row]:
    if ship.placed:
        return [note("The scenario has placed it.")]
    now = deployments(page.view, page.orders)[ship.id]
    return [
        *_place_menus(page, now.motion.at, lambda part, n: Pick(spell(Deploy(ship.id, (n, n))), part=part)),
        *_course_menus(page, now, ship.max_start, lambda part, order: Pick(spell(order), part=part)),
    ]


def fleet_placing(page: Page) -> list[Row]:
    view = page.view
    now = [order for unit, order in deployments(view, page.orders).items() if view.commands(unit)]
    if not now:
        return []
    shapes = (Option(name.capitalize(), tap_value(Pick(f"formation {name}")), _SHAPES[name]) for name in SHAPES)
    centre, top = centre_of([order.motion.at for order in now]), min(view.ships[one.unit].max_start for one in now)
    return [
        *page.menu("formation", "Formation", shapes),
        *_place_menus(page, centre, lambda part, value: Pick(f"formation {part} {value}")),
        *_course_menus(page, now[0], top, lambda part, order: Pick(spell_words(order), "all", part)),
    ]
