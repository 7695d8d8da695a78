from rules.designs.system_type import Equipment, flat
from rules.features.fronts.systems import FrontWeapon, Stretch

_NAMES = ("wavegun", "spinal wave", "spinal wave gun")
_PHASES = ((Stretch(0, 12, 2, 4), Stretch(12, 24, 3, 3), Stretch(24, 36, 4, 2)),)

FEATURE = Equipment({"wave": FrontWeapon("wave gun", "guns", flat(12), flat(36), names=_NAMES, phases=_PHASES)})
