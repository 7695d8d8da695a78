"""Where and when a ship would come to rest, found by flying the movement's own braking plots."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.geometry import Point
from rules.doctrine.paths import path
from rules.mechanics.asteroids import each_carried_clear
from rules.orders.sheet import Sheet
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship, ThisTurn
from rules.views.view import View

_MOST_TURNS = 200


class Stop(NamedTuple):
    at: Point
    turn: int
    """By the end of which it is at rest."""
    on_the_table: bool


def _braking_from(view: View, ship: Ship, motion: Motion, turn: int) -> Stop | None:
    """`motion` is how it ends that turn. None if it has too little thrust."""
    movement, stays = view.movement, view.field.holds(motion.at)
    for last in range(turn, turn + _MOST_TURNS):
        if not motion.velocity:
            return Stop(motion.at, last, stays)
        braking = replace(ship, motion=motion, now=ThisTurn())
        if not braking.thrust:
            break
        legs = each_carried_clear(view.field, movement.whole_move(motion, movement.braking(braking, motion.velocity)))
        motion, stays = legs[-1], stays and all(view.field.holds(leg.at) for leg in legs)
    return None


def stop_at_once(view: View, ship: Ship) -> Stop | None:
    """In the plot window, if it brakes in this turn and in every one after."""
    return _braking_from(view, ship, ship.motion, view.turn - 1)


def stop_after_this_turn(view: View, ship: Ship, sheet: Sheet) -> Stop | None:
    """If it makes this turn's move as written, and then brakes."""
    return _braking_from(view, ship, path(view, ship, sheet)[-1], view.turn)
