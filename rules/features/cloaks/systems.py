from rules.designs.system_type import Equipment, SystemType, per_mass, share_of_ship

_NAMES = ("cloaking device", "cloaking field", "cloaking")
_CLOAK = SystemType("cloak", "sensors", share_of_ship(10, least=2), per_mass(10), design_names=_NAMES, option="cloaks")

FEATURE = Equipment({"cloak": _CLOAK})
