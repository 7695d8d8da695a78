"""Two processes on one database would each resolve and deliver."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)

LOCK_RENEWAL = 2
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
        async with AsyncEngine(database.engine).connect() as connection, _advisory_lock(connection):
            yield


@contextmanager
def _file_lock(file: Path) -> Iterator[None]:
    file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{file.resolve()}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise StorageError(_TAKEN) from None
    try:
        yield
    finally:
        lock.release()


@asynccontextmanager
async def _advisory_lock(connection: AsyncConnection) -> AsyncIterator[None]:
    """It also ends with its connection. So it is taken again and again, and its holder is cancelled if that fails."""
    if not await _take(connection):
        raise StorageError(_TAKEN)
    holder = asyncio.current_task()
    assert holder
    renewing = asyncio.create_task(_renew(connection, holder))
    try:
        yield
    finally:
        taken_over = not renewing.cancel()
        await asyncio.wait([renewing])
        await connection.invalidate()
        if taken_over:
            raise StorageError(_TAKEN_OVER)


async def _take(connection: AsyncConnection) -> bool:
    """Its holder may take it any number of times. After a rollback, a broken connection opens again by itself."""
    try:
        return bool(await connection.scalar(select(func.pg_try_advisory_lock(_ADVISORY_KEY))))
    finally:
        await connection.rollback()


async def _renew(connection: AsyncConnection, holder: asyncio.Task[object]) -> None:
    while True:
        await asyncio.sleep(LOCK_RENEWAL)
        try:
            async with asyncio.timeout(_RENEWAL_TIMEOUT):
                if not await _take(connection):
                    break
        except Exception as error:
            log.warning("The database's lock could not be renewed (%s); trying again", type(error).__name__)
    holder.cancel()
