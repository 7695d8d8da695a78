"""Ramming, when the other ship has more to lose, and jumping out a ship that can only be killed."""

from statistics import fmean

import numpy as np
from msgspec.structs import replace

from rules.basics.geometry import distance
from rules.captain.actors import Actor
from rules.captain.draft import OrderDraft
from rules.captain.firepower import fire_at
from rules.captain.fleet_plan import FleetPlan
from rules.captain.poses import range_between
from rules.captain.tactics import lead_of, turns_left
from rules.features.jump.model import JUMP_RADIUS, asteroid_near_jump
from rules.features.jump.orders import Jump
from rules.features.ramming.model import RAM_RANGE
from rules.features.ramming.orders import Ram
from rules.pieces.motion import STEADY
from rules.views.view import View

_ODDS_TO_RAM = 1.5
_HALVES_TO_JUMP = 2
"""In which it is still fired on."""
_ROOM_TO_JUMP = JUMP_RADIUS + 3


def _wrecked(victim: Actor, other: Actor) -> float:
    """X7: the points that a collision takes from the victim, on average."""
    return victim.points_a_box * fmean(min(victim.toughness, face * other.ship.hull) for face in range(1, 7))


def _has_a_task(view: View, actor: Actor) -> bool:
    carries = any(group.carrier == actor.id and group.fighters for group in view.groups.values())
    return carries or any(actor.id in one.tracks for one in view.objectives)


def _ram(draft: OrderDraft, plan: FleetPlan, actor: Actor) -> None:
    """The order costs nothing if they do not meet, so it never steers for it."""
    end = plan.ships[actor.id].course[:, 0, None]
    for foe in plan.theirs:
        may_meet = foe.id in draft.view.names and (range_between(end, plan.guesses[foe.id][:, 0]) <= RAM_RANGE).any()
        pays = may_meet and _wrecked(foe, actor) > _ODDS_TO_RAM * _wrecked(actor, foe)
        if pays and draft.attempt(Ram(actor.id, foe.id)):
            return


def _is_doomed(view: View, plan: FleetPlan, actor: Actor) -> bool:
    """It will never fire again, cannot outrun its hunters, and would last long enough to jump but not to the end."""
    ship = actor.ship
    mended = replace(ship, down=ship.wrecked)
    if Actor(mended).reach or mended.ready("missile", "minelayer"):
        return False
    hunters = [foe for foe in plan.theirs if foe.ship.thrust >= ship.thrust]
    fire = sum(fire_at(foe.armament, distance(foe.ship.at, ship.at)) for foe in hunters)
    return _HALVES_TO_JUMP * fire < actor.toughness < 2 * turns_left(view) * fire


def _can_jump_safely(view: View, plan: FleetPlan, actor: Actor) -> bool:
    """With room to spare from wherever the others are expected to be when it goes."""
    middle, _ = view.movement.whole_move(view.movement.whole_move(actor.ship.motion, STEADY)[1], STEADY)
    others = [sight.course[:, _HALVES_TO_JUMP, None] for key, sight in plan.ships.items() if key != actor.id]
    others += [guesses[:, _HALVES_TO_JUMP] for guesses in plan.guesses.values()]
    crowded = any((range_between(np.array(middle.at), one) <= _ROOM_TO_JUMP).any() for one in others)
    return view.field.holds(middle.at) and not (crowded or asteroid_near_jump(view.field, middle.at))


def last_resorts(draft: OrderDraft, plan: FleetPlan) -> None:
    view = draft.view
    real = [one for one in plan.ours if not one.ship.decoy]
    # A ship that jumps gives up half of what is left of it, and a side with no ship left is beaten.
    may_leave = view.window == "plot" and not view.has_objectives and any(one.reach for one in real)
    may_ram = plan.tactics.goal != "keep clear" and (len(real) > 1 or lead_of(view) < 0)
    for actor in (one for one in real if draft.skill.shrewd and not _has_a_task(view, one)):
        if may_leave and _is_doomed(view, plan, actor) and _can_jump_safely(view, plan, actor):
            draft.attempt_without_moving(Jump(actor.id))
        elif may_ram:
            _ram(draft, plan, actor)
