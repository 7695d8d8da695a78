"""X4: what a reflex field does with the damage that one ship scores on it."""

from rules.basics.geometry import divide_up


def reflect(scored: int, die: int) -> tuple[int, int]:
    """What the ship takes, and what the firer does."""
    half = divide_up(scored, 2)
    return ((scored, 0), (half, 0), (0, 0), (0, 0), (0, half), (0, scored))[die - 1]
