"""Steering for objectives: a ship makes for its exit edge, or else for the nearest circle that its side is to hold."""

from rules.advice.objectives import exit_edges
from rules.basics.geometry import distance
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.views.view import View

_EXIT_PULL, _HOLD_PULL = 0.6, 0.5
"""The expected damage that it will give up to be 1 mu nearer."""


class Errand:
    def __init__(self, view: View, ship: Ship) -> None:
        self._field = view.field
        self.edges = exit_edges(view, ship)
        self._circles = [(one.objective.at, one.objective.radius) for one in view.own_objectives if one.objective.at]

    def shortfall(self, motion: Motion) -> float:
        """How badly placed a ship is for it."""
        if self.edges:
            return _EXIT_PULL * min(self._field.gap_to(edge, motion.at) for edge in self.edges)
        return _HOLD_PULL * min((max(0, distance(motion.at, at) - 0.7 * r) for at, r in self._circles), default=0)
