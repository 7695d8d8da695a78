"""Movement systems. The battlefield chooses one, and nothing outside this package does its sums."""

from rules.mechanics.movement.cinematic import Cinematic
from rules.mechanics.movement.protocol import Movement
from rules.mechanics.movement.vector import Vector
from rules.pieces.battlefield import Battlefield

_BY_OPTION: dict[str, Movement] = {"vector": Vector()}
"""The systems that an option of the battlefield selects in place of the cinematic one."""
_CINEMATIC = Cinematic()


def movement_on(field: Battlefield) -> Movement:
    return next((system for option, system in _BY_OPTION.items() if option in field.options), _CINEMATIC)
