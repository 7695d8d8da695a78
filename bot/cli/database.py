"""Looking after the database: `backup`, `restore` and `health`. None of them loads the bot."""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.runtime.settings import read_settings
from bot.storage import heartbeat
from bot.storage.backup import back_up, restore_into
from bot.storage.database import Database, StorageError
from bot.storage.migrate import revision_of
from rules.basics.errors import InputError


def operate(work: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.run(work)
    except StorageError as error:
        raise InputError(str(error)) from None
    except DBAPIError as error:
        raise InputError(f"The database cannot be used: {error.orig}") from None
    except TimeoutError:
        raise InputError("The database did not answer in time. Check DATABASE_URL.") from None


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    database = Database(url)
    try:
        yield database
    finally:
        await database.close()


def backup(file: Path) -> None:
    async def work() -> None:
        async with opened(read_settings().database_url) as database:
            await back_up(database, file)

    operate(work())
    print(f"Saved {file}. It holds every secret, so keep it private.")


def restore(file: Path) -> None:
    from bot.storage.sole_process import sole_process

    async def work() -> None:
        async with opened(read_settings().database_url) as database, sole_process(database):
            await restore_into(database, file)

    operate(work())
    print("Restored. Start the bot with halfturn run.")


def healthy() -> bool:
    async def age() -> float:
        async with opened(read_settings().database_url) as database:
            return time.time() - ((await revision_of(database) and await heartbeat.last_beat(database)) or 0)

    try:
        return asyncio.run(age()) < heartbeat.STALE_AFTER
    except (StorageError, SQLAlchemyError, OSError):
        return False
