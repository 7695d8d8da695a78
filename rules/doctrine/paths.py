"""Where a side's orders will take its ships."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.basics.windows import MID_TURN
from rules.mechanics.asteroids import each_carried_clear
from rules.mechanics.movement import helm
from rules.orders.families.deployment import deployments
from rules.orders.families.moves import written_manoeuvre
from rules.orders.sheet import Sheet
from rules.pieces.motion import STEADY, Manoeuvre, Motion
from rules.pieces.ship import CloakTimer, Ship
from rules.views.view import View


def as_deployed(view: View, sheet: Sheet) -> View:
    """The view with the side's unplaced ships where they would start."""
    if view.window != "deploy" or not view.ships:
        return view
    ships = dict(view.ships)
    for unit, order in deployments(view, sheet.get("deploy", [])).items():
        cloak = CloakTimer(order.cloaked or ships[unit].cloak.turns)
        ships[unit] = replace(ships[unit], motion=order.motion, placed=True, cloak=cloak)
    return replace(view, ships=ships)


def plotted(view: View, ship: Ship, sheet: Sheet) -> Manoeuvre:
    return written_manoeuvre(ship, sheet.get("plot", [])) or helm.default_plot(view.movement, ship)


def path_with(view: View, ship: Ship, manoeuvre: Manoeuvre) -> list[Motion]:
    """The ends of the ship's next legs: one at mid-turn, otherwise the two of a whole turn."""
    if view.window in MID_TURN:
        return each_carried_clear(view.field, [view.movement.second_half(ship.motion, ship.now.plot, manoeuvre)])
    return each_carried_clear(view.field, view.movement.whole_move(ship.motion, manoeuvre))


def next_stop(view: View, ends: Sequence[Motion]) -> Motion:
    """Of the ends of a path's legs, the one at which the coming move is over and ships fire."""
    return ends[view.field.rules.legs_a_move - 1]


def path(view: View, ship: Ship, sheet: Sheet) -> list[Motion]:
    if view.window in MID_TURN:
        change = written_manoeuvre(ship, sheet.get("adjust", [])) or STEADY
        return path_with(view, ship, STEADY if view.movement.change_fault(ship, change) else change)
    return path_with(view, ship, plotted(view, ship, sheet) if view.window == "plot" else STEADY)


def steady_path(view: View, motion: Motion) -> list[Motion]:
    """The same for a contact, if it holds its course."""
    if view.window in MID_TURN:
        return each_carried_clear(view.field, [view.movement.reckoned(motion, True)])
    return each_carried_clear(view.field, view.movement.whole_move(motion, STEADY))
