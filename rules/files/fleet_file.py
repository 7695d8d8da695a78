"""Fleet files: picks the reader for a text, and reads and writes our own."""

import re
from collections.abc import Iterable
from functools import partial
from types import MappingProxyType
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError, demand
from rules.basics.text import shortened
from rules.designs.design import Design
from rules.designs.notation import write_systems
from rules.files import fleet_manager, ftshipbuilder
from rules.files.class_list import Known, class_line, design_called, no_such_design
from rules.files.design_file import WearTable, quoted, read_name, read_ship, write_design
from rules.files.document import parse, starts_as_json, unfenced
from rules.files.fields import Table, convert, passed_over, without
from rules.files.fleet_manager_design import read_fitted
from rules.files.imported import MAX_FLEET_NAME, MAX_SHIPS, Fleet, Imported, check_ship_count, read_each, ship_label
from rules.files.plain_lines import read_lines
from rules.files.reasons import FileFault, Trait, about
from rules.files.recognition import battle_text, is_link

# `Mass = 30` alone could be a plain line; a heading, a quoted value or a list could not.
_TOML = re.compile(r"""^[ \t]*+(?:\[\[|[\w."'-]++[ \t]*+=[ \t]*+(?:["'“”„‘\[{]|true|false))""", re.MULTILINE)
_HARMLESS = ("notes", "description", "author", "faction", "$schema")
_FIGURES = {"mass", "hull", "thrust", "systems", "armour", "advanced", "rows", "tmf"}
_CLASS_KEYS = ("design", "class", "name")

_Count = Annotated[int, msgspec.Meta(ge=1, le=MAX_SHIPS)]


class _Fleet(msgspec.Struct):
    name: str | int = ""
    about: str = ""
    fighter_surcharge: Annotated[int, msgspec.Meta(ge=0, le=20)] | None = None
    navy: bool = True
    points: int = 0
    ship: list[Any] = []
    ships: list[Any] = []


class _LibraryKeys(msgspec.Struct):
    """What is said of a ship besides its design: its own name, and where a library keeps it."""

    called: str | int = ""
    navies: list[str | int] = []
    fleet_only: bool = False


def read_fleets(text: str, known: Known = MappingProxyType({})) -> list[Fleet]:
    """`known` holds the designs that it may name by class alone. It raises unless some ship can be read."""
    if kind := battle_text(text):
        raise InputError(FileFault.NOT_A_FLEET(kind=kind))
    fleets = _read(unfenced(text), known)
    causes = dict.fromkeys(reason for fleet in fleets for reason in fleet.left_out)
    demand(any(fleet.ships for fleet in fleets), FileFault.NO_SHIP_READ, causes=list(causes))
    return [replace(fleet, name=shortened(fleet.name, MAX_FLEET_NAME)) for fleet in fleets]


def _read(text: str, known: Known) -> list[Fleet]:
    if text.strip() and not starts_as_json(text) and not _TOML.search(text):
        demand(not is_link(text) or "mass" in text.lower().replace(":", " ").split(), FileFault.LINK)
        return [read_lines(text, known)]
    document = parse(text)
    if isinstance(document, dict) and "commands" in document:
        return ftshipbuilder.read_game(document)
    if isinstance(document, dict) and ("designs" in document or fleet_manager.is_design(document.get("design"))):
        return fleet_manager.read_export(document)
    return _listed_fleets(document, known)


def _listed_fleets(document: Any, known: Known) -> list[Fleet]:
    """From one ship, a fleet, or a list of either."""
    entries = document if isinstance(document, list) else [document]
    tables = [entry for entry in entries if _is_fleet(entry)]
    if loose := [entry for entry in entries if not _is_fleet(entry)]:
        tables.append({"ship": loose})
    with about("fleet"):
        heads = [convert(table, _Fleet) for table in tables]
    check_ship_count(sum(len(head.ship) + len(head.ships) for head in heads))
    rosters = [
        [_without_count(entry, number, known) for number, entry in enumerate([*head.ship, *head.ships], 1)]
        for head in heads
    ]
    check_ship_count(sum(times for roster in rosters for _, times in roster))
    fleets = []
    for table, head, roster in zip(tables, heads, rosters, strict=True):
        ships, counts = [entry for entry, _ in roster], [times for _, times in roster]
        fleet = read_each(str(head.name), ships, partial(_ship, known), counts)
        notes = passed_over(table, (*_Fleet.__struct_fields__, *_HARMLESS), "fleet")
        fleet = replace(fleet, about=head.about, surcharge=head.fighter_surcharge, navy=head.navy, notes=notes)
        fleets.append(fleet.with_stated_total(head.points))
    return fleets


def _without_count(entry: Any, number: int, known: Known) -> tuple[Any, int]:
    """An entry may have a `count`, or be a line such as "2x Lancer"."""
    if isinstance(entry, str):
        line = class_line(entry, known)
        return {"design": line.words, "points": line.stated_points // (line.number or 1)}, line.number
    if not isinstance(entry, dict):
        return entry, 1
    with about(ship_label(entry, number)):
        return without(entry, "count"), convert(entry.get("count", 1), _Count, "count")


def _is_fleet(entry: Any) -> bool:
    if not isinstance(entry, dict) or not entry.keys() & {"ship", "ships"}:
        return False
    if stray := entry.keys() & {"mass", "hull", "thrust", "systems", "called", "navies", *WearTable.__struct_fields__}:
        raise InputError(FileFault.FIELD_OF_NO_SHIP(field=min(stray)))
    for key, value in entry.items():
        held = value if isinstance(value, list) else [value]
        holds_a_ship = any(isinstance(one, dict) and "hull" in one for one in held)
        demand(key in ("ship", "ships") or not holds_a_ship, FileFault.STRAY_SHIP, field=key)
    return True


def _ship(known: Known, table: Any, number: int) -> Imported:
    with about(ship_label(table, number)):
        table = convert(table, Table)
        if isinstance(table.get("hull"), dict):
            return ftshipbuilder.read_built(table)
        if fleet_manager.is_design(table):
            return read_fitted(table).ship
        if table.keys() & _CLASS_KEYS and not table.keys() & _FIGURES:
            table = _written_out(table, known)
        keys = convert(table, _LibraryKeys)
        ship = read_ship(without(table, *_LibraryKeys.__struct_fields__)).named(keys.called)
        navies = tuple(read_name(navy, "navy", MAX_FLEET_NAME) for navy in keys.navies)
    return replace(ship, navies=navies, fleet_only=keys.fleet_only)


def _written_out(table: Table, known: Known) -> Table:
    """A ship that is named by its class, with that design's figures. A name beside the class is its own."""
    key = next(key for key in _CLASS_KEYS if key in table)
    design = design_called(str(table[key])[:200], known)
    if not design:
        unknown = no_such_design(str(table[key]), known)
        raise InputError(Trait.NO_FIGURES(cause=unknown) if key == "name" else unknown)
    return {
        "called": table.get("name", "") if key != "name" else "",
        "fleet_only": True,
        **without(table, key, "name"),
        **{figure: getattr(design, figure) for figure in ("name", "mass", "hull", "thrust", "advanced")},
        "rows": design.hull_rows,
        "armour": list(design.armour),
        "systems": write_systems(design.systems),
    }


def write_kept_ship(ship: Imported) -> str:
    given = {key: getattr(ship, key) for key in _LibraryKeys.__struct_fields__}
    return write_design(ship.design) + "".join(f"{key} = {quoted(value)}\n" for key, value in given.items() if value)


def write_fleet(name: str, designs: Iterable[Design]) -> str:
    return write_kept_fleet(Fleet(name, [Imported(design) for design in designs]))


def write_kept_fleet(fleet: Fleet) -> str:
    head = f"name = {quoted(fleet.name)}\n"
    if fleet.surcharge is not None:
        head += f"fighter_surcharge = {fleet.surcharge}\n"
    if not fleet.navy:
        head += "navy = false\n"
    return "\n".join([head, *(f"[[ship]]\n{write_kept_ship(ship)}" for ship in fleet.ships)])
