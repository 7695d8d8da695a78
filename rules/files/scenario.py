"""A scenario: a battle file's position with a name, checked for fair play."""

from collections.abc import Callable, Collection
from enum import auto
from itertools import combinations
from typing import Annotated

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError, demand
from rules.basics.geometry import Box
from rules.basics.reasons import Reason, Why
from rules.basics.text import tidy
from rules.designs.catalogue import MAX_DECOY_SIGNATURE
from rules.designs.design import Design
from rules.designs.pricing import problems
from rules.files.battle_file import PLAY_FIELDS, BattleFault, read_battle
from rules.files.design_file import read_name
from rules.files.document import parse
from rules.files.fields import among, check_at_most, convert, without
from rules.files.reasons import Place, Trait, located, refuse_first
from rules.pieces.battlefield import SIDES
from rules.pieces.objective import Objective
from rules.pieces.setup import Piece, Setup

MAX_TABLE = 1000
MAX_PIECES, MAX_SYSTEMS_IN_ALL = 120, 4000


class ScenarioDoubt(Why):
    ENDLESS = auto()
    NO_ZONE = auto()
    ZONES_OVERLAP = auto()
    IN_ASTEROID = auto()
    ARRIVES_LATE = auto()
    NO_OBJECTIVE = auto()
    CANNOT_LEAVE = auto()
    EXIT_AND_SURVIVE = auto()


class Scenario(msgspec.Struct, frozen=True):
    name: str
    about: str
    setup: Setup
    least_sides: int
    briefings: dict[str, str] = {}
    """Each is for its own side alone."""

    def for_sides(self, names: Collection[str]) -> Setup:
        """The set-up with only these seats taken."""
        setup = self.setup
        sides = tuple(side for side in setup.sides if side.name in names)
        pieces = tuple(piece for piece in setup.pieces if piece.side in names)
        objectives = (_about_those_present(one, pieces) for one in setup.objectives if one.side in names)
        return replace(setup, sides=sides, pieces=pieces, objectives=tuple(filter(None, objectives)))


def _about_those_present(objective: Objective, pieces: Collection[Piece]) -> Objective | None:
    present = {piece.design.name for piece in pieces if objective.names(piece.side, piece.design)}
    ships = tuple(name for name in objective.ships if name in present)
    return replace(objective, ships=ships) if ships or not objective.ships else None


class _Header(msgspec.Struct):
    name: str = "Custom scenario"
    about: Annotated[str, msgspec.Meta(max_length=400)] = ""
    least_sides: Annotated[int, msgspec.Meta(ge=2, le=len(SIDES))] = len(SIDES)


def read_scenario(text: str, stock: Callable[[str], Design]) -> Scenario:
    document = parse(text)
    header = convert(document, _Header, Place.FILE())
    refuse_first(BattleFault.FIXES_PLAY(field=key) for key in PLAY_FIELDS if key in document)
    file = read_battle(without(document, *_Header.__struct_fields__), stock)
    setup = file.setup
    _check(setup)
    cloaks = ("cloaks",) if any(piece.design.needing("cloaks") for piece in setup.pieces) else ()
    field = replace(setup.field, options=tuple(dict.fromkeys(setup.field.options + cloaks)), standing_orders=True)
    # Written ids would be known to whoever has read the file.
    setup = replace(setup, field=field, pieces=tuple(replace(piece, id=None) for piece in setup.pieces))
    name = read_name(header.name, "scenario")
    return Scenario(name, tidy(header.about), setup, min(header.least_sides, len(setup.sides)), file.briefings)


def _check(setup: Setup) -> None:
    demand(setup.field.table and max(setup.field.table) <= MAX_TABLE, BattleFault.TABLE_SIZE, most=MAX_TABLE)
    for side in setup.sides:
        among("side", side.name, SIDES)
        demand(side.score is None, BattleFault.FIXES_SCORE, side=side.name)
    check_at_most(MAX_PIECES, len(setup.pieces), "scenario", "ships", "decoys")
    check_at_most(MAX_SYSTEMS_IN_ALL, sum(len(piece.design.systems) for piece in setup.pieces), "scenario", "systems")
    for piece in setup.pieces:
        if piece.decoy:
            demand(piece.design.mass <= MAX_DECOY_SIGNATURE, BattleFault.SIGNATURE, most=MAX_DECOY_SIGNATURE)
        elif found := problems(piece.design):
            raise InputError(located(Place.SHIP(name=piece.design.name), Trait.ILLEGAL(problems=found)))


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def doubts(setup: Setup) -> list[Reason]:
    """What is legal, but probably not what its author meant."""
    field = setup.field
    found = [] if field.turns else [ScenarioDoubt.ENDLESS()]
    for side in setup.sides:
        if not side.zone and any(piece.side == side.name and not piece.at for piece in setup.pieces):
            found.append(ScenarioDoubt.NO_ZONE(side=side.name))
    for one, other in combinations(setup.sides, 2):
        if one.zone and other.zone and _overlap(one.zone, other.zone):
            found.append(ScenarioDoubt.ZONES_OVERLAP(sides=[one.name, other.name]))
    for piece in setup.pieces:
        if piece.at and field.blocked(piece.at, piece.at):
            found.append(ScenarioDoubt.IN_ASTEROID(ship=piece.design.name))
        if piece.arrival and field.turns and piece.arrival.turn > field.turns:
            found.append(ScenarioDoubt.ARRIVES_LATE(ship=piece.design.name, turn=piece.arrival.turn))
    for side in setup.sides:
        if setup.objectives and not any(objective.side == side.name for objective in setup.objectives):
            found.append(ScenarioDoubt.NO_OBJECTIVE(side=side.name))
    for leaving in (objective for objective in setup.objectives if objective.kind == "exit"):
        for piece in (piece for piece in setup.pieces if leaving.names(piece.side, piece.design)):
            if not piece.design.has_drive and not piece.velocity:
                found.append(ScenarioDoubt.CANNOT_LEAVE(ship=piece.design.name, edge=leaving.edge))
            if any(one.kind == "survive" and one.names(piece.side, piece.design) for one in setup.objectives):
                found.append(ScenarioDoubt.EXIT_AND_SURVIVE(ship=piece.design.name))
    return list(dict.fromkeys(found))
