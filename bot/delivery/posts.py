"""From a message to the posts that carry it. With a picture it is slow: call it through the workers."""

import logging
from functools import lru_cache, partial
from typing import NamedTuple

import msgspec

from bot.display.maps.draw import draw
from bot.display.message import Message, Picture, Row, Upload
from bot.display.text.markup import MESSAGE_LIMIT, PANEL_TEXT, small, split
from bot.display.text.sendable import sendable
from bot.runtime.workers import Overloaded, Payer, Workers

log = logging.getLogger(__name__)

_FILES_REFUSED = small("Discord refused the file here. In a DM with me, try `/picture` or `/battle replay`.")
_PICTURE: msgspec.msgpack.Decoder[Picture] = msgspec.msgpack.Decoder(Picture)


class Post(NamedTuple):
    text: str
    rows: list[Row]
    uploads: list[Upload]
    silent: bool
    mentions: tuple[int, ...]
    panel: bool = False


@lru_cache(maxsize=8)
def _drawn(picture: bytes) -> Upload:
    """A thread and its card, or teammates, get the same picture one after another."""
    return draw(_PICTURE.decode(picture))


def posts_of(message: Message, with_picture: bool = True) -> list[Post]:
    """The last post carries the files and the buttons, and is the only one that may notify."""
    message = sendable(message)
    uploads = [message.upload] if message.upload else []
    if message.picture and with_picture:
        uploads.insert(0, _drawn(msgspec.msgpack.encode(message.picture)))
    *leading, last = split(message.text, PANEL_TEXT if message.panel else MESSAGE_LIMIT)
    return [
        *(Post(text, [], [], True, message.mentions) for text in leading),
        Post(last, message.rows, uploads, message.silent, message.mentions, message.panel),
    ]


def without_files(post: Post) -> Post:
    """It says so, if it has room."""
    noted = f"{post.text}\n{_FILES_REFUSED}"
    return post._replace(text=noted if len(split(noted)) == 1 else post.text, uploads=[])


def _stored_posts(body: bytes, with_picture: bool) -> list[Post]:
    return posts_of(msgspec.json.decode(body, type=Message), with_picture)


async def prepare(workers: Workers, payer: Payer, message: Message | bytes) -> list[Post]:
    """From a message, or its stored body. One whose picture cannot be drawn goes without it."""
    if isinstance(message, Message) and not message.picture:
        return posts_of(message)
    work = partial(posts_of, message) if isinstance(message, Message) else partial(_stored_posts, message)
    try:
        return await workers.run(payer, work, True)
    except (Overloaded, msgspec.DecodeError):
        raise
    except Exception:
        log.exception("A picture could not be drawn, so its message goes without it")
        return await workers.run(payer, work, False)
