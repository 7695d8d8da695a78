"""The helm: one tap for each change of course or speed. A second tap takes it back."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from bot.display.message import Button, Row
from bot.display.panel.page import Page, note
from bot.display.panel.vector_helm import vector_helm
from bot.display.text.words import chance
from rules.doctrine.paths import path
from rules.mechanics.movement import helm
from rules.orders.choices import allowed
from rules.orders.families.moves import Move, Next, intended_manoeuvre, spell_manoeuvre, written_manoeuvre
from rules.orders.order import of_type, spell
from rules.orders.picks import Part, Pick
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship

_ROW = 5
Picker = Callable[[Manoeuvre, Part], Pick]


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


def _helm(page: Page, open_to_it: Sequence[Manoeuvre], now: Manoeuvre, pick: Picker) -> list[Row]:
    def turn(amount: int) -> Button:
        chosen = amount == now.turn
        return page.button(
            f"↺ {-amount}" if amount < 0 else f"↻ {amount}", pick(Manoeuvre(0 if chosen else amount), "turn"), chosen
        )

    def thrust(amount: int) -> Button:
        chosen, fits = amount == now.accel, any((one.turn, one.accel) == (now.turn, amount) for one in open_to_it)
        return page.button(
            f"{amount:+}".replace("-", "−"), pick(Manoeuvre(0, 0 if chosen else amount), "accel"), chosen, not fits
        )

    turns = _rows({one.turn for one in open_to_it}, now.turn, turn)
    thrusts = _rows({one.accel for one in open_to_it}, now.accel, thrust)
    hidden = len({one.accel for one in open_to_it} - {0}) > sum(map(len, thrusts))
    more = ". Pick the largest to see more" if hidden else ""
    return [
        *([note("Turn ↺ left (port) or ↻ right (starboard)"), *turns] if turns else []),
        *([note("Slow down or speed up" + more), *thrusts] if thrusts else []),
    ]


def _open_courses(page: Page, ship: Ship, roll: bool = False) -> list[Manoeuvre]:
    wanted = (replace(one, roll=roll) for one in helm.legal_manoeuvres(page.view.movement, ship, page.view.window))
    return [manoeuvre for manoeuvre in wanted if allowed(page.view, Move(ship.id, manoeuvre), page.orders)]


def _cinematic_helm(page: Page, ship: Ship) -> list[Row]:
    now = intended_manoeuvre(page.view, ship, page.orders)
    courses = _open_courses(page, ship, now.roll)
    if len(courses) < 2:
        return [page.no_helm(ship, Manoeuvre(accel=1))]
    return _helm(page, courses, now, lambda one, part: Pick(spell(Move(ship.id, one)), part=part))


def ship_helm(page: Page, ship: Ship) -> list[Row]:
    rows = (vector_helm if page.view.field.is_vector else _cinematic_helm)(page, ship)
    if page.view.window == "adjust" and not ship.decoy and len(rows) > 1:
        rows.append(
            note(f"A change at mid-turn fails {chance(helm.drive_risk(ship))} of the time, and then harms the drive.")
        )
    return rows


def next_turns_helm(page: Page, ship: Ship) -> list[Row]:
    then = path(page.view, ship, page.sheet)[-1]
    now = next((order.manoeuvre for order in of_type(page.orders, Next, ship.id)), STEADY)
    if page.view.field.is_vector:
        plots = page.view.movement.bold_plots(ship, then)
        return page.menu("next", "Next turn's move", (page.option(Next(ship.id, plot)) for plot in plots))
    rows = _helm(
        page, page.view.movement.plots(ship, then), now, lambda one, part: Pick(spell(Next(ship.id, one)), part=part)
    )
    return [note("Next turn's move, since its computer is down"), *rows]


def fleet_helm(page: Page) -> list[Row]:
    """The moves that every ship with a choice can make."""
    if page.view.field.is_vector:
        return vector_helm(page, page.view.own_fleet[0])
    ships = [(ship, courses) for ship in page.view.own_fleet if len(courses := _open_courses(page, ship)) > 1]
    if not ships:
        return [note("No ship can change course now.")]
    shared = [manoeuvre for manoeuvre in ships[0][1] if all(manoeuvre in courses for _, courses in ships)]
    written = [written_manoeuvre(ship, page.orders) or STEADY for ship, _ in ships]
    turns, accels = {one.turn for one in written}, {one.accel for one in written}
    now = Manoeuvre(turns.pop() if len(turns) == 1 else 0, accels.pop() if len(accels) == 1 else 0)
    return _helm(page, shared, now, lambda one, part: Pick(spell_manoeuvre(one), "all", part))
