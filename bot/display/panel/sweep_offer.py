"""A sweep by fire controls is offered only whole: with enough of them, from as many ships as it takes, for a die."""

from bot.display.message import Option
from bot.display.panel.page import Page
from bot.display.taps import tap_value
from bot.display.text.words import some_of
from rules.advice.sweeps import for_one_more_die
from rules.basics.text import count
from rules.orders.picks import Pick
from rules.pieces.ship import Ship


def fire_control_sweep(page: Page, ship: Ship) -> Option | None:
    if not (sweeps := for_one_more_die(page.view, ship, page.orders)):
        return None
    alike: dict[int, list[str]] = {}
    for sweep in sweeps:
        alike.setdefault(sweep.fire_controls, []).append(sweep.unit)
    text = "; ".join(f"{', '.join(units)} sweep {number}" for number, units in alike.items())
    controls = count(sum(sweep.fire_controls for sweep in sweeps), "fire control")
    names = some_of([page.name(sweep.unit) for sweep in sweeps], 3)
    detail = f"one more die, which finds them on a 6 · weakens the fire of {names}"
    return Option(f"Sweep for cloaked ships with {controls}", tap_value(Pick(text)), detail)
