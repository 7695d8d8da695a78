"""The captain jumps out a ship that can only be killed."""

import numpy as np
from msgspec.structs import replace

from rules.basics.geometry import distance
from rules.basics.reasons import Reason
from rules.basics.rule_set import LEGS
from rules.captain.actors import Actor
from rules.captain.draft import OrderDraft
from rules.captain.fleet_plan import FleetPlan
from rules.captain.hooks import CaptainHooks
from rules.captain.poses import range_between
from rules.captain.tactics import turns_left
from rules.designs.catalogue import CATALOGUE
from rules.doctrine.paths import steady_path
from rules.features.jump.model import JUMP_RADIUS, JumpRationale, asteroid_near_jump
from rules.features.jump.orders import Jump
from rules.views.view import View

_ROOM_TO_JUMP = JUMP_RADIUS + 3


def _is_doomed(draft: OrderDraft, actor: Actor) -> bool:
    """It will never fire again, cannot outrun its hunters, and would last long enough to jump but not to the end."""
    ship = actor.ship
    mended = replace(ship, down=ship.wrecked)
    munitions = [one for one in mended.design.systems if one.id in ship.stores.shots and CATALOGUE[one.kind].attacks]
    if any(map(mended.usable, munitions)) or Actor(mended).reach:
        return False
    hunters = [foe for foe in draft.foes if foe.ship.thrust >= ship.thrust]
    fire = sum(foe.damage_at(distance(foe.ship.at, ship.at)) for foe in hunters)
    a_turn = draft.view.field.rules.moves_a_turn * fire
    return a_turn < actor.toughness < turns_left(draft.view) * a_turn


def _is_safe(view: View, plan: FleetPlan, actor: Actor) -> bool:
    """With room to spare from wherever the others are expected to be when it goes."""
    _, end_of_turn = steady_path(view, actor.ship.motion)
    at = steady_path(view, end_of_turn)[0].at
    others = [one.course[:, LEGS, None] for key, one in plan.ships.items() if key != actor.id]
    others += [guesses[:, LEGS] for guesses in plan.guesses.values()]
    crowded = any((range_between(np.array(at), one) <= _ROOM_TO_JUMP).any() for one in others)
    return view.field.holds(at) and not (crowded or asteroid_near_jump(view.field, at))


def _jump(draft: OrderDraft, plan: FleetPlan, actor: Actor) -> Reason | None:
    view = draft.view
    # A ship that jumps gives up half of what is left of it, and a side with no ship left is beaten.
    if view.window != "plot" or view.has_objectives or not any(one.reach for one in plan.warships):
        return None
    if _is_doomed(draft, actor) and _is_safe(view, plan, actor) and draft.attempt_without_moving(Jump(actor.id)):
        return JumpRationale.DOOMED(ship=draft.called(actor.id))
    return None


FEATURE = CaptainHooks(last_resort=_jump)
