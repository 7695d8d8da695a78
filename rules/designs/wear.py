"""What a ship has lost in earlier battles."""

import msgspec

Tally = tuple[tuple[str, int], ...]
"""A number for each of some systems, by id."""


class Wear(msgspec.Struct, frozen=True, omit_defaults=True):
    damage: int = 0
    """Hull boxes, as played."""
    armour_lost: tuple[int, ...] = ()
    """From each layer, innermost first."""
    down: tuple[str, ...] = ()
    """Failed systems, with `drive` once for each hit."""
    wrecked: tuple[str, ...] = ()
    """The part of `down` that no crew can mend."""
    crew_lost: int = 0
    """Units, those in lost hull boxes included. They die from the first box onwards."""
    shots_spent: Tally = ()
    fighters_lost: Tally = ()
    biomass_spent: int = 0
    standard: bool = False
    """Counted under the standard rules, and not High Resolution."""

    def __bool__(self) -> bool:
        return self != Wear(standard=self.standard)
