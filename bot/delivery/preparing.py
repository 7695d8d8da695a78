"""Has a message's posts made, in a worker where there is a picture to draw."""

import logging
from functools import partial

import msgspec

from bot.delivery.posts import Post, posts_of, stored_posts
from bot.display.message import Message
from bot.runtime.workers import Overloaded, Payer, Workers

log = logging.getLogger(__name__)


async def prepare(workers: Workers, payer: Payer, message: Message | bytes) -> list[Post]:
    """From a message, or its stored body. One whose picture cannot be drawn goes without it."""
    if isinstance(message, Message) and not message.picture:
        return posts_of(message)
    work = partial(posts_of, message) if isinstance(message, Message) else partial(stored_posts, message)
    try:
        return await workers.run(payer, work, True)
    except (Overloaded, msgspec.DecodeError):
        raise
    except Exception:
        log.exception("A picture could not be drawn, so its message goes without it")
        return await workers.run(payer, work, False)
