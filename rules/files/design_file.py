"""One design in our own format, read and written."""

import json
from typing import Annotated, Any

import msgspec

from rules.basics.errors import InputError
from rules.basics.text import shortened, tidy
from rules.designs.biology import as_grown
from rules.designs.design import Design
from rules.designs.notation import read_systems, write_systems
from rules.designs.outfit import Outfit
from rules.files.document import convert
from rules.files.imported import Imported
from rules.files.wear_file import WearTable, read_wear, wear_lines
from rules.pieces.losses import settled

MAX_MASS = 1000
MAX_THRUST = 20
MAX_LAYERS = 10
MAX_NAME = 40
_SYSTEMS_A_LINE = 12

Mass = Annotated[int, msgspec.Meta(ge=1, le=MAX_MASS)]
Boxes = Annotated[int, msgspec.Meta(ge=0, le=MAX_MASS)]


class _Table(WearTable, forbid_unknown_fields=True):
    name: str | int
    mass: Mass
    hull: Mass
    thrust: Annotated[int, msgspec.Meta(ge=0, le=MAX_THRUST)]
    armour: Annotated[list[Boxes], msgspec.Meta(max_length=MAX_LAYERS)] | Boxes = []
    advanced: bool = False
    systems: list[str] = []


DESIGN_FIELDS = tuple(field for field in _Table.__struct_fields__ if field not in WearTable.__struct_fields__)


def read_name(written: object, what: str, longest: int = MAX_NAME) -> str:
    if not (name := shortened(str(written), longest)):
        raise InputError(f"{what}: name: it is blank")
    return name


def ship_label(table: Any, number: int) -> str:
    """What to call a ship in an error, before it is known to be sound."""
    name = shortened(str(table.get("name") or table.get("id") or ""), MAX_NAME) if isinstance(table, dict) else ""
    return f'ship "{name}"' if name else f"ship {number}"


def read_design(table: Any, where: str) -> Design:
    """For a battle or a scenario, which has nowhere to say what was assumed."""
    ship = read_ship(table, where)
    if ship.assumed:
        raise InputError(f"{where}: systems: it needs its arcs and types written out, such as {ship.assumed[0]}")
    return ship.design


def read_ship(table: Any, where: str) -> Imported:
    found, outfit = convert(table, _Table, where), Outfit()
    try:
        for entry in filter(None, found.systems):
            outfit.add(entry)
        systems = read_systems(outfit.entries())
    except InputError as error:
        raise InputError(f"{where}: systems: {error}") from None
    layers = [found.armour] if isinstance(found.armour, int) else found.armour
    while layers and not layers[-1]:
        layers.pop()
    name = read_name(found.name, where)
    design = Design(name, found.mass, found.hull, found.thrust, tuple(layers), found.advanced, systems)
    design = as_grown(design)
    if wear := read_wear(found, design, where):
        design = design.with_wear(settled(design, wear))
    was_cut = len(tidy(str(found.name))) > MAX_NAME
    return Imported(design, name_was_cut=was_cut, assumed=tuple(dict.fromkeys(outfit.assumed)))


def quoted(value: object) -> str:
    """JSON's strings and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)


def write_design(design: Design) -> str:
    lines = [f"name = {quoted(design.name)}", f"mass = {design.mass}", f"hull = {design.hull}"]
    if design.armour:
        lines.append(f"armour = {quoted(design.armour)}")
    lines.append(f"thrust = {design.thrust}")
    if design.advanced and not design.bioship:
        lines.append("advanced = true")
    # A box in Discord would break too long a line in the middle of a system.
    entries = list(map(quoted, write_systems(design.systems)))
    rows = [", ".join(entries[start : start + _SYSTEMS_A_LINE]) for start in range(0, len(entries), _SYSTEMS_A_LINE)]
    return "\n".join([*lines, "systems = [" + ",\n  ".join(rows) + "]", *wear_lines(design.wear), ""])
