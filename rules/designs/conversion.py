"""Damage that was counted under one rule set, counted under another."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.basics.geometry import divide_up
from rules.designs.system import CORE_SYSTEMS
from rules.designs.wear import Wear

if TYPE_CHECKING:
    from rules.designs.design import Design


def converted(old: "Design", new: "Design") -> Wear:
    """Each loss keeps its share, rounded against the ship, which keeps its last box and its last crew unit."""
    wear = old.wear

    def boxes(lost: int) -> int:
        return divide_up(lost * new.rules.doubling, old.rules.doubling)

    gone = min(boxes(wear.damage + wear.biomass_spent), new.boxes - 1)
    damage = min(boxes(wear.damage), gone)
    shots = ((name, divide_up(spent * new.full_loads[name], old.full_loads[name])) for name, spent in wear.shots_spent)
    lacked = [name for name in wear.down if name in CORE_SYSTEMS and name not in new.core_systems]
    starved = [name for name in new.parts_lost(damage) if name not in wear.down]
    result = replace(
        new.wear,
        damage=damage,
        armour_lost=tuple(map(boxes, wear.armour_lost)),
        down=tuple(sorted(name for name in (*wear.down, *starved) if name not in lacked)),
        wrecked=tuple(name for name in wear.wrecked if name not in lacked),
        crew_lost=_crew_lost(old, new, damage),
        shots_spent=tuple(shots),
        fighters_lost=wear.fighters_lost,
        biomass_spent=gone - damage,
    )
    for name in lacked:
        result = _with_stand_in(new, result, for_good=name in wear.wrecked)
    # Half of a ship's only box cannot be crossed off, and converting must not mend it.
    return result or _with_stand_in(new, result, for_good=False)


def _crew_lost(old: "Design", new: "Design", damage: int) -> int:
    """Those in the lost boxes, and a like share of any others."""
    others = max(0, old.wear.crew_lost - old.crew_within(old.wear.damage))
    share = divide_up(others * old.rules.mass_a_crew_unit, new.rules.mass_a_crew_unit)
    return min(new.crew_within(damage) + share, max(0, len(new.crew_boxes) - 1))


def _with_stand_in(design: "Design", wear: Wear, for_good: bool) -> Wear:
    """For a loss that the new rules cannot show: a fire control fails or, if none works, the drive takes a hit."""
    controls = [control.id for control in design.fitted("fc") if control.id not in wear.down]
    lost = (controls or ["drive"] * (2 - wear.down.count("drive")))[:1]
    wrecked = (*wear.wrecked, *lost) if for_good else wear.wrecked
    return replace(wear, down=tuple(sorted((*wear.down, *lost))), wrecked=tuple(sorted(wrecked)))
