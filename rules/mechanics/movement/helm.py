"""What a movement system must answer, and what holds under any: M4's check and H4's fixed move."""

from collections.abc import Sequence
from enum import auto
from typing import Protocol

from rules.basics.geometry import Point
from rules.basics.reasons import Reason, Why
from rules.basics.windows import Window
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre, Motion
from rules.pieces.ship import Ship


class HelmFault(Why):
    NOT_VECTOR = auto()
    NOT_CINEMATIC = auto()
    BELOW_REST = auto()
    TOO_LITTLE_THRUST = auto()
    TOO_LITTLE_LEFT = auto()
    PIVOT_TOO_WIDE = auto()
    TURN_TOO_WIDE = auto()
    WHOLE_TURN_TOO_WIDE = auto()
    LATE_ROLL = auto()
    NO_ADVANCED_DRIVE = auto()
    THRUSTER_TWICE = auto()


class Movement(Protocol):
    salvo_radius: int
    """O2 and V5."""

    def whole_move(self, motion: Motion, plot: Manoeuvre) -> tuple[Motion, Motion]:
        """After each of a turn's two legs."""

    def second_half(self, motion: Motion, plot: Manoeuvre, change: Manoeuvre) -> Motion:
        """Where a ship at mid-turn ends the turn."""

    def reckoned(self, motion: Motion, second_half: bool) -> Motion:
        """O1: after that half-move, if it holds its course."""

    def braking(self, ship: Ship, amount: int) -> Manoeuvre:
        """The plot that slows it by that much, or by as much as it can."""

    def copies(self, ship: Ship, leader: Ship, wanted: Manoeuvre) -> list[Manoeuvre]:
        """Manoeuvres like the leader's, the most alike first. They may not all be legal."""

    def possible_moves(self, ship: Ship, legs: int) -> list[Motion]:
        """Their places enclose everywhere that the ship could be after so many legs of a new turn."""

    def possible_second_halves(self, plotter: Ship, changer: Ship | None) -> list[Motion]:
        """Every way that a ship at mid-turn could end the turn, for someone who does not know its plot.

        `plotter` is the ship at its best when it plotted, and `changer` the ship now, if it may make a change.
        """

    def cost(self, ship: Ship, plot: Manoeuvre) -> int:
        """The thrust that a legal plot commits."""

    def plot_fault(self, ship: Ship, motion: Motion, plot: Manoeuvre) -> Reason | None:
        """Why the ship cannot plot this from that motion, if it cannot."""

    def change_fault(self, ship: Ship, change: Manoeuvre) -> Reason | None:
        """Why the ship's thrust does not allow this mid-turn change, if it does not."""

    def plots(self, ship: Ship, motion: Motion) -> list[Manoeuvre]:
        """The legal plots to choose from."""

    def changes(self, ship: Ship) -> list[Manoeuvre]:
        """The mid-turn changes that its thrust allows, making none included."""

    def bold_plots(self, ship: Ship, motion: Motion) -> list[Manoeuvre]:
        """A few legal plots that span the rest, for a search."""

    def plots_towards(self, ship: Ship, vectors: Sequence[Point], faces: Sequence[int]) -> list[Manoeuvre]:
        """Legal plots, among them the best for ending on one of those vectors, and facing one of those ways."""

    def bow_towards(self, motion: Motion, wanted: Point) -> Point:
        """The way to face for coming to that vector. The longer it is, the more that matters."""

    def escapes(self, ship: Ship, motion: Motion) -> list[Manoeuvre]:
        """The plots most likely to keep it from the table's edge."""

    def stopping_point(self, ship: Ship, motion: Motion) -> Point | None:
        """Where braking as hard as it can brings it to rest; None if it cannot stop."""

    def cut_to_fit(self, ship: Ship, plot: Manoeuvre) -> Manoeuvre:
        """H4: a fixed move, reduced until the ship can make it."""

    def restates(self, plot: Manoeuvre, fixed: Manoeuvre) -> bool:
        """H4: whether it is the fixed move with only its amounts changed."""

    def decoy_fuel(self, plot: Manoeuvre, change: Manoeuvre) -> int:
        """S8: the CEF that this turn's manoeuvres cost a decoy."""


def uncommitted(ship: Ship) -> int:
    return max(0, ship.thrust - ship.now.committed)


def legal_manoeuvres(movement: Movement, ship: Ship, window: Window) -> list[Manoeuvre]:
    if window == "plot":
        return movement.plots(ship, ship.motion)
    return movement.changes(ship) if ship.may(Act.CHANGE_COURSE) else [STEADY]


def fixed_plot(movement: Movement, ship: Ship) -> Manoeuvre | None:
    """H4: the move that a damaged computer has fixed for this turn."""
    return None if ship.core.fixed is None else movement.cut_to_fit(ship, ship.core.fixed)


def default_plot(movement: Movement, ship: Ship) -> Manoeuvre:
    """What the ship plots with no order."""
    return (fixed_plot(movement, ship) or STEADY) if ship.in_control else STEADY


def strain_number(ship: Ship) -> int:
    """M4: the least that fails the drive check."""
    return ship.design.rules.threshold_number(max(1, ship.rows_lost))


def drive_risk(ship: Ship) -> float:
    """The chance that the drive check fails."""
    sides = ship.design.rules.threshold_die
    return (sides + 1 - strain_number(ship)) / sides
