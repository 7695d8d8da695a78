"""ftShipBuilder's ships, alone or in an ftGameViewer game. Each field is read, is harmless, or refuses the ship."""

import math
import re
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import demand
from rules.basics.geometry import ARCS, TOLERANCE, arc_run
from rules.basics.reasons import Reason
from rules.basics.text import fold
from rules.designs.fighter_types import FIGHTER_TYPES, GROUP_SIZE
from rules.files import tool_names
from rules.files.design_file import Boxes, read_ship
from rules.files.document import parse
from rules.files.fields import Few, Table, convert, lacked, not_understood
from rules.files.imported import Fleet, Imported, check_ship_count, read_each, ship_label
from rules.files.reasons import FileFault, Foreign, Place, about

Amount = Annotated[float, msgspec.Meta(gt=0, le=100_000)]

_ARC_FIELDS = ("leftarc", "numarcs", "arc")
_MODIFIERS = ("advanced", "area", "transfermass", "modifier")
"""Any of these makes a system one that is not refereed, unless it is one of the choices that they make."""
_USUAL = {"class": "1", "level": "1", "numarcs": "6", "range": "undefined"}
_HARMLESS = ("cpv", "civilian", "uuid", "notes", "silhouette", "hashseed", "layout", "$schema")
_HARMLESS_IN_A_PLACING = ("name", "objtype", "svg", "position", "facing", "speed", "course", "movementmode", "vectors")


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


class _Ship(msgspec.Struct):
    mass: int
    hull: _Hull
    name: str | int = ""
    kind: str = msgspec.field(default="", name="class")
    points: Annotated[float, msgspec.Meta(ge=0, le=1_000_000)] = 0
    orientation: str = "alpha"
    flawed: bool = False
    armour: list[tuple[Boxes, Boxes]] = []
    systems: Few[_Part] = []
    weapons: Few[_Part] = []
    ordnance: Few[_Part] = []
    fighters: Few[_Group] = []
    gunboatsquadrons: list[Any] = []
    extras: Any = None


def read_built(table: Any) -> Imported:
    ship = convert(table, _Ship)
    parts = [*ship.systems, *ship.weapons, *ship.ordnance]
    drives = [part for part in parts if fold(part.name) == "drive"]
    obstacles = lacked({"beta arcs": ship.orientation.lower() != "alpha", "flawed design": ship.flawed})
    obstacles += lacked({"regenerative armour": any(regenerative for _, regenerative in ship.armour)})
    obstacles += lacked({"gunboats": ship.gunboatsquadrons, "extras": ship.extras})
    obstacles += not_understood(table, (*_Ship.__struct_encode_fields__, *_HARMLESS))
    obstacles += not_understood(table["hull"], _Hull.__struct_fields__, Place.PART(name="hull"))
    for group in table.get("fighters", ()):
        obstacles += not_understood(group, _Group.__struct_fields__, Place.PART(name="fighter group"))
    if len(drives) > 1:
        obstacles.append(Foreign.SEVERAL_DRIVES())
    entries = [f"stealth-{ship.hull.stealth}"] if ship.hull.stealth else []
    if ship.hull.streamlining.lower() != "none":
        entries.append(f"streamlining {ship.hull.streamlining}")
    groups = _groups(ship.fighters, [part.id for part in parts if _is_hangar(part)], obstacles)
    tables = [one for key in ("systems", "weapons", "ordnance") for one in table.get(key, ())]
    for part, written in zip(parts, tables, strict=True):
        form = tool_names.form_of(tool_names.BUILDER_FORMS.get(fold(part.name), ()), written)
        notation = form.notation if form else _notation(part)
        fitted = _entries(part, notation, groups)
        if fitted is None:
            obstacles.append(Foreign.LACKED(name=_full_name(part)) if part.name else Foreign.BLANK_SYSTEM(field="name"))
        else:
            entries += fitted
            known = [*_fields_of(part, notation), *(form.fields if form else ())]
            obstacles += not_understood(written, known, Place.PART(name=part.name), _USUAL)
    obstacles += [Foreign.NO_HANGAR(kind=group) for group in groups if group]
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
        "points": round(ship.points),
    }
    turned = any(fold(part.name) == "missile" and fold(part.leftarc) not in ("", "fp") for part in parts)
    notes = (Foreign.ARCS_IGNORED(),) if turned else ()
    return replace(read_ship(ours), notes=notes, foreign=True).hindered(*obstacles)


def _is_hangar(part: _Part) -> bool:
    return fold(part.name) == "hangar" and not part.israck


def _entries(part: _Part, notation: str, groups: list[str]) -> list[str] | None:
    """In our notation, or None if it is not refereed. A hangar takes the next of `groups`."""
    if _is_hangar(part):
        return [f"bay {groups.pop(0)}"]
    if fold(part.name) == "drive":
        return []
    if fold(part.name) == "ftl" and part.transfermass and not part.advanced:
        return ["ftl", f"tug {part.transfermass:g}"]
    if not notation:
        return None
    ratio = part.ratio or tool_names.BUILDER_BAY_RATIOS.get(fold(part.type), 1)
    bay_mass = math.ceil(part.capacity * ratio - TOLERANCE)
    return [notation.format(**_values(part), bay_mass=bay_mass, arcs=_arcs(part) if "{arcs}" in notation else "")]


def _values(part: _Part) -> Table:
    return {**msgspec.to_builtins(part), "modifier": fold(part.modifier).removeprefix("none")}


def _notation(part: _Part) -> str:
    name, values = fold(part.name), _values(part)
    field, choices = tool_names.BUILDER_CHOICES.get(name, ("", {}))
    if field not in _MODIFIERS and any(values[key] for key in _MODIFIERS):
        return ""
    return choices.get(fold(str(values[field])), "") if field else tool_names.BUILDER_SYSTEMS.get(name, "")


def _fields_of(part: _Part, notation: str) -> list[str]:
    name = fold(part.name)
    read = [key for key in re.findall(r"{(\w+)", notation) if key in _Part.__struct_encode_fields__]
    read += _ARC_FIELDS if "{arcs}" in notation else ()
    read += tool_names.BUILDER_CHOICES.get(name, ())[:1]
    return ["name", "id", *read, *tool_names.BUILDER_OTHER_FIELDS.get(name, ())]


def _arcs(part: _Part) -> str:
    first, count = tool_names.BUILDER_USUAL_ARCS.get(fold(part.name), ("F", 1))
    left = (part.leftarc or part.arc or first).upper()
    with about(Place.PART(name=part.name)):
        demand(left in ARCS, FileFault.NOT_ONE_OF, field="arc", known=ARCS, text=left)
    return " ".join(arc_run(left, part.numarcs or count))


def _full_name(part: _Part) -> str:
    flags = {"advanced": part.advanced, "area": part.area, "rack": part.israck, "tug": part.transfermass}
    size = f"class-{part.size}" if part.size > 1 else ""
    name = tool_names.OTHER_THAN_OURS.get(fold(part.name), part.name)
    return " ".join(filter(None, [*filter(flags.get, flags), part.modifier, part.type, part.range, size, name]))


def _groups(groups: list[_Group], hangars: list[str | int], obstacles: list[Reason]) -> list[str]:
    """The type in each hangar, in order, and then any that found no room."""
    kinds = [""] * len(hangars)
    for group in sorted(groups, key=lambda group: group.hangar not in hangars):
        traits = [fold(word) for word in (group.type, *group.mods)]
        kind = " ".join(word for word in traits if word not in ("", "standard")) or "standard"
        if fold(group.skill) != "standard":
            obstacles.append(Foreign.PILOT(skill=fold(group.skill)))
        if group.number != GROUP_SIZE:
            obstacles.append(Foreign.GROUP_SIZE(number=group.number, usual=GROUP_SIZE))
        free = [place for place, held in enumerate(kinds) if not held]
        if kind not in FIGHTER_TYPES:
            obstacles.append(Foreign.GROUP_TYPE(kind=kind, known=list(FIGHTER_TYPES)))
        elif free:
            kinds[min(free, key=lambda place: hangars[place] != group.hangar)] = kind
        else:
            kinds.append(kind)
    return kinds


class _Placing(msgspec.Struct):
    object: Table | str
    id: str | int = ""
    owner: str | int = ""


class _State(msgspec.Struct):
    objects: list[Table] = []


class _Game(msgspec.Struct):
    """Its other fields are about the table, the players and the turn."""

    commands: list[Table]
    initialstate: _State = msgspec.field(default_factory=_State)


def read_game(document: Any) -> list[Fleet]:
    """A fleet for each player."""
    game = convert(document, _Game)
    placings = [one for one in game.initialstate.objects if fold(str(one.get("objtype"))) == "ship"]
    played = set()
    for command in game.commands:
        name = fold(str(command.get("name")))
        if name == "placeship":
            placings.append(command)
        elif name != "moveship":
            played |= {value for key, value in command.items() if key != "name" and isinstance(value, str)}
    demand(placings, Foreign.NOTHING_PLACED)
    check_ship_count(len(placings))
    by_owner: dict[str, list[Table]] = {}
    for placing in placings:
        by_owner.setdefault(str(placing.get("owner", "")), []).append(placing)
    return [read_each(owner if len(own) > 1 else "", own, partial(_placed, played)) for owner, own in by_owner.items()]


def _placed(played: set[str], written: Table, number: int) -> Imported:
    """`played` holds the ids that the game's later commands name."""
    with about(ship_label({"id": written.get("id")}, number)):
        placing = convert(written, _Placing)
        # Early versions keep the ship as JSON inside a string.
        table = parse(placing.object) if isinstance(placing.object, str) else placing.object
    if isinstance(table, dict) and not table.get("name"):
        table["name"] = table.get("class") or placing.id
    with about(ship_label(table, number)):
        ship = read_built(table)
    ship = ship.hindered(*not_understood(written, (*_Placing.__struct_fields__, *_HARMLESS_IN_A_PLACING)))
    return replace(ship, notes=(*ship.notes, Foreign.AS_PLACED())) if placing.id in played else ship
