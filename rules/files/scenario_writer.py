"""A scenario as a TOML file, which `read_scenario` reads back as it was."""

from collections.abc import Iterable
from itertools import groupby

from rules.basics.rule_choice import DEFAULT_RULES, RULE_OPTIONS
from rules.files.design_file import quoted, wear_lines, write_design
from rules.files.scenario import Scenario
from rules.files.terms_table import write_terms_table
from rules.pieces.battlefield import Asteroid, Cloud
from rules.pieces.objective import Objective
from rules.pieces.setup import Piece, SideSetup

_USUAL_HEADING = 12

_Value = str | float | tuple["_Value", ...] | None


def write_scenario(scenario: Scenario) -> str:
    """Designs are written in full, since a name may mean another design in the reader's library."""
    setup = scenario.setup
    blocks = [
        _head(scenario),
        write_terms_table(scenario.terms),
        *(_side(side, scenario.briefings.get(side.name)) for side in setup.sides),
        *(_piece(piece, len(list(run))) for piece, run in groupby(setup.pieces)),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _written(value: _Value) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_written, value))}]"
    return quoted(int(value) if isinstance(value, float) and value.is_integer() else value)


def _fields(**values: _Value) -> list[str]:
    return [f"{key} = {_written(value)}" for key, value in values.items() if value is not None]


def _rows(key: str, rows: Iterable[list[str]]) -> list[str]:
    lines = [f"  {{ {', '.join(row)} }}," for row in rows]
    return [f"{key} = [", *lines, "]"] if lines else []


def _head(scenario: Scenario) -> list[str]:
    setup, field = scenario.setup, scenario.setup.field
    names_rules = scenario.rules or field.rule_choice is not DEFAULT_RULES
    terms = _fields(
        name=scenario.name,
        about=scenario.about or None,
        rules=field.rule_choice.value if names_rules else None,
        table=field.table,
        start_velocity=field.start_velocity,
        turns=field.turns,
        options=tuple(option for option in field.options if option not in RULE_OPTIONS) or None,
        least_sides=scenario.least_sides if scenario.least_sides < len(setup.sides) else None,
    )
    terrain = [*_rows("cloud", map(_circle, field.clouds)), *_rows("asteroid", map(_circle, field.asteroids))]
    return [*terms, *terrain, *_rows("objective", map(_objective, setup.objectives))]


def _circle(circle: Cloud | Asteroid) -> list[str]:
    return _fields(at=circle.at, radius=circle.radius)


def _objective(objective: Objective) -> list[str]:
    roles = objective.roles
    return _fields(
        side=objective.side,
        kind=objective.kind,
        ships=objective.ships or None,
        role=roles[0] if len(roles) == 1 else roles or None,
        edge=objective.edge,
        at=objective.at,
        radius=objective.radius or None,
        points=None if objective.by_price else objective.points,
        percent=objective.points if objective.by_price else None,
        secret=objective.secret or None,
    )


def _side(side: SideSetup, briefing: str | None) -> list[str]:
    fields = _fields(budget=side.budget or None, zone=side.zone, briefing=briefing)
    return [f"[sides.{side.name}]", *fields] if fields else []


def _piece(piece: Piece, count: int) -> list[str]:
    placing = _fields(
        count=count if count > 1 else None,
        role=next(iter(piece.roles), None),
        scales=piece.scales or None,
        at=piece.at,
        heading=None if piece.heading == _USUAL_HEADING else piece.heading,
        velocity=piece.velocity or None,
        course=piece.course,
        cloaked=piece.cloaked or None,
        arrives=piece.arrival.turn if piece.arrival else None,
        by="ftl" if piece.arrival and piece.arrival.by_ftl else None,
    )
    if piece.decoy:
        figures = ["[[decoy]]", *_fields(side=piece.side, signature=piece.design.mass)]
    else:
        figures = ["[[ship]]", *_fields(side=piece.side), write_design(piece.design).rstrip()]
    return [*figures, *placing, *wear_lines(piece.wear)]
