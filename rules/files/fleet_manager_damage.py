"""The damage that a ship has taken in a FullThrustFleetManager campaign, as our wear."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.designs.catalogue import CATALOGUE
from rules.designs.design import Design
from rules.designs.system import System
from rules.files.document import convert
from rules.files.field_faults import not_understood
from rules.files.fleet_manager_design import Fitted
from rules.files.imported import Imported
from rules.files.wear_file import Count, WearTable, read_wear
from rules.pieces.losses import settled

_DOUBLED = 2
"""The file counts boxes and salvos as designed, and wear counts them as played."""


class _Damage(msgspec.Struct):
    hull: Count = 0
    armour: Count = 0
    systems_out: list[str] = []
    drive_hits: Annotated[int, msgspec.Meta(ge=0, le=2)] = 0
    fighters_lost: dict[str, Count] = {}
    salvos_spent: dict[str, Count] = {}
    one_shot_used: list[str] = []


def with_damage(fitted: Fitted, table: dict[str, Any], where: str) -> Imported:
    ship, design = fitted.ship, fitted.ship.design
    damage = convert(table, _Damage, f"{where}, in its damage")
    obstacles = not_understood(table, _Damage.__struct_fields__, holder="its damage")
    if damage.hull >= design.hull:
        obstacles.append("has lost all its hull boxes")
    if damage.armour > sum(design.armour):
        obstacles.append(f"has lost {damage.armour} armour, and had only {sum(design.armour)}")
    down = ["drive"] * damage.drive_hits
    for uid in dict.fromkeys(damage.systems_out):
        systems = fitted.systems.get(uid, [])
        if not systems or not CATALOGUE[systems[0].kind].can_fail:
            obstacles.append(f"has {_named(uid, systems)} knocked out, which cannot be carried over")
        down += [system.id for system in systems]
    shots = {uid: _DOUBLED * salvos for uid, salvos in damage.salvos_spent.items()}
    shots |= dict.fromkeys(damage.one_shot_used, _DOUBLED)
    wear = WearTable(
        damage=_DOUBLED * damage.hull,
        armour_lost=_from_the_outside(design, damage.armour),
        down=down,
        shots_spent=_shared_out(shots, fitted, design.full_loads, "shots", obstacles),
        fighters_lost=_shared_out(damage.fighters_lost, fitted, design.full_groups, "fighters", obstacles),
    )
    if obstacles:
        return replace(ship, obstacles=tuple(obstacles))
    return replace(ship, design=design.with_wear(settled(design, read_wear(wear, design, where))))


def _named(uid: str, systems: list[System]) -> str:
    return f"its {CATALOGUE[systems[0].kind].title}" if systems else f'an unlisted system ("{uid[:40]}")'


def _from_the_outside(design: Design, lost: int) -> list[int]:
    layers = []
    for boxes in reversed(design.armour):
        layers.append(_DOUBLED * min(boxes, lost))
        lost = max(0, lost - boxes)
    return layers[::-1]


def _shared_out(
    losses: Mapping[str, int], fitted: Fitted, full: Mapping[str, int], what: str, obstacles: list[str]
) -> dict[str, int]:
    """One of the file's hangars or magazines may be several of ours, which are emptied in order."""
    shares = {}
    for uid, lost in losses.items():
        systems = fitted.systems.get(uid, [])
        for system in systems:
            if share := min(lost, full.get(system.id, 0)):
                shares[system.id] = share
                lost -= share
        if lost:
            obstacles.append(f"has lost more {what} than {_named(uid, systems)} holds here")
    return shares
