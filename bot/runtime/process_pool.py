"""Worker processes that start when there is work for them, and retire when there has been none for a while.

A thread looks after each one, so that an idle bot still has no task, and no timer on its event loop.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from bot.runtime.worker_process import WorkerProcess

log = logging.getLogger(__name__)

T = TypeVar("T")

LINGER = 60
"""Seconds without work, after which a process retires."""
_WARM_UP_BUDGET = 300


class ProcessPool:
    """With `standby` it always has one process ready. A used one has grown, so it still retires, for a fresh one."""

    def __init__(
        self, most: int, warm_up: Callable[[], object], niceness: int = 0, standby: bool = False, linger: float = LINGER
    ) -> None:
        self._most, self._warm_up, self._niceness = most, warm_up, niceness
        self._standby, self._linger = standby, linger
        self._lock = threading.Lock()
        self._size = self._starting = 0
        self._idle_since: dict[WorkerProcess, float] = {}
        self._used: set[WorkerProcess] = set()
        self._waiting: deque[Future[WorkerProcess]] = deque()
        with self._lock:
            self._start_if_needed()

    def call(self, work: Callable[[], T], seconds: float) -> T:
        """Blocks. It takes whichever process is ready first: one that finishes its job, or a new one."""
        process = self._ask().result()
        self._used.add(process)
        try:
            return process.call(work, seconds)
        finally:
            with self._lock:
                self._offer(process)

    def grow_to(self, size: int) -> None:
        """Ahead of the work. A process that gets none retires like any other."""
        with self._lock:
            while self._size < min(size, self._most):
                self._start()

    def _ask(self) -> Future[WorkerProcess]:
        asked: Future[WorkerProcess] = Future()
        with self._lock:
            if self._idle_since:
                # The one used last has the warmest caches, and the rest get to retire.
                asked.set_result(self._idle_since.popitem()[0])
            else:
                self._waiting.append(asked)
                self._start_if_needed()
        return asked

    def _offer(self, process: WorkerProcess) -> None:
        if self._waiting:
            self._waiting.popleft().set_result(process)
        else:
            self._idle_since[process] = time.monotonic()

    def _start_if_needed(self) -> None:
        needed = len(self._waiting) > self._starting or (self._standby and not self._size)
        if needed and self._size < self._most:
            self._start()

    def _start(self) -> None:
        threading.Thread(target=self._look_after, args=[WorkerProcess(self._niceness)], daemon=True).start()
        self._size += 1
        self._starting += 1

    def _look_after(self, process: WorkerProcess) -> None:
        try:
            process.call(self._warm_up, _WARM_UP_BUDGET)
        except Exception:
            # It is offered all the same: its first job tries again, and gets the error instead of waiting for ever.
            log.exception("A worker could not be warmed up")
        with self._lock:
            self._starting -= 1
            self._offer(process)
        while (seconds := self._time_left(process)) > 0:
            time.sleep(seconds)
        process.stop()
        with self._lock:
            self._size -= 1
            self._used.discard(process)
            self._start_if_needed()

    def _time_left(self, process: WorkerProcess) -> float:
        """When there is none, the process is no longer on offer."""
        with self._lock:
            stands_by = self._standby and self._size == 1 and process not in self._used
            if stands_by or process not in self._idle_since:
                return self._linger
            seconds = self._idle_since[process] + self._linger - time.monotonic()
            if seconds <= 0:
                del self._idle_since[process]
            return seconds
