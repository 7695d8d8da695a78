"""Where ships start, and the helm: one tap for each change of course or speed. A second tap takes it back."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from bot.display.message import Button, Option, Row, pages
from bot.display.panel.page import Page, note
from bot.display.taps import ALL_SHIPS, tap_value
from bot.display.text.words import applying, chance, dotted
from rules.basics.geometry import Point, heading_towards
from rules.doctrine.paths import next_stop, path
from rules.doctrine.targets import enemies_of, favourite
from rules.mechanics.movement import helm
from rules.mechanics.movement.vector import against, intent_of, steered
from rules.orders.check import allowed
from rules.orders.families.deployment import SHAPES, Deploy, centre_of, deployments, zone_of
from rules.orders.families.moves import Move, Next, intended_manoeuvre, spell_manoeuvre, written_manoeuvre
from rules.orders.order import of_type, spell, spell_words, standing_after
from rules.orders.picks import Part, Pick
from rules.pieces.motion import STEADY, Manoeuvre, PlotItem
from rules.pieces.ship import Ship

_COMPASS = {12: " (up)", 3: " (right)", 6: " (down)", 9: " (left)"}
_SHAPES = {
    "line": "side by side",
    "column": "one behind another",
    "wedge": "a V, point first",
    "block": "close together",
    "spread": "side by side, wide apart",
}
_FASTEST_OFFERED = 96
_ROW = 5
Picker = Callable[[Manoeuvre, Part], Pick]
_MOST_PUSHES = 9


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
        headings.append(Option(f"Heading {n} o'clock{_COMPASS.get(n, '')}", value, chosen=n == now.heading))
    for n in range(min(top, _FASTEST_OFFERED) + 1):
        value = tap_value(pick("velocity", Deploy(now.unit, velocity=n)))
        speeds.append(Option(f"Speed {n}", value, chosen=n == now.velocity))
    return page.menu("heading", "Heading", headings) + page.menu("velocity", "Speed", speeds)


def ship_placing(page: Page, ship: Ship) -> list[Row]:
    if ship.placed:
        return [note("The scenario has placed it.")]
    now = deployments(page.view, page.orders)[ship.id]
    places = _place_menus(page, now.motion.at, lambda part, n: Pick(spell(Deploy(ship.id, (n, n))), part=part))
    return [*places, *_course_menus(page, now, ship.max_start, lambda part, order: Pick(spell(order), part=part))]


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


def _in_view(amounts: Iterable[int], chosen: int) -> list[int]:
    """One row's worth, from the smallest. Choosing the last of them brings the next into view."""
    ordered = sorted(amounts, key=abs)
    end = max(_ROW, ordered.index(chosen) + 2 if chosen in ordered else 0)
    return ordered[:end][-_ROW:]


def _rows(amounts: set[int], chosen: int, button: Callable[[int], Button]) -> list[Row]:
    lower = sorted(_in_view((amount for amount in amounts if amount < 0), chosen))
    higher = _in_view((amount for amount in amounts if amount > 0), chosen)
    runs = [lower + higher] if len(lower + higher) <= _ROW else [lower, higher]
    return [[button(amount) for amount in run] for run in runs if run]


def _leading_to_more(amounts: set[int], chosen: int) -> int:
    """The size of the amount whose button brings others into view, if any is out of it."""
    for sign in (-1, 1) if chosen < 0 else (1, -1):
        sizes = [sign * amount for amount in amounts if sign * amount > 0]
        shown = _in_view(sizes, sign * chosen)
        if len(shown) < len(sizes):
            return shown[-1] if shown[-1] < max(sizes) else shown[0]
    return 0


def turn_label(amount: int) -> str:
    return f"↺ {-amount}" if amount < 0 else f"↻ {amount}"


def _helm(page: Page, open_to_it: Sequence[Manoeuvre], now: Manoeuvre, pick: Picker) -> list[Row]:
    def turn(amount: int) -> Button:
        chosen, label = amount == now.turn, turn_label(amount)
        return page.button(label, pick(Manoeuvre(0 if chosen else amount), "turn"), chosen)

    def thrust(amount: int) -> Button:
        chosen, label = amount == now.accel, f"{amount:+}".replace("-", "−")
        fits = any((one.turn, one.accel) == (now.turn, amount) for one in open_to_it)
        return page.button(label, pick(Manoeuvre(0, 0 if chosen else amount), "accel"), chosen, not fits)

    turns = _rows({one.turn for one in open_to_it}, now.turn, turn)
    accels = {one.accel for one in open_to_it} - {0}
    thrusts, more = _rows(accels, now.accel, thrust), _leading_to_more(accels, now.accel)
    keys = {"↺ left" if more else "↺ port (left)": turns, "↻ right" if more else "↻ starboard": turns}
    key = dotted(*applying({**keys, f"± speed: tap {more} for more" if more else "± speed": thrusts}))
    return [note(key), *turns, *thrusts] if key else []


def _open_courses(page: Page, ship: Ship, roll: bool = False) -> list[Manoeuvre]:
    wanted = (replace(one, roll=roll) for one in helm.legal_manoeuvres(page.view.movement, ship, page.view.window))
    return [manoeuvre for manoeuvre in wanted if allowed(page.view, Move(ship.id, manoeuvre), page.orders)]


def _pointers(page: Page, seen_from: Point) -> dict[int, str]:
    """The nearest enemy that lies each way."""
    furthest_first = reversed(favourite(enemies_of(page.view), (), seen_from))
    ways = {heading_towards(seen_from, page.view.reckoned(one)): one.id for one in furthest_first}
    return {way: f"towards {page.name(enemy)}" for way, enemy in ways.items()}


def _vector_helm(page: Page, ship: Ship) -> list[Row]:
    """Which way to push, how hard, and which way to face. For all ships, `ship` is any one of them."""
    view, everyone = page.view, page.unit == ALL_SHIPS
    least = Manoeuvre(items=(PlotItem("MD", 1),))
    if not everyone and page.why_not(Move(ship.id, least)):
        return [page.no_helm(ship, least)]
    now = intent_of(ship.heading, intended_manoeuvre(view, ship, page.orders))

    def pick(part: Part, value: int) -> Pick:
        return Pick(str(value), "all", part) if everyone else Pick(f"{ship.id} {value}", part=part)

    def push_button(amount: int) -> Button:
        push = steered(ship.heading, ship.design.advanced, now._replace(amount=amount))
        fits = everyone or not page.why_not(Move(ship.id, push))
        return page.button(str(amount), pick("amount", amount), amount == now.amount, not fits)

    def clock(part: Part, verb: str, chosen: int, details: dict[int, str], neither: str) -> Iterator[Option]:
        for point in (12, *range(1, 12)):
            label = f"{verb} {point} o'clock{_COMPASS.get(point, '')}"
            yield Option(label, tap_value(pick(part, point)), details.get(point, ""), point == chosen)
        yield Option(neither, tap_value(pick(part, 0)))

    brakes = {against(ship.motion): "brakes", ship.motion.clock_course: "speeds up"} if ship.velocity else {}
    pushes = clock("towards", "Push towards", now.towards, brakes | _pointers(page, ship.at), "No push")
    after_the_push = next_stop(view, path(view, ship, page.sheet)).at
    faces = clock("face", "Face", now.face, _pointers(page, after_the_push), "The way that it pushed")
    thrust = ship.thrust if view.window == "plot" else helm.uncommitted(ship)
    amounts = [push_button(amount) for amount in range(1, min(thrust, _MOST_PUSHES) + 1)]
    brake = [page.button("Brake", Pick("brake", "all") if everyone else Pick(f"{ship.id} brake"))]
    # The forecast of a standing course needs the room.
    is_steered = standing_after(ship, page.orders).course and not written_manoeuvre(ship, page.orders)
    buttons: Row = [*amounts, *(brake if ship.velocity or everyone else [])]
    return [
        *page.menu("push", "Which way to push", pushes),
        *([] if is_steered else [note("How hard? Each change of facing costs 1.")]),
        *pages(buttons, _ROW),
        *page.menu("face", "Which way to face, for the guns", faces),
    ]


def ship_helm(page: Page, ship: Ship) -> list[Row]:
    if page.view.field.is_vector:
        rows = _vector_helm(page, ship)
    else:
        now = intended_manoeuvre(page.view, ship, page.orders)
        courses = _open_courses(page, ship, now.roll)
        if len(courses) < 2:
            return [page.no_helm(ship, Manoeuvre(accel=1))]
        rows = _helm(page, courses, now, lambda one, part: Pick(spell(Move(ship.id, one)), part=part))
    if page.view.window == "adjust" and not ship.decoy and len(rows) > 1:
        risk = chance(helm.drive_risk(ship))
        rows.append(note(f"A change at mid-turn fails {risk} of the time, and then harms the drive."))
    return rows


def next_turns_helm(page: Page, ship: Ship) -> list[Row]:
    then = path(page.view, ship, page.sheet)[-1]
    now = next((order.manoeuvre for order in of_type(page.orders, Next, ship.id)), STEADY)
    if page.view.field.is_vector:
        bold = page.view.movement.bold_plots(ship, then)
        return page.menu("next", "Next turn's move", (page.option(Next(ship.id, plot)) for plot in bold))
    plots = page.view.movement.plots(ship, then)
    rows = _helm(page, plots, now, lambda one, part: Pick(spell(Next(ship.id, one)), part=part))
    return [note("Next turn's move, since its computer is down"), *rows]


def fleet_helm(page: Page) -> list[Row]:
    """The moves that every ship with a choice can make."""
    if page.view.field.is_vector:
        return _vector_helm(page, page.view.own_fleet[0])
    fleet = ((ship, _open_courses(page, ship)) for ship in page.view.own_fleet)
    ships = [(ship, courses) for ship, courses in fleet if len(courses) > 1]
    if not ships:
        return [note("No ship can change course now.")]
    shared = [manoeuvre for manoeuvre in ships[0][1] if all(manoeuvre in courses for _, courses in ships)]
    written = [written_manoeuvre(ship, page.orders) or STEADY for ship, _ in ships]
    turns, accels = {one.turn for one in written}, {one.accel for one in written}
    now = Manoeuvre(turns.pop() if len(turns) == 1 else 0, accels.pop() if len(accels) == 1 else 0)
    return _helm(page, shared, now, lambda one, part: Pick(spell_manoeuvre(one), "all", part))
