"""Loads and saves matches."""

from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.matches.model.change import Change
from bot.matches.model.clock import wake_at
from bot.matches.model.match import Match
from bot.storage.database import Database
from bot.storage.outbox_entries import enqueue, to_user
from bot.storage.schema import STORED_FORMAT, battles, journal, outbox, people
from rules.basics.errors import InputError
from rules.referee.record import Resolution

_MATCH = msgspec.json.Decoder(Match)
_RESOLUTION = msgspec.json.Decoder(Resolution)


class Loaded(NamedTuple):
    match: Match
    revision: int
    people: dict[int, bool]


class Listing(NamedTuple):
    id: int
    title: str
    stage: str
    open: bool
    channel_id: int | None
    thread_id: int | None


class MatchStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, battle_id: int) -> Loaded:
        query = select(battles.c.snapshot, battles.c.revision).where(battles.c.id == battle_id)
        rows = await self._database.rows(query) if 0 < battle_id < 2**31 else []
        if not rows:
            raise InputError(f"There is no battle {battle_id} here.")
        match = _MATCH.decode(rows[0].snapshot)
        return Loaded(match, rows[0].revision, match.people)

    async def reserve(self, connection: AsyncConnection, match: Match) -> Loaded:
        """Gives a new match its row and its id."""
        row = insert(battles).values(revision=0, **_columns(match)).returning(battles.c.id)
        match.id = (await connection.execute(row)).scalar_one()
        return Loaded(match, 0, {})

    async def save(self, connection: AsyncConnection, loaded: Loaded, change: Change) -> None:
        match = change.match
        unchanged = (battles.c.id == match.id) & (battles.c.revision == loaded.revision)
        saved = await connection.execute(
            update(battles).where(unchanged), {"revision": loaded.revision + 1, **_columns(match)}
        )
        if saved.rowcount != 1:
            raise RuntimeError(f"battle {match.id} was changed by another process")
        if (named := match.people) != loaded.people:
            await connection.execute(delete(people).where(people.c.battle_id == match.id))
            if named:
                rows = [{"battle_id": match.id, "user_id": user, "seated": seated} for user, seated in named.items()]
                await connection.execute(insert(people), rows)
        if change.steps:
            entries = [
                {"battle_id": match.id, "turn": turn, "moment": done.moment, "body": msgspec.json.encode(done)}
                for turn, (done, _) in change.steps
            ]
            await connection.execute(insert(journal), entries)
        for user in change.unseated:
            await connection.execute(
                delete(outbox).where(outbox.c.destination == to_user(user), outbox.c.battle_id == match.id)
            )
        await enqueue(connection, change.letters, change.now)
        for statement in change.statements:
            await connection.execute(statement)

    async def journal(self, battle_id: int) -> list[bytes]:
        query = select(journal.c.body).where(journal.c.battle_id == battle_id).order_by(journal.c.id)
        return [row.body for row in await self._database.rows(query)]

    async def _listings(self, *conditions: ColumnElement[bool]) -> list[Listing]:
        query = select(*(battles.c[name] for name in Listing._fields)).where(*conditions)
        rows = await self._database.rows(query.order_by(battles.c.open.desc(), battles.c.id.desc()))
        return [Listing(*row) for row in rows]

    async def of_user(self, user: int, *, only_open: bool = True, seated: bool = True) -> list[Listing]:
        """Newest first. Without `seated`, also those that merely name the user."""
        theirs = select(people.c.battle_id).where(people.c.user_id == user, *[people.c.seated] * seated)
        return await self._listings(battles.c.id.in_(theirs), *[battles.c.open] * only_open)

    async def in_thread(self, thread: int) -> list[Listing]:
        return await self._listings(battles.c.thread_id == thread)

    async def in_guild(self, guild: int) -> list[Listing]:
        return await self._listings(battles.c.guild_id == guild, battles.c.open)

    async def open_ids(self) -> list[int]:
        return [row.id for row in await self._database.rows(select(battles.c.id).where(battles.c.open))]

    async def active_players(self) -> list[int]:
        query = select(people.c.user_id).join(battles, battles.c.id == people.c.battle_id)
        return [
            row.user_id for row in await self._database.rows(query.where(battles.c.open, people.c.seated).distinct())
        ]

    async def due(self, now: float) -> list[int]:
        query = select(battles.c.id).where(battles.c.wake_at <= now).order_by(battles.c.wake_at)
        return [row.id for row in await self._database.rows(query)]

    async def next_due(self) -> float | None:
        due: float | None = await self._database.value(select(func.min(battles.c.wake_at)))
        return due


def resolutions(bodies: list[bytes]) -> list[Resolution]:
    return [_RESOLUTION.decode(body) for body in bodies]


def _columns(match: Match) -> dict[str, Any]:
    return {
        "format": STORED_FORMAT,
        "title": match.title,
        "stage": match.moment,
        "open": not match.closed,
        "guild_id": match.place and match.place.guild,
        "channel_id": match.place and match.place.channel,
        "thread_id": match.place and match.place.thread,
        "wake_at": wake_at(match),
        "snapshot": msgspec.json.encode(match),
    }
