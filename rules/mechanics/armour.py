"""G5: how hits pass through armour."""

from collections.abc import Sequence

from rules.designs.weapon import Hit

HIT_ORDER = {"piercing": 0, "half": 1, "plain": 2}


def outside_in(armour: Sequence[int]) -> list[int]:
    """The layers that still have boxes, outermost first."""
    return [layer for layer in reversed(range(len(armour))) if armour[layer]]


def absorb(armour: list[int], layers: Sequence[int], hit: Hit) -> int:
    """Takes the hit off `armour` and returns what reaches the hull. `layers` is as the step began."""
    if hit.kind == "half":
        inner = hit.amount // 2
        return _soak(armour, layers, hit.amount - inner) + _soak(armour, layers[1:], inner)
    return _soak(armour, layers[hit.depth :], hit.amount, most=1 if hit.kind == "piercing" else hit.amount)


def _soak(armour: list[int], layers: Sequence[int], amount: int, most: int | None = None) -> int:
    for layer in layers:
        taken = min(amount, armour[layer], most or amount)
        armour[layer] -= taken
        amount -= taken
    return amount
