"""Boarding costs nothing if it fails, and takes a ship whole if it does not, so the captain steers for it."""

from collections.abc import Callable

import numpy as np

from rules.basics.geometry import near
from rules.basics.windows import LAST_FIRE
from rules.captain.actors import Actor
from rules.captain.draft import OrderDraft
from rules.captain.fleet_plan import FleetPlan
from rules.captain.hooks import CaptainHooks
from rules.captain.poses import HEADING, SPEED, Floats, range_between
from rules.doctrine.targets import enemies_of
from rules.features.boarding.model import BOARDING_RANGE, capture_chance
from rules.features.boarding.orders import Board
from rules.orders.order import of_type
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import View

_WORTH_TRYING = 0.4
_TRUST = 0.9
_WORTH_WRITING_AHEAD = 24
"""The range."""


def alongside(poses: Floats, others: Floats) -> Floats:
    """X8, without vector movement: 1 where it holds."""
    close = range_between(poses, others) <= BOARDING_RANGE
    same_speed = np.abs(poses[SPEED] - others[SPEED]) <= 1
    same_course = (poses[HEADING] - others[HEADING] + 1) % 12 <= 2
    return (close & same_speed & same_course).astype(np.float32)


def _worth(view: View, boarder: Actor, target: Actor) -> float:
    """In damage, of coming alongside."""
    if boarder.ship.has_boarded or boarder.ship.decoy or view.field.is_vector or target.id not in view.names:
        return 0
    chance = capture_chance(boarder.ship, target.ship)
    return chance * target.ship.hull * target.worth if chance >= _WORTH_TRYING else 0


def _prize(view: View, boarder: Actor, target: Actor) -> Callable[[Floats, Floats], Floats] | None:
    worth = np.float32(_TRUST * _worth(view, boarder, target))
    return (lambda poses, others: worth * alongside(poses, others)) if worth else None


def _board(draft: OrderDraft, ship: Ship) -> None:
    for target in enemies_of(draft.view) if draft.view.window in LAST_FIRE and draft.skill.shrewd else ():
        likely = target.known and capture_chance(ship, target.known) >= _WORTH_TRYING
        if likely and draft.attempt(Board(ship.id, target.id)):
            return


def _board_ahead(draft: OrderDraft, plan: FleetPlan) -> None:
    """Against whichever ship may end the turn alongside."""
    view, end = draft.view, 0 if draft.view.second_half else 1
    for actor in plan.warships if draft.skill.shrewd else ():
        if of_type(draft.orders, Board, actor.id) or not (view.commands(actor.id) and actor.ship.may(Act.ATTACK)):
            continue
        pose = plan.ships[actor.id].course[:, end, None]
        worths = {
            foe.id: _worth(view, actor, foe) * float(alongside(pose, plan.guesses[foe.id][:, end]).sum())
            for foe in draft.foes
            if near(foe.ship.at, actor.ship.at, _WORTH_WRITING_AHEAD)
        }
        if any(worths.values()):
            draft.orders.append(Board(actor.id, max(worths, key=worths.__getitem__)))


FEATURE = CaptainHooks(prize=_prize, with_its_fire=_board, written_ahead=_board_ahead)
