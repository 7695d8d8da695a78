"""The helm: the plot that best keeps a ship to its standing course, of those that are legal and safe."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from rules.basics.geometry import Point, distance, near
from rules.doctrine.goals import Goal, goal_of
from rules.doctrine.hooks import must_hold_course
from rules.doctrine.paths import path_with, steady_path
from rules.doctrine.peril import SAFE, Peril, PerilSearch
from rules.doctrine.plot_costs import Legs, PlotCosts
from rules.doctrine.targets import enemies_of
from rules.orders.check import legal
from rules.orders.families.moves import Move, Next, intended_manoeuvre, written_manoeuvre
from rules.orders.listing import Order
from rules.orders.order import as_ordered, of_type
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre, Motion
from rules.pieces.ship import DECOY_THRUST, Ship
from rules.views.view import View

_ENEMIES_WEIGHED = 3
_MOST_EFFORT = 12
_NEIGHBOURHOOD = 6


def is_free_to_steer(view: View, ship: Ship, orders: Sequence[Order]) -> bool:
    """Whether its plot is left to the helm: not written, fixed, or barred by its state or its other orders."""
    own = [order for order in orders if order.unit == ship.id]
    if written_manoeuvre(ship, own) or any(order.cancels_others for order in own):
        return False
    return ship.core.fixed is None and as_ordered(view, ship, own).may(Act.THRUST)


class Helm:
    """Plots a side's ships, one after another, in the plot window. The view has its standing orders in it."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._ends: list[Point] = []
        """Where those that it has plotted will be."""

    def orders_for(self, ship: Ship, orders: Sequence[Order]) -> list[Order]:
        """Its move and, with a damaged computer, its next: whichever is not among the orders."""
        view, goal = self._view, goal_of(self._view, ship, orders)
        own = [order for order in orders if order.unit == ship.id]
        if not goal or not ship.may(Act.OBEY) or any(order.cancels_others for order in own):
            return []
        mark, added = self._path_of(goal, orders), list[Order]()
        if is_free_to_steer(view, ship, own):
            added += filter(None, [legal(view, Move(ship.id, self._plot(ship, goal, mark, orders)), own)])
        end = path_with(view, ship, intended_manoeuvre(view, ship, [*own, *added]))[-1]
        self._ends.append(end.at)
        if "computer" in ship.down and not of_type(own, Next) and view.field.holds(end.at):
            added += self._next(ship, end, goal, mark, [*own, *added])
        return added

    def _path_of(self, goal: Goal, orders: Sequence[Order]) -> Legs:
        view = self._view
        if friend := view.ships.get(goal.course.mark):
            return path_with(view, friend, intended_manoeuvre(view, friend, orders))
        return steady_path(view, goal.motion) if goal.motion.velocity else [goal.motion, goal.motion]

    def _enemies(self, ship: Ship, goal: Goal, orders: Sequence[Order]) -> list[Legs]:
        """Its mark, and then the nearest."""
        contacts = enemies_of(self._view, orders)
        contacts.sort(key=lambda one: (one.id != goal.course.mark, distance(ship.at, one.at)))
        return [steady_path(self._view, one.motion) for one in contacts[:_ENEMIES_WEIGHED] if one.motion]

    def _plot(self, ship: Ship, goal: Goal, mark: Legs, orders: Sequence[Order]) -> Manoeuvre:
        view, own = self._view, [order for order in orders if order.unit == ship.id]
        flown = as_ordered(view, ship, own)
        span = ship.velocity + min(ship.thrust, _MOST_EFFORT) + _NEIGHBOURHOOD
        friends = [at for at in self._ends if near(at, ship.at, span)]
        costs = PlotCosts(view, ship, goal, mark, self._enemies(ship, goal, orders), friends)
        first = [STEADY] if must_hold_course(view, ship, orders) else []
        search = PerilSearch(view, flown, may_leave=goal.course.kind == "exit")
        plots = chain(first, _best_first(view, ship, costs))
        return _safest((plot for plot in plots if legal(view, Move(ship.id, plot), own)), search.of)

    def _next(self, ship: Ship, end: Motion, goal: Goal, mark: Legs, own: Sequence[Order]) -> list[Order]:
        view, later = self._view, replace(ship, motion=end)
        enemies = [steady_path(view, legs[-1]) for legs in self._enemies(ship, goal, own)]
        onward = steady_path(view, mark[-1]) if mark[-1].velocity else mark
        costs = PlotCosts(view, later, goal, onward, enemies, ())
        search = PerilSearch(view, ship, may_leave=goal.course.kind == "exit")
        plots = (plot for plot in _best_first(view, later, costs) if legal(view, Next(ship.id, plot), own))
        plot = _safest(plots, lambda one: search.next_turn(end, one))
        return list(filter(None, [legal(view, Next(ship.id, plot), own)]))


def _best_first(view: View, ship: Ship, costs: PlotCosts) -> Iterator[Manoeuvre]:
    """The likely plots and then, for when none of them is safe, all the others."""
    most = DECOY_THRUST if ship.decoy else _MOST_EFFORT
    likely = [plot for plot in costs.likely_plots() if plot.effort[0] <= most]
    yield from sorted(likely, key=costs.of)
    others = [*view.movement.escapes(ship, ship.motion), *view.movement.plots(ship, ship.motion)]
    yield from (plot for plot in dict.fromkeys(others) if plot not in likely)


def _safest(plots: Iterator[Manoeuvre], peril_of: Callable[[Manoeuvre], Peril]) -> Manoeuvre:
    """The first that is safe, or else the first of the least bad."""
    perils: dict[Manoeuvre, Peril] = {}
    for plot in plots:
        perils[plot] = peril_of(plot)
        if perils[plot] == SAFE:
            return plot
    return min(perils, key=perils.__getitem__, default=STEADY)
