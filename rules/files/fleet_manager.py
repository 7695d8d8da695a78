"""FullThrustFleetManager's files: a design, a list of designs, a fleet or a campaign."""

from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import fold, shortened, tidy
from rules.files.design_file import MAX_NAME, ship_label
from rules.files.document import convert
from rules.files.field_faults import not_understood
from rules.files.fleet_manager_damage import with_damage
from rules.files.fleet_manager_design import read_fitted
from rules.files.imported import Fleet, Imported, check_ship_count
from rules.files.ship_by_ship import passed_over, read_each

_Table = dict[str, Any]

_HARMLESS_IN_A_FILE = ("schema_version", "kind", "factions", "portraits", "campaign")
_HARMLESS_IN_A_FLEET = (
    *("schema_version", "id", "ruleset", "race", "allow_race_mixing", "faction", "admiral", "points_limit"),
    *("options", "squadrons", "campaign_id", "campaign_side", "log", "notes", "modified"),
)
_HARMLESS_IN_A_SHIP = ("uid", "table_id", "squadron", "location", "notes")
_MOST_MEGABYTES = 3
_FIT_TO_FIGHT = ("ready", "damaged", "docked")
_LOST = {"destroyed": "was destroyed in its campaign", "hulk": "is a hulk in its campaign"}


class _Ship(msgspec.Struct):
    design_id: str
    name: str | int = ""
    status: str = "ready"
    loadout: _Table | None = None
    damage: _Table = {}


class _Roster(msgspec.Struct):
    name: str | int = ""
    ships: list[Any] = []
    dummy_bogeys: int = 0
    gunboat_squadrons: list[Any] = []


class _Export(msgspec.Struct):
    design: _Table | None = None
    designs: list[_Table] = []
    fleet: _Table | None = None
    fleets: list[_Table] = []


def is_managed_design(table: Any) -> bool:
    return isinstance(table, dict) and "tmf" in table and "hull_boxes" in table


def is_export(document: Any) -> bool:
    return isinstance(document, dict) and ("designs" in document or is_managed_design(document.get("design")))


def read_managed(table: Any, where: str) -> Imported:
    return read_fitted(table, where).ship


def read_export(document: _Table) -> list[Fleet]:
    export = convert(document, _Export)
    designs = [*export.designs, *([export.design] if export.design else [])]
    if tables := [*export.fleets, *([export.fleet] if export.fleet else [])]:
        rosters = [convert(table, _Roster, "fleet") for table in tables]
        check_ship_count(sum(len(roster.ships) for roster in rosters))
        by_id = {str(table.get("id")): table for table in designs}
        _check_size(rosters, by_id)
        fleets = [_fleet(roster, table, by_id) for roster, table in zip(rosters, tables, strict=True)]
    else:
        check_ship_count(len(designs))
        fleets = [read_each("", designs, lambda table, number: read_managed(table, ship_label(table, number)))]
    unread = passed_over(document, (*_Export.__struct_fields__, *_HARMLESS_IN_A_FILE), "the file's")
    return [replace(fleets[0], notes=(*unread, *fleets[0].notes)), *fleets[1:]]


def _check_size(rosters: list[_Roster], designs: dict[str, _Table]) -> None:
    """Each ship reads its design afresh, since its loadout is its own."""
    sizes = {name: len(msgspec.json.encode(table)) for name, table in designs.items()}
    ships = [ship for roster in rosters for ship in roster.ships if isinstance(ship, dict)]
    if sum(sizes.get(str(ship.get("design_id")), 0) for ship in ships) > _MOST_MEGABYTES * 1_000_000:
        raise InputError(f"the file's ships come to more than {_MOST_MEGABYTES} MB, counting a design for each")


def _fleet(roster: _Roster, table: _Table, designs: dict[str, _Table]) -> Fleet:
    unread = list(passed_over(table, (*_Roster.__struct_fields__, *_HARMLESS_IN_A_FLEET), "the fleet's"))
    if roster.dummy_bogeys:
        unread.append("the fleet's dummy bogeys are left out, as a decoy here is carried by a ship")
    if roster.gunboat_squadrons:
        unread.append("the fleet's gunboats are left out, as FT2.5 has none")
    return replace(read_each(str(roster.name), roster.ships, partial(_ship, designs)), notes=tuple(unread))


def _ship(designs: dict[str, _Table], table: Any, number: int) -> Imported:
    where = ship_label(table, number)
    entry = convert(table, _Ship, where)
    if entry.design_id not in designs:
        raise InputError(
            f'{where}: the file lacks its design, "{entry.design_id[:60]}". '
            "FullThrustFleetManager exports a catalogue design only if you make a variant of it"
        )
    fitted = read_fitted(designs[entry.design_id], where, entry.loadout)
    obstacles = not_understood(table, (*_Ship.__struct_fields__, *_HARMLESS_IN_A_SHIP))
    if (status := fold(entry.status)) not in _FIT_TO_FIGHT:
        obstacles.append(_LOST.get(status, f'has "status = {entry.status[:40]}", which is not understood'))
    ship = fitted.ship if obstacles or fitted.ship.obstacles else with_damage(fitted, entry.damage, where)
    called = shortened(str(entry.name), MAX_NAME)
    return replace(
        ship,
        called="" if called == ship.design.name else called,
        name_was_cut=ship.name_was_cut or called != tidy(str(entry.name)),
        obstacles=(*obstacles, *ship.obstacles),
    )
