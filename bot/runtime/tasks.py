"""Background work that starts on demand, so that an idle bot has no task at all; and what makes work wait its turn."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any
from weakref import WeakValueDictionary

log = logging.getLogger(__name__)

Now = Callable[[], float]
"""The bot's one clock, in seconds since 1970."""
_MOST_USERS = 10_000


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._timers: dict[Hashable, asyncio.TimerHandle] = {}
        self.closed = False

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        if self.closed:
            work.close()
            return
        self._watch(asyncio.create_task(work))

    def adopt(self) -> None:
        """Counts the calling task, which someone else started, as work that `close` waits for."""
        task = asyncio.current_task()
        assert task
        self._watch(task)

    def _watch(self, task: asyncio.Task[None]) -> None:
        self._running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("Background work failed", exc_info=task.exception())

    def later(self, key: Hashable, delay: float, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Starts the work after the delay. It replaces any timer with the same key."""

        def fire() -> None:
            del self._timers[key]
            self.start(work())

        if old := self._timers.pop(key, None):
            old.cancel()
        if not self.closed:
            self._timers[key] = asyncio.get_running_loop().call_later(max(0, delay), fire)

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def close(self, grace: float) -> None:
        """Starts nothing more, and gives what is running `grace` seconds to finish."""
        self.closed = True
        for timer in self._timers.values():
            timer.cancel()
        if self._running:
            await asyncio.wait(self._running, timeout=grace)
        for task in self._running:
            task.cancel()
        await self.idle()


class Locks:
    """A lock for each key, kept only while it is in use."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class RateLimit:
    """A burst of `burst`, refilled at one every `interval` seconds. Losing it in a restart does no harm."""

    def __init__(self, burst: int, interval: float) -> None:
        self._burst, self._interval = burst, interval
        self._full_at: dict[int, float] = {}

    def take(self, user: int) -> bool:
        # Elapsed time, not the date: the demo's date stands still, and its limits must refill all the same.
        now = asyncio.get_running_loop().time()
        if len(self._full_at) > _MOST_USERS:
            self._full_at = {key: time for key, time in self._full_at.items() if time > now}
        full_at = max(now, self._full_at.get(user, now)) + self._interval
        if full_at - now > self._burst * self._interval:
            return False
        self._full_at[user] = full_at
        return True
