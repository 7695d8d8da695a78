"""Two processes on one database would each resolve and deliver."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, event, func, select

from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)

LOCK_RENEWAL = 2
"""Seconds between renewals, at the least."""
_RENEWAL_TIMEOUT = 10
_ADVISORY_KEY = int.from_bytes(b"halfturn")
_TAKEN = "Another Halfturn is already running on this database. Stop it first."
_TAKEN_OVER = "Another Halfturn took this database while the connection was down, so this one has stopped."


@asynccontextmanager
async def sole_process(database: Database) -> AsyncIterator[None]:
    """Both kinds of lock end with the process, however it ends."""
    if database.file:
        with _file_lock(database.file):
            yield
    else:
        async with _advisory_lock(database):
            yield


def _file_lock(file: Path) -> AbstractContextManager[object]:
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        return FileLock(f"{file.resolve()}.lock").acquire(timeout=0)
    except Timeout:
        raise StorageError(_TAKEN) from None


class _AdvisoryLock:
    """It ends with its connection, so it is taken again whenever that closes, and whenever the database is used.

    The second catches a connection that died silently. While nothing is read or written, two processes do no harm.
    """

    def __init__(self, database: Database, connection: Connection) -> None:
        self._database, self._connection = database, connection
        self._in_doubt = asyncio.Event()

    def doubt(self, *_: object) -> None:
        self._in_doubt.set()

    def take(self) -> bool:
        """Its holder may take it any number of times. After a rollback, a broken connection opens again by itself."""
        try:
            taken = bool(self._connection.scalar(select(func.pg_try_advisory_lock(_ADVISORY_KEY))))
            driver = self._connection.connection.driver_connection
            assert driver
            driver.add_termination_listener(self.doubt)
            return taken
        finally:
            self._connection.rollback()

    async def renew(self, holder: asyncio.Task[object]) -> None:
        while True:
            await self._in_doubt.wait()
            self._in_doubt.clear()
            try:
                async with asyncio.timeout(_RENEWAL_TIMEOUT):
                    if not await self._database.call(self.take):
                        break
            except Exception as error:
                log.warning("The database's lock could not be renewed (%s); trying again", type(error).__name__)
                self.doubt()
            await asyncio.sleep(LOCK_RENEWAL)
        holder.cancel()


@asynccontextmanager
async def _advisory_lock(database: Database) -> AsyncIterator[None]:
    """Its holder is cancelled if another process takes it."""
    connection = await database.call(database.engine.connect)
    try:
        lock = _AdvisoryLock(database, connection)
        if not await database.call(lock.take):
            raise StorageError(_TAKEN)
        async with _renewed(database, lock):
            yield
    finally:
        # Back in the pool, it would keep the lock.
        await database.call(connection.invalidate)
        await database.call(connection.close)


@asynccontextmanager
async def _renewed(database: Database, lock: _AdvisoryLock) -> AsyncIterator[None]:
    holder = asyncio.current_task()
    assert holder
    renewing = asyncio.create_task(lock.renew(holder))
    event.listen(database.engine, "checkout", lock.doubt)
    try:
        yield
    finally:
        event.remove(database.engine, "checkout", lock.doubt)
        taken_over = not renewing.cancel()
        await asyncio.wait([renewing])
        if taken_over:
            raise StorageError(_TAKEN_OVER)
