"""Loads and saves players' libraries, and those that servers share."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import select

from bot.runtime.tasks import Locks
from bot.runtime.workers import Payer, Workers
from bot.service.servers import Servers
from bot.shipyard import library
from bot.shipyard.library import Library
from bot.storage.database import Database, replacing
from bot.storage.schema import STORED_FORMAT, libraries, server_libraries
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice

T = TypeVar("T")


class LibraryStore:
    def __init__(self, database: Database, workers: Workers, servers: Servers) -> None:
        self._database, self._workers, self._settings = database, workers, servers.settings
        self._servers = Locks()

    async def _body(self, user: int) -> bytes | None:
        return await self._database.value(select(libraries.c.body).where(libraries.c.user_id == user))

    async def _shared(self, guild: int | None) -> bytes | None:
        query = select(server_libraries.c.body).where(server_libraries.c.guild_id == guild)
        return await self._database.value(query) if guild else None

    async def _rules(self, guild: int | None) -> RuleChoice:
        return (await self._settings(guild)).rules if guild else DEFAULT_RULES

    async def look(self, user: int, question: Callable[[Library], T], guild: int | None = None) -> T:
        async with self._workers.turn(Payer(user)) as lane:
            shared, rules = await self._shared(guild), await self._rules(guild)
            return await lane.run(library.look, await self._body(user), question, shared, rules)

    async def edit(self, user: int, edit: Callable[[Library], T], guild: int | None = None) -> T:
        """If the edit raises, nothing has changed. A user has one turn at a time, so no edit overtakes another."""
        async with self._workers.turn(Payer(user)) as lane:
            shared, rules = await self._shared(guild), await self._rules(guild)
            answer, body = await lane.run(library.edit, await self._body(user), edit, shared, rules)
            await self._database.run(*replacing(libraries, user_id=user, format=STORED_FORMAT, body=body))
        return answer

    async def edit_shared(self, user: int, edit: Callable[[Library, Library], T], guild: int) -> T:
        """The edit reads the user's library and changes the server's, for one manager at a time."""
        async with self._workers.turn(Payer(user)) as lane, self._servers(guild):
            answer, body = await lane.run(library.edit_shared, await self._body(user), edit, await self._shared(guild))
            await self._database.run(*replacing(server_libraries, guild_id=guild, format=STORED_FORMAT, body=body))
        return answer
