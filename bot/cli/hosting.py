"""Running the bot, and looking after its database."""

import asyncio
import logging
import signal
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

import aiohttp
import discord
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.app import Halfturn, create_bot
from bot.cli.logs import start_logging
from bot.cli.pulse import keep_beating
from bot.runtime.settings import read_settings
from bot.service import upkeep
from bot.storage.backup import back_up, restore_into
from bot.storage.database import Database, StorageError
from bot.storage.migrate import revision_of
from bot.storage.sole_process import sole_process
from rules.basics.errors import InputError

log = logging.getLogger(__name__)

_GET_A_TOKEN = (
    "At https://discord.com/developers/applications open your application, then Bot, then Reset Token, "
    "and put it in .env as DISCORD_TOKEN=..."
)
_BAD_TOKEN = f"Discord rejected the token. {_GET_A_TOKEN}"
_AUTHENTICATION_FAILED = 4004


def _operate(work: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.run(work)
    except StorageError as error:
        raise InputError(str(error)) from None
    except DBAPIError as error:
        raise InputError(f"The database cannot be used: {error.orig}") from None
    except TimeoutError:
        raise InputError("The database did not answer in time. Check DATABASE_URL.") from None


@asynccontextmanager
async def _opened(url: str) -> AsyncIterator[Database]:
    database = Database(url)
    try:
        yield database
    finally:
        await database.close()


def run() -> None:
    settings = read_settings()
    if not (token := settings.discord_token.get_secret_value().strip()):
        raise InputError(f"There is no token. {_GET_A_TOKEN}")
    if not (token.isascii() and token.isprintable()):
        raise InputError(f"The token holds characters that no token has. {_GET_A_TOKEN}")
    start_logging()
    _operate(_run(settings.database_url, token))


async def _run(url: str, token: str) -> None:
    async with _opened(url) as database:
        await revision_of(database)
        async with sole_process(database):
            await serve(create_bot(url, shard_count=None), token)


async def serve(bot: Halfturn, token: str) -> None:
    """Until SIGTERM or Ctrl-C, and then a clean stop."""
    this = asyncio.current_task()
    assert this
    # Windows has no such signals; there, Ctrl-C cancels the task by itself.
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, this.cancel)
    pulse = asyncio.create_task(keep_beating(bot))
    try:
        async with bot:
            await bot.start(token)
    except asyncio.CancelledError:
        log.info("Stopped")
    except discord.LoginFailure:
        raise InputError(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        hung_up = f"Discord closed the connection (code {error.code}). Start again in a minute."
        raise InputError(_BAD_TOKEN if error.code == _AUTHENTICATION_FAILED else hung_up) from None
    except discord.HTTPException as error:
        refused = f"Discord answered HTTP {error.status}, code {error.code}. Start again in a minute."
        raise InputError(_BAD_TOKEN if error.status == HTTPStatus.UNAUTHORIZED else refused) from None
    except (aiohttp.ClientError, TimeoutError, discord.GatewayNotFound):
        raise InputError("Discord cannot be reached. Check this machine's connection.") from None
    finally:
        pulse.cancel()


def backup(file: Path) -> None:
    async def work() -> None:
        async with _opened(read_settings().database_url) as database:
            await back_up(database, file)

    _operate(work())
    print(f"Saved {file}. It holds every secret, so keep it private.")


def restore(file: Path) -> None:
    async def work() -> None:
        async with _opened(read_settings().database_url) as database, sole_process(database):
            await restore_into(database, file)

    _operate(work())
    print("Restored. Start the bot with halfturn run.")


def healthy() -> bool:
    async def age() -> float:
        async with _opened(read_settings().database_url) as database:
            return time.time() - ((await revision_of(database) and await upkeep.last_beat(database)) or 0)

    try:
        return asyncio.run(age()) < upkeep.STALE_AFTER
    except (StorageError, SQLAlchemyError, OSError):
        return False
