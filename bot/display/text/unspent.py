"""The warning for a fleet that is far below its budget."""

from collections.abc import Sequence

from rules.designs.design import Design
from rules.pickup import FleetTerms, cost

_MUCH = 0.25


def much_unspent(ships: Sequence[Design], terms: FleetTerms) -> int:
    """The points left over, or 0 if they are few."""
    left = terms.budget - cost(ships, terms.surcharge)
    return left if ships and left > _MUCH * terms.budget else 0


def unspent_lines(ships: Sequence[Design], terms: FleetTerms) -> list[str]:
    left = much_unspent(ships, terms)
    return [f"**Your fleet leaves {left} of its {terms.budget} points unspent.**"] if left else []
