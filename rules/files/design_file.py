"""One design in our own format, with the damage that it starts with, read and written."""

import json
from collections import Counter
from enum import auto
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.basics.errors import demand
from rules.basics.reasons import Why
from rules.basics.rule_choice import RuleChoice, read_rules
from rules.basics.text import fold, shortened, tidy
from rules.designs.book_words import read_outfit
from rules.designs.catalogue import EQUIPMENT
from rules.designs.design import ROW_CHOICES, USUAL_ROWS, Design
from rules.designs.notation import write_systems
from rules.designs.wear import Wear
from rules.files.fields import convert, is_neutral, without
from rules.files.imported import MAX_NAME, Imported
from rules.files.reasons import FileFault, Trait, about, refuse_first
from rules.pieces.losses import settled

MAX_MASS = 1000
MAX_THRUST = 20
MAX_LAYERS = 10
_SYSTEMS_A_LINE = 12

Mass = Annotated[int, msgspec.Meta(ge=1, le=MAX_MASS)]
Boxes = Annotated[int, msgspec.Meta(ge=0, le=MAX_MASS)]
Count = Annotated[int, msgspec.Meta(ge=0)]


class WearFault(Why):
    DESTROYED = auto()
    NO_LAYER = auto()
    NO_CREW = auto()
    NO_CREW_LEFT = auto()
    WRITTEN_DRIVE = auto()
    NO_SYSTEM = auto()
    TOO_OFTEN = auto()
    MORE_THAN_HELD = auto()


class WearTable(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    damage: Count = 0
    armour_lost: list[Count] | Count = []
    down: list[str] = []
    wrecked: list[str] = []
    crew_lost: Count = 0
    shots_spent: dict[str, Count] = {}
    fighters_lost: dict[str, Count] = {}
    biomass_spent: Count = 0
    counted_under: str = ""


def read_wear(table: WearTable, design: Design) -> Wear:
    """A wrecked system is down too, whether or not it is listed as both."""
    if table.counted_under:
        with about("counted_under"):
            design = design.under(read_rules(table.counted_under).rules)
    down, wrecked = tuple(map(fold, table.down)), tuple(map(fold, table.wrecked))
    layers = [table.armour_lost] if isinstance(table.armour_lost, int) else table.armour_lost
    wear = Wear(
        damage=table.damage,
        armour_lost=tuple(layers) if any(layers) else (),
        down=(*down, *(Counter(wrecked) - Counter(down)).elements()),
        wrecked=wrecked,
        crew_lost=table.crew_lost,
        shots_spent=tuple(table.shots_spent.items()),
        fighters_lost=tuple(table.fighters_lost.items()),
        biomass_spent=table.biomass_spent,
        standard=design.standard,
    )
    _check_wear(wear, design)
    return wear


def _check_wear(wear: Wear, design: Design) -> None:
    demand(wear.damage < design.boxes, WearFault.DESTROYED, damage=wear.damage, boxes=design.boxes)
    for feature in EQUIPMENT:
        refuse_first(feature.wear_faults(wear, design))
    demand(len(wear.armour_lost) <= len(design.armour), WearFault.NO_LAYER, layer=len(design.armour) + 1)
    for layer, (lost, designed) in enumerate(zip(wear.armour_lost, design.armour, strict=False), 1):
        boxes, name = design.rules.doubling * designed, f"layer {layer}"
        demand(lost <= boxes, WearFault.MORE_THAN_HELD, key="armour_lost", number=lost, full=boxes, name=name)
    if wear.crew_lost:
        demand(design.crewed, WearFault.NO_CREW)
        units = len(design.crew_boxes)
        demand(wear.crew_lost < units, WearFault.NO_CREW_LEFT, lost=wear.crew_lost, units=units)
    for key, names in (("wrecked", wear.wrecked), ("down", wear.down)):
        for name, hits in Counter(names).items():
            demand(all(name != node.id for node in design.fitted("drive")), WearFault.WRITTEN_DRIVE, key=key)
            known = (*design.by_id, "drive", *(design.parts or design.core_systems))
            demand(name in known, WearFault.NO_SYSTEM, key=key, name=name)
            demand(hits <= 1 + (name == "drive"), WearFault.TOO_OFTEN, key=key, name=name)
    shots = ("shots_spent", wear.shots_spent, design.full_loads)
    fighters = ("fighters_lost", wear.fighters_lost, design.full_groups)
    for key, tally, full in (shots, fighters):
        for name, number in tally:
            demand(name in full, WearFault.NO_SYSTEM, key=key, name=name)
            demand(number <= full[name], WearFault.MORE_THAN_HELD, key=key, number=number, full=full[name], name=name)


def wear_lines(wear: Wear) -> list[str]:
    """In TOML. System ids need neither quoting as keys nor escaping."""
    lines = []
    for key, value in msgspec.structs.asdict(wear).items():
        if value and key in ("shots_spent", "fighters_lost"):
            lines.append(f"{key} = {{ {', '.join(f'{name} = {number}' for name, number in value)} }}")
        elif value and key != "standard":
            lines.append(f"{key} = {quoted(value)}")
    rules = RuleChoice.STANDARD if wear.standard else RuleChoice.HIGH_RES
    return [*lines, f"counted_under = {quoted(rules.value)}"] if lines else []


class _Table(WearTable, forbid_unknown_fields=True):
    name: str | int
    mass: Mass
    hull: Mass
    thrust: Annotated[int, msgspec.Meta(ge=0, le=MAX_THRUST)]
    armour: Annotated[list[Boxes], msgspec.Meta(max_length=MAX_LAYERS)] | Boxes = []
    advanced: bool = False
    systems: list[str] = []
    rows: int = USUAL_ROWS
    points: Count = 0
    notes: str = ""


DESIGN_FIELDS = tuple(field for field in _Table.__struct_fields__ if field not in WearTable.__struct_fields__)


def read_name(written: object, what: str, longest: int = MAX_NAME) -> str:
    name = shortened(str(written), longest)
    demand(name, FileFault.BLANK_NAME, what=what)
    return name


def read_design(table: Any) -> Design:
    """For a battle or a scenario, which has nowhere to say what was assumed."""
    ship = read_ship(table)
    refuse_first(ship.obstacles or ship.differences)
    refuse_first(Trait.ARCS_UNSAID(example=assumption) for assumption in ship.assumed)
    return ship.design


def read_ship(table: Any) -> Imported:
    if isinstance(table, dict):
        said = without(table, "class")
        table = {key: value for key, value in said.items() if key in _Table.__struct_fields__ or not is_neutral(value)}
    found = convert(table, _Table)
    systems, assumed = read_outfit(filter(None, found.systems))
    layers = [found.armour] if isinstance(found.armour, int) else found.armour
    while layers and not layers[-1]:
        layers.pop()
    name = read_name(found.name, "ship")
    design = Design(name, found.mass, found.hull, found.thrust, tuple(layers), found.advanced, systems).finished
    if found.rows in ROW_CHOICES:
        design = replace(design, hull_rows=found.rows)
    if wear := read_wear(found, design):
        design = design.with_wear(settled(design, wear))
    # A hull of two boxes fills two rows, however it is built.
    rows_fit = min(found.rows, found.hull) == min(design.hull_rows, found.hull)
    return Imported(
        design,
        obstacles=() if rows_fit else (Trait.HULL_ROWS(rows=found.rows, known=ROW_CHOICES),),
        name_was_cut=len(tidy(str(found.name))) > MAX_NAME,
        assumed=assumed,
        stated_points=found.points,
    )


def quoted(value: object) -> str:
    """JSON's strings and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)


def write_design(design: Design) -> str:
    lines = [f"name = {quoted(design.name)}", f"mass = {design.mass}", f"hull = {design.hull}"]
    if design.hull_rows != USUAL_ROWS:
        lines.append(f"rows = {design.hull_rows}")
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
