"""Under vector movement, where a ship could stop."""

from bot.display.text.lines import Line, Weight, fading
from bot.display.text.markup import small
from bot.display.text.words import call, capitalised, length, place
from rules.advice.stopping import Stop, stop_after_this_turn, stop_at_once
from rules.basics.geometry import distance
from rules.basics.windows import MOVING
from rules.doctrine.unasked import as_it_will_be
from rules.orders.families.moves import intended_manoeuvre
from rules.orders.order import standing_after
from rules.orders.sheet import Sheet
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship
from rules.views.view import View

_MOST_IN_A_PROMPT = 2


def _where(view: View, ship: Ship, stop: Stop) -> str:
    if not stop.on_the_table:
        return f"needs {length(distance(ship.at, stop.at))} to stop, and **runs off the table**"
    when = "this turn" if stop.turn == view.turn else f"turn {stop.turn}"
    gap, at = round(distance(ship.at, stop.at)), place((round(stop.at[0]), round(stop.at[1])))
    return f"stops {f'{length(gap)} on' if gap else 'about here'}, at {at}, in {when}"


def _sentence(view: View, ship: Ship, sheet: Sheet, name: str) -> str:
    """The helm and the prompt give the same figure. `sheet` has doctrine's orders."""
    coasts = intended_manoeuvre(view, ship, sheet[view.window]) == STEADY
    if coasts and not ship.velocity:
        return ""
    at_once = coasts and view.window == "plot" and ship.in_control and not ship.core.fixed
    later = stop_after_this_turn(view, ship, sheet)
    stop = stop_at_once(view, ship) if at_once else later
    if not stop:
        return f"{capitalised(name)} has no thrust to stop with."
    lead = "Braking now" if at_once else "With this move" if stop.turn == view.turn else "Braking after this move"
    is_the_last_chance = stop.on_the_table and later and not later.on_the_table
    return f"{lead}, {name} {_where(view, ship, stop)}." + (" **Next turn is too late.**" if is_the_last_chance else "")


def helm_lines(view: View, ship: Ship, sheet: Sheet) -> list[Line]:
    if not view.field.is_vector or view.window not in MOVING:
        return []
    is_steered = standing_after(ship, sheet.get(view.window, [])).course
    told = _sentence(view, ship, as_it_will_be(view, sheet), "it")
    return [Line(small(told), Weight.VITAL if is_steered else Weight.ALWAYS)] if told else []


def prompt_lines(view: View, sheet: Sheet) -> list[Line]:
    """For the ships that nothing steers and that need more than a turn to stop, the slowest to stop first."""
    if not view.field.is_vector or view.window != "plot":
        return []
    habits = ((ship, standing_after(ship, sheet.get(view.window, []))) for ship in view.own_fleet)
    unsteered = (ship for ship, standing in habits if not (standing.course or standing.leader or ship.decoy))
    stops = [(ship, stop_after_this_turn(view, ship, sheet)) for ship in unsteered]
    slow = [(ship, stop) for ship, stop in stops if stop and (stop.turn > view.turn + 1 or not stop.on_the_table)]
    slow.sort(key=lambda pair: (pair[1].on_the_table, -pair[1].turn))
    told = (
        _sentence(view, ship, as_it_will_be(view, sheet), call(view, ship.id)) for ship, _ in slow[:_MOST_IN_A_PROMPT]
    )
    return fading(filter(None, told), Weight.IMPORTANT + 4, 20)
