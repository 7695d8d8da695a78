"""Finds the design that a ship in a scenario or a list names."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.designs.design import Design
from rules.files.fleet_file import read_fleets
from rules.files.stock import stock_designs


def known_designs(designs: Iterable[Design]) -> dict[str, Design]:
    """By folded name: the first of these with it, or else the stock one."""
    return stock_designs() | {fold(design.name): design for design in reversed(list(designs))}


def designs_before_stock(designs: Iterable[Design], otherwise: str) -> Callable[[str], Design]:
    """`otherwise` ends the error for a name that is not known."""
    by_name = known_designs(designs)

    def find(name: str) -> Design:
        if fold(name) not in by_name:
            raise InputError(f'there is no stock design called "{name[:40]}", {otherwise}')
        return by_name[fold(name)]

    return find


def whole_designs(text: str) -> list[Design]:
    """Of a fleet file that supplies another file's designs, where a ship that is only partly read must not stand in."""
    fleets = read_fleets(text, stock_designs())
    ships = [ship for fleet in fleets for ship in fleet.ships]
    faults = [reason for fleet in fleets for reason in fleet.left_out]
    faults += [f'ship "{ship.title}" cannot be used: {ship.obstacles[0]}' for ship in ships if ship.obstacles]
    if faults:
        raise InputError(faults[0])
    named = [replace(ship.design, name=ship.called) for ship in ships if ship.called]
    return [*(ship.design for ship in ships), *named]
