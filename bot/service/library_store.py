"""Loads and saves players' libraries."""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from sqlalchemy import Executable, delete, insert, select

from bot.runtime.tasks import Locks, off_loop
from bot.shipyard.library import Library
from bot.storage.database import Database
from bot.storage.schema import STORED_FORMAT, libraries

T = TypeVar("T")


class LibraryStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks = Locks()

    async def read(self, user: int) -> Library:
        body = await self._database.value(select(libraries.c.body).where(libraries.c.user_id == user))
        return msgspec.json.decode(body, type=Library) if body else Library()

    async def edit(self, user: int, deed: Callable[[Library], T]) -> T:
        """Runs the deed off the event loop. If it raises, nothing has changed."""
        async with self._locks(user):
            library = await self.read(user)
            answer = await off_loop(deed, library)
            statements: list[Executable] = [
                delete(libraries).where(libraries.c.user_id == user),
                insert(libraries).values(user_id=user, format=STORED_FORMAT, body=msgspec.json.encode(library)),
            ]
            await self._database.run(*statements)
        return answer
