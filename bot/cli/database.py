"""Looking after the database: `backup`, `restore` and `health`. None of them loads the bot."""

import asyncio
import time
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.runtime.refusal import Refused
from bot.runtime.settings import read_settings
from bot.storage import heartbeat
from bot.storage.backup import back_up, restore_into
from bot.storage.database import Database, StorageError
from bot.storage.migrate import revision_of

T = TypeVar("T")


def operate(work: Coroutine[Any, Any, T]) -> T:
    try:
        return asyncio.run(work)
    except StorageError as error:
        raise Refused(str(error)) from None
    except DBAPIError as error:
        raise Refused(f"The database cannot be used: {error.orig}") from None
    except TimeoutError:
        raise Refused("The database did not answer in time. Check DATABASE_URL.") from None


async def backup(file: Path) -> None:
    async with Database(read_settings().database_url) as database:
        await back_up(database, file)


async def restore(file: Path) -> None:
    from bot.storage.sole_process import sole_process

    async with Database(read_settings().database_url) as database, sole_process(database):
        await restore_into(database, file)


async def healthy() -> bool:
    try:
        async with Database(read_settings().database_url) as database:
            beat = await revision_of(database) and await heartbeat.last_beat(database)
    except (StorageError, SQLAlchemyError, OSError):
        return False
    return time.time() - (beat or 0) < heartbeat.STALE_AFTER
