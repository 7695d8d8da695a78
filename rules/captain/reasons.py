"""Why the captain does what it does, in a line."""

from collections import Counter

from rules.advice.objectives import exit_edges
from rules.basics.geometry import distance
from rules.captain.draft import OrderDraft
from rules.captain.look_ahead import LookAhead
from rules.orders.families.fighters import Fly
from rules.orders.families.gunnery import Fire
from rules.orders.order import of_type
from rules.views.view import View

DEPLOYING = "A close line lets the ships cover each other, and its place is left partly to chance."
NO_SHIPS = "You have no ship here to steer."
MENDING = "Guns are mended before the helm, unless a ship's life is at stake."
_WORTH_SAYING = 0.5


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
        return "Their fighters can be caught before they strike."
    strikes = [mission.target for mission in missions if mission.task == "attack"]
    return f"Your fighters can do most against {_called(draft.view, strikes[0])}." if strikes else None


def for_moving(draft: OrderDraft, ahead: LookAhead) -> str:
    view, temper = draft.view, ahead.temper
    if temper.aim == "keep clear":
        return "You are ahead on points, and need only keep out of harm's way."
    given: dict[str, float] = {}
    for sight in (one for key, one in ahead.foresight.items() if one.given and not view.ships[key].decoy):
        target = max(sight.given, key=sight.given.__getitem__)
        given[target] = given.get(target, 0) + sight.given[target]
    if (total := sum(given.values())) >= _WORTH_SAYING:
        taken = sum(one.taken for one in ahead.foresight.values())
        target = _called(view, max(given, key=given.__getitem__))
        whom = f"mostly to {target}" if sum(map(bool, given.values())) > 1 else f"to {target}"
        return f"From there you should do about {max(1, round(total))} damage, {whom}, and take up to {round(taken)}."
    if fighters := _for_fighters(draft):
        return fighters
    if edges := [edge for ship in view.own_fleet for edge in exit_edges(view, ship)]:
        return f"The mission is to get off the {edges[0]} edge."
    if temper.aim == "snipe":
        return "The enemy is waiting for you, so creep up to the edge of range, ready to draw off."
    if any(one.objective.at for one in view.objectives):
        return "Nothing is in reach yet, so play for the circle."
    if not ahead.theirs:
        return "No enemy is in sight, so go looking."
    nearest = min(ahead.theirs, key=lambda one: distance(one.ship.at, view.fleet[0].at))
    return f"Nothing can be hit yet, so work for a good position against {_called(view, nearest.id)}."
