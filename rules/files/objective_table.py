"""The `objective` tables of a scenario or battle file."""

from collections.abc import Iterator
from typing import Annotated, Any, get_args

import msgspec

from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.files.fields import Table, convert
from rules.files.reasons import BattleFault, Place, Trait, about, refuse_first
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


def read_objectives(tables: list[Table], setup: Setup) -> Iterator[Objective]:
    if len(tables) > MAX_OBJECTIVES:
        raise InputError(BattleFault.TOO_MANY_OBJECTIVES(most=MAX_OBJECTIVES, number=len(tables)))
    for number, table in enumerate(tables, 1):
        with about(Place.NUMBERED(what="objective", number=number)):
            yield _objective(convert(table, _Table), setup)


def _one_of(field: str, written: str, choices: tuple[Any, ...]) -> Any:
    if fold(written) not in choices:
        raise InputError(BattleFault.NOT_ONE_OF(field=field, known=choices, text=written))
    return fold(written)


def _objective(table: _Table, setup: Setup) -> Objective:
    side = _one_of("side", table.side, tuple(side.name for side in setup.sides))
    kind = _one_of("kind", table.kind, get_args(ObjectiveKind))
    for key, example in _EXAMPLES.items():
        if key in _NEEDS[kind] and not getattr(table, key):
            raise InputError(BattleFault.OBJECTIVE_NEEDS(kind=kind, field=key, example=example))
        if key not in _NEEDS[kind] and getattr(table, key) is not None:
            raise InputError(BattleFault.OBJECTIVE_TAKES(kind=kind, field=key, known=_NEEDS[kind]))
    edge = _one_of("edge", table.edge, get_args(Edge)) if table.edge else None
    if edge and not setup.field.table:
        raise InputError(BattleFault.NO_EDGE())
    if table.at and not (setup.field.holds(table.at) and all(abs(value) <= 100_000 for value in table.at)):
        raise InputError(Trait.OFF_TABLE())
    objective = Objective(side, kind, table.points, (), edge, table.at, table.radius or 0, table.secret)
    names = [table.ships] if isinstance(table.ships, str) else table.ships or []
    return msgspec.structs.replace(objective, ships=_ship_names(names, objective, setup))


def _ship_names(written: list[str], objective: Objective, setup: Setup) -> tuple[str, ...]:
    """As the ships themselves spell them."""
    spellings: dict[str, list[str]] = {}
    for piece in setup.pieces:
        if not piece.decoy and (piece.side != objective.side) == objective.is_about_enemies:
            spellings.setdefault(fold(piece.design.name), []).append(piece.design.name)
    missing = BattleFault.NO_ENEMY_SHIP if objective.is_about_enemies else BattleFault.NO_OWN_SHIP
    known = [names[0] for names in spellings.values()][:12]
    refuse_first(
        missing(side=objective.side, name=name, known=known) for name in written if fold(name) not in spellings
    )
    return tuple(dict.fromkeys(spelling for name in written for spelling in spellings[fold(name)]))
