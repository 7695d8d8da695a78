"""Stored format 3: a league keeps each design once, in a register, and its entrants hold ships by number."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Json = dict[str, Any]


class _Register:
    """Builds and ships are numbered by their JSON."""

    def __init__(self) -> None:
        self.builds: dict[str, int] = {}
        self.ships: dict[str, int] = {}

    def _number(self, design: Json) -> int:
        build = {key: value for key, value in design.items() if key != "carried"} | {"name": ""}
        number = self.builds.setdefault(json.dumps(build), len(self.builds))
        ship = [number, design["name"], design.get("carried"), False]
        return self.ships.setdefault(json.dumps(ship), len(self.ships))

    def numbers(self, designs: list[Json]) -> list[int]:
        return [self._number(design) for design in designs]


def _dossier(known: Json, register: _Register) -> list[list[int]]:
    latest = known.get("latest", [])
    designs, hulls = [seen["design"] for seen in latest], [seen["hull"] for seen in latest]
    return [register.numbers(designs), hulls, register.numbers(known.get("earlier", []))]


def _take_holdings(entrant: Json, register: _Register) -> Json:
    held: Json = {part: register.numbers(entrant.pop(part, [])) for part in ("fleet", "lost")}
    if refit := entrant.get("refit"):
        held["refit"] = [register.numbers(refit.pop(part, [])) for part in ("ships", "lost", "bought")]
        refit["ships"] = []
    held["dossiers"] = {rival: _dossier(known, register) for rival, known in entrant.pop("dossiers", {}).items()}
    return held


def _note_refits(league: Json) -> None:
    """Whoever is in a campaign's later round has had their refit for it, and no ruling may give them a second."""
    rounds = league.get("rounds", [])
    if league.get("campaign") and len(rounds) > 1:
        for pairing in rounds[-1]:
            for player in pairing["players"]:
                league["entrants"][player]["refitted_for"] = len(rounds)


def _with_register(league: Json) -> Json:
    _note_refits(league)
    register = _Register()
    holdings = [_take_holdings(entrant, register) for entrant in league.get("entrants", [])]
    builds, ships = ([json.loads(text) for text in texts] for texts in (register.builds, register.ships))
    return {"league": league, "builds": builds, "ships": ships, "holdings": holdings}


def upgrade() -> None:
    connection, leagues = op.get_bind(), sa.table("leagues", sa.column("id"), sa.column("snapshot", sa.LargeBinary))
    for key in connection.scalars(sa.select(leagues.c.id)).all():
        this = leagues.c.id == key
        league = json.loads(connection.execute(sa.select(leagues.c.snapshot).where(this)).scalar_one())
        snapshot = json.dumps(_with_register(league), ensure_ascii=False, separators=(",", ":")).encode()
        connection.execute(sa.update(leagues).where(this).values(snapshot=snapshot))
    for table in ("battles", "leagues", "libraries", "server_libraries"):
        op.execute(f"UPDATE {table} SET format = 3")
