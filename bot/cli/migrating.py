"""Migrating in a process of its own, so that the memory of its tools is given back."""

import asyncio
from functools import partial

from bot.cli.database import operate
from bot.cli.logs import start_logging
from bot.runtime.durations import DAY
from bot.runtime.worker_process import WorkerProcess
from bot.storage.backup import make_current
from bot.storage.database import Database
from bot.storage.migrate import revision_of, revisions


async def make_current_apart(url: str, database: Database, now: float) -> None:
    if await revision_of(database) == revisions()[0]:
        await make_current(database, now)
        return
    process = WorkerProcess(0)
    try:
        await asyncio.to_thread(process.call, partial(_make_current, url, now), DAY)
    finally:
        process.stop()


def _make_current(url: str, now: float) -> None:
    async def work() -> None:
        async with Database(url) as database:
            await make_current(database, now)

    start_logging()
    operate(work())
