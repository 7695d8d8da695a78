"""Background work that starts on demand, so that an idle bot has no task at all."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from concurrent.futures import Executor
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

log = logging.getLogger(__name__)

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
Now = Callable[[], float]
"""The bot's one clock, in seconds since 1970."""


async def off_loop(work: Callable[[*Ts], T], *arguments: *Ts, executor: Executor | None = None) -> T:
    """Runs it in a thread."""

    def guarded() -> T:
        try:
            return work(*arguments)
        except StopIteration as error:
            # A future cannot hold this one: whoever awaited it would hang for ever, with the battle's lock.
            raise RuntimeError("StopIteration") from error

    return await asyncio.get_running_loop().run_in_executor(executor, guarded)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._timers: dict[Hashable, asyncio.TimerHandle] = {}
        self._closed = False

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("Background work failed", exc_info=task.exception())

    def later(self, key: Hashable, delay: float, callback: Callable[[], None]) -> None:
        """Replaces any timer with the same key."""

        def fire() -> None:
            del self._timers[key]
            callback()

        if old := self._timers.pop(key, None):
            old.cancel()
        if not self._closed:
            self._timers[key] = asyncio.get_running_loop().call_later(max(0, delay), fire)

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def close(self, grace: float) -> None:
        """Starts nothing more, and gives what is running `grace` seconds to finish."""
        self._closed = True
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
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
