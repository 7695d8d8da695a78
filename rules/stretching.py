"""A set-up on a table of another size."""

from msgspec.structs import replace

from rules.basics.geometry import Box, Point
from rules.pieces.setup import Setup


def stretched(setup: Setup, table: Point) -> Setup:
    """Every place keeps its share of the table. Circles go by the way that grows less, and so stay apart."""
    field = setup.field
    assert field.table
    across, along = table[0] / field.table[0], table[1] / field.table[1]

    def place(point: Point) -> Point:
        return round(point[0] * across, 1), round(point[1] * along, 1)

    def box(zone: Box) -> Box:
        return *place(zone[:2]), *place(zone[2:])

    def radius(length: float) -> float:
        return round(length * min(across, along), 1) or length

    clouds = tuple(replace(one, at=place(one.at), radius=radius(one.radius)) for one in field.clouds)
    asteroids = tuple(replace(one, at=place(one.at), radius=radius(one.radius)) for one in field.asteroids)
    objectives = (replace(one, at=one.at and place(one.at), radius=radius(one.radius)) for one in setup.objectives)
    return replace(
        setup,
        field=replace(field, table=table, clouds=clouds, asteroids=asteroids),
        sides=tuple(replace(side, zone=side.zone and box(side.zone)) for side in setup.sides),
        pieces=tuple(replace(piece, at=piece.at and place(piece.at)) for piece in setup.pieces),
        objectives=tuple(objectives),
    )
