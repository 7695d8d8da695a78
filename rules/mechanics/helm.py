"""M1 to M5: which moves are legal, and where they lead."""

from typing import NamedTuple

from rules.basics.geometry import Point, advance, divide_up, turned
from rules.designs.design import threshold_number
from rules.pieces.ship import DECOY_THRUST, STEADY, Manoeuvre, Ship

FREE_PIVOT = 6


class Pose(NamedTuple):
    at: Point
    heading: int


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def turn_limit(ship: Ship) -> int:
    return ship.thrust if ship.design.advanced or ship.thrust == 1 else ship.thrust // 2


def turning(course: Manoeuvre) -> int:
    return abs(course.turn) + course.roll


def pivots(turn: int) -> tuple[int, int]:
    first = sign(turn) * (abs(turn) // 2)
    return first, turn - first


def leg(velocity: int, second: bool) -> int:
    return (velocity + second) // 2


def cost(ship: Ship, course: Manoeuvre) -> int:
    """The thrust that a legal plot commits."""
    return ship.thrust if turning(course) > turn_limit(ship) else turning(course) + abs(course.accel)


def uncommitted(ship: Ship) -> int:
    return max(0, ship.thrust - ship.now.committed)


def plot_fault(ship: Ship, course: Manoeuvre, velocity: int) -> str | None:
    """Why the ship cannot plot this from `velocity`, if it cannot."""
    points = turning(course)
    if velocity + course.accel < 0:
        return f"cannot slow by {-course.accel} from velocity {velocity}"
    if velocity == 0 and not course.accel and ship.thrust:
        return None if points <= max(FREE_PIVOT, turn_limit(ship)) else f"can turn at most {FREE_PIVOT} at rest"
    if points + abs(course.accel) > ship.thrust:
        return f"has thrust {ship.thrust}, and that needs {points + abs(course.accel)}"
    if points > turn_limit(ship):
        return f"can turn at most {turn_limit(ship)} with thrust {ship.thrust}" + ", a roll counting 1" * course.roll
    return None


def change_fault(ship: Ship, change: Manoeuvre) -> str | None:
    """Why the ship's thrust does not allow this mid-turn change, if it does not."""
    first, second = pivots(ship.now.plot.turn)
    if change.roll:
        return "can roll only in the plot"
    if ship.velocity + change.accel < 0:
        return f"cannot slow by {-change.accel} from velocity {ship.velocity}"
    if (needed := abs(change.turn) + abs(change.accel)) > uncommitted(ship):
        return f"has {uncommitted(ship)} thrust left in this turn, and that needs {needed}"
    if abs(first) + abs(second + change.turn) + ship.now.plot.roll > turn_limit(ship):
        return f"can turn at most {turn_limit(ship)} in the whole turn"
    return None


def change_bar(ship: Ship) -> str | None:
    """Why the ship may make no mid-turn change at all, if it may not."""
    if ship.cloak_turns:
        return "cannot change course at mid-turn while cloaked"
    if "computer" in ship.down:
        return "cannot change course at mid-turn with its computer down"
    if ship.now.flight_deck_used:
        return "has launched or landed fighters, so it holds its course for this turn"
    return None


def fixed_course(ship: Ship) -> Manoeuvre | None:
    """H4: the move that a damaged computer has fixed for this turn, cut down until it fits."""
    if ship.fixed is None:
        return None
    turn, accel, roll = ship.fixed.turn, max(ship.fixed.accel, -ship.velocity), ship.fixed.roll

    def misfit() -> bool:
        return plot_fault(ship, Manoeuvre(turn, accel, roll), ship.velocity) is not None

    if misfit():
        turn = sign(turn) * min(abs(turn), max(0, turn_limit(ship) - roll))
    while misfit() and abs(accel) > 1:
        accel -= sign(accel)
    while misfit() and abs(turn) > 1:
        turn -= sign(turn)
    if misfit():
        accel = 0
    if misfit():
        turn = 0
    return STEADY if misfit() else Manoeuvre(turn, accel, roll)


def default_course(ship: Ship) -> Manoeuvre:
    """What the ship plots with no order."""
    return (fixed_course(ship) or STEADY) if ship.in_control else STEADY


def half_move(pose: Pose, pivot: int, length: int) -> Pose:
    heading = turned(pose.heading, pivot)
    return Pose(advance(pose.at, heading, length), heading)


def whole_move(pose: Pose, velocity: int, course: Manoeuvre) -> tuple[Pose, Pose]:
    first, second = pivots(course.turn)
    middle = half_move(pose, first, leg(velocity + course.accel, False))
    return middle, half_move(middle, second, leg(velocity + course.accel, True))


def second_move(ship: Ship, change: Manoeuvre) -> Pose:
    """Where a ship at mid-turn ends the turn."""
    pivot = pivots(ship.now.plot.turn)[1] + change.turn
    return half_move(Pose(ship.at, ship.heading), pivot, leg(ship.velocity + change.accel, True))


def legal_plots(ship: Ship, velocity: int) -> list[Manoeuvre]:
    widest = max(turn_limit(ship), FREE_PIVOT if velocity == 0 else 0)
    return [course for course in _courses(widest, ship.thrust) if not plot_fault(ship, course, velocity)]


def legal_changes(ship: Ship) -> list[Manoeuvre]:
    spare = 0 if change_bar(ship) else uncommitted(ship)
    return [course for course in _courses(spare, spare) if course == STEADY or not change_fault(ship, course)]


def _courses(turns: int, accels: int) -> list[Manoeuvre]:
    return [Manoeuvre(turn, accel) for turn in range(-turns, turns + 1) for accel in range(-accels, accels + 1)]


def strain_number(ship: Ship) -> int:
    """M4: the least on a d12 that fails the drive check."""
    return threshold_number(max(1, ship.rows_lost))


def drive_risk(ship: Ship) -> float:
    """The chance that the drive check fails."""
    return (13 - strain_number(ship)) / 12


def decoy_fuel(decoy: Ship, plot: Manoeuvre, change: Manoeuvre, end_velocity: int) -> int:
    """S8: each CEF buys 6 thrust points, of which half may turn. At rest, one buys the whole free pivot."""
    points = turning(plot) + abs(change.turn)
    thrust = points + abs(plot.accel) + abs(change.accel)
    at_rest = not end_velocity and thrust == points
    return divide_up(min(decoy.thrust, thrust if at_rest else max(thrust, 2 * points)), DECOY_THRUST)
