"""Getting deleted rows out of SQLite's files. A PostgreSQL server's files are its own business."""

import asyncio
import math

from sqlalchemy import Connection

from bot.runtime.durations import HOUR
from bot.runtime.tasks import Now
from bot.storage.database import Database

_PATIENCE_MS = 100
_RETRY = 1
_OWED = "rebuild owed"


async def _empty_the_log(database: Database) -> None:
    """Deleting overwrites a row, but the write-ahead log keeps the older versions of its page."""
    while database.is_sqlite and not await database.read(_truncated, between_writes=True):  # noqa: ASYNC110
        await asyncio.sleep(_RETRY)


def _truncated(connection: Connection) -> bool:
    """False while a long reader, such as a backup, needs the log. Writers are not kept waiting for it."""
    usual = connection.exec_driver_sql("PRAGMA busy_timeout").scalar_one()
    connection.exec_driver_sql(f"PRAGMA busy_timeout={_PATIENCE_MS}").all()
    try:
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={usual}").all()


async def rebuild(database: Database) -> None:
    """Writes the file afresh from its live rows, so that its unused space holds nothing. Writers wait for it."""
    if database.is_sqlite:
        await database.read(lambda connection: connection.exec_driver_sql("VACUUM").close(), between_writes=True)
        await _empty_the_log(database)


class Scrubber:
    """SQLite overwrites a deleted row, but not the copies that it left as it moved between pages. Only a rebuild does.

    That holds up every writer, so users can bring one about only once an hour.
    """

    def __init__(self, database: Database, now: Now) -> None:
        self._database, self._now = database, now
        self._rebuilt_at = -math.inf
        self._one_at_a_time = asyncio.Lock()

    async def scrub(self) -> bool:
        """After an erasure. False if it is left for `catch_up` to finish."""
        if not self._database.is_sqlite:
            return True
        async with self._one_at_a_time:
            await self._database.set_setting(_OWED, True)
            if self._now() < self._rebuilt_at + HOUR:
                await _empty_the_log(self._database)
                return False
            await self._rebuild()
        return True

    async def catch_up(self) -> None:
        async with self._one_at_a_time:
            if await self._database.setting(_OWED, bool):
                await self._rebuild()

    async def _rebuild(self) -> None:
        self._rebuilt_at = self._now()
        await rebuild(self._database)
        await self._database.drop_setting(_OWED)
