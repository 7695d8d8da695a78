"""Finds the design that a scenario's ship names."""

from collections.abc import Callable, Iterable

from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.designs.design import Design
from rules.files.stock import stock_designs


def designs_before_stock(designs: Iterable[Design], otherwise: str) -> Callable[[str], Design]:
    """The first of these with the name, or else the stock one. `otherwise` ends the error for a name with neither."""
    by_name = stock_designs() | {fold(design.name): design for design in reversed(list(designs))}

    def find(name: str) -> Design:
        if fold(name) not in by_name:
            raise InputError(f'design: there is no stock design called "{name[:40]}", {otherwise}')
        return by_name[fold(name)]

    return find
