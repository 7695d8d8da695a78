"""Loads and saves players' libraries."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import delete, insert, select

from bot.runtime.workers import Payer, Workers
from bot.shipyard import library
from bot.shipyard.library import Library
from bot.storage.database import Database
from bot.storage.schema import STORED_FORMAT, libraries

T = TypeVar("T")


class LibraryStore:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database, self._workers = database, workers

    async def _body(self, user: int) -> bytes | None:
        body: bytes | None = await self._database.value(select(libraries.c.body).where(libraries.c.user_id == user))
        return body

    async def look(self, user: int, question: Callable[[Library], T]) -> T:
        async with self._workers.turn(Payer(user)) as lane:
            return await lane.run(library.look, await self._body(user), question)

    async def edit(self, user: int, deed: Callable[[Library], T]) -> T:
        """If the deed raises, nothing has changed. A user has one turn at a time, so no edit overtakes another."""
        async with self._workers.turn(Payer(user)) as lane:
            answer, body = await lane.run(library.edit, await self._body(user), deed)
            await self._database.run(
                delete(libraries).where(libraries.c.user_id == user),
                insert(libraries).values(user_id=user, format=STORED_FORMAT, body=body),
            )
        return answer
