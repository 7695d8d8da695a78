"""A message with its address, and how it enters the outbox."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from bot.display.message import NEW_LINE, STAND_IN, WITH_LINE
from bot.storage.database import Database
from bot.storage.schema import outbox

THREAD_STATE = "thread state"
"""The slot of a `ThreadState`, which waits its turn among the thread's posts."""


class OutboxEntry(NamedTuple):
    destination: str
    body: bytes
    """Encoded at once, so that what it shows is frozen as it was written."""
    battle_id: int | None = None
    moment: str | None = None
    """The window that it shows, and that a reply to it is written for."""
    slot: str | None = None
    """An entry edits the last one in its slot, but for the two slots of the line of who is awaited."""


def queued_for(address: object) -> ColumnElement[bool]:
    return (outbox.c.destination == address) & outbox.c.failure.is_(None)


def set_aside_for(address: object) -> ColumnElement[bool]:
    return (outbox.c.destination == address) & outbox.c.failure.is_not(None)


def enqueue(connection: Connection, entries: Sequence[OutboxEntry], now: float) -> None:
    if rows := [{**entry._asdict(), "nonce": secrets.token_hex(8)} for entry in entries]:
        connection.execute(insert(outbox).values(parts_sent=0, created_at=now), rows)


async def forward(
    database: Database, battle: int, source: str, readers: Sequence[str], moment: str, now: float
) -> None:
    """Moves what a battle has queued for one destination to each of the readers, in order."""
    queued = queued_for(source) & (outbox.c.battle_id == battle)

    def move(connection: Connection) -> None:
        for key in connection.scalars(select(outbox.c.id).where(queued).order_by(outbox.c.id)).all():
            body, slot = connection.execute(select(outbox.c.body, outbox.c.slot).where(outbox.c.id == key)).one()
            # Each reader gets a line and a prompt of their own.
            if slot not in (NEW_LINE, STAND_IN, THREAD_STATE):
                kept = slot if slot == WITH_LINE else None
                enqueue(connection, [OutboxEntry(reader, body, battle, moment, kept) for reader in readers], now)
            connection.execute(delete(outbox).where(outbox.c.id == key))

    await database.write(move)
