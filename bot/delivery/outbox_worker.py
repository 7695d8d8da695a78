"""Empties the outbox: in order for each destination, and each destination on its own."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

import msgspec
from sqlalchemy import ColumnElement, and_, bindparam, delete, exists, func, insert, select, update
from sqlalchemy.exc import SQLAlchemyError

from bot.delivery.posts import Post, with_keepsakes
from bot.delivery.preparing import make_files, prepare
from bot.delivery.sender import Rejected, Sender, TryLater, Unreachable
from bot.delivery.thread_tending import tend_thread
from bot.display.message import NEW_LINE, STAND_IN, WITH_LINE, Destination, Keepsakes, Message, Upload, read_destination
from bot.runtime.tasks import Now, Tasks
from bot.runtime.workers import Payer, Workers
from bot.storage.database import AnyRow, Database
from bot.storage.outbox_entries import THREAD_STATE, queued_for
from bot.storage.players import payer_for
from bot.storage.schema import outbox, sent

log = logging.getLogger(__name__)

FIRST_RETRY = 2
LONGEST_RETRY = 900
NONCE_MEMORY = 60
"""Discord drops a repeated nonce for a few minutes only; past this, its history is searched first."""
MOST_FAULTS = 5
"""A message that meets so many faults of ours is set aside, since it holds up all that is behind it."""
WAIT_FOR_FILES = 30
"""Seconds for which a final report, and all that is queued behind it, waits for its replay."""
_PASSING = (OSError, SQLAlchemyError)
"""The network, the database or a worker's process. These are waited out for as long as it takes."""
_NEXT_TWO = select(outbox).where(queued_for(bindparam("address"))).order_by(outbox.c.id).limit(2)
_STILL_QUEUED = select(outbox.c.id).where(outbox.c.id == bindparam("key"))


def _sent_there(row: AnyRow) -> ColumnElement[bool]:
    """By the row's battle, to the row's destination."""
    return and_(sent.c.battle_id == row.battle_id, sent.c.destination == row.destination)


_Notify = Callable[[Destination, int], Awaitable[None]]
"""Tells a battle that the destination cannot be reached."""
_Make = Callable[[Keepsakes, Upload], list[Upload]]
"""From a record. It plays the battle back, which nothing in delivery can do."""


class OutboxWorker:
    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        workers: Workers,
        now: Now,
        sender: Sender,
        unreachable: _Notify,
        make: _Make,
    ) -> None:
        self._database, self._tasks, self._now, self._sender = database, tasks, now, sender
        self._workers, self._unreachable, self._make = workers, unreachable, make
        self._busy: dict[Destination, bool] = {}
        """Destinations being worked on or backing off, and whether more has come for them since."""
        self._faults: dict[Destination, int] = {}
        """How many the message at the head of each queue has met."""

    def deliver(self, destinations: Iterable[Destination]) -> None:
        for destination in dict.fromkeys(destinations):
            if destination not in self._busy:
                self._tasks.start(self._work(destination, 0))
            self._busy[destination] = True

    async def deliver_all(self) -> None:
        waiting = await self._database.column(select(outbox.c.destination).where(outbox.c.failure.is_(None)).distinct())
        self.deliver(map(read_destination, waiting))

    async def _work(self, destination: Destination, failures: int) -> None:
        try:
            while self._busy[destination]:
                self._busy[destination] = False
                # The second only says whether to look again. It may be withdrawn while the first is sent.
                if rows := await self._database.rows(_NEXT_TWO, address=str(destination)):
                    await self._attempt_despite_faults(destination, rows[0])
                    self._busy[destination] |= len(rows) > 1
                    failures = 0
        except Exception as error:
            delay = min(LONGEST_RETRY, FIRST_RETRY * 2 ** min(failures, 10))
            log.warning("Delivery to %s failed (%s); trying again in %d s", destination, type(error).__name__, delay)
            self._busy[destination] = True
            self._tasks.later(destination, delay, lambda: self._work(destination, failures + 1))
        else:
            del self._busy[destination]

    async def _attempt_despite_faults(self, destination: Destination, row: AnyRow) -> None:
        try:
            await self._attempt(destination, row)
        except _PASSING:
            raise
        except Exception as error:
            self._faults[destination] = self._faults.get(destination, 0) + 1
            if self._faults[destination] < MOST_FAULTS:
                raise
            log.exception("Message %d is set aside after %d faults", row.id, MOST_FAULTS)
            await self._set_aside(row, type(error).__name__)
        self._faults.pop(destination, None)

    async def _set_aside(self, row: AnyRow, failure: str) -> None:
        await self._database.run(update(outbox).where(outbox.c.id == row.id).values(failure=failure))

    async def _attempt(self, destination: Destination, row: AnyRow) -> None:
        try:
            ways = {NEW_LINE: self._move_line, STAND_IN: self._stand_in, THREAD_STATE: self._tend_thread}
            await ways.get(row.slot, self._send)(destination, row)
        except (Rejected, msgspec.DecodeError) as error:
            log.error("Message %d is set aside: %s", row.id, error)
            await self._set_aside(row, str(error))
        except Unreachable as error:
            log.info("%s cannot be reached: %s", row.destination, error)
            await self._give_up(destination, str(error))

    async def _give_up(self, destination: Destination, failure: str) -> None:
        """On the whole queue, since Discord blocks a host that keeps knocking on closed doors.

        Each battle is told first, and may take its messages elsewhere.
        """
        queued = queued_for(str(destination))
        query = select(outbox.c.battle_id, func.max(outbox.c.id)).where(queued).group_by(outbox.c.battle_id)
        latest = await self._database.rows(query)
        for battle_id, _ in latest:
            if battle_id:
                await self._unreachable(destination, battle_id)
        accounted_for = outbox.c.id <= max((key for _, key in latest), default=0)
        await self._database.run(update(outbox).where(queued, accounted_for).values(failure=failure, body=b""))

    async def _tend_thread(self, destination: Destination, row: AnyRow) -> None:
        """Once the posts before it have gone it moves to a queue of its own, so that its waits hold up none."""
        this, own_queue = outbox.c.id == row.id, Destination("thread", destination.id)
        if destination != own_queue:
            await self._database.run(update(outbox).where(this).values(destination=str(own_queue)))
            self.deliver([own_queue])
            return
        await tend_thread(self._database, self._sender, destination.id, row)
        await self._database.run(delete(outbox).where(this))

    async def _is_outdated(self, row: AnyRow) -> bool:
        later = queued_for(row.destination) & (outbox.c.battle_id == row.battle_id) & (outbox.c.id > row.id)
        return bool(await self._database.value(select(exists().where(later, outbox.c.slot == row.slot))))

    async def _stand_in(self, destination: Destination, row: AnyRow) -> None:
        """It is edited, unless it must notify or the battle has posted below it."""
        message = msgspec.json.decode(row.body, type=Message)
        if message.silent and await self._is_outdated(row):
            await self._database.run(delete(outbox).where(outbox.c.id == row.id))
            return
        newest = await self._database.value(select(func.max(sent.c.message_id)).where(_sent_there(row)))
        for old in await self._sent_in_slot(row, STAND_IN):
            if not (message.text and message.silent and old == newest):
                with suppress(Rejected, Unreachable):
                    await self._sender.delete(destination, old)
                await self._database.run(update(sent).where(sent.c.message_id == old).values(slot=None))
        if message.text:
            await self._send(destination, row)
        else:
            await self._database.run(delete(outbox).where(outbox.c.id == row.id))

    async def _sent_in_slot(self, row: AnyRow, slot: str) -> list[int]:
        """The newest first."""
        query = select(sent.c.message_id).where(_sent_there(row), sent.c.slot == slot)
        return await self._database.column(query.order_by(sent.c.message_id.desc()))

    async def _move_line(self, destination: Destination, row: AnyRow) -> None:
        """Of several that are queued only the last is made, so edits never pile up behind Discord's rate limit.

        One that fails is left for the next to put right, since trying again would hold up the prompts behind it.
        """
        if not await self._is_outdated(row):
            with suppress(TryLater):
                await self._edit_lines(destination, row)
        await self._database.run(delete(outbox).where(outbox.c.id == row.id))

    async def _edit_lines(self, destination: Destination, row: AnyRow) -> None:
        line = msgspec.json.decode(row.body, type=Message).text
        for message_id in await self._sent_in_slot(row, WITH_LINE):
            # The message may be deleted, or its history closed to us, while new ones still get through.
            with suppress(Rejected, Unreachable):
                await self._sender.set_line(destination, message_id, line)
            if not line:
                await self._database.run(update(sent).where(sent.c.message_id == message_id).values(slot=None))
            line = ""

    async def _send(self, destination: Destination, row: AnyRow) -> None:
        payer = Payer(destination.id) if destination.kind == "user" else await payer_for(self._database, row.battle_id)
        posts = await prepare(self._workers, payer, row.body)
        last = posts[-1]
        if last.keepsakes:
            make = partial(self._make, last.keepsakes, last.uploads[-1])
            posts[-1] = with_keepsakes(last, await make_files(self._workers, payer.user, make, WAIT_FOR_FILES))
        this = outbox.c.id == row.id
        address = {name: getattr(row, name) for name in ("destination", "battle_id", "moment", "slot")}
        for part in range(row.parts_sent, len(posts)):
            # Its reader may have left the seat while it was drawn or while an earlier part went.
            if destination.kind == "user" and not await self._database.value(_STILL_QUEUED, key=row.id):
                return
            message_id = await self._post(destination, row, posts[part], part)
            is_last = part == len(posts) - 1
            progress = delete(outbox).where(this) if is_last else update(outbox).where(this).values(parts_sent=part + 1)
            receipt = insert(sent).values(message_id=message_id, sent_at=self._now(), **address)
            statements = [progress, receipt] if message_id else [progress]
            await self._database.run(*statements)

    async def _post(self, destination: Destination, row: AnyRow, post: Post, part: int) -> int | None:
        """The new message's id, or None where an old one was edited."""
        if row.slot and row.slot != WITH_LINE and not part:
            old = await self._sent_in_slot(row, row.slot)
            if old and await self._sender.edit(destination, old[0], post):
                return None
        if self._now() - row.created_at > NONCE_MEMORY:
            found = await self._search(destination, post, row.created_at)
            known = await self._database.column(select(sent.c.message_id).where(sent.c.message_id.in_(found)))
            if unrecorded := set(found) - set(known):
                return min(unrecorded)
        return await self._sender.send(destination, post, f"{row.nonce}-{part}")

    async def _search(self, destination: Destination, post: Post, since: float) -> list[int]:
        """A history that cannot be read stops nothing: a message is better sent twice than never."""
        try:
            return await self._sender.find(destination, post, since)
        except _PASSING:
            raise
        except (Rejected, Unreachable) as error:
            log.info("The history of %s is closed: %s", destination, error)
        except Exception:
            log.exception("The history of %s could not be searched", destination)
        return []
