"""Runs whatever a user can make costly, off the event loop, and shares the machine fairly between users.

Each user has one job at a time in each of two lanes, so nobody can fill either. The processes of the background lane
give way to those that someone is waiting for. Lengthy jobs queue apart, for just one of those processes.
"""

import asyncio
import logging
import threading
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple, Protocol, TypeVar, TypeVarTuple

import loky

from bot.runtime.tasks import Locks
from bot.runtime.worker_process import WorkerProcess

log = logging.getLogger(__name__)

T = TypeVar("T")

LINGER = 60
"""Seconds without work, after which a process retires."""
_WARM_UP_BUDGET = 300
Ts = TypeVarTuple("Ts")

PROMPT_BUDGET, BACKGROUND_BUDGET = 30, 300
"""Seconds for one job. The limits on input keep every legal one far inside them."""
MOST_WAITING = 20
CROWD = 3
"""With so many users in a short time, jobs will soon overlap, and nobody should wait for a process to start."""
_MOST_CORES = 4
_BACKGROUND_NICENESS = 10


class ProcessPool:
    """Processes start on demand. A thread looks after each, so that an idle bot has no task and no timer on its loop.

    With `standby` it always has one process ready. A used one has grown, so it still retires, for a fresh one.
    """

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
        asked: Future[WorkerProcess] = Future()
        with self._lock:
            if self._idle_since:
                # The one used last has the warmest caches, and the rest get to retire.
                asked.set_result(self._idle_since.popitem()[0])
            else:
                self._waiting.append(asked)
                self._start_if_needed()
        process = asked.result()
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


class Overloaded(Exception):
    """The user already has too much waiting."""


class Payer(NamedTuple):
    """Whose share of the machine a job comes out of."""

    user: int
    background: bool = False
    lengthy: bool = False
    """For a job that may take many seconds, and that no battle waits for."""


class Runner(Protocol):
    def call(self, work: Callable[[], T], seconds: float) -> T: ...


class Lanes(NamedTuple):
    """Each lane has a runner for every job that it may have in hand at once."""

    prompt: Sequence[Runner]
    background: Sequence[Runner]
    expect_a_crowd: Callable[[], None] = lambda: None


def usual_number() -> int:
    """Two in each lane at the least, so that no one user fills either. loky counts only a container's own cores."""
    cores: int = min(_MOST_CORES, loky.cpu_count())
    return max(4, 2 * cores + 1)


def processes(most: int, warm_up: Callable[[], object], warm_up_background: Callable[[], object]) -> Lanes:
    """A box cannot be deferred, so one process stands by for the prompt lane. A lone one serves both lanes."""
    behind = most // 2
    ahead = most - behind
    prompt = ProcessPool(ahead, warm_up, standby=True)
    if not behind:
        return Lanes([prompt], [prompt])
    background = ProcessPool(behind, warm_up_background, _BACKGROUND_NICENESS)

    def two_in_each_lane() -> None:
        prompt.grow_to(2)
        background.grow_to(2)

    return Lanes([prompt] * ahead, [background] * behind, two_in_each_lane)


class _Lane:
    def __init__(self, runners: Sequence[Runner], budget: float) -> None:
        self._idle, self._budget = list(runners), budget
        self._threads = ThreadPoolExecutor(len(runners), "worker")

    def _call(self, work: Callable[[], T]) -> T:
        runner = self._idle.pop()
        try:
            return runner.call(work, self._budget)
        except StopIteration as error:
            # A future cannot hold this one: whoever awaited it would hang for ever, with the battle's lock.
            raise RuntimeError("StopIteration") from error
        finally:
            self._idle.append(runner)

    async def run(self, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._call, partial(work, *arguments))


class Workers:
    def __init__(self, lanes: Lanes) -> None:
        self._prompt, self._background = _Lane(lanes.prompt, PROMPT_BUDGET), _Lane(lanes.background, BACKGROUND_BUDGET)
        self._lengthy = _Lane(lanes.background[:1], BACKGROUND_BUDGET)
        self._turns = Locks()
        self._waiting: Counter[Payer] = Counter()
        self._expect_a_crowd = lanes.expect_a_crowd
        self._last_seen: dict[int, float] = {}
        """The latest few users, oldest first."""

    def _notice(self, user: int) -> None:
        now = asyncio.get_running_loop().time()
        others = [(other, seen) for other, seen in self._last_seen.items() if other != user and now - seen < LINGER]
        self._last_seen = dict([*others, (user, now)][-CROWD:])
        if len(self._last_seen) == CROWD:
            self._expect_a_crowd()

    @asynccontextmanager
    async def turn(self, payer: Payer) -> AsyncIterator[_Lane]:
        """Take it before any lock that others need, so that a user's own queue holds up nobody else."""
        if not payer.background:
            if self._waiting[payer] >= MOST_WAITING:
                raise Overloaded
            self._notice(payer.user)
        self._waiting[payer] += 1
        try:
            async with self._turns(payer):
                yield self._lengthy if payer.lengthy else self._background if payer.background else self._prompt
        finally:
            self._waiting[payer] -= 1
            if not self._waiting[payer]:
                del self._waiting[payer]

    async def run(self, payer: Payer, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        async with self.turn(payer) as lane:
            return await lane.run(work, *arguments)
