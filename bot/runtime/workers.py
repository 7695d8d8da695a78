"""Runs whatever a user can make costly, off the event loop, and shares the machine fairly between users.

Each user has one job at a time in each of two lanes, so nobody can fill either. The processes of the background lane
give way to those that someone is waiting for.
"""

import asyncio
import os
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache, partial
from typing import NamedTuple, Protocol, TypeVar, TypeVarTuple

from bot.runtime.tasks import Locks
from bot.runtime.worker_process import WorkerProcess

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

PROMPT_BUDGET, BACKGROUND_BUDGET = 30, 300
"""Seconds for one job. The limits on input keep every legal one far inside them."""
MOST_WAITING = 20
_CORES = min(4, os.cpu_count() or 1)
_BACKGROUND_NICENESS = 10


class Overloaded(Exception):
    """The user already has too much waiting."""


class Payer(NamedTuple):
    """Whose share of the machine a job comes out of."""

    user: int
    background: bool = False


class Runner(Protocol):
    def call(self, work: Callable[[], T], seconds: float) -> T: ...


class Crew(NamedTuple):
    prompt: Sequence[Runner]
    background: Sequence[Runner]


@cache
def processes(warm_up: Callable[[], None]) -> Crew:
    """This process's own, each of which has run `warm_up`."""
    crew = Crew(
        [WorkerProcess(0) for _ in range(_CORES + 1)],
        [WorkerProcess(_BACKGROUND_NICENESS) for _ in range(max(2, _CORES))],
    )
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda one: one.call(warm_up, BACKGROUND_BUDGET), [*crew.prompt, *crew.background]))
    return crew


class _Lane:
    def __init__(self, runners: Sequence[Runner], budget: float) -> None:
        self._idle, self._budget = list(runners), budget
        self._threads = ThreadPoolExecutor(len(runners), "worker")

    def _call(self, work: Callable[[], T]) -> T:
        # The one used last has the warmest caches.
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
    def __init__(self, crew: Crew) -> None:
        self._prompt, self._background = _Lane(crew.prompt, PROMPT_BUDGET), _Lane(crew.background, BACKGROUND_BUDGET)
        self._turns = Locks()
        self._waiting: Counter[Payer] = Counter()

    @asynccontextmanager
    async def turn(self, payer: Payer) -> AsyncIterator[_Lane]:
        """Take it before any lock that others need, so that a user's own queue holds up nobody else."""
        if not payer.background and self._waiting[payer] >= MOST_WAITING:
            raise Overloaded
        self._waiting[payer] += 1
        try:
            async with self._turns(payer):
                yield self._background if payer.background else self._prompt
        finally:
            self._waiting[payer] -= 1
            if not self._waiting[payer]:
                del self._waiting[payer]

    async def run(self, payer: Payer, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        async with self.turn(payer) as lane:
            return await lane.run(work, *arguments)
