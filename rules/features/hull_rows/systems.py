from collections.abc import Iterator
from enum import auto
from fractions import Fraction
from typing import TYPE_CHECKING

from rules.basics.reasons import Reason, Why
from rules.designs.system_type import Equipment

if TYPE_CHECKING:
    from rules.designs.design import Design

SMALL_HULL = 3
"""So few boxes fill no more rows than any hull has, so they play and cost the same however they are laid."""
_BOX_PRICES = {3: Fraction(3), 5: Fraction(3, 2), 6: Fraction(1)}


class BadRows(Why):
    TIED_TO_ITS_PARTS = auto()


def _box_price(design: "Design") -> Fraction | None:
    return _BOX_PRICES.get(design.hull_rows) if design.hull > SMALL_HULL else None


def _later(design: "Design") -> list[str]:
    return [f"{design.hull_rows}-row hull"] if _box_price(design) else []


def _faults(design: "Design") -> Iterator[Reason]:
    if design.parts and _later(design):
        yield BadRows.TIED_TO_ITS_PARTS(rows=design.hull_rows)


FEATURE = Equipment({}, later=_later, box_price=_box_price, faults=_faults)
