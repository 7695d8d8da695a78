"""One design in our own format, read and written."""

import json
from typing import Annotated, Any

import msgspec

from rules.basics.errors import InputError
from rules.basics.text import count, shortened, tidy
from rules.designs.biology import as_grown
from rules.designs.design import Design
from rules.designs.notation import read_systems, write_systems
from rules.designs.outfit import Outfit
from rules.files.document import convert
from rules.files.field_faults import is_neutral
from rules.files.imported import Imported
from rules.files.wear_file import WearTable, read_wear, wear_lines
from rules.pieces.losses import settled

MAX_MASS = 1000
MAX_THRUST = 20
MAX_LAYERS = 10
MAX_NAME = 40
ROWS_AS_DESIGNED = 4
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
    rows: int = ROWS_AS_DESIGNED
    points: Annotated[int, msgspec.Meta(ge=0)] = 0
    notes: str = ""


DESIGN_FIELDS = tuple(field for field in _Table.__struct_fields__ if field not in WearTable.__struct_fields__)


def read_name(written: object, what: str, longest: int = MAX_NAME) -> str:
    if not (name := shortened(str(written), longest)):
        raise InputError(f"the {what} needs a name, and this one is blank")
    return name


def ship_label(table: Any, number: int) -> str:
    """What to call a ship in an error, before it is known to be sound."""
    written = next(filter(None, map(table.get, ("name", "id"))), "") if isinstance(table, dict) else ""
    name = shortened(str(written), MAX_NAME) if isinstance(written, str | int) else ""
    return f'ship "{name}"' if name else f"ship {number}"


def read_design(table: Any, where: str) -> Design:
    """For a battle or a scenario, which has nowhere to say what was assumed."""
    ship = read_ship(table, where)
    if faults := ship.obstacles or ship.differences:
        raise InputError(f"{where} {faults[0]}")
    if ship.assumed:
        raise InputError(f"{where} needs its arcs and types written out, such as {ship.assumed[0]}")
    return ship.design


def read_ship(table: Any, where: str) -> Imported:
    if isinstance(table, dict):
        table = {key: value for key, value in table.items() if not _is_harmless(key, value)}
    found, outfit = convert(table, _Table, where), Outfit()
    try:
        for entry in filter(None, found.systems):
            outfit.add(entry)
        systems = read_systems(outfit.entries())
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    layers = [found.armour] if isinstance(found.armour, int) else found.armour
    while layers and not layers[-1]:
        layers.pop()
    if not (name := shortened(str(found.name), MAX_NAME)):
        raise InputError(f"{where} needs a name")
    design = Design(name, found.mass, found.hull, found.thrust, tuple(layers), found.advanced, systems)
    design = as_grown(design)
    if wear := read_wear(found, design, where):
        design = design.with_wear(settled(design, wear))
    return Imported(
        design,
        obstacles=_rows_obstacles(found.rows, found.hull),
        name_was_cut=len(tidy(str(found.name))) > MAX_NAME,
        assumed=tuple(dict.fromkeys(outfit.assumed)),
        stated_points=found.points,
    )


def _is_harmless(key: str, value: Any) -> bool:
    return key == "class" or (key not in _Table.__struct_fields__ and is_neutral(value))


def _rows_obstacles(rows: int, hull: int) -> tuple[str, ...]:
    """A hull of three boxes fills three rows, however it is built."""
    if min(rows, hull) == min(ROWS_AS_DESIGNED, hull):
        return ()
    return (f"has {count(rows, 'hull row')}, and a design here has {ROWS_AS_DESIGNED}",)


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
