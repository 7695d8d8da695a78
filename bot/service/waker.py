"""Attends to each of many things as it falls due, on one timer. None waits for another."""

import logging
from collections.abc import Awaitable, Callable

from bot.runtime.tasks import Now, Tasks
from bot.service.faults import COULD_NOT_SAVE
from bot.service.snapshot_store import L, SnapshotStore

log = logging.getLogger(__name__)

STORAGE_RETRY = 30


class Waker:
    def __init__(
        self, store: SnapshotStore[L], attend: Callable[[int], Awaitable[None]], tasks: Tasks, now: Now
    ) -> None:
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
            log.exception(
                "The %s %d could not be moved on; it stands as it was, and will be tried again", self._kind, key
            )
            self._set_timer(self._now() + STORAGE_RETRY)
        finally:
            del self._attending[key]
