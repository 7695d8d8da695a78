"""The captain's orders for the moving windows: moves, decoys and ordnance."""

import math
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from rules.basics.geometry import Point, distance, near
from rules.captain.actors import nearest, own_actors
from rules.captain.course_search import FirstMoves
from rules.captain.draft import OrderDraft
from rules.captain.firepower import salvo_damage
from rules.captain.fleet_plan import FleetPlan
from rules.captain.hooks import features
from rules.captain.legs import box_weight, first_stop
from rules.captain.poses import HEADING, X, Y, poses_of
from rules.captain.tactics import turns_left
from rules.doctrine.paths import path_with
from rules.doctrine.peril import SAFE, peril
from rules.doctrine.targets import enemies_of
from rules.doctrine.unasked import launches
from rules.mechanics.movement import helm
from rules.mechanics.ordnance import LAUNCHERS, LONGEST_THROW, nearest_to_salvo
from rules.orders.families.doctrine import OpenWithin
from rules.orders.families.moves import Move, Next
from rules.orders.families.ordnance import LaunchOrdnance, ReleaseDecoy
from rules.orders.families.repairs import Emergency
from rules.orders.order import of_type
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import View

_DECOY_RANGE = (38, 80)
_WORTH_A_SALVO, _WORTH_THE_LAST = 2.5, 0.5
_CHANGE_MARGIN = 0.5
_MASS_FOR_A_POINT = 8
"""A drive hit costs a ship about a point of damage for this much of its mass."""
_SPARE_CREW = 3


def _in_character(view: View, ship: Ship) -> Ship:
    """The ship, with no more thrust than the side's true ships of the size that it shows."""
    look = view.looks[ship.id]
    pretending = ship.decoy or (ship.working("weasel") and len(look.identified_by) < len(view.sides) - 1)
    honest = [other for other in view.fleet if not other.decoy and not other.working("weasel") and other.thrust]
    twins = [other for other in honest if view.looks[other.id].size == look.size]
    if not (pretending and honest and view.field.has_sensors):
        return ship
    thrust = min(ship.thrust, max(model.thrust for model in twins or honest))
    return replace(
        ship,
        design=replace(ship.design, thrust=thrust, advanced=False),
        down=[name for name in ship.down if name != "drive"],
        stores=replace(ship.stores, decoy_cef=None),
    )


def _release_decoys(draft: OrderDraft, ship: Ship, plot: Manoeuvre) -> None:
    """Each with a move that the ship itself might have made."""
    may_fool = draft.view.field.has_sensors and ship.ready("decoy")
    if not (may_fool and _DECOY_RANGE[0] < draft.gap(ship) < _DECOY_RANGE[1]):
        return
    legal = draft.view.movement.plots(ship, ship.motion)
    plots = [one for one in legal if one != plot and abs(one.accel - plot.accel) <= 1]
    for decoy in ship.ready("decoy") if plots else ():
        drawn = int(len(plots) * draft.draw(ship.id, decoy.id))
        draft.attempt(ReleaseDecoy(ship.id, decoy.id, plots[drawn]))


def _salvo_aims(draft: OrderDraft, plan: FleetPlan, ship: Ship) -> list[tuple[float, Point]]:
    """The likeliest place of each enemy in reach, with what a salvo there would do, the best first."""
    foes = [one for one in draft.foes if near(one.ship.at, ship.at, LONGEST_THROW + one.ship.velocity)]
    stop = first_stop(draft.view)
    places = {one.id: list(zip(*plan.guesses[one.id][[X, Y], stop].tolist(), strict=True)) for one in foes}
    # Salvos that come together share the point defence.
    sharing = math.sqrt(1 + len(of_type(draft.orders, LaunchOrdnance)))
    worths = {one.id: one.worth * salvo_damage(one.protection.point_defence / sharing) for one in foes}

    def worth(aim: Point, guess: int) -> float:
        ships = {one.id: (places[one.id][guess], one.protection.stealth) for one in foes}
        struck = nearest_to_salvo(aim, ships, draft.view.movement.salvo_radius)
        return worths[struck[0]] if struck else 0

    found = []
    for foe in nearest(ship, foes):
        x, y = (round(fmean(values), 1) for values in zip(*places[foe.id], strict=True))
        found.append((fmean(worth((x, y), guess) for guess in range(draft.skill.guesses)), (x, y)))
    return sorted(found, reverse=True)


def _salvo(view: View, ship: Ship, launcher: str, at: Point) -> LaunchOrdnance:
    """By its target's name where that comes to much the same, since a player may be reading it."""
    target = next((one.id for one in enemies_of(view) if near(view.reckoned(one), at, 1)), "")
    return LaunchOrdnance(ship.id, "salvo", launcher, at=None if target else at, target=target)


def _launch_ordnance(draft: OrderDraft, plan: FleetPlan, ship: Ship) -> None:
    view = draft.view
    if launchers := ship.ready(*LAUNCHERS["salvo"]):
        last_chance = turns_left(view) < 2 or 2 * ship.damage > ship.design.boxes
        least = _WORTH_THE_LAST if last_chance else _WORTH_A_SALVO
        aims = [at for worth, at in _salvo_aims(draft, plan, ship) if worth > least]
        for launcher in launchers:
            any(draft.attempt(_salvo(view, ship, launcher.id, at)) for at in aims)
    if ship.ready(*LAUNCHERS["missile"], *LAUNCHERS["plasma"]):
        foes = sorted(draft.foes, key=lambda one: distance(one.ship.at, ship.at) / one.worth)
        foes.sort(key=lambda one: one.id not in view.names)
        for order in launches(view, ship, [view.contacts[one.id] for one in foes], draft.orders):
            if not (isinstance(order, LaunchOrdnance) and order.kind == "salvo"):
                draft.attempt(order)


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
    costs = [box_weight(view) * sum([cost(view, ship, ends) for cost in path_costs]) for ends, _ in paths]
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
    flown = [_in_character(view, ship) for ship in view.fleet]
    for feature in features():
        flown = [feature.as_flown(draft, ship) for ship in flown]
    manoeuvres = {ship.id: _manoeuvres(draft, ship) for ship in flown}
    first_moves = {ship.id: _first_moves(view, ship, manoeuvres[ship.id]) for ship in flown}
    plan = FleetPlan(draft, own_actors(view, flown), first_moves)
    for ship, as_flown in zip(view.fleet, flown, strict=True):
        open_to_it = manoeuvres[ship.id]
        chosen = _safest(view, as_flown, [open_to_it[at] for at in plan.ships[ship.id].ranked])
        # With no move written, a standing course would steer.
        has_a_course = view.window == "plot" and (ship.standing.course or draft.runs_on)
        if chosen != open_to_it[0] or has_a_course:
            draft.attempt(Move(ship.id, chosen))
        if view.window == "plot" and ship.in_control:
            _with_the_plot(draft, ship, chosen, plan)
    for ship in view.fleet:
        if ship.may(Act.LAUNCH):
            _launch_ordnance(draft, plan, ship)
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
    _release_decoys(draft, ship, plot)
