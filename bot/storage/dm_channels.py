"""The id of each player's DM channel."""

from sqlalchemy import bindparam, select

from bot.storage.database import Database, replacing
from bot.storage.schema import dm_channels

_OF_USER = select(dm_channels.c.channel_id).where(dm_channels.c.user_id == bindparam("user"))


class DmChannels:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user: int) -> int | None:
        return await self._database.value(_OF_USER, user=user)

    async def remember(self, user: int, channel: int) -> None:
        await self._database.run(*replacing(dm_channels, user_id=user, channel_id=channel))
