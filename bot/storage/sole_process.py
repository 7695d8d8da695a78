"""Two processes on one database would each resolve and deliver."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from filelock import FileLock, Timeout
from sqlalchemy import func, select

from bot.storage.database import Database, StorageError

_ADVISORY_KEY = int.from_bytes(b"halfturn")
_TAKEN = "Another Halfturn is already running on this database. Stop it first."


@asynccontextmanager
async def sole_process(database: Database) -> AsyncIterator[None]:
    """Both kinds of lock end with the process, however it ends."""
    if database.file:
        database.file.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{database.file.resolve()}.lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise StorageError(_TAKEN) from None
        try:
            yield
        finally:
            lock.release()
        return
    async with database.engine.connect() as connection:
        if not await connection.scalar(select(func.pg_try_advisory_lock(_ADVISORY_KEY))):
            raise StorageError(_TAKEN)
        await connection.commit()
        try:
            yield
        finally:
            await connection.invalidate()
