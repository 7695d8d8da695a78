"""One step's damage, gathered while the shots are rolled, to land all at once (T3)."""

from collections import defaultdict
from collections.abc import Sequence

from rules.designs.weapon import Hit, total
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship


class Volley:
    def __init__(self) -> None:
        self.hits: dict[str, list[tuple[str, Hit]]] = defaultdict(list)
        """On each ship, with the side that scored them."""
        self.needled: dict[str, list[tuple[str, str]]] = defaultdict(list)
        """The systems that are knocked out for good, each with the weapon that did it."""
        self.pulsed: dict[str, list[str]] = defaultdict(list)
        """The systems that an EMP hit fails."""
        self.burnt: list[tuple[FighterGroup, int]] = []
        """What each group loses to a burst, once it has made its own attack."""
        self.luck: dict[str, tuple[float, int]] = {}

    def strike(self, target: Ship, side: str, hits: Sequence[Hit], average: float | None = None) -> int:
        """Returns the damage scored."""
        self.hits[target.id] += [(side, hit) for hit in hits]
        if average is not None:
            self.weigh(side, average, total(hits))
        return total(hits)

    def weigh(self, side: str, average: float, damage: int) -> None:
        """Counts a roll towards the side's luck."""
        expected, scored = self.luck.get(side, (0.0, 0))
        self.luck[side] = (expected + average, scored + damage)
