from rules.designs.fighter_types import FIGHTER_TYPES
from rules.designs.system import System
from rules.designs.system_type import Equipment, SystemType, flat


def _bay_points(bay: System, _: int) -> int:
    return 27 + (FIGHTER_TYPES[bay.variant].points if bay.variant else 0)


_BAY = SystemType(
    "fighter bay", "fighters", flat(9), _bay_points, "bay standard",
    names=("hangar",), design_names=("hanger", "fighter hangar", "fighter hanger"), variants=("", *FIGHTER_TYPES),
)  # fmt: skip

FEATURE = Equipment({"bay": _BAY})
