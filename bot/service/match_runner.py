"""The battle service: runs each change to a match, commits it whole, and wakes matches when they fall due."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

import msgspec
from sqlalchemy import Executable

from bot.display.message import Destination, Message
from bot.matches import snapshots
from bot.matches.actions import advance, reach
from bot.matches.model.change import Deed
from bot.matches.model.match import Match, Terms, Venue
from bot.matches.snapshots import Commit
from bot.runtime.tasks import Locks, Now, Tasks, off_loop
from bot.service.faults import COULD_NOT_SAVE
from bot.service.match_store import MatchStore
from bot.storage.database import Database
from bot.storage.outbox_entries import OutboxEntry, enqueue

log = logging.getLogger(__name__)

T = TypeVar("T")

STORAGE_RETRY = 30


class MatchRunner:
    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        now: Now,
        new_seed: Callable[[], bytes],
        deliver: Callable[[Iterable[Destination]], None],
    ) -> None:
        self.database, self.store, self.now = database, MatchStore(database), now
        self._tasks, self._new_seed, self._deliver = tasks, new_seed, deliver
        self._locks = Locks()
        self._held = True
        self._timer_due: float | None = None
        self._sweeping = asyncio.Lock()

    async def look(self, battle_id: int, question: Callable[[Match], T]) -> T:
        """Asks off the event loop, and changes nothing."""
        return await off_loop(snapshots.look, (await self.store.load(battle_id)).snapshot, question)

    async def create(self, terms: Terms, venue: Venue | None, organiser: int, begin: Deed) -> Commit:
        match = Match(
            id=await self.store.new_id(), terms=terms, venue=venue, organiser=organiser, seed=self._new_seed()
        )
        now = self.now()
        commit = await off_loop(snapshots.create, match, begin, now)
        await self.store.save([commit], 0, now)
        self._follow_up([commit])
        return commit

    async def act(self, battle_id: int, deed: Deed) -> Message:
        """Runs the deed off the event loop, and gives the answer for its doer. If it raises, nothing has changed."""
        async with self._locks(battle_id):
            stored, now = await self.store.load(battle_id), self.now()
            commits = [first := await off_loop(snapshots.perform, stored.snapshot, deed, now)]
            if first.ended:
                journal = [*await self.store.journal(battle_id), *(entry.body for entry in first.journal)]
                commits.append(await off_loop(snapshots.conclude, first.snapshot, journal, now))
            await self.store.save(commits, stored.revision, now)
        self._follow_up(commits)
        return first.answer

    async def write_to(self, user: int, message: Message | None, *statements: Executable) -> None:
        """A DM that belongs to no battle, committed with the statements."""
        destination = Destination("user", user)
        entries = [OutboxEntry(str(destination), msgspec.json.encode(message))] if message else []
        async with self.database.write() as connection:
            for statement in statements:
                await connection.execute(statement)
            await enqueue(connection, entries, self.now())
        self._deliver([destination] if message else [])

    async def replay(self, battle_id: int, side: str | None) -> Message:
        # The snapshot first: if it is of a finished battle, the journal that is read after it is whole.
        stored = await self.store.load(battle_id)
        journal = [] if (await self.store.listing(battle_id)).open else await self.store.journal(battle_id)
        return await off_loop(snapshots.replay, stored.snapshot, journal, side)

    async def unreachable(self, destination: Destination, battle_id: int) -> None:
        await self.act(battle_id, partial(reach.note_unreachable, destination=destination))

    def _follow_up(self, commits: list[Commit]) -> None:
        self._deliver(mailed.destination for commit in commits for mailed in commit.mail)
        due = commits[-1].wake_at
        if due is not None and due <= self.now():
            self._tasks.start(self._advance(commits[-1].listing.id))
        elif due is not None:
            self._set_timer(due)

    def _set_timer(self, due: float) -> None:
        if self._timer_due is None or due < self._timer_due:
            self._timer_due = due
            self._tasks.later("battles", due - self.now(), self._sweep_soon)

    def _sweep_soon(self) -> None:
        self._timer_due = None
        self._tasks.start(self._sweep())

    async def _sweep(self) -> None:
        try:
            async with self._sweeping:
                for battle_id in [] if self._held else await self.store.due(self.now()):
                    await self._advance(battle_id)
                due = None if self._held else await self.store.next_due()
        except COULD_NOT_SAVE:
            log.exception("Could not look for battles that are due")
            due = self.now()
        if due is not None:
            # One that is still due could not be saved, and would otherwise be tried in a tight loop.
            self._set_timer(due if due > self.now() else self.now() + STORAGE_RETRY)

    async def _advance(self, battle_id: int) -> None:
        if self._held:
            return
        try:
            try:
                await self.act(battle_id, advance.advance)
            except COULD_NOT_SAVE:
                raise
            except Exception:
                log.exception("Battle %d is paused by a fault", battle_id)
                await self.act(battle_id, advance.note_fault)
        except Exception:
            log.exception("Battle %d could not be saved; it stands as it was, and will be tried again", battle_id)
            self._set_timer(self.now() + STORAGE_RETRY)

    def hold(self) -> None:
        """Nothing resolves until `release`: orders may be waiting that have not been read."""
        self._held = True

    def release(self) -> None:
        self._held = False
        self._sweep_soon()

    async def give_back(self, since: float) -> None:
        for battle_id in await self.store.open_ids():
            try:
                await self.act(battle_id, partial(advance.give_back, since=since))
            except COULD_NOT_SAVE:
                raise
            except Exception:
                log.exception("Battle %d could not be given its lost time", battle_id)
