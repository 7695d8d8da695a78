"""The size of a fleet that a player brings."""

LEAST_POINTS, MOST_POINTS = 50, 20_000
