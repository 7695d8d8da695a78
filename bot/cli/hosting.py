import asyncio
import gc
import logging
import signal
from contextlib import suppress
from functools import partial
from http import HTTPStatus

import aiohttp
import discord

from bot.app import Halfturn, create_bot
from bot.cli.database import operate
from bot.cli.logs import start_logging
from bot.cli.migrating import make_current_apart
from bot.cli.pulse import keep_beating
from bot.runtime.refusal import Refused
from bot.runtime.settings import Settings, read_settings
from bot.service.wiring import shared_lanes
from bot.storage.migrate import revision_of
from bot.storage.sole_process import sole_process

log = logging.getLogger(__name__)

_GET_A_TOKEN = (
    "At https://discord.com/developers/applications open your application, then Bot, then Reset Token, "
    "and put it in .env as DISCORD_TOKEN=..."
)
_BAD_TOKEN = f"Discord rejected the token. {_GET_A_TOKEN}"
_AUTHENTICATION_FAILED = 4004


def run() -> None:
    settings = read_settings()
    token = settings.discord_token
    if not token:
        raise Refused(f"There is no token. {_GET_A_TOKEN}")
    if not (token.isascii() and token.isprintable()):
        raise Refused(f"The token holds characters that no token has. {_GET_A_TOKEN}")
    start_logging()
    # What is loaded by now lives for good, and a collection that walked it would block the event loop.
    gc.freeze()
    operate(_run(settings))


async def _run(settings: Settings) -> None:
    lanes = shared_lanes(settings.workers)
    bot = create_bot(settings.database_url, shard_count=None, lanes=lanes, connections=settings.database_connections)
    bot.services.make_current = partial(make_current_apart, settings.database_url)
    async with bot.services.database as database:
        await revision_of(database)
        async with sole_process(database):
            await serve(bot, settings.discord_token)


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
        raise Refused(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        hung_up = f"Discord closed the connection (code {error.code}). Start again in a minute."
        raise Refused(_BAD_TOKEN if error.code == _AUTHENTICATION_FAILED else hung_up) from None
    except discord.HTTPException as error:
        refused = f"Discord answered HTTP {error.status}, code {error.code}. Start again in a minute."
        raise Refused(_BAD_TOKEN if error.status == HTTPStatus.UNAUTHORIZED else refused) from None
    except (aiohttp.ClientError, TimeoutError, discord.GatewayNotFound):
        raise Refused("Discord cannot be reached. Check this machine's connection.") from None
    finally:
        pulse.cancel()
