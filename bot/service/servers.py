"""Servers' settings. Those and their libraries outlast the bot's removal by 30 days, in case it is invited back."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec
from sqlalchemy import Connection, delete, select

from bot.delivery.sender import Sender
from bot.matches.model.terms import ServerSettings
from bot.runtime.durations import DAY, HOUR
from bot.runtime.tasks import Locks, Now, Tasks
from bot.service.snapshot_store import COULD_NOT_SAVE
from bot.storage.application import SERVER_PREFIX, servers_with_settings
from bot.storage.database import Database
from bot.storage.schema import server_libraries, server_scenarios, settings

log = logging.getLogger(__name__)

GRACE = 30 * DAY
ABSENT_PREFIX = "out of/"
"""And the server's id, for the name of the time when the bot learned that it was out."""
GREETED_PREFIX = "greeted/"


def _keeping_data(connection: Connection) -> set[int]:
    kept = (connection.scalars(select(table.c.guild_id)) for table in (server_libraries, server_scenarios))
    marks = connection.scalars(select(settings.c.name).where(settings.c.name.startswith(GREETED_PREFIX)))
    greeted = {int(mark.removeprefix(GREETED_PREFIX)) for mark in marks}
    return servers_with_settings(connection).union(greeted, *kept)


class Servers:
    def __init__(self, database: Database, sender: Sender, tasks: Tasks, now: Now) -> None:
        self._database, self._sender, self._tasks, self._now = database, sender, tasks, now
        self._one_at_a_time, self._changing = asyncio.Lock(), Locks()

    async def settings(self, guild: int) -> ServerSettings:
        return await self._database.setting(f"{SERVER_PREFIX}{guild}", ServerSettings) or ServerSettings()

    async def save(self, guild: int, settings: ServerSettings) -> None:
        await self._database.set_setting(f"{SERVER_PREFIX}{guild}", settings)

    @asynccontextmanager
    async def changing(self, guild: int) -> AsyncIterator[ServerSettings]:
        """Its settings, for one manager at a time. They are saved unless the change raises."""
        async with self._changing(guild):
            settings = await self.settings(guild)
            yield settings
            await self.save(guild, settings)

    async def note_removal(self, guild: int) -> None:
        async with self._one_at_a_time:
            await self._note_absence(guild)
        await self.review_absences()

    async def note_return(self, guild: int) -> None:
        async with self._one_at_a_time:
            await self._database.drop_setting(f"{ABSENT_PREFIX}{guild}")

    async def review_absences(self) -> None:
        """Call it once every shard has listed its servers."""
        async with self._one_at_a_time:
            try:
                await self._review()
            except (ConnectionError, *COULD_NOT_SAVE) as error:
                log.warning("Could not check which servers have removed the bot (%s)", type(error).__name__)
                self._tasks.later(self, HOUR, self.review_absences)

    async def _review(self) -> None:
        absent = await self._absent_since()
        for guild in await self._database.read(_keeping_data) | set(absent):
            if self._sender.lists_server(guild):
                if guild in absent:
                    await self._database.drop_setting(f"{ABSENT_PREFIX}{guild}")
            elif guild not in absent:
                await self._note_absence(guild)
            elif self._now() >= absent[guild] + GRACE:
                await self._expire(guild)
        if still := await self._absent_since():
            self._tasks.later(self, min(still.values()) + GRACE - self._now(), self.review_absences)

    async def _absent_since(self) -> dict[int, float]:
        rows = await self._database.rows(select(settings).where(settings.c.name.startswith(ABSENT_PREFIX)))
        return {int(name.removeprefix(ABSENT_PREFIX)): msgspec.json.decode(body, type=float) for name, body in rows}

    async def _note_absence(self, guild: int) -> None:
        await self._database.set_setting(f"{ABSENT_PREFIX}{guild}", self._now())

    async def _expire(self, guild: int) -> None:
        if not await self._sender.is_out_of(guild) or self._sender.lists_server(guild):
            await self._note_absence(guild)
            return
        names = [f"{prefix}{guild}" for prefix in (SERVER_PREFIX, ABSENT_PREFIX, GREETED_PREFIX)]
        await self._database.run(
            delete(settings).where(settings.c.name.in_(names)),
            delete(server_libraries).where(server_libraries.c.guild_id == guild),
            delete(server_scenarios).where(server_scenarios.c.guild_id == guild),
        )
        log.info("Deleted the settings and library of server %d, after %d days out of it", guild, GRACE // DAY)
