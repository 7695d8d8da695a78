"""The heartbeat, which measures outages and answers the health check, and the clearing of old rows."""

from sqlalchemy import delete, select

from bot.runtime.durations import DAY
from bot.storage.database import Database
from bot.storage.schema import battles, held, inbox, outbox, sent

HEARTBEAT = 30
STALE_AFTER = 4 * HEARTBEAT
KEPT_FOR = 30 * DAY


async def beat(database: Database, now: float) -> None:
    await database.set_setting("heartbeat", now)


async def last_beat(database: Database) -> float | None:
    return await database.setting("heartbeat", float)


async def clear_old_rows(database: Database, now: float) -> None:
    before = now - KEPT_FOR
    still_open = select(battles.c.id).where(battles.c.open)
    await database.run(
        delete(inbox).where(inbox.c.read_at < before),
        delete(held).where(held.c.created_at < before),
        delete(outbox).where(outbox.c.failure.is_not(None), outbox.c.created_at < before),
        delete(sent).where(sent.c.sent_at < before, sent.c.battle_id.is_(None) | sent.c.battle_id.not_in(still_open)),
    )
