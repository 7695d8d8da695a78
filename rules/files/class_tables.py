"""Ships that a TOML or JSON fleet file names by class: `design = "Lancer"`, perhaps with a `count`."""

from typing import Annotated, Any, NamedTuple

import msgspec

from rules.basics.errors import InputError
from rules.designs.notation import write_systems
from rules.files.class_list import Known, design_called, listing, no_such_design
from rules.files.design_file import ship_label
from rules.files.document import convert
from rules.files.imported import MAX_SHIPS_A_FILE

_FIGURES = {"mass", "hull", "thrust", "systems", "armour", "advanced", "rows", "tmf"}
_CLASS_KEYS = ("design", "class", "name")


class _Count(msgspec.Struct):
    count: Annotated[int, msgspec.Meta(ge=1, le=MAX_SHIPS_A_FILE)] = 1


class Counted(NamedTuple):
    table: Any
    times: int


def without_count(entry: Any, number: int, known: Known) -> Counted:
    """An entry may have a `count`, or be a line such as "2x Lancer"."""
    if isinstance(entry, str):
        line = listing(entry, known)
        return Counted({"design": line.words, "points": line.stated_points // (line.number or 1)}, line.number)
    if not isinstance(entry, dict):
        return Counted(entry, 1)
    times = convert(entry, _Count, ship_label(entry, number)).count
    return Counted({key: value for key, value in entry.items() if key != "count"}, times)


def is_by_class(table: Any) -> bool:
    return isinstance(table, dict) and not table.keys() & _FIGURES and bool(table.keys() & set(_CLASS_KEYS))


def written_out(table: dict[str, Any], where: str, known: Known) -> dict[str, Any]:
    """With its design's figures. A name beside its class is the ship's own."""
    key = next(key for key in _CLASS_KEYS if key in table)
    if not (design := design_called(str(table[key])[:200], known)):
        if key == "name":
            raise InputError(f"{where} needs its mass, hull and thrust, as {no_such_design(str(table[key]), known)}")
        raise InputError(f"{where}: {no_such_design(str(table[key]), known)}")
    rest = {other: value for other, value in table.items() if other not in (key, "name")}
    return {
        "called": table.get("name", "") if key != "name" else "",
        "fleet_only": True,
        **rest,
        "name": design.name,
        "mass": design.mass,
        "hull": design.hull,
        "thrust": design.thrust,
        "armour": list(design.armour),
        "advanced": design.advanced,
        "systems": write_systems(design.systems),
    }
