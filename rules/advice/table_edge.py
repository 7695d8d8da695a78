"""How to keep a ship on the table, and off its asteroids."""

from rules.advice.objectives import exit_edges, gets_through, leaves_as_meant
from rules.advice.paths import path_with
from rules.basics.windows import MOVING
from rules.mechanics.asteroids import crash_chance
from rules.mechanics.movement import helm
from rules.orders.families.moves import Move
from rules.pieces.motion import STEADY, Manoeuvre, Motion
from rules.pieces.ship import Ship
from rules.views.view import View

_LOOKAHEAD = 4


def can_stop(view: View, ship: Ship, motion: Motion) -> bool:
    if view.field.table is None:
        return True
    rest = view.movement.stopping_point(ship, motion)
    return rest is not None and view.field.holds(rest)


def can_stay(view: View, ship: Ship, motion: Motion, turns: int = _LOOKAHEAD) -> bool:
    """Whether braking, or turning as hard as it can and braking with the rest, keeps the ship on the table."""
    if can_stop(view, ship, motion):
        return True
    for plot in view.movement.escapes(ship, motion) if turns and ship.thrust else ():
        ends = view.movement.whole_move(motion, plot)
        if all(view.field.holds(end.at) for end in ends) and can_stay(view, ship, ends[1], turns - 1):
            return True
    return False


def bound_for_its_exit(view: View, ship: Ship, motion: Motion) -> bool:
    """Whether drifting on would take the ship off by an edge that its objective names."""
    if not (view.field.table and motion.velocity and exit_edges(view, ship)):
        return False
    return leaves_as_meant(view, ship, [motion.at, motion.ahead(sum(view.field.table))])


def edge_outlook(view: View, ship: Ship, manoeuvre: Manoeuvre) -> int:
    """2 if the ship can stay on the table after this order, 1 if only for this turn, 0 if it leaves or may crash.

    Leaving as its objective says is as good as staying.
    """
    ends = path_with(view, ship, manoeuvre)
    if not ship.cloaked and crash_chance(view.field, ship, ship.at, ends):
        return 0
    if not all(view.field.holds(end.at) for end in ends):
        return 2 if gets_through(view, ship, ends) else 0
    return 2 if bound_for_its_exit(view, ship, ends[-1]) or can_stay(view, ship, ends[-1]) else 1


def rescue(view: View, ship: Ship) -> Move | None:
    """The smallest legal order that keeps an unordered ship on the table, if it needs one and there is one."""
    if view.window not in MOVING or not ship.in_control or (view.window == "plot" and ship.core.fixed is not None):
        return None
    # A mid-turn change risks the drive, so it is made only for a ship that would leave at once.
    enough = 2 if view.window == "plot" else 1
    if (unordered := edge_outlook(view, ship, STEADY)) >= enough:
        return None
    manoeuvres = sorted(helm.legal_manoeuvres(view.movement, ship, view.window), key=lambda manoeuvre: manoeuvre.effort)
    best = max(manoeuvres, key=lambda manoeuvre: edge_outlook(view, ship, manoeuvre))
    return Move(ship.id, best) if edge_outlook(view, ship, best) > unordered else None
