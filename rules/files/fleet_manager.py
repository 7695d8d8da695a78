"""FullThrustFleetManager's files: a design, a list of designs, a fleet or a campaign."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import demand
from rules.basics.reasons import Reason
from rules.basics.text import fold
from rules.designs.catalogue import CATALOGUE
from rules.designs.design import Design
from rules.designs.system import System
from rules.files.design_file import Count, WearTable, read_wear
from rules.files.fields import Table, convert, not_understood, passed_over
from rules.files.fleet_manager_design import Fitted, read_fitted
from rules.files.imported import Fleet, Imported, check_ship_count, read_each, ship_label
from rules.files.reasons import Foreign, Place, about
from rules.pieces.losses import settled

_HARMLESS_IN_A_FILE = ("schema_version", "kind", "factions", "portraits", "campaign")
_HARMLESS_IN_A_FLEET = (
    *("schema_version", "id", "ruleset", "race", "allow_race_mixing", "faction", "admiral", "points_limit"),
    *("options", "squadrons", "campaign_id", "campaign_side", "log", "notes", "modified"),
)
_HARMLESS_IN_A_SHIP = ("uid", "table_id", "squadron", "location", "notes")
_MOST_MEGABYTES = 3
_FIT_TO_FIGHT = ("ready", "damaged", "docked")
_LOST = {"destroyed": Foreign.DESTROYED(), "hulk": Foreign.HULK()}


class _Ship(msgspec.Struct):
    design_id: str
    name: str | int = ""
    status: str = "ready"
    loadout: Table | None = None
    damage: Table = {}


class _Damage(msgspec.Struct):
    hull: Count = 0
    armour: Count = 0
    systems_out: list[str] = []
    drive_hits: Annotated[int, msgspec.Meta(ge=0, le=2)] = 0
    fighters_lost: dict[str, Count] = {}
    salvos_spent: dict[str, Count] = {}
    one_shot_used: list[str] = []


class _Roster(msgspec.Struct):
    name: str | int = ""
    ships: list[Any] = []
    dummy_bogeys: int = 0
    gunboat_squadrons: list[Any] = []


class _Export(msgspec.Struct):
    design: Table | None = None
    designs: list[Table] = []
    fleet: Table | None = None
    fleets: list[Table] = []


def is_design(table: Any) -> bool:
    return isinstance(table, dict) and "tmf" in table and "hull_boxes" in table


def read_export(document: Table) -> list[Fleet]:
    export = convert(document, _Export)
    designs = [*export.designs, *([export.design] if export.design else [])]
    if tables := [*export.fleets, *([export.fleet] if export.fleet else [])]:
        with about("fleet"):
            rosters = [convert(table, _Roster) for table in tables]
        check_ship_count(sum(len(roster.ships) for roster in rosters))
        by_id = {str(table.get("id")): table for table in designs}
        _check_size(rosters, by_id)
        fleets = [_fleet(roster, table, by_id) for roster, table in zip(rosters, tables, strict=True)]
    else:
        check_ship_count(len(designs))
        fleets = [read_each("", designs, _design)]
    unread = passed_over(document, (*_Export.__struct_fields__, *_HARMLESS_IN_A_FILE), "file")
    return [replace(fleets[0], notes=(*unread, *fleets[0].notes)), *fleets[1:]]


def _check_size(rosters: list[_Roster], designs: dict[str, Table]) -> None:
    """Each ship reads its design afresh, since its loadout is its own."""
    sizes = {name: len(msgspec.json.encode(table)) for name, table in designs.items()}
    ships = [ship for roster in rosters for ship in roster.ships if isinstance(ship, dict)]
    total = sum(sizes.get(str(ship.get("design_id")), 0) for ship in ships)
    demand(total <= _MOST_MEGABYTES * 1_000_000, Foreign.DESIGNS_TOO_LARGE, megabytes=_MOST_MEGABYTES)


def _fleet(roster: _Roster, table: Table, designs: dict[str, Table]) -> Fleet:
    notes = list(passed_over(table, (*_Roster.__struct_fields__, *_HARMLESS_IN_A_FLEET), "fleet"))
    if roster.dummy_bogeys:
        notes.append(Foreign.BOGEYS_LEFT_OUT())
    if roster.gunboat_squadrons:
        notes.append(Foreign.GUNBOATS_LEFT_OUT())
    return replace(read_each(str(roster.name), roster.ships, partial(_ship, designs)), notes=tuple(notes))


def _design(table: Table, number: int) -> Imported:
    with about(ship_label(table, number)):
        return read_fitted(table).ship


def _ship(designs: dict[str, Table], table: Any, number: int) -> Imported:
    with about(ship_label(table, number)):
        entry = convert(table, _Ship)
        demand(entry.design_id in designs, Foreign.DESIGN_MISSING, design=entry.design_id)
        fitted = read_fitted(designs[entry.design_id], entry.loadout)
        obstacles = not_understood(table, (*_Ship.__struct_fields__, *_HARMLESS_IN_A_SHIP))
        if fold(entry.status) not in _FIT_TO_FIGHT:
            obstacles.append(_LOST.get(fold(entry.status), Foreign.UNREAD_FIELD(field="status", value=entry.status)))
        ship = fitted.ship if obstacles or fitted.ship.obstacles else _with_damage(fitted, entry.damage)
    ship = ship.named(entry.name)
    called = "" if ship.called == ship.design.name else ship.called
    return replace(ship, called=called, obstacles=(*obstacles, *ship.obstacles))


def _with_damage(fitted: Fitted, table: Table) -> Imported:
    ship, design = fitted.ship, fitted.ship.design
    with about(Place.PART(name="damage")):
        damage = convert(table, _Damage)
    obstacles = not_understood(table, _Damage.__struct_fields__, Place.PART(name="damage"))
    if damage.hull >= design.hull:
        obstacles.append(Foreign.NO_HULL_LEFT())
    if damage.armour > sum(design.armour):
        obstacles.append(Foreign.ARMOUR_OVERSPENT(lost=damage.armour, boxes=sum(design.armour)))
    down = ["drive"] * damage.drive_hits
    for uid in dict.fromkeys(damage.systems_out):
        systems = fitted.systems.get(uid, [])
        if not systems or not CATALOGUE[systems[0].kind].can_fail:
            obstacles.append(Foreign.CANNOT_FAIL(system=_named(uid, systems)))
        down += [system.id for system in systems]
    # The file counts boxes and salvos as designed, and wear counts them as played.
    doubling = design.rules.doubling
    shots = {uid: doubling * salvos for uid, salvos in damage.salvos_spent.items()}
    shots |= dict.fromkeys(damage.one_shot_used, doubling)
    wear = WearTable(
        damage=doubling * damage.hull,
        armour_lost=_from_the_outside(design, damage.armour),
        down=down,
        shots_spent=_shared_out(shots, fitted, design.full_loads, "shots", obstacles),
        fighters_lost=_shared_out(damage.fighters_lost, fitted, design.full_groups, "fighters", obstacles),
    )
    if obstacles:
        return replace(ship, obstacles=tuple(obstacles))
    return replace(ship, design=design.with_wear(settled(design, read_wear(wear, design))))


def _named(uid: str, systems: list[System]) -> Reason:
    return Place.PART(name=CATALOGUE[systems[0].kind].title) if systems else Place.UNLISTED_PART(uid=uid)


def _from_the_outside(design: Design, lost: int) -> list[int]:
    reaching = [max(0, lost - sum(design.armour[layer + 1 :])) for layer in range(len(design.armour))]
    return [design.rules.doubling * boxes for boxes in map(min, design.armour, reaching)]


def _shared_out(
    losses: Mapping[str, int], fitted: Fitted, full: Mapping[str, int], what: str, obstacles: list[Reason]
) -> dict[str, int]:
    """One of the file's hangars or magazines may be several of ours, which are emptied in order."""
    shares = {}
    for uid, lost in losses.items():
        systems = fitted.systems.get(uid, [])
        for system in systems:
            if share := min(lost, full.get(system.id, 0)):
                shares[system.id] = share
                lost -= share
        if lost:
            obstacles.append(Foreign.OVERSPENT(what=what, holder=_named(uid, systems)))
    return shares
