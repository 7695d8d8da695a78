"""What a design is made of, which no name or label can change."""

from typing import get_args

from rules.basics.rule_choice import RuleChoice
from rules.designs.catalogue import CATALOGUE
from rules.designs.design import Design
from rules.designs.system import System
from rules.designs.system_type import Race

RACES: tuple[Race, ...] = get_args(Race)
ADVANCED_DRIVE, LAYERED_ARMOUR, HULL_ROWS = "advanced", "layers", "rows"
"""The kinds of what is built into a ship's frame, and so is no system."""

_FRAME_RACES: dict[str, Race] = {ADVANCED_DRIVE: "kravak", LAYERED_ARMOUR: "phalon"}
_HUMAN_SHELVES = ("guns", "defences", "missiles", "later")
_SHARED = ("fc", "adfc")
_NEEDS_SENSOR_RULES = ("enhanced", "superior", "array", "relay", "ecm", "areaecm", "weasel")
"""Not a decoy, which still draws a salvo."""


def components(design: Design) -> list[System]:
    """Its systems, and its frame in the same form."""
    frame = [System("", HULL_ROWS, design.hull_rows)]
    if design.advanced and design.crewed:
        frame.append(System("", ADVANCED_DRIVE))
    if design.armour[1:]:
        frame.append(System("", LAYERED_ARMOUR))
    return [*design.systems, *frame]


def _race_of(kind: str) -> Race | None:
    """None for what every race builds."""
    if kind not in CATALOGUE:
        return _FRAME_RACES.get(kind)
    item = CATALOGUE[kind]
    is_human = item.shelf in _HUMAN_SHELVES and kind not in _SHARED
    return item.race or ("human" if is_human else None)


def races_of(design: Design) -> list[Race]:
    """Each whose technology it has. With nobody's, it is human."""
    found = {design.build.race, *(_race_of(part.kind) for part in components(design))}
    return [race for race in RACES if race in found] or ["human"]


def wasted_gear(design: Design, rules: RuleChoice) -> list[System]:
    """R2: what it pays for that does nothing under those rules."""
    return [] if rules.sensors else [system for system in design.systems if system.kind in _NEEDS_SENSOR_RULES]
