"""The helm: the plot that best keeps a ship to its standing course, of those that are legal and safe."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from rules.basics.geometry import distance, near
from rules.doctrine.attack_run import AttackRun
from rules.doctrine.broadsides import broadside
from rules.doctrine.goals import Goal, goal_of
from rules.doctrine.hooks import must_hold_course
from rules.doctrine.passage import Passage
from rules.doctrine.paths import path_with, steady_path
from rules.doctrine.peril import SAFE, Peril, PerilSearch
from rules.doctrine.plot_costs import Foe, Legs, Situation
from rules.doctrine.targets import enemies_of
from rules.orders.check import legal
from rules.orders.families.moves import Move, Next, intended_manoeuvre, written_manoeuvre
from rules.orders.listing import Order
from rules.orders.order import as_ordered, of_type
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import DECOY_THRUST, Ship
from rules.views.stand_ins import stand_in
from rules.views.view import Contact, View

_FOES_WEIGHED, _FRIENDS_WEIGHED = 4, 6
_NEIGHBOURHOOD = 24
_MOST_EFFORT = 12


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
        self._paths: dict[tuple[str, Manoeuvre], Legs] = {}
        self._foes: dict[str, Foe] = {}

    def orders_for(self, ship: Ship, orders: Sequence[Order]) -> list[Order]:
        """Its move and, with a damaged computer, its next: whichever is not among the orders."""
        view, own = self._view, [order for order in orders if order.unit == ship.id]
        plots_now = is_free_to_steer(view, ship, own)
        plots_ahead = "computer" in ship.down and ship.may(Act.OBEY) and not of_type(own, Next)
        goal = goal_of(view, ship, orders) if plots_now or plots_ahead else None
        if not goal:
            return []
        situation, added = self._situation(ship, goal, orders), list[Order]()
        if plots_now:
            added += self._move(situation, own, steady_first=must_hold_course(view, ship, orders))
        if plots_ahead:
            added += self._next(situation, [*own, *added])
        return added

    def _path(self, ship: Ship, moves: Sequence[Order]) -> Legs:
        key = ship.id, intended_manoeuvre(self._view, ship, moves)
        if key not in self._paths:
            self._paths[key] = path_with(self._view, ship, key[1])
        return self._paths[key]

    def _foe(self, contact: Contact, alike: Ship) -> Foe:
        """One that is not identified is taken to be armed like the ship that first meets it."""
        if contact.id not in self._foes:
            enemy = stand_in(self._view, contact)
            guns = broadside(enemy if contact.known else alike)
            self._foes[contact.id] = Foe(contact.id, steady_path(self._view, enemy.motion), guns)
        return self._foes[contact.id]

    def _situation(self, ship: Ship, goal: Goal, orders: Sequence[Order]) -> Situation:
        view, moves, mark = self._view, of_type(orders, Move), goal.course.mark
        contacts = sorted(enemies_of(view, orders), key=lambda one: (one.id != mark, distance(ship.at, one.at)))
        others = (one for one in view.fleet if one is not ship and near(one.at, ship.at, _NEIGHBOURHOOD))
        friends = sorted(others, key=lambda one: distance(one.at, ship.at))[:_FRIENDS_WEIGHED]
        return Situation(
            ship,
            goal,
            self._path(view.ships[mark], moves) if mark in view.ships else steady_path(view, goal.motion),
            [self._foe(contact, ship) for contact in contacts[:_FOES_WEIGHED]],
            [self._path(friend, moves) for friend in friends],
        )

    def _move(self, situation: Situation, own: Sequence[Order], steady_first: bool) -> list[Order]:
        view, ship = self._view, situation.ship
        search = PerilSearch(view, as_ordered(view, ship, own), may_leave=situation.goal.course.kind == "exit")
        plots = chain([STEADY] if steady_first else [], _best_first(view, situation))
        moves = (legal(view, Move(ship.id, plot), own) for plot in plots)
        return _safest(filter(None, moves), search.of)

    def _next(self, now: Situation, own: Sequence[Order]) -> list[Order]:
        view, ship = self._view, now.ship
        end = self._path(ship, own)[-1]
        if not view.field.holds(end.at):
            return []
        foes = [foe._replace(legs=steady_path(view, foe.legs[-1])) for foe in now.foes]
        then = Situation(replace(ship, motion=end), now.goal, steady_path(view, now.mark[-1]), foes, ())
        search = PerilSearch(view, ship, may_leave=now.goal.course.kind == "exit")
        moves = (legal(view, Next(ship.id, plot), own) for plot in _best_first(view, then))
        return _safest(filter(None, moves), lambda plot: search.next_turn(end, plot))


def _is_an_attack(view: View, situation: Situation) -> bool:
    ship, goal, mark, foes, _ = situation
    is_a_foe = bool(foes) and foes[0].id == goal.course.mark
    return goal.course.kind == "close" and is_a_foe and not view.field.blocked(ship.at, mark[-1].at)


def _best_first(view: View, situation: Situation) -> Iterator[Manoeuvre]:
    """The likely plots and then, for when none of them is safe, all the others."""
    ship, costs = situation.ship, (AttackRun if _is_an_attack(view, situation) else Passage)(view, situation)
    most = DECOY_THRUST if ship.decoy else _MOST_EFFORT
    likely = [plot for plot in costs.likely_plots() if plot.effort[0] <= most]
    yield from sorted(likely, key=costs.of)
    others = [*view.movement.escapes(ship, ship.motion), *view.movement.plots(ship, ship.motion)]
    yield from (plot for plot in dict.fromkeys(others) if plot not in likely)


def _safest(moves: Iterable[Move | Next], peril_of: Callable[[Manoeuvre], Peril]) -> list[Order]:
    """The first that is safe, or else the first of the least bad."""
    perils: dict[Move | Next, Peril] = {}
    for move in moves:
        perils[move] = peril_of(move.manoeuvre)
        if perils[move] == SAFE:
            return [move]
    return [min(perils, key=perils.__getitem__)] if perils else []
