"""Movement systems. The battlefield chooses one, and nothing outside this package does its sums."""

from rules.mechanics.movement.cinematic import Cinematic
from rules.mechanics.movement.helm import Movement
from rules.mechanics.movement.vector import Vector
from rules.pieces.battlefield import Battlefield

_VECTOR, _CINEMATIC = Vector(), Cinematic()


def movement_on(field: Battlefield) -> Movement:
    return _VECTOR if field.is_vector else _CINEMATIC
