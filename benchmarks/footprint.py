"""The memory of a process with all its children."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import psutil

_SAMPLE_EVERY = 0.05


class Footprint(NamedTuple):
    """Each is summed over the processes, in MB of 2**20 bytes, as a container is capped."""

    rss: float
    """Counts a shared library once for each process that has it."""
    pss: float
    """Shares it out among them. Only Linux has this figure; elsewhere it is 0."""
    processes: int


def footprint(pid: int) -> Footprint:
    root, parts = psutil.Process(pid), []
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            parts.append(process.memory_full_info())
    rss, pss = sum(part.rss for part in parts), sum(getattr(part, "pss", 0) for part in parts)
    return Footprint(rss / 2**20, pss / 2**20, len(parts))


@asynccontextmanager
async def sampled(pid: int) -> AsyncIterator[list[Footprint]]:
    samples: list[Footprint] = []

    async def keep_sampling() -> None:
        while True:
            samples.append(footprint(pid))
            await asyncio.sleep(_SAMPLE_EVERY)

    sampling = asyncio.create_task(keep_sampling())
    try:
        yield samples
    finally:
        sampling.cancel()
