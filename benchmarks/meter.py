"""The CPU time of the bot: this process with all its threads, and every worker process."""

import time
from collections.abc import Awaitable, Coroutine, Generator
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from bot.runtime.worker_process import WorkerProcess
from bot.runtime.workers import Lanes
from bot.service.warming import warm_up

T = TypeVar("T")


class Cost(NamedTuple):
    """In milliseconds."""

    main: float
    workers: float
    driver: float
    """simcord's, in making up the event and watching for the bot to go idle. It is not in `main` or `total`."""

    @property
    def total(self) -> float:
        return self.main + self.workers


class _OwnSteps(Awaitable[T]):
    """Counts the CPU time of one coroutine, without that of the tasks that run while it waits."""

    def __init__(self, work: Coroutine[Any, Any, T]) -> None:
        self._work, self.seconds = work, 0.0

    def __await__(self) -> Generator[Any, None, T]:
        error: BaseException | None = None
        while True:
            start = time.thread_time()
            try:
                waited_for = self._work.throw(error) if error else self._work.send(None)
            except StopIteration as done:
                result: T = done.value
                return result
            finally:
                self.seconds += time.thread_time() - start
            try:
                error = None
                yield waited_for
            except BaseException as thrown:
                error = thrown


def _load_everything() -> None:
    import_module("rules.captain.commanders")
    warm_up()


@cache
def warm_lanes() -> Lanes:
    """Processes that never retire, so that no action is charged for starting one and none takes its clock away."""
    lanes = Lanes([WorkerProcess(0), WorkerProcess(0)], [WorkerProcess(0), WorkerProcess(0)])
    for worker in (*lanes.prompt, *lanes.background):
        worker.call(_load_everything, 300)
    return lanes


def workers_seconds(lanes: Lanes) -> float:
    return sum(worker.call(time.process_time, 300) for worker in (*lanes.prompt, *lanes.background))


async def metered(lanes: Lanes, action: Coroutine[Any, Any, T]) -> tuple[T, Cost]:
    """A simcord action returns when the bot is idle, so this is the cost of all that it set off."""
    steps, workers, start = _OwnSteps(action), workers_seconds(lanes), time.process_time()
    result = await steps
    main = time.process_time() - start - steps.seconds
    return result, Cost(1000 * main, 1000 * (workers_seconds(lanes) - workers), 1000 * steps.seconds)
