from rules.designs.system_type import Equipment, flat
from rules.features.fronts.systems import FrontWeapon, Stretch

_NAMES = ("spinal nova", "spinal nova cannon")
_PHASES = ((Stretch(6, 24, 2, 6),), (Stretch(24, 48, 4, 4),), (Stretch(48, 72, 6, 2),))

FEATURE = Equipment({"nova": FrontWeapon("nova cannon", "guns", flat(20), flat(60), names=_NAMES, phases=_PHASES)})
