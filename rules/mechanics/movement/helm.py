"""What holds for a ship's helm under any movement system: M4's check and H4's fixed move."""

from rules.basics.windows import Window
from rules.mechanics.movement.protocol import Movement
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship


def uncommitted(ship: Ship) -> int:
    return max(0, ship.thrust - ship.now.committed)


def legal_changes(movement: Movement, ship: Ship) -> list[Manoeuvre]:
    return movement.changes(ship) if ship.may(Act.CHANGE_COURSE) else [STEADY]


def legal_manoeuvres(movement: Movement, ship: Ship, window: Window) -> list[Manoeuvre]:
    return movement.plots(ship, ship.motion) if window == "plot" else legal_changes(movement, ship)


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
