"""What is legal in a scenario, but probably not what its author meant."""

from collections.abc import Iterator
from itertools import combinations

from rules.basics.geometry import Box
from rules.pieces.setup import Setup


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def doubts(setup: Setup) -> list[str]:
    return list(dict.fromkeys([*_about_the_table(setup), *_about_objectives(setup)]))


def _about_the_table(setup: Setup) -> Iterator[str]:
    field = setup.field
    if not field.turns:
        yield "there is no turn limit, so a side can hide for ever; add turns = 12"
    for side in setup.sides:
        if not side.zone and any(piece.side == side.name and not piece.at for piece in setup.pieces):
            yield f"{side.name} has no zone, so it may deploy anywhere"
    for one, other in combinations(setup.sides, 2):
        if one.zone and other.zone and _overlap(one.zone, other.zone):
            yield f"the zones of {one.name} and {other.name} overlap"
    for piece in setup.pieces:
        if piece.at and field.blocked(piece.at, piece.at):
            yield f"{piece.design.name} starts inside an asteroid"
        if piece.arrival and field.turns and piece.arrival.turn > field.turns:
            yield f"{piece.design.name} arrives in turn {piece.arrival.turn}, after the last"


def _about_objectives(setup: Setup) -> Iterator[str]:
    for side in setup.sides:
        if setup.objectives and not any(objective.side == side.name for objective in setup.objectives):
            yield f"{side.name} has no objective, and scores by damage alone"
    for leaving in (objective for objective in setup.objectives if objective.kind == "exit"):
        for piece in (piece for piece in setup.pieces if leaving.names(piece.side, piece.design)):
            if not piece.design.has_drive and not piece.velocity:
                yield f"{piece.design.name} is to leave by the {leaving.edge} edge, but cannot move"
            if any(one.kind == "survive" and one.names(piece.side, piece.design) for one in setup.objectives):
                yield f"{piece.design.name} cannot score for both exit and survive: a ship that has left is not active"
