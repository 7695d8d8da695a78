"""The captain's orders for the two moving windows."""

import numpy as np
from msgspec.structs import replace

from rules.advice.peril import SAFE, peril
from rules.basics.geometry import distance
from rules.captain.actors import own_actors
from rules.captain.course_search import FirstMoves
from rules.captain.decoys import in_character, release_decoys
from rules.captain.draft import OrderDraft
from rules.captain.fleet_plan import FleetPlan
from rules.captain.hooks import features
from rules.captain.ordnance_orders import launch_ordnance
from rules.captain.poses import HEADING, X, Y, poses_of
from rules.doctrine.paths import path_with
from rules.mechanics.movement import helm
from rules.orders.families.doctrine import OpenWithin
from rules.orders.families.moves import Move, Next
from rules.orders.families.repairs import Emergency
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import View

_CHANGE_MARGIN = 0.5
_MASS_FOR_A_POINT = 8
"""A drive hit costs a ship about a point of damage for this much of its mass."""
_SPARE_CREW = 3


def _as_flown(draft: OrderDraft, ship: Ship) -> Ship:
    ship = in_character(draft.view, ship)
    for feature in features():
        ship = feature.as_flown(draft, ship)
    return ship


def _manoeuvres(draft: OrderDraft, ship: Ship) -> list[Manoeuvre]:
    """What it does with no order comes first."""
    view = draft.view
    plotting = view.window == "plot"
    unordered = helm.default_plot(view.movement, ship) if plotting else STEADY
    bound = ship.core.fixed is not None if plotting else not draft.skill.shrewd
    if bound or not ship.may(Act.THRUST) or any(feature.holds_course(draft, ship) for feature in features()):
        return [unordered]
    return list(dict.fromkeys([unordered, *helm.legal_manoeuvres(view.movement, ship, view.window)]))


def _first_moves(view: View, ship: Ship, manoeuvres: list[Manoeuvre]) -> FirstMoves:
    paths = [(path_with(view, ship, one), one.burns or ship.under_thrust) for one in manoeuvres]
    path_costs = [feature.path_cost for feature in features() if feature.path_cost]
    costs = [sum([cost(view, ship, ends) for cost in path_costs]) for ends, _ in paths]
    if view.window == "adjust":
        # A decoy risks nothing, but one that changed course more freely than a ship would give itself away.
        risk = _CHANGE_MARGIN + helm.drive_risk(ship) * ship.design.mass / _MASS_FOR_A_POINT
        costs = [cost + risk * (one != STEADY) for cost, one in zip(costs, manoeuvres, strict=True)]
    return FirstMoves(poses_of(paths, view.field.is_vector), np.array(costs, np.float32))


def _safest(view: View, ship: Ship, ranked: list[Manoeuvre]) -> Manoeuvre:
    """The best that the real rules say is safe or, with none, the least bad."""
    safe = next((one for one in ranked if peril(view, ship, one) == SAFE), None)
    return safe or min(ranked, key=lambda one: peril(view, ship, one))


def _plot_ahead(draft: OrderDraft, ship: Ship, manoeuvre: Manoeuvre, plan: FleetPlan) -> None:
    """H4: the next turn's move too, as near as may be to the course that it has in mind."""
    view = draft.view
    later = replace(ship, motion=path_with(view, ship, manoeuvre)[1])
    x, y, heading = plan.ships[ship.id].course[[X, Y, HEADING], 3].tolist()

    def miss(plot: Manoeuvre) -> float:
        end = path_with(view, later, plot)[1]
        return distance(end.at, (x, y)) + 3 * (end.heading % 12 != heading)

    ranked = sorted(view.movement.plots(later, later.motion), key=miss)
    draft.attempt(Next(ship.id, _safest(view, later, ranked)))


def move(draft: OrderDraft) -> FleetPlan:
    view = draft.view
    flown = [_as_flown(draft, ship) for ship in view.fleet]
    manoeuvres = {ship.id: _manoeuvres(draft, ship) for ship in flown}
    first_moves = {ship.id: _first_moves(view, ship, manoeuvres[ship.id]) for ship in flown}
    plan = FleetPlan(draft, own_actors(view, flown), first_moves)
    for ship, as_flown in zip(view.fleet, flown, strict=True):
        open_to_it = manoeuvres[ship.id]
        chosen = _safest(view, as_flown, [open_to_it[at] for at in plan.ships[ship.id].ranked])
        if chosen != open_to_it[0]:
            draft.attempt(Move(ship.id, chosen))
        if view.window == "plot" and ship.in_control:
            _with_the_plot(draft, ship, chosen, plan)
    for ship in view.fleet:
        if ship.may(Act.LAUNCH):
            launch_ordnance(draft, plan, ship)
            for feature in features():
                feature.with_its_launches(draft, ship)
    return plan


def _with_the_plot(draft: OrderDraft, ship: Ship, plot: Manoeuvre, plan: FleetPlan) -> None:
    if not ship.decoy and len(ship.crew) > _SPARE_CREW and not ship.standing.emergency_crew:
        draft.attempt(Emergency(ship.id, _SPARE_CREW, ("bridge", "power")))
    if draft.skill.opens_within and not (ship.decoy or ship.standing.open_within):
        draft.attempt(OpenWithin(ship.id, draft.skill.opens_within))
    if "computer" in ship.down:
        _plot_ahead(draft, ship, plot, plan)
    for feature in features():
        feature.with_its_plot(draft, ship)
    release_decoys(draft, ship, plot)
