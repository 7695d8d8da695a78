"""One design in our own format, read and written."""

import json
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.reasons import Reason
from rules.basics.text import shortened, tidy
from rules.designs.book_words import read_outfit
from rules.designs.design import Design
from rules.designs.notation import write_systems
from rules.files.fields import convert, is_neutral
from rules.files.imported import MAX_NAME, Imported
from rules.files.reasons import Trait, Unplaced, refuse_first
from rules.files.wear_file import WearTable, read_wear, wear_lines
from rules.pieces.losses import settled

MAX_MASS = 1000
MAX_THRUST = 20
MAX_LAYERS = 10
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


def read_name(written: object, what: Reason | str, longest: int = MAX_NAME) -> str:
    name = shortened(str(written), longest)
    if not name:
        raise InputError(Unplaced.BLANK_NAME(what=what))
    return name


def read_design(table: Any) -> Design:
    """For a battle or a scenario, which has nowhere to say what was assumed."""
    ship = read_ship(table)
    refuse_first(ship.obstacles or ship.differences)
    if ship.assumed:
        raise InputError(Trait.ARCS_UNSAID(example=ship.assumed[0]))
    return ship.design


def read_ship(table: Any) -> Imported:
    if isinstance(table, dict):
        table = {key: value for key, value in table.items() if not _is_harmless(key, value)}
    found = convert(table, _Table)
    systems, assumed = read_outfit(filter(None, found.systems))
    layers = [found.armour] if isinstance(found.armour, int) else found.armour
    while layers and not layers[-1]:
        layers.pop()
    name = shortened(str(found.name), MAX_NAME)
    if not name:
        raise InputError(Trait.NAMELESS())
    design = Design(name, found.mass, found.hull, found.thrust, tuple(layers), found.advanced, systems).finished
    if wear := read_wear(found, design):
        design = design.with_wear(settled(design, wear))
    # A hull of three boxes fills three rows, however it is built.
    rows_fit = min(found.rows, found.hull) == min(ROWS_AS_DESIGNED, found.hull)
    return Imported(
        design,
        obstacles=() if rows_fit else (Trait.HULL_ROWS(rows=found.rows, usual=ROWS_AS_DESIGNED),),
        name_was_cut=len(tidy(str(found.name))) > MAX_NAME,
        assumed=assumed,
        stated_points=found.points,
    )


def _is_harmless(key: str, value: Any) -> bool:
    return key == "class" or (key not in _Table.__struct_fields__ and is_neutral(value))


def quoted(value: object) -> str:
    """JSON's strings and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)


def write_design(design: Design) -> str:
    lines = [f"name = {quoted(design.name)}", f"mass = {design.mass}", f"hull = {design.hull}"]
    if design.armour:
        lines.append(f"armour = {quoted(design.armour)}")
    lines.append(f"thrust = {design.thrust}")
    # Some builds always have an advanced drive.
    if design.advanced and not replace(design, advanced=False).finished.advanced:
        lines.append("advanced = true")
    # A box in Discord would break too long a line in the middle of a system.
    entries = list(map(quoted, write_systems(design.systems)))
    rows = [", ".join(entries[start : start + _SYSTEMS_A_LINE]) for start in range(0, len(entries), _SYSTEMS_A_LINE)]
    return "\n".join([*lines, "systems = [" + ",\n  ".join(rows) + "]", *wear_lines(design.wear), ""])
