"""Why the captain does what it does, in a line."""

from collections import Counter
from functools import partial

from rules.advice.objectives import exit_edges
from rules.basics.geometry import distance
from rules.captain.draft import OrderDraft
from rules.captain.fleet_plan import FleetPlan
from rules.features.fighters.orders import Fly
from rules.features.jump.orders import Jump
from rules.features.ramming.orders import Ram
from rules.orders.families.gunnery import Fire
from rules.orders.order import of_type
from rules.views.view import View

DEPLOYING = "The place is left partly to chance, so that it cannot be foreseen. Ships keep close, to cover each other."
NO_SHIPS = "You have no ship here to steer."
_RAM_ODDS = "They must meet, the crew must roll a 6, and both may be wrecked."
MENDING = "Crews see to a threat to the ship first, and then to its guns."


def _called(view: View, track: str) -> str:
    return view.names.get(track, track)


def for_firing(draft: OrderDraft) -> str:
    weapons = Counter(order.target for order in of_type(draft.orders, Fire) for _ in order.weapons)
    if not weapons:
        return "Nothing is worth a shot."
    return f"Damage counts for most against {_called(draft.view, weapons.most_common(1)[0][0])}."


def _for_fighters(draft: OrderDraft) -> str | None:
    missions = [order.mission for order in of_type(draft.orders, Fly)]
    if any(mission.task == "intercept" for mission in missions):
        return "Their fighters are in reach, so send some of yours to thin them out."
    strikes = [mission.target for mission in missions if mission.task == "attack"]
    return f"Your fighters can do most against {_called(draft.view, strikes[0])}." if strikes else None


def _for_last_resorts(draft: OrderDraft) -> str | None:
    called = partial(_called, draft.view)
    for jump in of_type(draft.orders, Jump):
        return f"{called(jump.unit)} cannot fight or get away, so jump it out, which saves half of what is left of it."
    for ram in of_type(draft.orders, Ram):
        return f"{called(ram.target)} has more to lose than {called(ram.unit)}, so ram it. {_RAM_ODDS}"
    return None


def for_moving(draft: OrderDraft, plan: FleetPlan) -> str:
    view, tactics = draft.view, plan.tactics
    if drastic := _for_last_resorts(draft):
        return drastic
    if tactics.goal == "keep clear":
        return "You are ahead on points, and need only keep out of harm's way."
    sights = [one for key, one in plan.ships.items() if not view.ships[key].decoy]
    given = round(sum(max(one.given.values(), default=0) for one in sights))
    taken = round(sum(max((one.taken[foe.id] for one in sights), default=0) for foe in plan.theirs))
    extra = " Fighters and ordnance in flight are not counted." if view.flights or view.markers else ""
    if given:
        figures = f"about {given} damage and take {taken}"
        trade = "The best trade in reach" if given >= taken else "You lose this exchange, and this costs least"
        return f"{trade}. Allowing for how they may turn, ships should give {figures}.{extra}"
    if taken:
        armed = any(one.reach for one in plan.ours if not one.ship.decoy)
        why = "This move gives you no shot yet" if armed else "You have no gun that works"
        frail = any(2 * taken >= one.toughness for one in plan.ours if not one.ship.decoy)
        return f"{why}. Expect to take about {taken} damage{', which could cost you a ship' * frail}.{extra}"
    if fighters := _for_fighters(draft):
        return fighters
    if edges := [edge for ship in view.own_fleet for edge in exit_edges(view, ship)]:
        return f"The mission is to get off the {edges[0]} edge."
    if tactics.goal == "wait":
        return "Do not rush in before they show how they fly: a slow ship can stop and pivot to face them."
    if tactics.goal == "snipe":
        return "The enemy is waiting for you, so creep up to the edge of range, ready to draw off."
    if any(one.objective.at for one in view.objectives):
        return "Nothing is in reach yet, so play for the circle."
    if not plan.theirs:
        return "No enemy is in sight, so go looking."
    nearest = min(plan.theirs, key=lambda one: distance(one.ship.at, view.fleet[0].at))
    return f"Nothing can be hit yet, so close on {_called(view, nearest.id)}."
