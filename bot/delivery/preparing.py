"""Has a worker draw a message's picture or make its files. If that fails, the message goes without them."""

import asyncio
import logging
from collections.abc import Callable

import msgspec

from bot.delivery.posts import Post, posts_of
from bot.display.message import Message, Upload
from bot.runtime.workers import Overloaded, Payer, Workers

log = logging.getLogger(__name__)


async def prepare(workers: Workers, payer: Payer, message: Message | bytes) -> list[Post]:
    """From a message, or its stored body. One whose picture cannot be drawn goes without it."""
    if isinstance(message, Message) and not message.picture:
        return posts_of(message)
    try:
        return await workers.run(payer, posts_of, message, True)
    except (Overloaded, msgspec.DecodeError):
        raise
    except Exception:
        log.exception("A picture could not be drawn, so its message goes without it")
        return await workers.run(payer, posts_of, message, False)


async def make_files(workers: Workers, user: int, make: Callable[[], list[Upload]], patience: float) -> list[Upload]:
    """None if they fail, or are not made in so many seconds. That costs their message nothing else."""
    try:
        async with asyncio.timeout(patience):
            return await workers.run(Payer(user, lengthy=True), make)
    except (TimeoutError, Overloaded):
        log.warning("A battle's files were not made in time, so its message goes without them")
    except Exception:
        log.exception("A battle's files could not be made, so its message goes without them")
    return []
