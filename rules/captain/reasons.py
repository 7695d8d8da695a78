from collections import Counter

from rules.basics.reasons import Reason
from rules.captain.actors import nearest
from rules.captain.draft import OrderDraft
from rules.captain.fleet_plan import FleetPlan
from rules.captain.hooks import features
from rules.captain.rationale import Rationale
from rules.orders.families.gunnery import Fire
from rules.orders.order import of_type
from rules.views.objectives import exit_edges


def for_firing(draft: OrderDraft) -> Reason:
    weapons = Counter(order.target for order in of_type(draft.orders, Fire) for _ in order.weapons)
    if not weapons:
        return Rationale.NOTHING_TO_SHOOT()
    return Rationale.BEST_TARGET(target=draft.called(weapons.most_common(1)[0][0]))


def _for_an_exchange(draft: OrderDraft, plan: FleetPlan) -> Reason | None:
    """The search's figures are too coarse to quote, so the forecast gives the only ones."""
    ships = [plan.ships[one.id] for one in plan.warships]
    given = round(sum(max(one.given.values(), default=0) for one in ships))
    taken = round(sum(max((one.taken[foe.id] for one in ships), default=0) for foe in draft.foes))
    in_flight = bool(draft.view.flights or draft.view.markers)
    if given:
        return (Rationale.GOOD_TRADE if given >= taken else Rationale.BAD_TRADE)(in_flight=in_flight)
    if not taken:
        return None
    armed = any(one.reach for one in plan.warships)
    frail = any(2 * taken >= one.toughness for one in plan.warships)
    return (Rationale.NO_SHOT_YET if armed else Rationale.UNARMED)(frail=frail, in_flight=in_flight)


def for_moving(draft: OrderDraft, plan: FleetPlan) -> Reason:
    view, goal = draft.view, plan.tactics.goal
    if goal == "keep clear":
        return Rationale.KEEPING_CLEAR()
    for reason in (_for_an_exchange(draft, plan), *(feature.reason(draft) for feature in features())):
        if reason:
            return reason
    if edges := [edge for ship in view.own_fleet for edge in exit_edges(view, ship)]:
        return Rationale.LEAVING(edge=edges[0])
    if goal in ("wait", "snipe"):
        return Rationale.WAITING() if goal == "wait" else Rationale.SNIPING()
    if any(one.objective.at for one in view.objectives):
        return Rationale.HOLDING_A_CIRCLE()
    if not draft.foes:
        return Rationale.SEARCHING()
    return Rationale.CLOSING(target=draft.called(nearest(view.fleet[0], draft.foes)[0].id))
