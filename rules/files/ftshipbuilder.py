"""A ship from ftShipBuilder. It follows a later edition, so whatever cannot be used is named, never dropped."""

import math
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.geometry import ARCS, TOLERANCE, arc_run
from rules.basics.text import fold, listed
from rules.designs.fighter_types import FIGHTER_TYPES, GROUP_SIZE
from rules.designs.notation import MAX_SYSTEMS
from rules.files.design_file import Boxes, read_ship
from rules.files.document import convert
from rules.files.imported import Imported as Imported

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
    **{organ: organ for organ in ("drivenode", "spicule", "cortex", "womb", "screennode")},
}
_PILOTS = {"ace": "an ace pilot", "turkey": "a turkey group"}
_WITH_ARCS = {"submunition": "subpack", "torpedopulse": "torpedo", "salvolauncher": "sml", "mkp": "mkp"}
_WITH_CLASS = {"beam": "beam", "kgun": "kgun", "pbl": "plasma"}
_BAY_RATIOS = {"cargo": 1, "passenger": 1 / 4, "troop": 1 / 3, "boat": 1.5, "tender": 1.5}
_PULSER_RANGES = {"": "m", "undefined": "m", "long": "l", "medium": "m", "short": "c"}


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
    hangar: str | int = ""
    mods: list[str] = []
    skill: str = "standard"
    number: int = 6


class _Hull(msgspec.Struct):
    points: int
    stealth: int = 0
    streamlining: str = "none"


Parts = Annotated[list[_Part], msgspec.Meta(max_length=MAX_SYSTEMS)]


class _Ship(msgspec.Struct):
    mass: int
    hull: _Hull
    name: str | int = ""
    kind: str = msgspec.field(default="", name="class")
    orientation: str = "alpha"
    flawed: bool = False
    armour: list[tuple[Boxes, Boxes]] = []
    systems: Parts = []
    weapons: Parts = []
    ordnance: Parts = []
    fighters: Parts = []
    gunboatsquadrons: list[Any] = []
    extras: Any = None


def read_shipbuilder(table: Any, where: str) -> Imported:
    ship = convert(table, _Ship, where)
    drives = [part for part in ship.systems if part.name.lower() == "drive"]
    oddities = {
        "beta arcs": ship.orientation.lower() != "alpha",
        "a flawed design": ship.flawed,
        "regenerative armour": any(regenerative for _, regenerative in ship.armour),
        "gunboats": ship.gunboatsquadrons,
        "extras": ship.extras,
    }
    obstacles = [_not_in_ft25(what) for what, present in oddities.items() if present]
    if len(drives) > 1:
        obstacles.append("has more than one drive")
    entries = [f"stealth-{ship.hull.stealth}"] if ship.hull.stealth else []
    if ship.hull.streamlining.lower() != "none":
        entries.append(f"streamlining {ship.hull.streamlining}")
    groups = _groups(ship, obstacles)
    for part in (*ship.systems, *ship.weapons, *ship.ordnance):
        if part.name.lower() == "hangar" and not part.israck:
            entries.append(f"bay {groups.pop(0) if groups else ''}")
        elif part.name.lower() == "ftl" and part.transfermass and not part.advanced:
            entries += ["ftl", f"tug {part.transfermass:g}"]
        elif part.name.lower() != "drive":
            if entry := _entry(part, where):
                entries.append(entry)
            else:
                obstacles.append(_why_not(part))
    obstacles += [f"has {group} fighters with no hangar" for group in groups if group]
    drive = drives[0] if drives else _Part()
    ours = {
        "name": ship.name or ship.kind or "Unnamed",
        "mass": ship.mass,
        "hull": ship.hull.points,
        "armour": [plain + regenerative for plain, regenerative in ship.armour],
        "thrust": drive.thrust,
        "advanced": drive.advanced,
        "systems": entries,
    }
    return replace(read_ship(ours, where), obstacles=tuple(dict.fromkeys(obstacles)), foreign=True)


def _not_in_ft25(what: str) -> str:
    return f"has {what}, which FT2.5 lacks"


def _why_not(part: _Part) -> str:
    name = fold(part.name)
    return _not_in_ft25(_describe(part)) if name else "has a system with no name"


def _describe(part: _Part) -> str:
    flags = {"advanced": part.advanced, "area": part.area, "rack": part.israck, "tug": part.transfermass}
    words = [
        *(word for word, on in flags.items() if on),
        part.modifier,
        part.type,
        f"class-{part.size}" if part.size > 1 else "",
        part.name,
    ]
    return f'"{" ".join(word for word in words if word)[:60]}"'


def _groups(ship: _Ship, obstacles: list[str]) -> list[str]:
    """The fighter type in each hangar, in order, and then any that found no room."""
    hangars = [part.id for part in ship.systems if part.name.lower() == "hangar" and not part.israck]
    kinds = [""] * len(hangars)
    for group in sorted(ship.fighters, key=lambda group: group.hangar not in hangars):
        traits = [fold(word) for word in (group.type, *group.mods)]
        kind = " ".join(word for word in traits if word not in ("", "standard")) or "standard"
        if (skill := fold(group.skill)) in _PILOTS:
            obstacles.append(f"has {_PILOTS[skill]}; pilots are not chosen, but rolled for in a battle with aces")
        if group.number != GROUP_SIZE:
            obstacles.append(f"has a fighter group of {group.number}, not {GROUP_SIZE}")
        if kind not in FIGHTER_TYPES:
            obstacles.append(f"has {kind[:60]} fighters; a group here is one of {listed(list(FIGHTER_TYPES), 'or')}")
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
        raise InputError(f"{where}: {part.name[:40]}: leftArc: {left[:20]} is not one of {' '.join(ARCS)}")
    return " ".join(arc_run(left, part.numarcs or count))


def _entry(part: _Part, where: str) -> str | None:
    """The system in our notation, if Halfturn has it."""
    name, modifier, kind = fold(part.name), fold(part.modifier), fold(part.type)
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
    if name == "generator":
        return f"generator {part.capacity:g}"
    if name in ("stinger", "pod"):
        return f"stinger {_arcs(part, where, 'FP', 3)}" if name == "stinger" else f"pod {_arcs(part, where)}"
    if name == "decoy":
        return f"weasel {140 if kind == 'capital' else 90}"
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
