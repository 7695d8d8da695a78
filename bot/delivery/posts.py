"""From a message to the posts that carry it, with its picture drawn off the event loop."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

import msgspec

from bot.display.maps.draw import draw
from bot.display.message import Message, Picture, Row, Upload
from bot.display.text.markup import split
from bot.runtime.tasks import off_loop

log = logging.getLogger(__name__)

# One thread each: a picture takes some 50 MB while it is drawn, and a reply must not queue behind the outbox.
FOR_OUTBOX = ThreadPoolExecutor(1, "outbox-pictures")
FOR_REPLIES = ThreadPoolExecutor(1, "reply-pictures")

_PICTURE: msgspec.msgpack.Decoder[Picture] = msgspec.msgpack.Decoder(Picture)


class Post(NamedTuple):
    text: str
    rows: list[Row]
    uploads: list[Upload]
    silent: bool
    mentions: tuple[int, ...]


@lru_cache(maxsize=8)
def _drawn(picture: bytes) -> Upload:
    """A thread and its card, or teammates, get the same picture one after another."""
    return draw(_PICTURE.decode(picture))


async def posts_of(message: Message, painter: ThreadPoolExecutor) -> list[Post]:
    """The last post carries the files and the buttons, and is the only one that may notify."""
    uploads = [message.upload] if message.upload else []
    if message.picture:
        try:
            picture = msgspec.msgpack.encode(message.picture)
            uploads.insert(0, await off_loop(_drawn, picture, executor=painter))
        except Exception:
            log.exception("A picture could not be drawn, so its message goes without it")
    *leading, last = split(message.text)
    return [
        *(Post(text, [], [], True, message.mentions) for text in leading),
        Post(last, message.rows, uploads, message.silent, message.mentions),
    ]
