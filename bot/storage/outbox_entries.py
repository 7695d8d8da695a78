"""A message with its address, and how it enters the outbox."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.display.message import Message
from bot.storage.schema import outbox


class OutboxEntry(NamedTuple):
    destination: str
    body: bytes
    """Encoded at once, so that what it shows is frozen as it was written."""
    battle_id: int | None = None
    moment: str | None = None
    """The window that a reply to it is written for."""
    slot: str | None = None
    """A letter with a slot edits the last one in that slot."""


def freeze(message: Message) -> bytes:
    return msgspec.json.encode(message)


def to_user(user: int) -> str:
    return f"user:{user}"


def to_channel(channel: int) -> str:
    return f"channel:{channel}"


async def enqueue(connection: AsyncConnection, letters: Sequence[OutboxEntry], now: float) -> None:
    if letters:
        rows = [
            {**letter._asdict(), "nonce": secrets.token_hex(8), "parts_sent": 0, "created_at": now}
            for letter in letters
        ]
        await connection.execute(insert(outbox), rows)
