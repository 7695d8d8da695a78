"""A message with its address, and how it enters the outbox."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import outbox


class OutboxEntry(NamedTuple):
    destination: str
    body: bytes
    """Encoded at once, so that what it shows is frozen as it was written."""
    battle_id: int | None = None
    moment: str | None = None
    """The window that a reply to it is written for."""
    slot: str | None = None
    """An entry with a slot edits the last one in that slot."""


async def enqueue(connection: AsyncConnection, entries: Sequence[OutboxEntry], now: float) -> None:
    if entries:
        rows = [
            {**entry._asdict(), "nonce": secrets.token_hex(8), "parts_sent": 0, "created_at": now} for entry in entries
        ]
        await connection.execute(insert(outbox), rows)
