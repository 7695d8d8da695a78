"""The id of each player's DM channel."""

from sqlalchemy import bindparam, delete, insert, select

from bot.storage.database import Database
from bot.storage.schema import dm_channels

_OF_USER = select(dm_channels.c.channel_id).where(dm_channels.c.user_id == bindparam("user"))


class DmChannels:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user: int) -> int | None:
        channel: int | None = await self._database.value(_OF_USER, user=user)
        return channel

    async def remember(self, user: int, channel: int) -> None:
        await self._database.run(
            delete(dm_channels).where(dm_channels.c.user_id == user),
            insert(dm_channels).values(user_id=user, channel_id=channel),
        )
