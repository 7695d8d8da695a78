"""M1 to M3, and M5: a ship goes where it faces."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from rules.basics.geometry import Point, advance, divide_up, towards_zero, turned
from rules.basics.reasons import Reason
from rules.mechanics.movement.helm import HelmFault, Movement, uncommitted
from rules.pieces.motion import STEADY, Manoeuvre, Motion
from rules.pieces.ship import DECOY_THRUST, Ship, ThisTurn

FREE_PIVOT = 6


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _turn_limit(ship: Ship) -> int:
    thrust, turns_freely = ship.thrust, ship.design.advanced or ship.stores.decoy_cef is not None
    return thrust if turns_freely or thrust == 1 else thrust // 2


def _turning(plot: Manoeuvre) -> int:
    return abs(plot.turn) + plot.roll


def _pivots(turn: int) -> tuple[int, int]:
    first = _sign(turn) * (abs(turn) // 2)
    return first, turn - first


def _half_move(start: Motion, pivot: int, accel: int, second: bool) -> Motion:
    heading, velocity = turned(start.heading, pivot), start.velocity + accel
    return Motion(advance(start.at, heading, (velocity + second) // 2), heading, velocity)


def _up_to(turns: int, thrust: int, velocity: int) -> Iterator[Manoeuvre]:
    """Each of those turns, with every change of velocity that it leaves thrust for."""
    for turn in range(-turns, turns + 1):
        spare = max(0, thrust - abs(turn))
        yield from (Manoeuvre(turn, accel) for accel in range(-min(spare, velocity), spare + 1))


def _plot_fault(plot: Manoeuvre, velocity: int, thrust: int, limit: int) -> Reason | None:
    points = _turning(plot)
    if plot.items:
        return HelmFault.NOT_VECTOR()
    if velocity + plot.accel < 0:
        return HelmFault.BELOW_REST(slower=-plot.accel, velocity=velocity)
    if velocity == 0 and not plot.accel and thrust:
        return None if points <= max(FREE_PIVOT, limit) else HelmFault.PIVOT_TOO_WIDE(most=FREE_PIVOT)
    if points + abs(plot.accel) > thrust:
        return HelmFault.TOO_LITTLE_THRUST(thrust=thrust, needed=points + abs(plot.accel))
    return HelmFault.TURN_TOO_WIDE(most=limit, thrust=thrust, roll=plot.roll) if points > limit else None


class Cinematic(Movement):
    salvo_radius = 6

    def whole_move(self, motion: Motion, plot: Manoeuvre) -> tuple[Motion, Motion]:
        first, second = _pivots(plot.turn)
        middle = _half_move(motion, first, plot.accel, False)
        return middle, _half_move(middle, second, 0, True)

    def second_half(self, motion: Motion, plot: Manoeuvre, change: Manoeuvre) -> Motion:
        return _half_move(motion, _pivots(plot.turn)[1] + change.turn, change.accel, True)

    def reckoned(self, motion: Motion, second_half: bool) -> Motion:
        return _half_move(motion, 0, 0, second_half)

    def braking(self, ship: Ship, amount: int) -> Manoeuvre:
        return Manoeuvre(accel=-min(amount, ship.velocity, ship.thrust))

    def copies(self, ship: Ship, leader: Ship, wanted: Manoeuvre) -> list[Manoeuvre]:
        rolls = dict.fromkeys((wanted.roll, False))
        return [Manoeuvre(*parts) for parts in product(towards_zero(wanted.turn), towards_zero(wanted.accel), rolls)]

    def possible_moves(self, ship: Ship, legs: int) -> list[Motion]:
        return [self.whole_move(ship.motion, plot)[legs - 1] for plot in self.plots(ship, ship.motion)]

    def possible_second_halves(self, plotter: Ship, changer: Ship | None) -> list[Motion]:
        motion, ends = plotter.motion, []
        # A plot's acceleration is already in the velocity. Without it, the same turn leaves more thrust for a change.
        for plot in (plot for plot in self.plots(plotter, motion) if not plot.accel):
            now = ThisTurn(plot, self.cost(plotter, plot))
            changes = self.changes(replace(changer, now=now)) if changer else [STEADY]
            ends += [self.second_half(motion, plot, change) for change in changes]
        return list(dict.fromkeys(ends))

    def cost(self, ship: Ship, plot: Manoeuvre) -> int:
        return ship.thrust if _turning(plot) > _turn_limit(ship) else _turning(plot) + abs(plot.accel)

    def plot_fault(self, ship: Ship, motion: Motion, plot: Manoeuvre) -> Reason | None:
        return _plot_fault(plot, motion.velocity, ship.thrust, _turn_limit(ship))

    def change_fault(self, ship: Ship, change: Manoeuvre) -> Reason | None:
        first, second = _pivots(ship.now.plot.turn)
        if change.items:
            return HelmFault.NOT_VECTOR()
        if change.roll:
            return HelmFault.LATE_ROLL()
        if ship.velocity + change.accel < 0:
            return HelmFault.BELOW_REST(slower=-change.accel, velocity=ship.velocity)
        needed = abs(change.turn) + abs(change.accel)
        if needed > uncommitted(ship):
            return HelmFault.TOO_LITTLE_LEFT(thrust=uncommitted(ship), needed=needed)
        if abs(first) + abs(second + change.turn) + ship.now.plot.roll > _turn_limit(ship):
            return HelmFault.WHOLE_TURN_TOO_WIDE(most=_turn_limit(ship))
        return None

    def plots(self, ship: Ship, motion: Motion) -> list[Manoeuvre]:
        velocity, thrust, limit = motion.velocity, ship.thrust, _turn_limit(ship)
        widest = max(limit, FREE_PIVOT if velocity == 0 else 0)
        return [plot for plot in _up_to(widest, thrust, velocity) if not _plot_fault(plot, velocity, thrust, limit)]

    def changes(self, ship: Ship) -> list[Manoeuvre]:
        spare = uncommitted(ship)
        return [one for one in _up_to(spare, spare, ship.velocity) if one == STEADY or not self.change_fault(ship, one)]

    def bold_plots(self, ship: Ship, motion: Motion) -> list[Manoeuvre]:
        limit, thrust = _turn_limit(ship), ship.thrust
        pivots = [Manoeuvre(turn) for turn in (-6, -4, 3, 6) if thrust and not motion.velocity]
        return pivots + [
            Manoeuvre(turn, accel)
            for turn in sorted({-limit, -(limit // 2), 0, limit // 2, limit})
            for accel in sorted({0, thrust - abs(turn), -min(motion.velocity, thrust - abs(turn))})
        ]

    def plots_towards(self, ship: Ship, vectors: Sequence[Point], faces: Sequence[int]) -> list[Manoeuvre]:
        return self.plots(ship, ship.motion)

    def bow_towards(self, motion: Motion, wanted: Point) -> Point:
        return wanted

    def escapes(self, ship: Ship, motion: Motion) -> list[Manoeuvre]:
        limit = _turn_limit(ship)
        return [Manoeuvre(turn, -min(motion.velocity, ship.thrust - abs(turn))) for turn in {-limit, limit, 0}]

    def stopping_point(self, ship: Ship, motion: Motion) -> Point | None:
        thrust = ship.thrust
        if not thrust:
            return None if motion.velocity else motion.at
        return motion.ahead(sum(range(motion.velocity - thrust, 0, -thrust)))

    def cut_to_fit(self, ship: Ship, plot: Manoeuvre) -> Manoeuvre:
        turn, accel, roll = plot.turn, max(plot.accel, -ship.velocity), plot.roll

        def misfit() -> bool:
            return self.plot_fault(ship, ship.motion, Manoeuvre(turn, accel, roll)) is not None

        if misfit():
            turn = _sign(turn) * min(abs(turn), max(0, _turn_limit(ship) - roll))
        while misfit() and abs(accel) > 1:
            accel -= _sign(accel)
        while misfit() and abs(turn) > 1:
            turn -= _sign(turn)
        if misfit():
            accel = 0
        if misfit():
            turn = 0
        return STEADY if misfit() else Manoeuvre(turn, accel, roll)

    def restates(self, plot: Manoeuvre, fixed: Manoeuvre) -> bool:
        return (_sign(plot.turn), _sign(plot.accel), plot.roll) == (_sign(fixed.turn), _sign(fixed.accel), fixed.roll)

    def decoy_fuel(self, plot: Manoeuvre, change: Manoeuvre) -> int:
        return divide_up(_turning(plot) + abs(plot.accel) + abs(change.turn) + abs(change.accel), DECOY_THRUST)
