"""Empties the outbox: in order for each destination, and each destination on its own."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Protocol

import msgspec
from sqlalchemy import Executable, Row, delete, func, insert, select, update

from bot.delivery.posts import Post, prepare
from bot.display.message import Destination, read_destination
from bot.runtime.tasks import Now, Tasks
from bot.runtime.workers import Payer, Workers
from bot.storage.database import Database
from bot.storage.payers import payer_for
from bot.storage.schema import outbox, sent

log = logging.getLogger(__name__)

FIRST_RETRY = 2
LONGEST_RETRY = 900
NONCE_MEMORY = 60
"""Discord drops a repeated nonce for a few minutes only; past this, its history is searched first."""

OutboxRow = Row[*tuple[Any, ...]]


class Unreachable(Exception):
    """Nothing can be sent to this destination."""


class Rejected(Exception):
    """This one message will never be accepted."""


class Sender(Protocol):
    """Any other exception means: try again later."""

    async def send(self, destination: Destination, post: Post, nonce: str) -> int: ...

    async def edit(self, destination: Destination, message_id: int, post: Post) -> bool:
        """False if that message can no longer be edited."""

    async def find(self, destination: Destination, post: Post, since: float) -> list[int]:
        """Our messages there since that time with the same text."""

    async def open_thread(self, channel: int, name: str) -> int | None:
        """None if Discord will not allow one there."""


class OutboxWorker:
    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        workers: Workers,
        now: Now,
        sender: Sender,
        unreachable: Callable[[Destination, int], Awaitable[None]],
    ) -> None:
        self._database, self._tasks, self._now, self._sender = database, tasks, now, sender
        self._workers, self._unreachable = workers, unreachable
        self._busy: dict[Destination, bool] = {}
        """Destinations being worked on or backing off, and whether more has come for them since."""

    def deliver(self, destinations: Iterable[Destination]) -> None:
        for destination in dict.fromkeys(destinations):
            if destination not in self._busy:
                self._tasks.start(self._work(destination, 0))
            self._busy[destination] = True

    async def deliver_all(self) -> None:
        waiting = await self._database.rows(select(outbox.c.destination).where(outbox.c.failure.is_(None)).distinct())
        self.deliver(read_destination(row.destination) for row in waiting)

    async def _work(self, destination: Destination, failures: int) -> None:
        queue = select(outbox).where(outbox.c.destination == str(destination), outbox.c.failure.is_(None))
        try:
            while self._busy[destination]:
                self._busy[destination] = False
                while rows := await self._database.rows(queue.order_by(outbox.c.id).limit(1)):
                    await self._attempt(rows[0])
                    failures = 0
        except Exception as error:
            delay = min(LONGEST_RETRY, FIRST_RETRY * 2 ** min(failures, 10))
            log.warning("Delivery to %s failed (%s); trying again in %d s", destination, type(error).__name__, delay)
            self._busy[destination] = True
            self._tasks.later(destination, delay, lambda: self._tasks.start(self._work(destination, failures + 1)))
        else:
            del self._busy[destination]

    async def _attempt(self, row: OutboxRow) -> None:
        try:
            await self._send(row)
        except (Rejected, msgspec.DecodeError) as error:
            log.error("Message %d is set aside: %s", row.id, error)
            await self._database.run(update(outbox).where(outbox.c.id == row.id).values(failure=str(error)))
        except Unreachable as error:
            log.info("%s cannot be reached: %s", row.destination, error)
            await self._give_up(row.destination, str(error))

    async def _give_up(self, destination: str, failure: str) -> None:
        """On the whole queue, since Discord blocks a host that keeps knocking on closed doors.

        Each battle is told first, and may take its messages elsewhere.
        """
        queued = (outbox.c.destination == destination) & outbox.c.failure.is_(None)
        query = select(outbox.c.battle_id, func.max(outbox.c.id)).where(queued).group_by(outbox.c.battle_id)
        latest = await self._database.rows(query)
        for battle_id, _ in latest:
            if battle_id:
                await self._unreachable(read_destination(destination), battle_id)
        accounted_for = outbox.c.id <= max((key for _, key in latest), default=0)
        await self._database.run(update(outbox).where(queued, accounted_for).values(failure=failure, body=b""))

    async def _send(self, row: OutboxRow) -> None:
        destination = read_destination(row.destination)
        payer = Payer(destination.id) if destination.kind == "user" else await payer_for(self._database, row.battle_id)
        posts = await prepare(self._workers, payer, row.body)
        this = outbox.c.id == row.id
        for part in range(row.parts_sent, len(posts)):
            # Its reader may have left the seat while it was drawn or while an earlier part went.
            if destination.kind == "user" and not await self._database.value(select(outbox.c.id).where(this)):
                return
            message_id = await self._post(row, posts[part], part)
            progress: Executable = (
                delete(outbox).where(this)
                if part == len(posts) - 1
                else update(outbox).where(this).values(parts_sent=part + 1)
            )
            await self._database.run(progress, *([self._receipt(row, message_id)] if message_id else []))

    async def _post(self, row: OutboxRow, post: Post, part: int) -> int | None:
        """The new message's id, or None where an old one was edited."""
        destination = read_destination(row.destination)
        here = (sent.c.battle_id == row.battle_id) & (sent.c.destination == row.destination)
        if row.slot and not part:
            query = select(sent.c.message_id).where(here, sent.c.slot == row.slot).order_by(sent.c.message_id.desc())
            old = await self._database.value(query.limit(1))
            if old and await self._sender.edit(destination, old, post):
                return None
        if self._now() - row.created_at > NONCE_MEMORY:
            found = await self._sender.find(destination, post, row.created_at)
            known = await self._database.rows(select(sent.c.message_id).where(sent.c.message_id.in_(found)))
            if unrecorded := set(found) - {one.message_id for one in known}:
                return min(unrecorded)
        return await self._sender.send(destination, post, f"{row.nonce}-{part}")

    def _receipt(self, row: OutboxRow, message_id: int) -> Executable:
        address = {name: getattr(row, name) for name in ("destination", "battle_id", "moment", "slot")}
        return insert(sent).values(message_id=message_id, sent_at=self._now(), **address)
