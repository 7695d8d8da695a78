"""The captain rams a ship that has more to lose. The order costs nothing if they do not meet, so it never steers."""

from statistics import fmean

from rules.basics.reasons import Reason
from rules.captain.actors import Actor
from rules.captain.draft import OrderDraft
from rules.captain.fleet_plan import FleetPlan
from rules.captain.hooks import CaptainHooks
from rules.captain.legs import first_stop
from rules.captain.poses import range_between
from rules.captain.tactics import lead_of
from rules.features.ramming.model import NERVE, RAM_RANGE, RamRationale
from rules.features.ramming.orders import Ram

_ODDS_TO_RAM = 1.5


def collision_damage(victim: Actor, other: Actor) -> float:
    """X7: on average."""
    return fmean(min(victim.toughness, face * other.ship.hull) for face in range(1, 7))


def _ram(draft: OrderDraft, plan: FleetPlan, actor: Actor) -> Reason | None:
    view = draft.view
    if plan.tactics.goal == "keep clear" or (len(plan.warships) == 1 and lead_of(view) >= 0):
        return None
    stop = first_stop(view)
    end = plan.ships[actor.id].course[:, stop, None]
    for foe in draft.foes:
        if foe.id not in view.names or (range_between(end, plan.guesses[foe.id][:, stop]) > RAM_RANGE).all():
            continue
        stake = actor.points_a_box * collision_damage(actor, foe)
        gain = foe.points_a_box * collision_damage(foe, actor)
        if gain > _ODDS_TO_RAM * stake and draft.attempt(Ram(actor.id, foe.id)):
            return RamRationale.MORE_TO_LOSE(ship=draft.called(actor.id), target=draft.called(foe.id), nerve=NERVE)
    return None


FEATURE = CaptainHooks(last_resort=_ram)
