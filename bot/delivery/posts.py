"""From a message to the posts that carry it. With a picture it is slow: call it through the workers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from bot.display.message import LINE_MARK, Keepsakes, Message, Note, Picture, Row, Upload
from bot.display.text.markup import MESSAGE_LIMIT, PANEL_LIMIT, PANEL_TEXT, small, split, with_lists_ended
from bot.display.text.sendable import sendable

_ASK_AGAIN = "Ask again later, or in a DM with me."
_PICTURE_REFUSED = small(f"The picture is missing: Discord refused the file. {_ASK_AGAIN}")
_FILE_REFUSED = small(f"The attachment is missing: Discord refused the file. {_ASK_AGAIN}")
_BOTH_REFUSED = small(f"The picture and the attachment are missing: Discord refused the files. {_ASK_AGAIN}")
_NOT_DRAWN = small("The picture is missing: I could not draw it just now.")
FILES_MISSING = small("Some files are missing. Try `/battle replay` later, or `halfturn replay` on the record.")
_NOTES = (_PICTURE_REFUSED, _FILE_REFUSED, _BOTH_REFUSED, _NOT_DRAWN, FILES_MISSING)
_ROOM_FOR_NOTES = len(f"\n{_NOT_DRAWN}\n{_BOTH_REFUSED}")
_PICTURE: msgspec.msgpack.Decoder[Picture] = msgspec.msgpack.Decoder(Picture)


class Post(NamedTuple):
    text: str
    rows: list[Row]
    uploads: list[Upload]
    silent: bool
    mentions: tuple[int, ...]
    panel: bool = False
    keepsakes: Keepsakes | None = None
    """Still to be made."""


@lru_cache(maxsize=8)
def _drawn(picture: bytes) -> Upload:
    """A thread and its card, or teammates, get the same picture one after another."""
    # Only workers draw, so the main process is spared Pillow.
    from bot.display.maps.draw import draw

    return draw(_PICTURE.decode(picture))


def _texts(message: Message) -> list[str]:
    """The last has room to say that a file is missing."""
    text = with_lists_ended(message.text)
    if message.panel:
        has_notes = any(isinstance(row[0], Note) for row in message.rows)
        return split(text, PANEL_TEXT if has_notes else PANEL_LIMIT - _ROOM_FOR_NOTES)
    *leading, last = split(text)
    room = _ROOM_FOR_NOTES if message.picture or message.upload else 0
    room += len(f"\n{FILES_MISSING}") if message.keepsakes else 0
    return [*leading, *split(last, MESSAGE_LIMIT - room)]


def posts_of(message: Message | bytes, with_picture: bool = True) -> list[Post]:
    """The last post carries the files and the buttons, and is the only one that may notify."""
    message = sendable(message if isinstance(message, Message) else msgspec.json.decode(message, type=Message))
    *leading, last = _texts(message)
    uploads = [*message.files, message.upload] if message.upload else list(message.files)
    if message.picture and with_picture:
        uploads.insert(0, _drawn(msgspec.msgpack.encode(message.picture)))
    elif message.picture:
        last += f"\n{_NOT_DRAWN}"
    return [
        *(Post(text, [], [], True, message.mentions) for text in leading),
        Post(last, message.rows, uploads, message.silent, message.mentions, message.panel, message.keepsakes),
    ]


def with_keepsakes(post: Post, made: Sequence[Upload]) -> Post:
    """They go before the record. With none, it says that they are missing."""
    *leading, record = post.uploads
    text = post.text if made else f"{post.text}\n{FILES_MISSING}"
    return post._replace(text=text, uploads=[*leading, *made, record], keepsakes=None)


def with_fewer_files(post: Post) -> list[Post]:
    """What to try in its place, best first. Each says what is missing."""

    def keeping(uploads: list[Upload], note: str) -> Post:
        return post._replace(text=f"{post.text}\n{note}", uploads=uploads)

    picture = [first for first in post.uploads[:1] if first.description]
    files = post.uploads[len(picture) :]
    # The last of several files is the record, from which the others can be made.
    fewer = [keeping([*picture, files[-1]], FILES_MISSING)] if len(files) > 1 else []
    if picture and files:
        one_kind = [keeping(files, _PICTURE_REFUSED), keeping(picture, _FILE_REFUSED)]
        return [*fewer, *one_kind, keeping([], _BOTH_REFUSED)]
    return [*fewer, keeping([], _PICTURE_REFUSED if picture else _FILE_REFUSED)] if post.uploads else []


def without_notes(text: str) -> str:
    """The same for a post whichever of its files went with it."""
    return "\n".join(line for line in text.split("\n") if line not in _NOTES).strip()


def with_line(text: str, line: str) -> str:
    """With that line, or none, in place of the one that says who is awaited."""
    lines = text.split("\n")
    marked = [number for number, one in enumerate(lines) if one.startswith(LINE_MARK)]
    if marked:
        lines[marked[-1] : marked[-1] + 1] = [line] if line else []
    changed = "\n".join(lines)
    return with_line(text, "") if line and len(split(changed)) > 1 else changed
