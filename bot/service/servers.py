"""Loads and saves what servers' managers have set."""

from bot.matches.model.terms import ServerSettings
from bot.storage.application import SERVER_PREFIX
from bot.storage.database import Database


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def settings(self, guild: int) -> ServerSettings:
        return await self._database.setting(f"{SERVER_PREFIX}{guild}", ServerSettings) or ServerSettings()

    async def save(self, guild: int, settings: ServerSettings) -> None:
        await self._database.set_setting(f"{SERVER_PREFIX}{guild}", settings)
