"""The heartbeat, which measures outages and answers the health check."""

from bot.runtime.durations import MINUTE
from bot.storage.database import Database

OUTAGE = MINUTE
STALE_AFTER = 2 * MINUTE


async def beat(database: Database, now: float) -> None:
    await database.set_setting("heartbeat", now)


async def last_beat(database: Database) -> float | None:
    return await database.setting("heartbeat", float)
