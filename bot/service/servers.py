"""Loads and saves what servers' managers have set."""

from collections.abc import Collection

from sqlalchemy import select

from bot.matches.model.server_settings import ServerSettings
from bot.storage.database import Database
from bot.storage.schema import settings as stored_settings

_PREFIX = "server/"


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def settings(self, guild: int) -> ServerSettings:
        return await self._database.setting(f"{_PREFIX}{guild}", ServerSettings) or ServerSettings()

    async def save(self, guild: int, settings: ServerSettings) -> None:
        await self._database.set_setting(f"{_PREFIX}{guild}", settings)

    async def forget(self, guild: int) -> None:
        await self._database.drop_setting(f"{_PREFIX}{guild}")

    async def forget_all_but(self, guilds: Collection[int]) -> None:
        name = stored_settings.c.name
        for row in await self._database.rows(select(name).where(name.startswith(_PREFIX))):
            if (guild := int(row.name.removeprefix(_PREFIX))) not in guilds:
                await self.forget(guild)
