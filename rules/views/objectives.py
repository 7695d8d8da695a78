"""What a side's objectives ask of one of its ships."""

from collections.abc import Sequence

from rules.basics.geometry import Point
from rules.pieces.battlefield import Edge
from rules.pieces.ship import Ship
from rules.views.view import View


def known_roles(view: View) -> dict[str, str]:
    """By track id: the role of each ship that the viewer knows, and knows an objective about."""
    return {track: role for one in view.objectives for track, role in one.holders}


def exit_edges(view: View, ship: Ship) -> list[Edge]:
    """Those that it is meant to leave by. A decoy may use any of its side's, or it would stand out by turning back."""
    meant = [one.objective for one in view.objectives if ship.decoy or ship.id in one.tracks]
    return [objective.edge for objective in meant if objective.edge and objective.side == ship.side]


def leaves_as_meant(view: View, ship: Ship, points: Sequence[Point]) -> bool:
    """Whether a flight through these points leaves the table, and by one of the ship's exit edges."""
    edges = exit_edges(view, ship)
    return bool(edges) and any(edge in edges for edge in view.field.edges_crossed(*points))
