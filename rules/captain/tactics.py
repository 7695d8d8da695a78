"""How boldly to fight, from the score, the clock and the enemy's habits. Leads are in points of damage."""

from typing import Literal, NamedTuple

from rules.basics.geometry import distance
from rules.captain.actors import Actor, points_off_bow
from rules.views.view import View

_NO_LIMIT = 12
_CLEAR_LEAD, _WELL_BEHIND, _ROUT = 1.5, 4, 10
_ODDS_TO_FINISH = 1.1
_PARTING_SHOTS = 0.3
"""The share of one phase's fire that drawing off is expected to cost."""
_CRAWL, _NO_ROOM = 4, 24
_TOO_DEEP = 12
"""So far inside an enemy's reach, drawing off costs more than fighting on."""
_OPENING_TURNS, _CHASING_TURNS, _TURNS_FOR_FINESSE = 2, 4, 4
_STERN_ON = 4


class Tactics(NamedTuple):
    goal: Literal["fight", "wait", "outflank", "snipe", "finish", "keep clear"]
    caution: float
    """What a point of damage taken counts for, against one given."""
    stake: float = 0
    """How much of the damage that it gives in a fire phase counts again, since only a trade of fire can win."""
    eagerness: float = 0
    """And for how much."""
    pull: float = 0.25
    """For each mu nearer to its quarry, at the end of a search."""
    patience: float = 0.5
    """What each turn counts for, against the one before."""


STEADY_FIGHT = Tactics("fight", 1, stake=2.5, eagerness=0.6)
EXPECTED_OF_OTHERS = STEADY_FIGHT._replace(caution=0.6, pull=0.1, patience=0.9)


def turns_left(view: View) -> int:
    """After this one."""
    return _NO_LIMIT if view.field.turns is None else view.field.turns - view.turn


def lead_of(view: View) -> float:
    others = [score for side, score in view.scores.items() if side != view.viewer]
    return view.scores.get(view.viewer, 0) - max(others, default=0)


def _fire_faced(view: View, foe: Actor) -> float:
    return max((foe.damage_at(distance(foe.ship.at, ship.at)) for ship in view.fleet), default=0)


def _is_feeling_out(view: View, theirs: list[Actor]) -> bool:
    """It has yet to see how the enemy flies, and the slower ship has the more ways to answer."""
    opening = view.turn <= _OPENING_TURNS and not view.has_objectives
    gaps = [(distance(foe.ship.at, ship.at), foe.reach) for foe in theirs for ship in view.fleet]
    near = any(reach < gap < reach + _NO_ROOM for gap, reach in gaps)
    return opening and near and not any(_fire_faced(view, foe) for foe in theirs)


def _is_running(view: View, theirs: list[Actor]) -> bool:
    """A lone ship that opens with its stern to the captain can be caught before it comes about. A fleet cannot."""
    early = view.turn <= _CHASING_TURNS and not view.has_objectives
    return early and len(theirs) == 1 and points_off_bow(view, theirs[0].ship) >= _STERN_ON


def tactics_for(view: View, ours: list[Actor], theirs: list[Actor], points_a_box: float) -> Tactics:
    lead, left = lead_of(view) / points_a_box, turns_left(view)
    habits = {one.habit for one in theirs if one.ship.thrust and one.ship.in_control}
    dug_in = "dug in" in habits and all(one.ship.velocity <= _CRAWL for one in theirs) and not view.has_objectives
    their_damage = sum(one.best_damage for one in theirs)
    # It has the better guns, or theirs could not undo its lead in a turn.
    able = sum(one.best_damage for one in ours) > _ODDS_TO_FINISH * their_damage or lead > 2 * their_damage
    winning = (lead > _ROUT and able and left > 1) or lead > 2 * _ROUT
    parked = dug_in and not any(one.ship.velocity for one in theirs)
    # Well behind, only a gamble is left. Far ahead it ends the matter, unless the enemy will let the clock do so.
    if lead < -(_ROUT if dug_in else _WELL_BEHIND) or (winning and not (parked and view.field.turns)):
        return Tactics("finish", 0.15, pull=0.7)
    safe = lead > _PARTING_SHOTS * sum(_fire_faced(view, foe) for foe in theirs)
    trapped = any(distance(foe.ship.at, ship.at) < foe.reach - _TOO_DEEP for foe in theirs for ship in view.fleet)
    if safe and view.field.turns and (left <= 1 or (dug_in and not trapped)):
        return Tactics("keep clear", 4, patience=0.9)
    if lead <= 0 and _is_running(view, theirs):
        return STEADY_FIGHT._replace(pull=1)
    if left >= _TURNS_FOR_FINESSE and dug_in:
        return Tactics("snipe", 1.25, stake=1.6 + 0.3 * max(0, -lead), eagerness=1, patience=0.9)
    if left >= _TURNS_FOR_FINESSE and habits == {"adrift"}:
        return Tactics("outflank", 2, pull=0.1, patience=0.9)
    if left >= _TURNS_FOR_FINESSE and _is_feeling_out(view, theirs):
        return Tactics("wait", 1)
    if lead > _CLEAR_LEAD:
        return STEADY_FIGHT
    need = min(1.0, (1 + max(0, -lead)) / (2 + 2 * left))
    return STEADY_FIGHT._replace(caution=STEADY_FIGHT.caution * (1 - 0.6 * need), pull=STEADY_FIGHT.pull * (1 + need))
