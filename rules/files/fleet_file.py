"""Fleet files: picks the reader for a text, and reads and writes our own."""

import re
from collections.abc import Iterable
from functools import partial
from types import MappingProxyType
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import shortened
from rules.designs.design import Design
from rules.files import fleet_manager, game_viewer
from rules.files.class_list import Known
from rules.files.class_tables import Counted, is_by_class, without_count, written_out
from rules.files.design_file import quoted, ship_label
from rules.files.document import convert, parse, starts_as_json, unfenced
from rules.files.ftshipbuilder import read_shipbuilder
from rules.files.imported import MAX_FLEET_NAME as MAX_FLEET_NAME
from rules.files.imported import Fleet as Fleet
from rules.files.imported import Imported, check_ship_count
from rules.files.kinds import HOW_TO_USE, battle_text
from rules.files.library_keys import read_kept_ship, write_kept_ship
from rules.files.plain_lines import read_lines
from rules.files.recognition import is_link
from rules.files.ship_by_ship import passed_over, read_each, require_a_ship, with_stated_total
from rules.files.wear_file import WearTable

# `Mass = 30` alone could be a plain line; a heading, a quoted value or a list could not.
_TOML = re.compile(r"""^[ \t]*+(?:\[\[|[\w."'-]++[ \t]*+=[ \t]*+(?:["'“”„‘\[{]|true|false))""", re.MULTILINE)
_HARMLESS = ("notes", "description", "author", "faction", "$schema")


class _Fleet(msgspec.Struct):
    name: str | int = ""
    about: str = ""
    fighter_surcharge: Annotated[int, msgspec.Meta(ge=0, le=20)] | None = None
    navy: bool = True
    points: int = 0
    ship: list[Any] = []
    ships: list[Any] = []


def read_fleets(text: str, known: Known = MappingProxyType({})) -> list[Fleet]:
    """`known` holds the designs that it may name by class alone. It raises unless some ship can be read."""
    if kind := battle_text(text):
        raise InputError(f"that is a {kind}, not a fleet. {HOW_TO_USE[kind]}")
    fleets = _read(unfenced(text), known)
    require_a_ship(fleets)
    return [replace(fleet, name=shortened(fleet.name, MAX_FLEET_NAME)) for fleet in fleets]


def _read(text: str, known: Known) -> list[Fleet]:
    if text.strip() and not starts_as_json(text) and not _TOML.search(text):
        if is_link(text) and "mass" not in text.lower().replace(":", " ").split():
            raise InputError("a link cannot be opened from here. Open it yourself, export the JSON and send that file.")
        return [read_lines(text, known)]
    document = parse(text)
    if game_viewer.is_game(document):
        return game_viewer.read_game(document)
    if fleet_manager.is_export(document):
        return fleet_manager.read_export(document)
    return _listed_fleets(document, known)


def _listed_fleets(document: Any, known: Known) -> list[Fleet]:
    """From one ship, a fleet, or a list of either."""
    entries = document if isinstance(document, list) else [document]
    tables = [entry for entry in entries if _is_fleet(entry)]
    if loose := [entry for entry in entries if not _is_fleet(entry)]:
        tables.append({"ship": loose})
    heads = [convert(table, _Fleet, "fleet") for table in tables]
    check_ship_count(sum(len(head.ship) + len(head.ships) for head in heads))
    rosters = [
        [without_count(entry, number, known) for number, entry in enumerate([*head.ship, *head.ships], 1)]
        for head in heads
    ]
    check_ship_count(sum(entry.times for roster in rosters for entry in roster))
    return [_fleet(*parts, known) for parts in zip(tables, heads, rosters, strict=True)]


def _fleet(table: dict[str, Any], head: _Fleet, roster: list[Counted], known: Known) -> Fleet:
    tables, counts = [entry.table for entry in roster], [entry.times for entry in roster]
    fleet = read_each(str(head.name), tables, partial(_ship, known), counts)
    notes = passed_over(table, (*_Fleet.__struct_fields__, *_HARMLESS), "the fleet's")
    fleet = replace(fleet, about=head.about, surcharge=head.fighter_surcharge, navy=head.navy, notes=notes)
    return with_stated_total(fleet, head.points)


def _is_fleet(entry: Any) -> bool:
    if not isinstance(entry, dict) or not entry.keys() & {"ship", "ships"}:
        return False
    if stray := entry.keys() & {"mass", "hull", "thrust", "systems", "called", "navies", *WearTable.__struct_fields__}:
        raise InputError(f"the field {min(stray)} stands above the first [[ship]] line, so it belongs to no ship")
    for key, value in entry.items():
        if key not in ("ship", "ships") and _holds_a_ship(value):
            raise InputError(f'a ship under "{key[:40]}" would be left out; put it under [[ship]]')
    return True


def _holds_a_ship(value: Any) -> bool:
    return any(isinstance(one, dict) and "hull" in one for one in (value if isinstance(value, list) else [value]))


def _ship(known: Known, table: Any, number: int) -> Imported:
    where = ship_label(table, number)
    if isinstance(table, dict) and isinstance(table.get("hull"), dict):
        return read_shipbuilder(table, where)
    if fleet_manager.is_managed_design(table):
        return fleet_manager.read_managed(table, where)
    return read_kept_ship(written_out(table, where, known) if is_by_class(table) else table, where)


def write_fleet(name: str, designs: Iterable[Design]) -> str:
    return write_kept_fleet(Fleet(name, [Imported(design) for design in designs]))


def write_kept_fleet(fleet: Fleet) -> str:
    head = f"name = {quoted(fleet.name)}\n"
    if fleet.surcharge is not None:
        head += f"fighter_surcharge = {fleet.surcharge}\n"
    if not fleet.navy:
        head += "navy = false\n"
    return "\n".join([head, *(f"[[ship]]\n{write_kept_ship(ship)}" for ship in fleet.ships)])
