"""Who pays for the work that a battle does by itself."""

from sqlalchemy import func, select

from bot.runtime.workers import Payer
from bot.storage.database import Database
from bot.storage.schema import people


async def payer_for(database: Database, battle_id: int) -> Payer:
    """One of its players, and always the same one, so that a user's many battles queue behind each other."""
    seated = select(func.min(people.c.user_id)).where(people.c.battle_id == battle_id, people.c.seated)
    return Payer(await database.value(seated) or 0, background=True)
