"""A ship from ftShipBuilder. Each field is read, is listed as harmless, or refuses the ship."""

import math
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.geometry import ARCS, TOLERANCE, arc_run
from rules.basics.text import fold
from rules.designs.fighter_types import FIGHTER_TYPES, GROUP_SIZE
from rules.designs.notation import MAX_SYSTEMS
from rules.files.design_file import Boxes, read_ship
from rules.files.document import convert
from rules.files.field_faults import MISSILES_HAVE_NO_ARCS, lacking, not_understood, strange_fighters
from rules.files.imported import Imported

Amount = Annotated[float, msgspec.Meta(gt=0, le=100_000)]

_SAME = {
    "ftl": "ftl",
    "firecontrol": "fc",
    "adfc": "adfc",
    "minesweeper": "minesweeper",
    "ortillery": "ortillery",
    "pds": "pds",
    "scattergun": "scattergun",
    "shroud": "shroud",
    "spinalnova": "nova",
    "spinalwave": "wave",
    "reflex": "reflex",
    "cloakdevice": "cloak",
    "cloakfield": "cloak",
    "missile": "missile",
}
_PILOTS = {"ace": "an ace pilot", "turkey": "a turkey group"}
_WITH_ARCS = {"submunition": "subpack", "torpedopulse": "torpedo", "salvolauncher": "sml", "mkp": "mkp"}
_WITH_CLASS = {"beam": "beam", "kgun": "kgun", "pbl": "plasma"}
_BAY_RATIOS = {"cargo": 1, "passenger": 1 / 4, "troop": 1 / 3, "boat": 1.5, "tender": 1.5}
_PULSER_RANGES = {"": "m", "undefined": "m", "long": "l", "medium": "m", "short": "c"}
_DECOYS = {"": 90, "cruiser": 90, "capital": 140}
_ARCS = ("leftarc", "numarcs", "arc")
_SETTINGS = {
    **dict.fromkeys((*_WITH_ARCS, "missile"), _ARCS),
    **dict.fromkeys((*_WITH_CLASS, "needle"), ("class", *_ARCS)),
    "drive": ("thrust", "advanced"),
    "ftl": ("transfermass",),
    "sensors": ("advanced",),
    "ecm": ("area",),
    "screen": ("level",),
    "minelayer": ("capacity",),
    "decoy": ("type",),
    "bay": ("type", "capacity", "ratio"),
    "magazine": ("capacity", "modifier"),
    "salvo": ("modifier", *_ARCS),
    "salvolauncher": ("magazine", *_ARCS),
    "pulser": ("range", *_ARCS),
}
"""The fields that each system may have, beside its name and id."""
_USUAL = {"class": 1, "level": 1, "numarcs": 6, "range": "undefined"}
_HARMLESS = ("cpv", "civilian", "uuid", "notes", "silhouette", "hashseed", "layout", "$schema")


class _Part(msgspec.Struct):
    name: str = ""
    id: str | int = ""
    type: str = ""
    size: int = msgspec.field(default=1, name="class")
    leftarc: str = ""
    arc: str = ""
    numarcs: Annotated[int, msgspec.Meta(ge=1, le=6)] | None = None
    thrust: int = 0
    advanced: bool = False
    area: bool = False
    israck: bool = False
    transfermass: float = 0
    level: Annotated[int, msgspec.Meta(ge=1, le=2)] = 1
    modifier: str = ""
    range: str = ""
    capacity: Amount = 2
    ratio: Amount | None = None


class _Group(msgspec.Struct):
    name: str = ""
    id: str | int = ""
    type: str = ""
    hangar: str | int = ""
    mods: list[str] = []
    skill: str = "standard"
    number: int = 6


class _Hull(msgspec.Struct):
    points: int
    rows: int = 4
    stealth: int = 0
    streamlining: str = "none"


_Short = msgspec.Meta(max_length=MAX_SYSTEMS)
Parts = Annotated[list[_Part], _Short]


class _Ship(msgspec.Struct):
    mass: int
    hull: _Hull
    name: str | int = ""
    kind: str = msgspec.field(default="", name="class")
    points: Annotated[float, msgspec.Meta(ge=0, le=1_000_000)] = 0
    orientation: str = "alpha"
    flawed: bool = False
    armour: list[tuple[Boxes, Boxes]] = []
    systems: Parts = []
    weapons: Parts = []
    ordnance: Parts = []
    fighters: Annotated[list[_Group], _Short] = []
    gunboatsquadrons: list[Any] = []
    extras: Any = None


def read_shipbuilder(table: Any, where: str) -> Imported:
    ship = convert(table, _Ship, where)
    parts = [*ship.systems, *ship.weapons, *ship.ordnance]
    drives = [part for part in parts if fold(part.name) == "drive"]
    later = {
        "beta arcs": ship.orientation.lower() != "alpha",
        "a flawed design": ship.flawed,
        "regenerative armour": any(regenerative for _, regenerative in ship.armour),
        "gunboats": ship.gunboatsquadrons,
        "extras": ship.extras,
    }
    obstacles = [lacking(what) for what, present in later.items() if present] + _unread(table)
    if len(drives) > 1:
        obstacles.append("has more than one drive")
    entries = [f"stealth-{ship.hull.stealth}"] if ship.hull.stealth else []
    if ship.hull.streamlining.lower() != "none":
        entries.append(f"streamlining {ship.hull.streamlining}")
    groups = _groups(ship.fighters, [part.id for part in parts if _is_hangar(part)], obstacles)
    tables = [one for key in ("systems", "weapons", "ordnance") for one in table.get(key, ())]
    for part, written in zip(parts, tables, strict=True):
        if (fitted := _entries(part, groups, where)) is None:
            obstacles.append(lacking(_describe(part)) if part.name else "has a system with no name")
        else:
            entries += fitted
            known = ("name", "id", *_SETTINGS.get(fold(part.name), ()))
            obstacles += not_understood(written, known, _USUAL, f"its {part.name}")
    obstacles += [f"has {group} fighters with no hangar" for group in groups if group]
    drive = drives[0] if drives else _Part()
    ours = {
        "name": ship.name or ship.kind or "Unnamed",
        "mass": ship.mass,
        "hull": ship.hull.points,
        "rows": ship.hull.rows,
        "armour": [plain + regenerative for plain, regenerative in ship.armour],
        "thrust": drive.thrust,
        "advanced": drive.advanced,
        "systems": entries,
    }
    read = read_ship(ours, where)
    turned = any(fold(part.name) == "missile" and fold(part.leftarc) not in ("", "fp") for part in parts)
    return replace(
        read,
        obstacles=tuple(dict.fromkeys((*read.obstacles, *obstacles))),
        notes=(MISSILES_HAVE_NO_ARCS,) if turned else (),
        stated_points=round(ship.points),
        foreign=True,
    )


def _unread(table: dict[str, Any]) -> list[str]:
    found = not_understood(table, (*_Ship.__struct_encode_fields__, *_HARMLESS))
    found += not_understood(table["hull"], _Hull.__struct_fields__, holder="its hull")
    for group in table.get("fighters", ()):
        found += not_understood(group, _Group.__struct_fields__, holder="a fighter group")
    return found


def _is_hangar(part: _Part) -> bool:
    return fold(part.name) == "hangar" and not part.israck


def _entries(part: _Part, groups: list[str], where: str) -> list[str] | None:
    """None if FT2.5 lacks it. A hangar takes the next of `groups`."""
    if _is_hangar(part):
        return [f"bay {groups.pop(0)}"]
    if fold(part.name) == "drive":
        return []
    if fold(part.name) == "ftl" and part.transfermass and not part.advanced:
        return ["ftl", f"tug {part.transfermass:g}"]
    entry = _entry(part, where)
    return [entry] if entry else None


def _describe(part: _Part) -> str:
    flags = {"advanced": part.advanced, "area": part.area, "rack": part.israck, "tug": part.transfermass}
    words = [
        *(word for word, on in flags.items() if on),
        part.modifier,
        part.type,
        part.range,
        f"class-{part.size}" if part.size > 1 else "",
        part.name,
    ]
    return f'"{" ".join(word for word in words if word)[:60]}"'


def _groups(fighters: list[_Group], hangars: list[str | int], obstacles: list[str]) -> list[str]:
    """The fighter type in each hangar, in order, and then any that found no room."""
    kinds = [""] * len(hangars)
    for group in sorted(fighters, key=lambda group: group.hangar not in hangars):
        traits = [fold(word) for word in (group.type, *group.mods)]
        kind = " ".join(word for word in traits if word not in ("", "standard")) or "standard"
        if (skill := fold(group.skill)) != "standard":
            pilot = _PILOTS.get(skill, f'a pilot of skill "{skill[:40]}"')
            obstacles.append(f"has {pilot}; pilots are not chosen, but rolled for in a battle with aces")
        if group.number != GROUP_SIZE:
            obstacles.append(f"has a fighter group of {group.number}, not {GROUP_SIZE}")
        if kind not in FIGHTER_TYPES:
            obstacles.append(strange_fighters(kind))
            continue
        free = sorted((n for n, held in enumerate(kinds) if not held), key=lambda n: hangars[n] != group.hangar)
        if free:
            kinds[free[0]] = kind
        else:
            kinds.append(kind)
    return kinds


def _arcs(part: _Part, where: str, first: str = "F", count: int = 1) -> str:
    left = (part.leftarc or part.arc or first).upper()
    if left not in ARCS:
        raise InputError(f"{where}: its {part.name[:40]} has the arc {left[:20]}, which is none of {' '.join(ARCS)}")
    return " ".join(arc_run(left, part.numarcs or count))


def _entry(part: _Part, where: str) -> str | None:
    """The system in our notation, if Halfturn has it."""
    name, modifier, kind = fold(part.name), fold(part.modifier).removeprefix("none"), fold(part.type)
    if name == "sensors":
        return "superior" if part.advanced else "enhanced"
    if name == "ecm":
        return "areaecm" if part.area else "ecm"
    if name in ("magazine", "salvo") and modifier in ("", "er"):
        return (
            f"smr {modifier} {_arcs(part, where, 'FP', 3)}"
            if name == "salvo"
            else f"magazine {part.capacity:g} {modifier}"
        )
    if part.advanced or part.area or part.transfermass or modifier:
        return None
    if name == "screen":
        return f"{part.level}x screen"
    if name == "minelayer":
        return f"minelayer {part.capacity:g}"
    if name == "decoy" and kind in _DECOYS:
        return f"weasel {_DECOYS[kind]}"
    if name == "bay" and kind in _BAY_RATIOS:
        mass = math.ceil(part.capacity * (part.ratio or _BAY_RATIOS[kind]) - TOLERANCE)
        return f"{'tender' if kind == 'tender' else 'cargo'} {mass}"
    if name == "pulser" and part.range.lower() in _PULSER_RANGES:
        return f"pulser-{_PULSER_RANGES[part.range.lower()]} {_arcs(part, where)}"
    if name == "needle" and part.size == 1:
        return f"needle {_arcs(part, where)}"
    if name in _WITH_CLASS:
        return f"{_WITH_CLASS[name]}-{part.size} {_arcs(part, where)}"
    if name in _WITH_ARCS:
        return f"{_WITH_ARCS[name]} {_arcs(part, where)}"
    return _SAME.get(name)
