"""Moves each match, league and offer on when it falls due, once every order that was sent in time has been read."""

import logging
import math
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Protocol

from sqlalchemy import Table

from bot.matches.actions import advance, timekeeping
from bot.matches.actions.advance import ConnectionInDoubt, advance_if_connected
from bot.matches.snapshots import Commit
from bot.runtime.tasks import Now, Tasks
from bot.service.match_runner import MatchRunner
from bot.service.snapshot_store import COULD_NOT_SAVE

log = logging.getLogger(__name__)

STORAGE_RETRY = 30


class _Timed(Protocol):
    """A store of things that each have a time to wake."""

    table: Table

    async def due(self, now: float) -> list[int]: ...

    async def next_due(self, after: float) -> float | None: ...


class Waker:
    """Attends to each of many things as it falls due, on one timer. None waits for another."""

    def __init__(self, store: _Timed, attend: Callable[[int], Awaitable[None]], tasks: Tasks, now: Now) -> None:
        self._store, self._attend, self._tasks, self._now = store, attend, tasks, now
        self._kind = store.table.name.removesuffix("s")
        self._held = True
        self._timer_due: float | None = None
        self._attending: dict[int, bool] = {}
        """Those being attended to, and whether each has fallen due again meanwhile."""

    def hold(self) -> None:
        self._held = True

    def release(self) -> None:
        self._held = False
        self._tasks.start(self._sweep())

    def note(self, key: int, wake_at: float | None) -> None:
        if wake_at is None:
            return
        if wake_at <= self._now():
            self.wake(key)
        else:
            self._set_timer(wake_at)

    def wake(self, key: int) -> None:
        if key not in self._attending:
            self._tasks.start(self._attend_while_due(key))
        self._attending[key] = True

    def _set_timer(self, due: float) -> None:
        if self._timer_due is None or due < self._timer_due:
            self._timer_due = due
            self._tasks.later(self, due - self._now(), self._sweep)

    async def _sweep(self) -> None:
        self._timer_due = None
        if self._held:
            return
        now = self._now()
        try:
            for key in await self._store.due(now):
                self.wake(key)
            due = await self._store.next_due(after=now)
        except COULD_NOT_SAVE:
            log.exception("Could not look for any %s that is due", self._kind)
            due = now + STORAGE_RETRY
        if due is not None:
            self._set_timer(due)

    async def _attend_while_due(self, key: int) -> None:
        try:
            while self._attending[key] and not self._held and not self._tasks.closed:
                self._attending[key] = False
                await self._attend(key)
        except Exception:
            message = "The %s %d could not be moved on; it stands as it was, and will be tried again"
            log.exception(message, self._kind, key)
            self._set_timer(self._now() + STORAGE_RETRY)
        finally:
            del self._attending[key]


class Deadlines:
    def __init__(self, battles: MatchRunner, leagues: Waker, offers: Waker, tasks: Tasks, now: Now) -> None:
        self._battles, self._store = battles, battles.store
        self._matches, self._leagues = Waker(battles.store, self._attend, tasks, now), leagues
        self._offers = offers
        self._heard_at = math.inf
        self._waiting_to_hear: dict[int, float] = {}
        """Battles past their deadline, and when Discord had last been heard as each was tried."""
        self._unread: dict[int, set[int]] = {}
        """Players whose DMs have yet to be read, and the battles that are waiting for that."""

    def hold(self) -> None:
        """Nothing resolves until `release`: orders may be waiting that have not been read."""
        self._matches.hold()
        self._leagues.hold()
        self._offers.hold()

    def release(self) -> None:
        self._matches.release()
        self._leagues.release()
        self._offers.release()

    def hear(self, at: float) -> None:
        """The connection was alive then. Once this is in use, no later deadline is enforced."""
        self._heard_at = at
        for battle_id, asked_with in list(self._waiting_to_hear.items()):
            if asked_with < at:
                del self._waiting_to_hear[battle_id]
                self._matches.wake(battle_id)

    def hold_for(self, users: Iterable[int]) -> None:
        """Holds their battles alone, until `release_for` each."""
        for user in users:
            self._unread.setdefault(user, set())

    def release_for(self, user: int) -> None:
        for battle_id in self._unread.pop(user, ()):
            self._matches.wake(battle_id)

    def note(self, commit: Commit) -> None:
        self._matches.note(commit.listing.id, commit.wake_at)
        if commit.report:
            self._leagues.wake(commit.report.league)

    async def _attend(self, battle_id: int) -> None:
        await self._give_back(battle_id)
        if not await self._waits_for_dms(battle_id):
            await self._advance(battle_id)

    async def _give_back(self, battle_id: int) -> None:
        since = await self._store.owed_since(battle_id)
        if since is None:
            return
        try:
            await self._battles.act(battle_id, partial(timekeeping.give_back, since=since))
        except COULD_NOT_SAVE:
            raise
        except Exception:
            log.exception("Battle %d could not be given its lost time", battle_id)
        await self._store.note_time_given(battle_id)

    async def _waits_for_dms(self, battle_id: int) -> bool:
        people = await self._store.people_in(battle_id) if self._unread else {}
        unread = [user for user, seated in people.items() if seated and user in self._unread]
        if unread:
            self._unread[unread[0]].add(battle_id)
        return bool(unread)

    async def _advance(self, battle_id: int) -> None:
        heard_at = self._heard_at
        try:
            await self._battles.act(battle_id, partial(advance_if_connected, heard_at=heard_at))
        except ConnectionInDoubt:
            self._waiting_to_hear[battle_id] = heard_at
        except COULD_NOT_SAVE:
            raise
        except Exception:
            log.exception("Battle %d is paused by a fault", battle_id)
            await self._battles.act(battle_id, advance.note_fault)
