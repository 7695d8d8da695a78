"""The battle service: runs each change to a match, commits it whole, and wakes matches when they fall due."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from sqlalchemy import Executable
from sqlalchemy.exc import SQLAlchemyError

from bot.display.message import Message
from bot.matches.actions import advance, seating
from bot.matches.messages import final_report
from bot.matches.model import clock
from bot.matches.model.change import Change
from bot.matches.model.match import Match, Terms, Venue
from bot.runtime.tasks import Locks, Now, Tasks, off_loop
from bot.service.match_store import MatchStore, resolutions
from bot.storage.database import Database
from bot.storage.outbox_entries import OutboxEntry, enqueue, freeze, to_user
from rules.basics.errors import InputError

log = logging.getLogger(__name__)

T = TypeVar("T")

MAX_OPEN_BATTLES = 10
STORAGE_RETRY = 30


class MatchRunner:
    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        now: Now,
        new_seed: Callable[[], bytes],
        deliver: Callable[[Iterable[str]], None],
    ) -> None:
        self.database, self.store, self.now = database, MatchStore(database), now
        self._tasks, self._new_seed, self._deliver = tasks, new_seed, deliver
        self._locks = Locks()
        self._held = True
        self._timer_due: float | None = None
        self._sweeping = asyncio.Lock()

    async def read(self, battle_id: int) -> Match:
        return (await self.store.load(battle_id)).match

    async def require_room(self, user: int) -> None:
        if len(await self.store.of_user(user)) >= MAX_OPEN_BATTLES:
            raise InputError(
                f"You are in {MAX_OPEN_BATTLES} open battles, which is the limit. /battle list shows them."
            )

    async def create(self, terms: Terms, place: Venue | None, organiser: int, begin: Callable[[Change], None]) -> Match:
        match = Match(terms=terms, place=place, organiser=organiser, seed=self._new_seed())
        change = Change(match, self.now())
        async with self.database.write() as connection:
            loaded = await self.store.reserve(connection, match)
            await off_loop(begin, change)
            clock.note_who_is_asked(match, change.now)
            await self.store.save(connection, loaded, change)
        self._follow_up(change)
        return match

    async def act(self, battle_id: int, deed: Callable[[Change], T]) -> T:
        """Runs the deed off the event loop. If it raises, nothing has changed."""
        async with self._locks(battle_id):
            loaded = await self.store.load(battle_id)
            was_live, change = loaded.match.live, Change(loaded.match, self.now())
            answer = await off_loop(deed, change)
            if was_live and change.match.closed:
                bodies = await self.store.journal(battle_id)
                await off_loop(lambda: final_report.finish(change, resolutions(bodies)))
            clock.note_who_is_asked(change.match, change.now)
            async with self.database.write() as connection:
                await self.store.save(connection, loaded, change)
        self._follow_up(change)
        return answer

    async def write_to(self, user: int, message: Message | None, *statements: Executable) -> None:
        """A DM that belongs to no battle, committed with the statements."""
        letters = [OutboxEntry(to_user(user), freeze(message))] if message else []
        async with self.database.write() as connection:
            for statement in statements:
                await connection.execute(statement)
            await enqueue(connection, letters, self.now())
        self._deliver(letter.destination for letter in letters)

    async def replay(self, match: Match, side: str | None) -> Message:
        bodies = await self.store.journal(match.id) if match.closed else []
        return await off_loop(lambda: final_report.replay(match, resolutions(bodies), side))

    async def unreachable(self, destination: str, battle_id: int) -> None:
        kind, _, target = destination.partition(":")
        note = seating.note_closed_dms if kind == "user" else seating.note_lost_thread
        await self.act(battle_id, lambda change: note(change, int(target)))

    def _follow_up(self, change: Change) -> None:
        self._deliver(letter.destination for letter in change.letters)
        due = clock.wake_at(change.match)
        if due is not None and due <= self.now():
            self._tasks.start(self._advance(change.match.id))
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
        except (SQLAlchemyError, OSError):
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
            except (SQLAlchemyError, OSError):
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
                await self.act(battle_id, partial(_give_back, since=since))
            except (SQLAlchemyError, OSError):
                raise
            except Exception:
                log.exception("Battle %d could not be given its lost time", battle_id)


def _give_back(change: Change, since: float) -> None:
    clock.give_back(change.match, since, change.now)
