"""The damage that a ship starts with, as fleet and battle files write it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated

import msgspec

from rules.basics.reasons import Reason
from rules.basics.text import fold
from rules.designs.catalogue import EQUIPMENT
from rules.designs.design import Design
from rules.designs.system import CORE_SYSTEMS
from rules.designs.wear import Tally, Wear
from rules.files.reasons import WearFault, refuse_first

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


def read_wear(table: WearTable, design: Design) -> Wear:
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
    refuse_first(_faults(wear, design))
    return wear


def _faults(wear: Wear, design: Design) -> Iterator[Reason]:
    if wear.damage >= design.boxes:
        yield WearFault.DESTROYED(damage=wear.damage, boxes=design.boxes)
    for feature in EQUIPMENT:
        yield from feature.wear_faults(wear, design)
    if len(wear.armour_lost) > len(design.armour):
        yield WearFault.NO_LAYER(layer=len(design.armour) + 1)
    for layer, (lost, designed) in enumerate(zip(wear.armour_lost, design.armour, strict=False), 1):
        boxes = design.rules.doubling * designed
        if lost > boxes:
            yield WearFault.TOO_MUCH_ARMOUR(lost=lost, boxes=boxes, layer=layer)
    if wear.crew_lost and not design.crewed:
        yield WearFault.NO_CREW()
    if wear.crew_lost and wear.crew_lost >= len(design.crew_boxes):
        yield WearFault.NO_CREW_LEFT(lost=wear.crew_lost, units=len(design.crew_boxes))
    yield from _system_faults("wrecked", wear.wrecked, design)
    yield from _system_faults("down", wear.down, design)
    yield from _tally_faults("shots_spent", wear.shots_spent, design.full_loads)
    yield from _tally_faults("fighters_lost", wear.fighters_lost, design.full_groups)


def _system_faults(key: str, names: tuple[str, ...], design: Design) -> Iterator[Reason]:
    for name, hits in Counter(names).items():
        if name in (node.id for node in design.fitted("drive")):
            yield WearFault.WRITTEN_DRIVE(key=key)
        if name not in (*design.by_id, "drive", *(design.parts or CORE_SYSTEMS)):
            yield WearFault.NO_SYSTEM(key=key, name=name)
        if hits > 1 + (name == "drive"):
            yield WearFault.TOO_OFTEN(key=key, name=name)


def _tally_faults(key: str, tally: Tally, full: Mapping[str, int]) -> Iterator[Reason]:
    for name, number in tally:
        if name not in full:
            yield WearFault.NO_SYSTEM(key=key, name=name)
        elif number > full[name]:
            yield WearFault.MORE_THAN_HELD(key=key, number=number, full=full[name], name=name)


def wear_lines(wear: Wear) -> list[str]:
    """In TOML. System ids need neither quoting as keys nor escaping."""
    lines = []
    for key, value in msgspec.structs.asdict(wear).items():
        if value and key in ("shots_spent", "fighters_lost"):
            lines.append(f"{key} = {{ {', '.join(f'{name} = {number}' for name, number in value)} }}")
        elif value:
            lines.append(f"{key} = {msgspec.json.format(msgspec.json.encode(value), indent=0).decode()}")
    return lines
