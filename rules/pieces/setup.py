"""Everything that is fixed before the first roll, and how it becomes ships."""

import msgspec

from rules.basics.geometry import Box, Point
from rules.designs.catalogue import CATALOGUE
from rules.designs.design import Design
from rules.pieces.battlefield import Battlefield
from rules.pieces.ship import DECOY_CEF, DECOY_THRUST, Ship, Standing


class SideSetup(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    zone: Box | None = None
    score: int | None = None


class Piece(msgspec.Struct, frozen=True, omit_defaults=True):
    """A ship, or a decoy in flight, whose design's mass is its signature."""

    side: str
    design: Design
    id: str | None = None
    """Left out, it is drawn at random."""
    at: Point | None = None
    heading: int = 12
    velocity: int = 0
    damage: int = 0
    down: tuple[str, ...] = ()
    cloaked: int = 0
    decoy: bool = False


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    field: Battlefield
    sides: tuple[SideSetup, ...]
    pieces: tuple[Piece, ...]
    initiative: tuple[str, ...] = ()


def decoy_design(signature: int) -> Design:
    return Design("decoy", signature, hull=1, thrust=DECOY_THRUST)


def new_ship(track: str, side: str, design: Design, field: Battlefield) -> Ship:
    """D2 to D4: the design, made ready for play."""
    loads = {system.id: CATALOGUE[system.kind].shots for system in design.systems}
    return Ship(
        id=track,
        side=side,
        design=design,
        armour=[2 * boxes for boxes in design.armour],
        crew=list(design.crew_boxes),
        shots={key: shots(design.by_id[key]) for key, shots in loads.items() if shots},
        standing=Standing(auto_fire=field.standing_orders),
    )


def new_decoy(track: str, side: str, signature: int, field: Battlefield) -> Ship:
    decoy = new_ship(track, side, decoy_design(signature), field)
    decoy.decoy = True
    decoy.decoy_cef = DECOY_CEF if "decoy_endurance" in field.options else None
    return decoy


def top_start(field: Battlefield, thrust: int, score: int, lowest_score: int) -> int:
    """S3: the highest starting velocity."""
    if field.start_velocity is None:
        return score * thrust // 2
    return field.start_velocity + thrust * ((score - lowest_score) // 2)
