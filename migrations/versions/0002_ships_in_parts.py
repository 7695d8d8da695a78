"""Stored format 2: ships in parts, typed moments, and a set-up that is kept as it was committed to."""

import json
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]

_SHIP_PARTS = {
    "motion": {"at": "at", "heading": "heading", "velocity": "velocity"},
    "stores": {"shots": "shots", "charged_from": "charged_from", "decoy_cef": "decoy_cef"},
    "cloak": {"cloak_turns": "turns", "cloak_from": "ready_from"},
    "core": {name: name for name in ("bridge_until", "life_until", "revival", "fixed", "fixed_thrust")},
}


def _ship(ship: Json) -> None:
    for part, names in _SHIP_PARTS.items():
        ship[part] = {new: ship.pop(old) for old, new in names.items() if old in ship}


def _sighting(seen: Json) -> None:
    """A contact, or where a cloaked ship was last known to be."""
    heading, velocity = seen.pop("heading", None), seen.pop("velocity", 0)
    if heading:
        seen["motion"] = {"at": seen["at"], "heading": heading, "velocity": velocity}


def _moment(text: str) -> Json | None:
    head, _, tail = text.partition(".")
    if head == "deploy":
        return {"turn": 1, "window": "deploy", "deploying": tail}
    return {"turn": int(head), "window": tail} if tail else None


def _match(match: Json) -> None:
    match["venue"] = match.pop("place")
    for seat in match.get("seats", []):
        for name in ("ready_for", "acted_in", "cut_off_in"):
            seat[name] = _moment(seat.get(name, ""))
    if "battle" not in match:
        return
    match["sealed_setup"] = match.pop("setup")
    state = match["battle"]["state"]
    for ship in state["ships"].values():
        _ship(ship)
    for memory in (state.get("cloak_markers", {}), *(side.get("last_known", {}) for side in state["sides"].values())):
        for seen in memory.values():
            _sighting(seen)


def _message(message: Json) -> None:
    picture = message.get("picture") or {}
    if view := picture.get("view"):
        for ship in view["ships"].values():
            _ship(ship)
        for seen in (*view["contacts"].values(), *view["last_known"]):
            _sighting(seen)
    for still in picture.get("stills", []):
        still["marks"] = still.pop("blips")


def _resolution(resolution: Json) -> None:
    # It was a digest of the state's old layout.
    del resolution["digest"]


def _rewrite(name: str, column: str, change: Callable[[Json], None]) -> None:
    """A row at a time, so that a large database takes no more memory than a small one."""
    connection, table = op.get_bind(), sa.table(name, sa.column("id"), sa.column(column, sa.LargeBinary))
    for key in connection.scalars(sa.select(table.c.id)).all():
        this = table.c.id == key
        body = json.loads(connection.execute(sa.select(table.c[column]).where(this)).scalar_one())
        change(body)
        encoded = json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()
        connection.execute(sa.update(table).where(this).values({column: encoded}))


def upgrade() -> None:
    _rewrite("battles", "snapshot", _match)
    _rewrite("outbox", "body", _message)
    _rewrite("journal", "body", _resolution)
    op.execute("UPDATE battles SET format = 2")
    op.execute("UPDATE libraries SET format = 2")
