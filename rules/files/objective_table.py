"""An `[[objective]]` in a scenario or a battle file."""

from enum import auto
from typing import Annotated, get_args

import msgspec
from msgspec.structs import replace

from rules.basics.errors import demand
from rules.basics.reasons import Why
from rules.basics.text import fold
from rules.files.fields import Table, among, convert
from rules.files.reasons import Trait
from rules.pieces.battlefield import Edge
from rules.pieces.objective import FLEET, Objective, ObjectiveKind, read_role, same_role
from rules.pieces.setup import Setup

MAX_POINTS = 100_000
MAX_PERCENT = 1000
_FURTHEST = 100_000
_MOST_OFFERED = 12
_NEEDS: dict[ObjectiveKind, tuple[str, ...]] = {
    "exit": ("ships", "edge"),
    "destroy": ("ships",),
    "survive": ("ships",),
    "hold": ("at", "radius"),
    "identify": ("ships",),
}
_EXAMPLES = {"ships": '["Drayhorse"]', "edge": '"east"', "at": "[50, 40]", "radius": "12"}

_Names = Annotated[list[str], msgspec.Meta(max_length=60)] | str | None


class ObjectiveFault(Why):
    NEEDS = auto()
    TAKES = auto()
    NO_EDGE = auto()
    NO_OWN_SHIP = auto()
    NO_ENEMY_SHIP = auto()
    NO_OWN_ROLE = auto()
    NO_ENEMY_ROLE = auto()
    TWO_REWARDS = auto()
    FLEET_BY_THE_SHIP = auto()


class _Objective(msgspec.Struct, forbid_unknown_fields=True):
    side: str
    kind: str
    points: Annotated[int, msgspec.Meta(ge=1, le=MAX_POINTS)] | None = None
    percent: Annotated[int, msgspec.Meta(ge=1, le=MAX_PERCENT)] | None = None
    ships: _Names = None
    role: _Names = None
    edge: str | None = None
    at: tuple[float, float] | None = None
    radius: Annotated[float, msgspec.Meta(gt=0, le=_FURTHEST)] | None = None
    secret: bool = False


def read_objective(written: Table, setup: Setup) -> Objective:
    table = convert(written, _Objective)
    side = among("side", table.side, [side.name for side in setup.sides])
    kind = among("kind", table.kind, get_args(ObjectiveKind))
    _check_fields(table, kind)
    edge = among("edge", table.edge, get_args(Edge)) if table.edge else None
    demand(setup.field.table or not edge, ObjectiveFault.NO_EDGE)
    if table.at:
        demand(setup.field.holds(table.at) and all(abs(value) <= _FURTHEST for value in table.at), Trait.OFF_TABLE)
    points = table.points or table.percent or 0
    objective = Objective(side, kind, points, (), edge, table.at, table.radius or 0, table.secret)
    objective = _with_subjects(objective, _listed(table.ships), _listed(table.role), setup)
    # Or it would pay to bring as many ships as possible.
    demand(table.percent or not any(same_role(FLEET, one) for one in objective.roles), ObjectiveFault.FLEET_BY_THE_SHIP)
    return replace(objective, by_price=bool(table.percent))


def _listed(names: list[str] | str | None) -> list[str]:
    return [names] if isinstance(names, str) else names or []


def _check_fields(table: _Objective, kind: ObjectiveKind) -> None:
    needs = _NEEDS[kind]
    allowed = (*needs, "role", "percent") if "ships" in needs else needs
    for key in (*_EXAMPLES, "role", "percent"):
        if key in needs:
            given = getattr(table, key) or (key == "ships" and table.role)
            demand(given, ObjectiveFault.NEEDS, kind=kind, field=key, example=_EXAMPLES[key])
        elif key not in allowed:
            demand(getattr(table, key) is None, ObjectiveFault.TAKES, kind=kind, field=key, known=needs)
    demand(table.points or table.percent, ObjectiveFault.NEEDS, kind=kind, field="points", example="100")
    demand(not (table.points and table.percent), ObjectiveFault.TWO_REWARDS)


def _with_subjects(objective: Objective, names: list[str], roles: list[str], setup: Setup) -> Objective:
    """Names are spelled as the ships spell them. One that no ship has may be a role."""
    spellings: dict[str, list[str]] = {}
    for piece in setup.pieces:
        if not piece.decoy and objective.concerns(piece.side):
            spellings.setdefault(fold(piece.design.name), []).append(piece.design.name)
    held = setup.roles_for(objective)
    others = [name for name in names if fold(name) not in spellings]
    about_enemies, side = objective.is_about_enemies, objective.side
    for name in others:
        missing = ObjectiveFault.NO_ENEMY_SHIP if about_enemies else ObjectiveFault.NO_OWN_SHIP
        known = [*(spelled[0] for spelled in spellings.values()), *held][:_MOST_OFFERED]
        demand(any(same_role(read_role(name), role) for role in held), missing, side=side, name=name, known=known)
    for name in roles:
        missing = ObjectiveFault.NO_ENEMY_ROLE if about_enemies else ObjectiveFault.NO_OWN_ROLE
        known = held[:_MOST_OFFERED]
        demand(any(same_role(read_role(name), role) for role in held), missing, side=side, name=name, known=known)
    ships = dict.fromkeys(spelling for name in names for spelling in spellings.get(fold(name), ()))
    return replace(objective, ships=tuple(ships), roles=tuple(dict.fromkeys(map(read_role, (*others, *roles)))))
