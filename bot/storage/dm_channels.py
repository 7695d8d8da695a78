"""The id of each player's DM channel."""

from sqlalchemy import delete, insert, select

from bot.storage.database import Database
from bot.storage.schema import dm_channels


class DmChannels:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user: int) -> int | None:
        channel: int | None = await self._database.value(
            select(dm_channels.c.channel_id).where(dm_channels.c.user_id == user)
        )
        return channel

    async def remember(self, user: int, channel: int) -> None:
        if await self.of(user) != channel:
            await self._database.run(
                delete(dm_channels).where(dm_channels.c.user_id == user),
                insert(dm_channels).values(user_id=user, channel_id=channel),
            )
