from dataclasses import replace

from rules.designs.guns import GUNS, TORPEDO
from rules.designs.system import System
from rules.designs.system_type import Equipment, Form

_LONG_BAND = 9
_USUAL = GUNS["torpedo"]
_WORDS = ("long", "long range", "long-range", "longrange", "lr")
_NOUNS = ("torpedo", "torp", "pulse torpedo", "pulse torp", "pt")
_NAMES = ("lrpt", "lrt", *(f"{word} {noun}" for word in _WORDS for noun in _NOUNS))


def _mass(tube: System, ship_mass: int) -> int:
    return _USUAL.mass(tube, ship_mass) * (2 if tube.variant else 1)


def _band_length(tube: System) -> int:
    return _LONG_BAND if tube.variant else TORPEDO.band_length(tube)


_EITHER = replace(
    _USUAL,
    mass=_mass,
    variants=("", "long"),
    forms={"long": Form("long-range torpedo", "later", _NAMES, _WORDS)},
    weapon=replace(TORPEDO, band_length=_band_length),
)

FEATURE = Equipment({"torpedo": _EITHER})
