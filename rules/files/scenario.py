"""A scenario: a battle file's position with a name, checked for fair play."""

from collections.abc import Callable, Collection, Mapping
from enum import auto
from itertools import combinations
from typing import Annotated

import msgspec
from msgspec.structs import replace

from rules.basics.errors import InputError, demand
from rules.basics.geometry import Box
from rules.basics.points import LEAST_POINTS, MOST_POINTS
from rules.basics.reasons import Reason, Why
from rules.basics.rule_choice import DEFAULT_RULES, RULE_OPTIONS, RuleChoice
from rules.basics.text import tidy
from rules.designs.catalogue import MAX_DECOY_SIGNATURE
from rules.designs.design import Design
from rules.designs.pricing import problems
from rules.designs.resizing import resized
from rules.files.battle_file import MAX_PIECES_A_SIDE, PLAY_FIELDS, BattleFault, read_battle
from rules.files.design_file import MAX_MASS, read_name
from rules.files.document import parse
from rules.files.fields import among, check_at_most, convert, without
from rules.files.objective_table import MAX_POINTS
from rules.files.reasons import Place, Trait, about, located, refuse_first
from rules.files.terms_table import NO_TERMS, FileTerms, read_terms_table
from rules.pieces.battlefield import SIDES
from rules.pieces.objective import Objective, same_role
from rules.pieces.setup import MAX_FLEET, Piece, Setup

MAX_TABLE = 1000
_ROUNDED_FROM = 100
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


class ScenarioFault(Why):
    BUDGET = auto()
    BUDGET_WITHOUT_ZONE = auto()
    NO_ROOM_FOR_FLEET = auto()
    DAMAGED_AND_SCALES = auto()
    FIXED_SIZE = auto()
    NEEDS_SENSORS = auto()
    LIMITS_WITHOUT_BUDGET = auto()


class Scenario(msgspec.Struct, frozen=True):
    """One with budgets is a mission."""

    name: str
    about: str
    setup: Setup
    least_sides: int
    briefings: dict[str, str] = {}
    """Each is for its own side alone."""
    rules: RuleChoice | None = None
    """Those that its file asks for."""
    terms: FileTerms = NO_TERMS

    @property
    def budgets(self) -> dict[str, int]:
        """Of the sides that bring a fleet."""
        return {side.name: side.budget for side in self.setup.sides if side.budget}

    @property
    def size(self) -> int:
        """The largest budget, or 0."""
        return max(self.budgets.values(), default=0)

    def with_budgets(self, budgets: Mapping[str, int]) -> "Scenario":
        sides = tuple(replace(side, budget=budgets.get(side.name, 0)) for side in self.setup.sides)
        return replace(self, setup=replace(self.setup, sides=sides))

    def scaled(self, points: int) -> "Scenario":
        """At that size, with the other budgets, the objectives and the ships that scale in proportion."""
        demand(self.size, ScenarioFault.FIXED_SIZE, scenario=self.name)
        ratio, setup = points / self.size, self.setup
        pieces = tuple(_scaled_piece(piece, ratio) for piece in setup.pieces)
        _check_systems(pieces)
        objectives = tuple(_scaled_objective(one, ratio) for one in setup.objectives)
        budgets = scaled_budgets(self.budgets, points)
        return replace(self, setup=replace(setup, pieces=pieces, objectives=objectives)).with_budgets(budgets)

    @property
    def suited(self) -> list[RuleChoice]:
        """Decoys and names to find mean nothing where every ship is known, unless its author says otherwise."""
        setup = self.setup
        hides = any(piece.decoy for piece in setup.pieces) or any(one.kind == "identify" for one in setup.objectives)
        needs_sensors = hides and (self.rules or DEFAULT_RULES).sensors
        return [choice for choice in RuleChoice if choice.sensors or not needs_sensors]

    def rules_for(self, asked: RuleChoice | None, default: RuleChoice = DEFAULT_RULES) -> RuleChoice:
        """Rules that were asked for must suit it. A default that does not keeps its turn, and gains sensors."""
        suited = self.suited
        if asked:
            known = [choice.value for choice in suited]
            demand(asked in suited, ScenarioFault.NEEDS_SENSORS, scenario=self.name, known=known)
            return asked
        alike = (choice for choice in (default, *suited) if choice in suited and choice.rules is default.rules)
        return self.rules or next(alike)

    def under(self, asked: RuleChoice | None, default: RuleChoice = DEFAULT_RULES) -> "Scenario":
        return replace(self, setup=self.setup.under(self.rules_for(asked, default)))

    def for_sides(self, names: Collection[str]) -> Setup:
        """The set-up with only these seats taken."""
        sides = tuple(side for side in self.setup.sides if side.name in names)
        pieces = tuple(piece for piece in self.setup.pieces if piece.side in names)
        setup = replace(self.setup, sides=sides, pieces=pieces)
        objectives = (_about_those_present(one, setup) for one in setup.objectives if one.side in names)
        return replace(setup, objectives=tuple(filter(None, objectives)))


def scaled_budgets(budgets: Mapping[str, int], points: int) -> dict[str, int]:
    """The largest becomes `points`."""
    ratio = points / max(budgets.values(), default=1)
    return {side: max(LEAST_POINTS, round(budget * ratio)) for side, budget in budgets.items()}


def _scaled_piece(piece: Piece, ratio: float) -> Piece:
    return replace(piece, design=resized(piece.design, ratio, MAX_MASS)) if piece.scales else piece


def _scaled_objective(objective: Objective, ratio: float) -> Objective:
    exact = objective.points * ratio
    step = 5 if exact >= _ROUNDED_FROM and ratio != 1 else 1
    points = min(max(1, step * round(exact / step)), MAX_POINTS)
    return objective if objective.by_price else replace(objective, points=points)


def _about_those_present(objective: Objective, setup: Setup) -> Objective | None:
    present = {piece.design.name for piece in setup.pieces if objective.names(piece)}
    ships = tuple(name for name in objective.ships if name in present)
    held = setup.roles_for(objective)
    roles = tuple(role for role in objective.roles if any(same_role(role, one) for one in held))
    return replace(objective, ships=ships, roles=roles) if ships or roles or not objective.subjects else None


class _Header(msgspec.Struct):
    name: str = "Custom scenario"
    about: Annotated[str, msgspec.Meta(max_length=400)] = ""
    least_sides: Annotated[int, msgspec.Meta(ge=2, le=len(SIDES))] = len(SIDES)


def read_scenario(text: str, stock: Callable[[str], Design]) -> Scenario:
    document = parse(text)
    header = convert(document, _Header, Place.FILE())
    refuse_first(BattleFault.FIXES_PLAY(field=key) for key in PLAY_FIELDS if key in document)
    file = read_battle(without(document, "terms", *_Header.__struct_fields__), stock, is_scenario=True)
    _check(file.setup)
    setup = _for_players(file.setup)
    name = read_name(header.name, "scenario")
    choice = setup.field.rule_choice
    rules = choice if "rules" in document or choice is not DEFAULT_RULES else None
    least_sides, terms = min(header.least_sides, len(setup.sides)), read_terms_table(document.get("terms", {}))
    scenario = Scenario(name, tidy(header.about), setup, least_sides, file.briefings, rules, terms)
    demand(scenario.budgets or not terms.limits, ScenarioFault.LIMITS_WITHOUT_BUDGET)
    return scenario


def _for_players(setup: Setup) -> Setup:
    cloaks = ("cloaks",) if any(piece.design.needing("cloaks") for piece in setup.pieces) else ()
    options = dict.fromkeys(option for option in setup.field.options + cloaks if option not in RULE_OPTIONS)
    field = replace(setup.field, options=(*options, *setup.field.rule_choice.options), standing_orders=True)
    # Written ids would be known to whoever has read the file.
    pieces = tuple(replace(piece, id=None) for piece in setup.pieces)
    sides = setup.sides
    # Sides come in the order of their ships, which would put one that has only a budget last.
    if any(side.budget for side in sides):
        sides = tuple(sorted(sides, key=lambda side: SIDES.index(side.name)))
    return replace(setup, field=field, sides=sides, pieces=pieces)


def _check(setup: Setup) -> None:
    demand(setup.field.table and max(setup.field.table) <= MAX_TABLE, BattleFault.TABLE_SIZE, most=MAX_TABLE)
    for side in setup.sides:
        among("side", side.name, SIDES)
        demand(side.score is None, BattleFault.FIXES_SCORE, side=side.name)
        if side.budget:
            in_range = LEAST_POINTS <= side.budget <= MOST_POINTS
            demand(in_range, ScenarioFault.BUDGET, side=side.name, least=LEAST_POINTS, most=MOST_POINTS)
            demand(side.zone, ScenarioFault.BUDGET_WITHOUT_ZONE, side=side.name)
            given, room = sum(piece.side == side.name for piece in setup.pieces), MAX_PIECES_A_SIDE - MAX_FLEET
            demand(given <= room, ScenarioFault.NO_ROOM_FOR_FLEET, side=side.name, most=room)
    check_at_most(MAX_PIECES, len(setup.pieces), "scenario", "ships", "decoys")
    _check_systems(setup.pieces)
    for piece in setup.pieces:
        with about(Place.SHIP(name=piece.design.name)):
            demand(not (piece.scales and piece.wear), ScenarioFault.DAMAGED_AND_SCALES)
        if piece.decoy:
            demand(piece.design.mass <= MAX_DECOY_SIGNATURE, BattleFault.SIGNATURE, most=MAX_DECOY_SIGNATURE)
        elif found := problems(piece.design):
            raise InputError(located(Place.SHIP(name=piece.design.name), Trait.ILLEGAL(problems=found)))


def _check_systems(pieces: Collection[Piece]) -> None:
    check_at_most(MAX_SYSTEMS_IN_ALL, sum(len(piece.design.systems) for piece in pieces), "scenario", "systems")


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
        for piece in (piece for piece in setup.pieces if leaving.names(piece)):
            if not piece.design.has_drive and not piece.velocity:
                found.append(ScenarioDoubt.CANNOT_LEAVE(ship=piece.design.name, edge=leaving.edge))
            if any(one.kind == "survive" and one.names(piece) for one in setup.objectives):
                found.append(ScenarioDoubt.EXIT_AND_SURVIVE(ship=piece.design.name))
    return list(dict.fromkeys(found))
