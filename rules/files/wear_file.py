"""The damage that a ship starts with, as fleet and battle files write it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated

import msgspec

from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.designs.biology import generators
from rules.designs.design import Design
from rules.designs.system import CORE_SYSTEMS
from rules.designs.wear import Tally, Wear

Count = Annotated[int, msgspec.Meta(ge=0)]


class WearTable(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    damage: Count = 0
    armour_lost: list[Count] | Count = []
    down: list[str] = []
    wrecked: list[str] = []
    crew_lost: Count = 0
    shots_spent: dict[str, Count] = {}
    fighters_lost: dict[str, Count] = {}
    biomass_spent: Count = 0


def read_wear(table: WearTable, design: Design, where: str) -> Wear:
    """A wrecked system is down too, whether or not it is listed as both."""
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
    )
    if fault := next(_faults(wear, design), None):
        raise InputError(f"{where}: {fault}")
    return wear


def _faults(wear: Wear, design: Design) -> Iterator[str]:
    if wear.damage >= design.boxes:
        yield f"damage of {wear.damage} would destroy its {design.boxes} hull boxes"
    if wear.biomass_spent and not design.bioship:
        yield "biomass_spent is given, but only a bioship has biomass"
    if wear.damage + wear.biomass_spent >= design.boxes:
        yield f"biomass_spent of {wear.biomass_spent} would use up the {design.boxes - wear.damage} hull boxes left"
    if len(wear.armour_lost) > len(design.armour):
        yield f"armour_lost lists too many layers: it has no armour layer {len(design.armour) + 1}"
    for layer, (lost, boxes) in enumerate(zip(wear.armour_lost, design.armour, strict=False), 1):
        if lost > 2 * boxes:
            yield f"armour_lost of {lost} is more than the {2 * boxes} boxes of layer {layer}"
    if wear.crew_lost and not design.crewed:
        yield "crew_lost is given, but it has no crew"
    if wear.crew_lost and wear.crew_lost >= len(design.crew_boxes):
        yield f"crew_lost of {wear.crew_lost} would leave none of its {len(design.crew_boxes)} crew units"
    yield from _system_faults("wrecked", wear.wrecked, design)
    yield from _system_faults("down", wear.down, design)
    yield from _tally_faults("shots_spent", wear.shots_spent, design.full_loads, "system with limited shots")
    yield from _tally_faults("fighters_lost", wear.fighters_lost, design.full_groups, "bay with fighters")


def _system_faults(key: str, names: tuple[str, ...], design: Design) -> Iterator[str]:
    for name, hits in Counter(names).items():
        if name in (node.id for node in design.fitted("drivenode")):
            yield f"under {key}, a drive node is written drive, once for each hit"
        if name not in (*design.by_id, "drive", *(generators(design) or CORE_SYSTEMS)):
            yield f"{key} lists {name[:40]}, and it has no such system"
        if hits > 1 + (name == "drive"):
            yield f"{key} lists {name} too often"


def _tally_faults(key: str, tally: Tally, full: Mapping[str, int], holder: str) -> Iterator[str]:
    for name, number in tally:
        if name not in full:
            yield f"{key} lists {name[:40]}, and it has no {holder} called that"
        elif number > full[name]:
            yield f"{key} of {number} is more than the {full[name]} that {name} holds"


def wear_lines(wear: Wear) -> list[str]:
    """In TOML. System ids need neither quoting as keys nor escaping."""
    lines = []
    for key, value in msgspec.structs.asdict(wear).items():
        if value and key in ("shots_spent", "fighters_lost"):
            lines.append(f"{key} = {{ {', '.join(f'{name} = {number}' for name, number in value)} }}")
        elif value:
            lines.append(f"{key} = {msgspec.json.format(msgspec.json.encode(value), indent=0).decode()}")
    return lines
