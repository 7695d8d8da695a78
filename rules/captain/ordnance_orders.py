"""Salvos go where the enemy is likely to be, and only when they are likely to tell."""

import math
from statistics import fmean

from rules.basics.geometry import Point, distance, near
from rules.captain.actors import nearest
from rules.captain.draft import OrderDraft
from rules.captain.firepower import salvo_damage
from rules.captain.fleet_plan import FleetPlan
from rules.captain.poses import X, Y
from rules.captain.tactics import turns_left
from rules.doctrine.targets import enemies_of
from rules.doctrine.unasked import launches
from rules.mechanics.ordnance import LAUNCHERS, LONGEST_THROW, nearest_to_salvo
from rules.orders.families.ordnance import LaunchOrdnance
from rules.orders.order import of_type
from rules.pieces.ship import Ship
from rules.views.view import View

_WORTH_A_SALVO, _WORTH_THE_LAST = 2.5, 0.5


def _aims(draft: OrderDraft, plan: FleetPlan, ship: Ship) -> list[tuple[float, Point]]:
    """The likeliest place of each enemy in reach, with what a salvo there would do, the best first."""
    foes = [one for one in draft.foes if near(one.ship.at, ship.at, LONGEST_THROW + one.ship.velocity)]
    places = {one.id: list(zip(*plan.guesses[one.id][[X, Y], 0].tolist(), strict=True)) for one in foes}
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


def launch_ordnance(draft: OrderDraft, plan: FleetPlan, ship: Ship) -> None:
    view = draft.view
    if launchers := ship.ready(*LAUNCHERS["salvo"]):
        last_chance = turns_left(view) < 2 or 2 * ship.damage > ship.design.boxes
        least = _WORTH_THE_LAST if last_chance else _WORTH_A_SALVO
        aims = [at for worth, at in _aims(draft, plan, ship) if worth > least]
        for launcher in launchers:
            any(draft.attempt(_salvo(view, ship, launcher.id, at)) for at in aims)
    if ship.ready(*LAUNCHERS["missile"], *LAUNCHERS["plasma"]):
        foes = sorted(
            draft.foes, key=lambda one: (one.id not in view.names, distance(one.ship.at, ship.at) / one.worth)
        )
        for order in launches(view, ship, [view.contacts[one.id] for one in foes], draft.orders):
            if not (isinstance(order, LaunchOrdnance) and order.kind == "salvo"):
                draft.attempt(order)
