"""Empties the outbox: in order for each destination, and each destination on its own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Protocol

import msgspec
from sqlalchemy import ColumnElement, and_, bindparam, delete, exists, func, insert, select, update
from sqlalchemy.exc import SQLAlchemyError

from bot.delivery.posts import Post, posts_of, with_keepsakes
from bot.display.message import NEW_LINE, STAND_IN, WITH_LINE, Destination, Keepsakes, Message, Upload, read_destination
from bot.display.text.thread_names import ThreadState
from bot.runtime.tasks import Now, Tasks
from bot.runtime.workers import Overloaded, Payer, Workers
from bot.storage.database import AnyRow, Database
from bot.storage.outbox_entries import THREAD_STATE, queued_for
from bot.storage.players import payer_for
from bot.storage.schema import battles, outbox, sent

log = logging.getLogger(__name__)

FIRST_RETRY = 2
LONGEST_RETRY = 900
NONCE_MEMORY = 60
"""Discord drops a repeated nonce for a few minutes only; past this, its history is searched first."""
THREAD_PATIENCE = 2
"""Making threads has a limit of its own, with waits of minutes. After this long, people are told of the wait."""
MOST_FAULTS = 5
"""A message that meets so many faults of ours is set aside, since it holds up all that is behind it."""
WAIT_FOR_FILES = 30
"""Seconds for which a final report, and all that is queued behind it, waits for its replay."""
_PASSING = (OSError, SQLAlchemyError)
"""The network, the database or a worker's process. These are waited out for as long as it takes."""
_NEXT_TWO = select(outbox).where(queued_for(bindparam("address"))).order_by(outbox.c.id).limit(2)
_STILL_QUEUED = select(outbox.c.id).where(outbox.c.id == bindparam("key"))
_ANOTHER_BATTLE = select(
    exists().where(battles.c.thread_id == bindparam("thread"), battles.c.id != bindparam("battle"))
)


class Unreachable(Exception):
    """Nothing can be sent to this destination."""


class Rejected(Exception):
    """This one message will never be accepted."""


class TryLater(ConnectionError):
    """The request failed, but may well work another time."""


class Sender(Protocol):
    """It raises one of those three. Anything else is a fault of ours."""

    async def send(self, destination: Destination, post: Post, nonce: str) -> int: ...

    async def edit(self, destination: Destination, message_id: int, post: Post) -> bool:
        """False if that message can no longer be edited."""

    async def delete(self, destination: Destination, message_id: int) -> None: ...

    async def set_line(self, destination: Destination, message_id: int, line: str) -> None:
        """Changes the line of who is awaited, or with an empty one takes it off."""

    async def find(self, destination: Destination, post: Post, since: float) -> list[int]:
        """Our messages there since that time with the same text."""

    async def open_thread(self, channel: int, name: str) -> int | None:
        """None if Discord will not allow one there. It may give an empty one that already has the name."""

    async def rename(self, thread: int, name_after: Callable[[str], str]) -> None:
        """From the name that it has. Discord allows two changes in ten minutes, and this waits for its turn."""

    async def set_archived(self, thread: int, archived: bool) -> None: ...

    def can_host(self, guild: int, channel: int) -> bool:
        """Whether the bot has every permission that a battle there needs."""

    async def name_in(self, channel: int, user: int) -> str | None:
        """Their name in that server. None if they have left it, or cannot see the channel."""

    def lists_server(self, guild: int) -> bool:
        """As the gateway has it, even while the server is unavailable. Absence from this proves nothing."""

    async def is_out_of(self, guild: int) -> bool:
        """As Discord answers when asked."""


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


def _sent_there(row: AnyRow) -> ColumnElement[bool]:
    """By the row's battle, to the row's destination."""
    return and_(sent.c.battle_id == row.battle_id, sent.c.destination == row.destination)


async def _if_allowed(change: Awaitable[None]) -> None:
    """The thread may be deleted or locked, or its name refused. Its battle loses nothing by that."""
    try:
        await change
    except (Rejected, Unreachable) as error:
        log.info("A thread could not be renamed or archived: %s", error)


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
        thread, state = destination.id, msgspec.json.decode(row.body, type=ThreadState)
        is_reused = await self._database.value(_ANOTHER_BATTLE, thread=thread, battle=row.battle_id)
        if is_reused and not state.verdict:
            await _if_allowed(self._sender.set_archived(thread, False))
        if (state.title or state.verdict or is_reused) and await self._still_holds(state, thread, row):
            await _if_allowed(self._sender.rename(thread, state.name_after))
        if state.archived and await self._still_holds(state, thread, row):
            await _if_allowed(self._sender.set_archived(thread, True))
        await self._database.run(delete(outbox).where(this))

    async def _still_holds(self, state: ThreadState, thread: int, row: AnyRow) -> bool:
        """Not if a later one is queued, nor a verdict while another battle goes on in the thread."""
        queues = queued_for(row.destination) | queued_for(str(Destination("channel", thread)))
        outdated = exists().where(queues, outbox.c.slot == THREAD_STATE, outbox.c.id > row.id)
        in_use = exists().where(battles.c.thread_id == thread, battles.c.open)
        return not await self._database.value(select(outdated | in_use if state.verdict else outdated))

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
