"""Fleet files: our TOML, and ftShipBuilder's JSON."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import shortened, tidy
from rules.designs.design import Design
from rules.files.design_file import MAX_NAME, quoted, read_design, ship_label, write_design
from rules.files.document import convert, parse
from rules.files.ftshipbuilder import Imported, read_shipbuilder

MAX_SHIPS_A_FILE = 300
MAX_FLEET_NAME = 60


class Fleet(msgspec.Struct, frozen=True):
    name: str
    ships: list[Imported]
    about: str = ""


class _Fleet(msgspec.Struct):
    name: str | int = ""
    about: str = ""
    ship: list[Any] = []
    ships: list[Any] = []


def read_fleets(text: str) -> list[Fleet]:
    """From one ship, a fleet, or a list of either."""
    document = parse(text)
    entries = document if isinstance(document, list) else [document]
    listed = [convert(entry, _Fleet, "fleet") for entry in entries if _is_fleet(entry)]
    if loose := [entry for entry in entries if not _is_fleet(entry)]:
        listed.append(_Fleet(ship=loose))
    total = sum(len(fleet.ship) + len(fleet.ships) for fleet in listed)
    if not 0 < total <= MAX_SHIPS_A_FILE:
        raise InputError(f"a file holds 1 to {MAX_SHIPS_A_FILE} ships, and this one has {total}")
    return [
        Fleet(
            shortened(str(fleet.name), MAX_FLEET_NAME),
            [_ship(table, number) for number, table in enumerate([*fleet.ship, *fleet.ships], 1)],
            fleet.about,
        )
        for fleet in listed
    ]


def _is_fleet(entry: Any) -> bool:
    if not isinstance(entry, dict) or not entry.keys() & {"ship", "ships"}:
        return False
    if stray := entry.keys() & {"mass", "hull", "thrust", "systems"}:
        raise InputError(f"fleet: {min(stray)}: it stands above the first [[ship]] line, so it belongs to no ship")
    for key, value in entry.items():
        if key not in ("ship", "ships") and _holds_a_ship(value):
            raise InputError(f"fleet: {key[:40]}: a ship there would be left out; put it under [[ship]]")
    return True


def _holds_a_ship(value: Any) -> bool:
    return any(isinstance(one, dict) and "hull" in one for one in (value if isinstance(value, list) else [value]))


def _ship(table: Any, number: int) -> Imported:
    where = ship_label(table, number)
    if isinstance(table, dict) and isinstance(table.get("hull"), dict):
        ship = read_shipbuilder(table, where)
    else:
        ship = Imported(read_design(table, where))
    return replace(ship, name_was_cut=len(tidy(str(table.get("name") or table.get("class")))) > MAX_NAME)


def write_fleet(name: str, designs: Iterable[Design]) -> str:
    return "\n".join([f"name = {quoted(name)}\n", *(f"[[ship]]\n{write_design(design)}" for design in designs)])
