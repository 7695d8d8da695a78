"""Salvos go where the enemy is likely to be, and only when they are likely to tell."""

import math
from statistics import fmean

from rules.advice.doctrine import launches
from rules.advice.targets import enemies_of
from rules.basics.geometry import Point, distance, near
from rules.captain.draft import OrderDraft
from rules.captain.firepower import salvo_damage
from rules.captain.fleet_plan import FleetPlan
from rules.captain.poses import X, Y
from rules.captain.tactics import turns_left
from rules.mechanics.ordnance import LAUNCHERS, LONGEST_THROW, nearest_to_salvo
from rules.orders.families.ordnance import LaunchOrdnance
from rules.orders.order import of_type
from rules.pieces.ship import Ship
from rules.views.view import View

_AIMS_TRIED = 4
_WORTH_A_SALVO, _WORTH_THE_LAST = 2.5, 0.5


def _aims(draft: OrderDraft, plan: FleetPlan, ship: Ship) -> list[tuple[float, Point]]:
    """The likeliest place of each enemy in reach, with what a salvo there would do, the best first."""
    foes = {one.id: one for one in plan.theirs if near(one.ship.at, ship.at, LONGEST_THROW + one.ship.velocity)}
    places = {key: list(zip(*plan.guesses[key][[X, Y], 0].tolist(), strict=True)) for key in foes}
    # Salvos that come together share the point defence.
    together = 1 + len(of_type(draft.orders, LaunchOrdnance))
    worth = {
        key: one.worth * salvo_damage(one.protection.point_defence / math.sqrt(together)) for key, one in foes.items()
    }
    found = []
    for key in sorted(foes, key=lambda key: distance(foes[key].ship.at, ship.at))[:_AIMS_TRIED]:
        x, y = (round(fmean(values), 1) for values in zip(*places[key], strict=True))
        struck = [
            nearest_to_salvo(
                (x, y),
                {other: (places[other][guess], foes[other].protection.stealth) for other in foes},
                draft.view.movement.salvo_radius,
            )
            for guess in range(len(places[key]))
        ]
        found.append((fmean(worth[one[0]] if one else 0 for one in struck), (x, y)))
    return sorted(found, reverse=True)


def _salvo(view: View, ship: Ship, launcher: str, at: Point) -> LaunchOrdnance:
    """By its target's name where that comes to much the same, since a player may be reading it."""
    target = next((one.id for one in enemies_of(view) if near(view.reckoned(one), at, 1)), "")
    return LaunchOrdnance(ship.id, "salvo", launcher, at=None if target else at, target=target)


def launch_ordnance(draft: OrderDraft, plan: FleetPlan, ship: Ship) -> None:
    view = draft.view
    if launchers := ship.ready(*LAUNCHERS["salvo"]):
        last_chance = turns_left(view) < 2 or 2 * ship.damage > ship.design.boxes
        aims = [
            at for worth, at in _aims(draft, plan, ship) if worth > (_WORTH_THE_LAST if last_chance else _WORTH_A_SALVO)
        ]
        for launcher in launchers:
            any(draft.attempt(_salvo(view, ship, launcher.id, at)) for at in aims)
    if ship.ready(*LAUNCHERS["missile"], *LAUNCHERS["plasma"]):
        foes = sorted(
            plan.theirs, key=lambda one: (one.id not in view.names, distance(one.ship.at, ship.at) / one.worth)
        )
        for order in launches(view, ship, [view.contacts[one.id] for one in foes], draft.orders):
            if not (isinstance(order, LaunchOrdnance) and order.kind == "salvo"):
                draft.attempt(order)
