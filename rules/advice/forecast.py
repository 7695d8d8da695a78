"""Where a side's orders will take its ships, and how to keep them on the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.basics.geometry import advance
from rules.basics.windows import MID_TURN, MOVING
from rules.mechanics import helm
from rules.mechanics.helm import Pose
from rules.orders.formation import deployments
from rules.orders.model import Move, Order, of_type
from rules.orders.sheet import Sheet
from rules.pieces.battlefield import Battlefield
from rules.pieces.ship import STEADY, Manoeuvre, Ship
from rules.views.view import View

_LOOKAHEAD = 4


def as_deployed(view: View, sheet: Sheet) -> View:
    """The view with the side's unplaced ships where they would start."""
    if view.window != "deploy" or not view.ships:
        return view
    ships = dict(view.ships)
    for unit, order in deployments(view, sheet.get("deploy", [])).items():
        assert order.at and order.heading and order.velocity is not None
        cloak = order.cloaked or ships[unit].cloak_turns
        ships[unit] = replace(
            ships[unit], at=order.at, heading=order.heading, velocity=order.velocity, placed=True, cloak_turns=cloak
        )
    return replace(view, ships=ships)


def written_course(ship: Ship, orders: Sequence[Order]) -> Manoeuvre | None:
    moves = of_type(orders, Move, ship.id)
    return moves[-1].course if moves else None


def plotted(ship: Ship, sheet: Sheet) -> Manoeuvre:
    return written_course(ship, sheet.get("plot", [])) or helm.default_course(ship)


def path(view: View, ship: Ship, sheet: Sheet) -> list[Pose]:
    """The ends of the ship's next half-moves: one at mid-turn, otherwise the two of a whole turn."""
    if view.window in MID_TURN:
        change = written_course(ship, sheet.get("adjust", [])) or STEADY
        return [helm.second_move(ship, STEADY if helm.change_fault(ship, change) else change)]
    course = plotted(ship, sheet) if view.window == "plot" else STEADY
    return list(helm.whole_move(Pose(ship.at, ship.heading), ship.velocity, course))


def forecast(view: View, sheet: Sheet) -> View:
    """The next fire window, if the side's moves succeed and every contact holds its course."""
    if view.window not in MOVING:
        return view
    ships = dict(view.ships)
    for ship in view.fleet:
        at, heading = path(view, ship, sheet)[0]
        if view.window == "plot":
            course = plotted(ship, sheet)
            now, rolled = replace(ship.now, plot=course), ship.rolled ^ course.roll
        else:
            now, rolled = replace(ship.now, change=written_course(ship, sheet.get("adjust", [])) or STEADY), ship.rolled
        ships[ship.id] = replace(ship, at=at, heading=heading, now=now, rolled=rolled)
    contacts = {key: replace(c, at=c.reckoned(view.second_half)) for key, c in view.contacts.items() if c.targetable}
    return replace(view, ships=ships, contacts=contacts, window="fire1" if view.window == "plot" else "fire2")


def stopping_distance(velocity: int, thrust: int) -> float:
    return sum(range(velocity - thrust, 0, -thrust)) if thrust else float("inf") if velocity else 0


def can_stop(field: Battlefield, ship: Ship, pose: Pose, velocity: int) -> bool:
    length = stopping_distance(velocity, ship.thrust)
    return field.table is None or (length < float("inf") and field.holds(advance(pose.at, pose.heading, length)))


def can_stay(field: Battlefield, ship: Ship, pose: Pose, velocity: int, turns: int = _LOOKAHEAD) -> bool:
    """Whether braking, or turning as hard as it can and braking with the rest, keeps the ship on the table."""
    if can_stop(field, ship, pose, velocity):
        return True
    limit = helm.turn_limit(ship)
    for turn in {-limit, limit, 0} if turns and ship.thrust else ():
        course = Manoeuvre(turn, -min(velocity, ship.thrust - abs(turn)))
        poses = helm.whole_move(pose, velocity, course)
        if all(field.holds(end.at) for end in poses) and can_stay(
            field, ship, poses[1], velocity + course.accel, turns - 1
        ):
            return True
    return False


def _outlook(view: View, ship: Ship, course: Manoeuvre) -> int:
    """2 if the ship can stay on the table after this order, 1 if only for this turn, 0 if it leaves now."""
    start = Pose(ship.at, ship.heading)
    poses = (
        helm.whole_move(start, ship.velocity, course) if view.window == "plot" else (helm.second_move(ship, course),)
    )
    if not all(view.field.holds(pose.at) for pose in poses):
        return 0
    return 1 + can_stay(view.field, ship, poses[-1], ship.velocity + course.accel)


def rescue(view: View, ship: Ship) -> Move | None:
    """The smallest legal order that keeps an unordered ship on the table, if it needs one and there is one."""
    if view.window not in MOVING or not ship.in_control or (view.window == "plot" and ship.fixed is not None):
        return None
    # A mid-turn change risks the drive, so it is made only for a ship that would leave at once.
    enough = 2 if view.window == "plot" else 1
    if (unordered := _outlook(view, ship, STEADY)) >= enough:
        return None
    courses = helm.legal_plots(ship, ship.velocity) if view.window == "plot" else helm.legal_changes(ship)
    courses.sort(key=lambda course: (abs(course.turn) + abs(course.accel), abs(course.turn)))
    best = max(courses, key=lambda course: _outlook(view, ship, course))
    return Move(ship.id, best) if _outlook(view, ship, best) > unordered else None
