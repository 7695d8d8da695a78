"""The `objective` tables of a scenario or battle file."""

from typing import Annotated, Any, get_args

import msgspec

from rules.basics.errors import InputError
from rules.basics.text import fold, listed
from rules.files.document import convert
from rules.pieces.battlefield import Edge
from rules.pieces.objective import Objective, ObjectiveKind
from rules.pieces.setup import Setup

MAX_OBJECTIVES = 30
MAX_POINTS = 100_000

_NEEDS: dict[ObjectiveKind, tuple[str, ...]] = {
    "exit": ("ships", "edge"),
    "destroy": ("ships",),
    "survive": ("ships",),
    "hold": ("at", "radius"),
    "identify": ("ships",),
}
_EXAMPLES = {"ships": '["Drayhorse"]', "edge": '"east"', "at": "[50, 40]", "radius": "12"}


class _Table(msgspec.Struct, forbid_unknown_fields=True):
    side: str
    kind: str
    points: Annotated[int, msgspec.Meta(ge=1, le=MAX_POINTS)]
    ships: Annotated[list[str], msgspec.Meta(max_length=60)] | str | None = None
    edge: str | None = None
    at: tuple[float, float] | None = None
    radius: Annotated[float, msgspec.Meta(gt=0, le=100_000)] | None = None
    secret: bool = False


def read_objectives(tables: list[dict[str, Any]], setup: Setup) -> tuple[Objective, ...]:
    if len(tables) > MAX_OBJECTIVES:
        raise InputError(f"a battle has at most {MAX_OBJECTIVES} objectives, and this one has {len(tables)}")
    return tuple(_objective(table, setup, f"objective {number}") for number, table in enumerate(tables, 1))


def _one_of(written: str, choices: tuple[Any, ...], where: str) -> Any:
    if fold(written) not in choices:
        raise InputError(f'{where} must be {listed(choices, "or")}, not "{written[:40]}"')
    return fold(written)


def _objective(written: dict[str, Any], setup: Setup, where: str) -> Objective:
    table = convert(written, _Table, where)
    side = _one_of(table.side, tuple(side.name for side in setup.sides), f"{where}: side")
    kind = _one_of(table.kind, get_args(ObjectiveKind), f"{where}: kind")
    for key, example in _EXAMPLES.items():
        if key in _NEEDS[kind] and not getattr(table, key):
            raise InputError(f"{where}: {kind} needs {key}, as in {key} = {example}")
        if key not in _NEEDS[kind] and getattr(table, key) is not None:
            raise InputError(f"{where}: {kind} takes only {listed(_NEEDS[kind])}, not {key}")
    edge = _one_of(table.edge, get_args(Edge), f"{where}: edge") if table.edge else None
    if edge and not setup.field.table:
        raise InputError(f"{where}: space has no edge without a table, such as table = [72, 48]")
    if table.at and not (setup.field.holds(table.at) and all(abs(value) <= 100_000 for value in table.at)):
        raise InputError(f"{where} is off the table")
    objective = Objective(side, kind, table.points, (), edge, table.at, table.radius or 0, table.secret)
    names = [table.ships] if isinstance(table.ships, str) else table.ships or []
    return msgspec.structs.replace(objective, ships=_ship_names(names, objective, setup, where))


def _ship_names(written: list[str], objective: Objective, setup: Setup, where: str) -> tuple[str, ...]:
    """As the ships themselves spell them."""
    spellings: dict[str, list[str]] = {}
    for piece in setup.pieces:
        if not piece.decoy and (piece.side != objective.side) == objective.is_about_enemies:
            spellings.setdefault(fold(piece.design.name), []).append(piece.design.name)
    for name in written:
        if fold(name) not in spellings:
            whose = f"no enemy of {objective.side} has a" if objective.is_about_enemies else f"{objective.side} has no"
            known = listed([names[0] for names in spellings.values()][:12], "or")
            raise InputError(f'{where}: {whose} ship called "{name[:40]}"; name {known}')
    return tuple(dict.fromkeys(spelling for name in written for spelling in spellings[fold(name)]))
