"""The memory of the real `halfturn run` with all its workers, against the tests' fake Discord on loopback."""

import asyncio
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.footprint import Footprint, footprint, sampled
from bot.runtime.workers import LINGER
from rules.captain.commanders import captain
from tests.bot.cli.fake_discord import until
from tests.bot.cli.host import Host, new_host

QUIET_LIMIT, PLAYING_LIMIT = 150, 256
_SETTLING, _THINKING = 10, 30
_PLAYER = 1


class Footprints(NamedTuple):
    started: Footprint
    peak: Footprint
    afterwards: Footprint


async def play_skirmish(host: Host, **options: int) -> None:
    """To its end and its replay. The player also looks at each picture, and asks for each suggestion."""
    await host.ask(_PLAYER, "battle new", scenario="skirmish", computer=True, **options)
    battle = host.value("SELECT max(id) FROM battles")

    def is_over() -> bool:
        return not host.value("SELECT open FROM battles WHERE id = ?", battle)

    while True:
        await until(lambda: is_over() or host.match(battle).owing)
        await host.delivered()
        if is_over():
            return
        match = host.match(battle)
        await host.ask(_PLAYER, "picture")
        await host.ask(_PLAYER, "suggest")
        await host.ask(_PLAYER, "orders", text=captain(match.view_of(match.seat_of(_PLAYER))) + "\nready")
        await host.live_through(_THINKING)


async def footprints() -> Footprints:
    with tempfile.TemporaryDirectory() as folder:
        async with new_host(Path(folder)) as host:
            await host.start()
            await asyncio.sleep(_SETTLING)
            pid = host.process.pid
            started = footprint(pid)
            async with sampled(pid) as samples:
                await play_skirmish(host)
            await asyncio.sleep(LINGER + _SETTLING)
            return Footprints(started, max(samples), footprint(pid))
