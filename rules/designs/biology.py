"""B1 and B3: what a bioship may carry, and what its power buys."""

from msgspec.structs import replace

from rules.designs.catalogue import percent, system_mass
from rules.designs.design import Design

ORGANS = ("generator", "drivenode", "stinger", "pod", "spicule", "cortex", "womb", "screennode")
_SHARED_WITH_OTHERS = ("ftl", "enhanced", "superior", "ecm", "areaecm", "weasel", "decoy", "stealth", "relay")
GENERATORS = ("generator1", "generator2", "generator3", "generator4")
TOP_THRUST = 20


def as_grown(design: Design) -> Design:
    """With what follows from having a generator: no crew, and an advanced drive."""
    if design.bioship:
        return replace(design, crewed=False, advanced=True)
    # The designer has just taken out its last generator.
    return design if design.crewed else replace(design, crewed=True, advanced=False)


def generators(design: Design) -> dict[str, int]:
    """The power of each of the four, the larger last."""
    if not design.bioship:
        return {}
    power = sum(system.size for system in design.fitted("generator"))
    return {name: (power + place) // len(GENERATORS) for place, name in enumerate(GENERATORS)}


def organ_mass(design: Design, kind: str) -> int:
    """Of one of that kind; 0 if there is none."""
    return next((system_mass(system, design.mass) for system in design.fitted(kind)), 0)


def thrust_cost(design: Design, thrust: int, drive_hits: int = 0) -> int:
    return percent(design.mass, 2 * thrust) * (2 if drive_hits else 1) if thrust else 0


def thrust_bought(design: Design, power: int, drive_hits: int = 0) -> int:
    if drive_hits > 1 or not design.fitted("drivenode"):
        return 0
    # The inverse of `thrust_cost`, since a course search asks very often.
    paid = power // (2 if drive_hits else 1)
    return min(TOP_THRUST, (100 * paid + 49) // (2 * design.mass)) if paid > 0 else 0


def top_thrust(design: Design) -> int:
    """Of any design, undamaged."""
    return thrust_bought(design, sum(generators(design).values())) if design.bioship else design.thrust


def biology_faults(design: Design) -> list[str]:
    if not design.bioship:
        return [
            f"{one.id} is only for a bioship, which needs a generator" for one in design.systems if one.kind in ORGANS
        ]
    faults = [f"a bioship has thrust 0, not {design.thrust}: its power drives it"] if design.thrust else []
    allowed = (*ORGANS, *_SHARED_WITH_OTHERS)
    return faults + [f"{one.id} cannot be carried by a bioship" for one in design.systems if one.kind not in allowed]
