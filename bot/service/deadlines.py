"""Wakes each match when it falls due, on one timer. No match waits for another."""

import logging
import math
from collections.abc import Iterable
from functools import partial

from bot.matches.actions import advance
from bot.matches.actions.hearing import NotYetHeard, advance_if_heard
from bot.matches.snapshots import Commit
from bot.runtime.tasks import Now, Tasks
from bot.service.faults import COULD_NOT_SAVE
from bot.service.match_runner import MatchRunner

log = logging.getLogger(__name__)

STORAGE_RETRY = 30


class Deadlines:
    def __init__(self, battles: MatchRunner, tasks: Tasks, now: Now) -> None:
        self._battles, self._store, self._tasks, self._now = battles, battles.store, tasks, now
        self._held = True
        self._timer_due: float | None = None
        self._advancing: dict[int, bool] = {}
        """Those being advanced, and whether each has fallen due again meanwhile."""
        self._heard_at = math.inf
        self._waiting_to_hear: dict[int, float] = {}
        """Battles past their deadline, and when Discord had last been heard as each was tried."""
        self._unread: dict[int, set[int]] = {}
        """Players whose DMs have yet to be read, and the battles that are waiting for that."""

    def hold(self) -> None:
        """Nothing resolves until `release`: orders may be waiting that have not been read."""
        self._held = True

    def release(self) -> None:
        self._held = False
        self._sweep_soon()

    def hear(self, at: float) -> None:
        """The connection was alive then. Once this is in use, no later deadline is enforced."""
        self._heard_at = at
        for battle_id, asked_with in list(self._waiting_to_hear.items()):
            if asked_with < at:
                del self._waiting_to_hear[battle_id]
                self._wake(battle_id)

    def hold_for(self, users: Iterable[int]) -> None:
        """Holds their battles alone, until `release_for` each."""
        for user in users:
            self._unread.setdefault(user, set())

    def release_for(self, user: int) -> None:
        for battle_id in self._unread.pop(user, ()):
            self._wake(battle_id)

    def note(self, commit: Commit) -> None:
        if commit.wake_at is not None and commit.wake_at <= self._now():
            self._wake(commit.listing.id)
        elif commit.wake_at is not None:
            self._set_timer(commit.wake_at)

    def _set_timer(self, due: float) -> None:
        if self._timer_due is None or due < self._timer_due:
            self._timer_due = due
            self._tasks.later("deadlines", due - self._now(), self._sweep_soon)

    def _sweep_soon(self) -> None:
        self._timer_due = None
        if not self._held:
            self._tasks.start(self._sweep())

    async def _sweep(self) -> None:
        now = self._now()
        try:
            for battle_id in (*await self._store.due(now), *await self._store.owed_time()):
                self._wake(battle_id)
            due = await self._store.next_due(after=now)
        except COULD_NOT_SAVE:
            log.exception("Could not look for battles that are due")
            due = now + STORAGE_RETRY
        if due is not None:
            self._set_timer(due)

    def _wake(self, battle_id: int) -> None:
        if battle_id not in self._advancing:
            self._tasks.start(self._advance_while_due(battle_id))
        self._advancing[battle_id] = True

    async def _advance_while_due(self, battle_id: int) -> None:
        try:
            while self._advancing[battle_id] and not self._held and not self._tasks.closed:
                self._advancing[battle_id] = False
                await self._give_back(battle_id)
                if not await self._waits_for_dms(battle_id):
                    await self._advance(battle_id)
        except Exception:
            log.exception("Battle %d could not be saved; it stands as it was, and will be tried again", battle_id)
            self._set_timer(self._now() + STORAGE_RETRY)
        finally:
            del self._advancing[battle_id]

    async def _give_back(self, battle_id: int) -> None:
        if (since := await self._store.owed_since(battle_id)) is None:
            return
        try:
            await self._battles.act(battle_id, partial(advance.give_back, since=since))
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
            await self._battles.act(battle_id, partial(advance_if_heard, heard_at=heard_at))
        except NotYetHeard:
            self._waiting_to_hear[battle_id] = heard_at
        except COULD_NOT_SAVE:
            raise
        except Exception:
            log.exception("Battle %d is paused by a fault", battle_id)
            await self._battles.act(battle_id, advance.note_fault)
