from rules.designs.system_type import Equipment, SystemType, per_mass, share_of_ship

_NAMES = ("vapor shroud", "shroud gland", "vapour shroud gland", "vapor shroud gland")
_SHROUD = SystemType("vapour shroud", "alien", share_of_ship(5), per_mass(3), design_names=_NAMES, race="phalon")

FEATURE = Equipment({"shroud": _SHROUD})
