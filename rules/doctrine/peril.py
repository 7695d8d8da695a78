"""The chance that a move loses a ship off the table or on an asteroid, now or however it is flown afterwards."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.basics.geometry import Point
from rules.basics.windows import MID_TURN
from rules.doctrine.paths import next_stop, path_with
from rules.mechanics.asteroids import crash_chance, each_carried_clear
from rules.pieces.motion import STEADY, Manoeuvre, Motion
from rules.pieces.ship import Ship, ThisTurn
from rules.views.objectives import leaves_as_meant
from rules.views.view import View

_LOOKAHEAD = 4
"""Turns. After them a ship is taken to brake in a straight line."""
_PLOTS_FOR_A_FLEET = 12_000
"""Shared between its ships. One that has used its share is also taken to brake, which never flatters a move."""
_BEYOND_ANY_TABLE = 100_000


class Peril(NamedTuple):
    """Chances, in an order that makes the lesser of two the less bad."""

    lost: float = 0
    """On this move, or afterwards with the best orders that can be found."""
    wrecked: float = 0
    """The part of that which is a crash. A ship that leaves the table at least lives."""
    at_once: float = 0
    """The part of `lost` that comes on this move."""

    @property
    def leaves_at_once(self) -> bool:
        return self.at_once == 1 and self.wrecked < 1


SAFE = Peril()


def can_stop(view: View, ship: Ship, motion: Motion) -> bool:
    """Whether braking in a straight line keeps it on the table."""
    if view.field.table is None:
        return True
    rest = view.movement.stopping_point(ship, motion)
    return rest is not None and view.field.holds(rest)


def peril(view: View, ship: Ship, manoeuvre: Manoeuvre) -> Peril:
    return PerilSearch(view, ship).of(manoeuvre)


def one_for_each_course(manoeuvres: Iterable[Manoeuvre], end_of: Callable[[Manoeuvre], Motion]) -> list[Manoeuvre]:
    """The gentlest first. Under vector movement most differ only in which way the ship is left facing."""
    courses: dict[object, Manoeuvre] = {}
    for manoeuvre in sorted(manoeuvres, key=lambda one: one.effort):
        end = end_of(manoeuvre)
        courses.setdefault((end.at, end.vector) if end.velocity else end, manoeuvre)
    return list(courses.values())


class PerilSearch:
    """Flies one ship on through later turns. If it `may_leave`, to go as its objective says is as good as staying."""

    def __init__(self, view: View, ship: Ship, may_leave: bool = True) -> None:
        self._view, self._field, self._now, self._may_leave = view, view.field, ship, may_leave
        # In later turns it has all its thrust again.
        self._ship = replace(ship, now=ThisTurn()) if view.window in MID_TURN else ship
        self._plots_left = _PLOTS_FOR_A_FLEET // max(1, len(view.fleet))

    def of(self, manoeuvre: Manoeuvre) -> Peril:
        """With this order for the open window."""
        return self._flying(self._now.at, path_with(self._view, self._now, manoeuvre), 0)

    def coasting_after(self, manoeuvre: Manoeuvre) -> Peril:
        """If the turn after that order has none."""
        return self.next_turn(path_with(self._view, self._now, manoeuvre)[-1], STEADY)

    def next_turn(self, motion: Motion, plot: Manoeuvre) -> Peril:
        """With that plot, from where this turn ends."""
        return self._plotting(motion, plot, 1)

    def at_best(self, motion: Motion, turns_on: int) -> Peril:
        """From the start of a turn, so many from now."""
        view, field, ship = self._view, self._field, self._ship
        if ship.leaves_in == view.turn + turns_on:
            return self._plotting(motion, STEADY, turns_on)
        far = motion.ahead(_BEYOND_ANY_TABLE) if motion.velocity else motion.at
        rest = view.movement.stopping_point(ship, motion) or far
        stops = field.holds(rest)
        if stops and not field.blocked(motion.at, rest):
            return SAFE
        if self._leaves_as_meant([motion.at, far]) and not field.blocked(motion.at, far):
            return SAFE
        if turns_on > _LOOKAHEAD or self._plots_left <= 0:
            crash = self._crash_chance(motion.at, [replace(motion, at=rest)], turns_on)
            return Peril(crash if stops else 1, crash)
        best = Peril(1, 1, 1)
        for plot in self._escapes(motion, turns_on):
            best = min(best, self._plotting(motion, plot, turns_on))
            if best == SAFE:
                break
        return best

    def _leaves_as_meant(self, points: Sequence[Point]) -> bool:
        return self._may_leave and leaves_as_meant(self._view, self._ship, points)

    def _crash_chance(self, start: Point, ends: Sequence[Motion], turns_on: int) -> float:
        return 0 if self._ship.cloak.turns > turns_on else crash_chance(self._field, self._ship, start, ends)

    def _flying(self, start: Point, ends: Sequence[Motion], turns_on: int) -> Peril:
        """Over one turn's legs, and then at best."""
        leaves = len(ends) == 2 and self._ship.is_leaving(self._view.turn + turns_on)
        if leaves:
            ends = ends[:1]
        elif not self._field.holds(next_stop(self._view, ends).at):
            ends = ends[: self._field.rules.legs_a_move]
        crash = self._crash_chance(start, ends, turns_on)
        if crash == 1:
            return Peril(1, 1, 1)
        if not self._field.holds(ends[-1].at):
            meant = self._leaves_as_meant([start, *(end.at for end in ends)])
            return Peril(crash, crash, crash) if meant else Peril(1, crash, 1)
        later = SAFE if leaves else self.at_best(ends[-1], turns_on + 1)
        lost, wrecked = (round(crash + (1 - crash) * chance, 9) for chance in (later.lost, later.wrecked))
        return Peril(lost, wrecked, crash)

    def _plotting(self, motion: Motion, plot: Manoeuvre, turns_on: int) -> Peril:
        self._plots_left -= 1
        ends = each_carried_clear(self._field, self._view.movement.whole_move(motion, plot))
        return self._flying(motion.at, ends, turns_on)

    def _escapes(self, motion: Motion, turns_on: int) -> list[Manoeuvre]:
        """The edge calls for the hardest turn or brake. A gentler turn, or more speed, may be what clears a rock."""
        movement = self._view.movement
        if not self._ship.thrust:
            return [STEADY]
        plots = movement.escapes(self._ship, motion)
        if self._field.asteroids and turns_on == 1:
            bold = movement.bold_plots(self._ship, motion)
            plots += one_for_each_course(bold, lambda plot: movement.whole_move(motion, plot)[-1])
        return list(dict.fromkeys(plots))
