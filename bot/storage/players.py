"""What the service and delivery both look up: a player's DM channel, and who pays for a battle's own work."""

from sqlalchemy import bindparam, func, select

from bot.runtime.workers import Payer
from bot.storage.database import Database, replacing
from bot.storage.schema import dm_channels, people

_OF_USER = select(dm_channels.c.channel_id).where(dm_channels.c.user_id == bindparam("user"))


class DmChannels:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, user: int) -> int | None:
        return await self._database.value(_OF_USER, user=user)

    async def remember(self, user: int, channel: int) -> None:
        await self._database.run(*replacing(dm_channels, user_id=user, channel_id=channel))


async def payer_for(database: Database, battle_id: int) -> Payer:
    """One of its players, and always the same one, so that a user's many battles queue behind each other."""
    seated = select(func.min(people.c.user_id)).where(people.c.battle_id == battle_id, people.c.seated)
    return Payer(await database.value(seated) or 0, background=True)
