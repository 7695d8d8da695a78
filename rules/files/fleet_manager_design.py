"""One design from FullThrustFleetManager. Each field is read, is listed as harmless, or refuses the ship."""

from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.designs.notation import MAX_SYSTEMS
from rules.designs.system import System
from rules.files.design_file import read_ship
from rules.files.document import convert
from rules.files.field_faults import lacking, not_understood
from rules.files.fleet_manager_systems import Fitter
from rules.files.imported import Imported

_LATER_RULES = {"ftcd": "Cross Dimensions", "ftpc": "Project Continuum"}
_RACES = ("human", "kravak", "phalon", "savasku")
_HARMLESS = (
    *("schema_version", "id", "faction", "type_label", "type_code", "allow_rule_breaking", "layout_hints"),
    *("notes", "modified"),
)


class _Source(msgspec.Struct):
    """The rest of it says which book or page the design came from."""

    npv_book: int = 0


class _Design(msgspec.Struct):
    tmf: int
    hull_boxes: int
    name: str | int = ""
    ruleset: str = "fb"
    race: str = "human"
    hull_kind: str = "warship"
    hull_rows: int = 4
    armour: int = 0
    armour_layers: list[int] = []
    thrust: int = 0
    ftl: bool = False
    streamlining: str = "none"
    drive_advanced: bool = False
    hull_advanced: bool = False
    ftl_advanced: bool = False
    stealth_hull: int = 0
    armour_regen: bool = False
    systems: Annotated[list[dict[str, Any]], msgspec.Meta(max_length=MAX_SYSTEMS)] = []
    default_loadout: dict[str, Any] = {}
    source: _Source = msgspec.field(default_factory=_Source)


class Fitted(NamedTuple):
    ship: Imported
    systems: dict[str, list[System]]
    """What each of the file's systems became, by its `uid`."""


def read_fitted(table: Any, where: str, loadout: dict[str, Any] | None = None) -> Fitted:
    """`loadout` is a ship's own, in place of its design's."""
    rules = fold(str(table.get("ruleset", "fb")))
    if rules == "ft2":
        raise InputError(f"{where}: it is built by the second edition's masses; rebuild it under the Fleet Books")
    unread = not_understood(table, (*_Design.__struct_fields__, *_HARMLESS))
    design = convert(table, _Design, where)
    race = fold(design.race).replace("'", "").replace("_", "")
    fitter = Fitter(design.default_loadout if loadout is None else loadout, where)
    fitter.fit("", *_built_in(design, race))
    fitter.fit_all(design.systems)
    ours = {
        "name": design.name or "Unnamed",
        "mass": design.tmf,
        "hull": design.hull_boxes,
        "rows": design.hull_rows,
        "armour": design.armour_layers if any(design.armour_layers) else design.armour,
        "thrust": design.thrust,
        "advanced": design.drive_advanced or race == "kravak",
        "systems": [entry for _, entry in fitter.entries],
    }
    ship = read_ship(ours, where)
    if rules in _LATER_RULES:
        fitter.notes.append(
            f"was built under {_LATER_RULES[rules]}, and is weighed, priced and played here by the Fleet Books, "
            "so its price may differ"
        )
    systems: dict[str, list[System]] = {}
    for (uid, _), system in zip(fitter.entries, ship.design.systems, strict=True):
        systems.setdefault(uid, []).append(system)
    ship = replace(
        ship,
        obstacles=tuple(dict.fromkeys((*ship.obstacles, *_obstacles(design, rules, race), *unread, *fitter.obstacles))),
        assumed=(*ship.assumed, *fitter.assumed),
        notes=tuple(dict.fromkeys(fitter.notes)),
        stated_points=design.source.npv_book,
        foreign=True,
    )
    return Fitted(ship, systems)


def _built_in(design: _Design, race: str) -> list[str]:
    """Our systems that the file gives as figures. Every Sa'Vasku ship has a drive node, so the file lists none."""
    streamlining = fold(design.streamlining)
    return [
        *(["ftl"] if design.ftl else []),
        *([f"streamlining {streamlining}"] if streamlining not in ("", "none") else []),
        *(["drivenode"] if race == "savasku" else []),
    ]


def _obstacles(design: _Design, rules: str, race: str) -> list[str]:
    later = {
        "an advanced hull": design.hull_advanced,
        "an advanced FTL drive": design.ftl_advanced and design.ftl,
        "a stealth hull that takes no mass": design.stealth_hull,
        "regenerative armour": design.armour_regen,
        f'a hull of the kind "{design.hull_kind[:40]}"': fold(design.hull_kind) not in ("warship", "merchant"),
    }
    found = [lacking(what) for what, present in later.items() if present]
    if rules != "fb" and rules not in _LATER_RULES:
        found.append(f'is built under the rule set "{design.ruleset[:40]}", which is not known here')
    if race not in _RACES:
        found.append(f'is built by the race "{design.race[:40]}", which is not known here')
    layered = sum(design.armour_layers)
    if layered and design.armour not in (0, layered):
        found.append(f"has {design.armour} armour in all, and {layered} in its layers")
    return found
