"""Designs and fleets from FullThrustFleetManager. Whatever cannot be used is named, never dropped."""

from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.geometry import divide_rounded
from rules.basics.text import fold
from rules.designs.book_words import read_fittings
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.designs.notation import MAX_BAYS, MAX_SYSTEMS
from rules.files.design_file import read_ship, ship_label
from rules.files.document import convert
from rules.files.imported import Fleet, Imported, check_ship_count

_Short = msgspec.Meta(max_length=MAX_SYSTEMS)
_ADVANCED_RACES = ("kravak", "kra'vak", "kra_vak")


class _System(msgspec.Struct):
    type: str
    uid: str = ""
    size: int | str = msgspec.field(default="", name="class")
    arcs: Annotated[list[str], _Short] = []
    level: int = 1
    bays: Annotated[int, msgspec.Meta(ge=1, le=MAX_BAYS)] = 1
    capacity: int = 0
    mass: int = 0
    load: str = ""
    mines: int = 0
    tow_mass: int = 0


_PLAIN_KEYS = {*_System.__struct_encode_fields__, "feeds", "kind", "label", "name", "notes"}


class _Load(msgspec.Struct):
    """An entry in any of a loadout's lists."""

    hangar: str = ""
    type: str = "standard"
    magazine: str = ""
    salvos: Annotated[list[str], _Short] = []
    pulser: str = ""
    mode: str = ""
    extras: Any = None
    swing: Any = None
    stages: int = 1


class _Loadout(msgspec.Struct):
    fighters: Annotated[list[_Load], _Short] = []
    magazines: Annotated[list[_Load], _Short] = []
    pulsers: Annotated[list[_Load], _Short] = []
    craft: Any = None


class _Design(msgspec.Struct):
    tmf: int
    hull_boxes: int
    name: str | int = ""
    ruleset: str = "fb"
    race: str = "human"
    armour: int = 0
    armour_layers: list[int] = []
    thrust: int = 0
    ftl: bool = False
    streamlining: str = "none"
    hull_advanced: bool = False
    drive_advanced: bool = False
    ftl_advanced: bool = False
    systems: Annotated[list[dict[str, Any]], _Short] = []
    default_loadout: _Loadout = msgspec.field(default_factory=_Loadout)


class _Ship(msgspec.Struct):
    design_id: str
    name: str | int = ""
    loadout: dict[str, Any] | None = None


class _Roster(msgspec.Struct):
    name: str | int = ""
    ships: list[_Ship] = []


class _Export(msgspec.Struct):
    design: dict[str, Any] | None = None
    designs: list[dict[str, Any]] = []
    fleet: _Roster | None = None


def is_managed_design(table: Any) -> bool:
    return isinstance(table, dict) and "tmf" in table


def is_export(document: Any) -> bool:
    return isinstance(document, dict) and ("designs" in document or is_managed_design(document.get("design")))


def read_export(document: Any) -> Fleet:
    export = convert(document, _Export, "FullThrustFleetManager")
    designs = [*export.designs, *([export.design] if export.design else [])]
    if not export.fleet:
        check_ship_count(len(designs))
        return Fleet("", [read_managed(table, ship_label(table, n)) for n, table in enumerate(designs, 1)])
    check_ship_count(len(export.fleet.ships))
    by_id = {str(table.get("id")): table for table in designs}
    ships, left_out = [], []
    for number, ship in enumerate(export.fleet.ships, 1):
        where = ship_label({"name": ship.name}, number)
        if table := by_id.get(ship.design_id):
            own = {"name": ship.name, "default_loadout": ship.loadout}
            ships.append(read_managed(table | {key: value for key, value in own.items() if value}, where))
        else:
            left_out.append(
                f'{where}: the file lacks its design, "{ship.design_id[:60]}"; '
                "FullThrustFleetManager exports a catalogue design only if you make a variant of it"
            )
    if not ships:
        raise InputError(left_out[0])
    return Fleet(str(export.fleet.name), ships, left_out=tuple(left_out))


def read_managed(table: Any, where: str) -> Imported:
    if fold(str(table.get("ruleset"))) == "ft2":
        raise InputError(f"{where}: it is built by the second edition's masses; rebuild it under the Fleet Books")
    design = convert(table, _Design, where)
    loadout = design.default_loadout
    oddities = {
        "an advanced hull": design.hull_advanced,
        "an advanced FTL drive": design.ftl_advanced,
        "small craft": loadout.craft,
        "modified fighters": any(group.extras or group.swing for group in loadout.fighters),
        "multi-stage salvos": any(load.stages > 1 for load in loadout.magazines),
    }
    obstacles = [f"has {what}, which FT2.5 lacks" for what, present in oddities.items() if present]
    entries = ["ftl"] if design.ftl else []
    if fold(design.streamlining) not in ("", "none"):
        entries.append(f"streamlining {design.streamlining}")
    groups, assumed = list(loadout.fighters), list[str]()
    for written in design.systems:
        system = convert(written, _System, f"{where}: systems")
        if settings := [key for key, value in written.items() if value and key not in _PLAIN_KEYS]:
            obstacles.append(f'"{system.type[:40]}" has the setting "{settings[0][:40]}", which FT2.5 lacks')
            continue
        for entry in _entries(system, loadout, groups, assumed):
            try:
                read_fittings(entry)
            except InputError as error:
                obstacles.append(str(error))
            else:
                entries.append(entry)
    obstacles += [f"has {group.type[:40]} fighters with no hangar" for group in groups]
    ours = {
        "name": design.name or "Unnamed",
        "mass": design.tmf,
        "hull": design.hull_boxes,
        "armour": design.armour_layers if any(design.armour_layers) else design.armour,
        "thrust": design.thrust,
        "advanced": design.drive_advanced or fold(design.race) in _ADVANCED_RACES,
        "systems": entries,
    }
    ship = read_ship(ours, where)
    return replace(ship, obstacles=tuple(dict.fromkeys(obstacles)), assumed=(*ship.assumed, *assumed))


def _entries(system: _System, loadout: _Loadout, groups: list[_Load], assumed: list[str]) -> list[str]:
    """Its types are the book's words, with underscores. A hangar takes its own out of `groups`."""
    name = fold(system.type.replace("_", " "))
    if name == "hangar":
        aboard = [group for group in groups if group.hangar == system.uid][: system.bays]
        for group in aboard:
            groups.remove(group)
        kinds = [fold(group.type).replace("_", "") for group in aboard]
        manned = [f"bay {kind}" if kind in FIGHTER_TYPES else f"{kind} fighters" for kind in kinds]
        return manned + ["bay"] * (system.bays - len(aboard))
    if name == "sm magazine":
        return _magazines(system, loadout, assumed)
    if name == "screen":
        return [f"{system.level}x screen"]
    if name == "hold":
        return [f"cargo {system.mass}"]
    if amount := system.mines or system.tow_mass:
        return [f"{name} {amount}"]
    if name == "tender bay":
        return [f"tender {divide_rounded(3 * system.capacity, 2)}"]
    mode = next((load.mode for load in loadout.pulsers if load.pulser == system.uid), "")
    return [" ".join(str(part) for part in (name, system.size, system.load, mode, *system.arcs) if part)]


def _magazines(system: _System, loadout: _Loadout, assumed: list[str]) -> list[str]:
    """Its capacity is a mass. Ours hold one kind of salvo, so a mixed load makes two."""
    loaded = [fold(salvo) for load in loadout.magazines if load.magazine == system.uid for salvo in load.salvos]
    extended = min(loaded.count("er"), system.capacity // 3)
    standard, spare = divmod(system.capacity - 3 * extended, 2)
    if spare and standard and not loaded:
        standard, extended, spare = standard - 1, 1, 0
        assumed.append(f"one ER salvo, to fill a magazine of mass {system.capacity}")
    if spare:
        assumed.append(f"the magazine of mass {system.capacity} is 1 smaller, as no salvo fits the rest")
    entries = [f"magazine {salvos} {kind}" for salvos, kind in ((standard, ""), (extended, "er")) if salvos]
    return entries or ["magazine 0"]
