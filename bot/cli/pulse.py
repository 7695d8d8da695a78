"""What a running bot does by the clock: it proves that it still hears Discord, and does its chores."""

import asyncio
import logging
import math

from bot.app import Halfturn
from bot.runtime.durations import HOUR
from bot.service import upkeep
from bot.storage import heartbeat

log = logging.getLogger(__name__)

POLL = 1


class _Shards:
    """Discord answers each shard's heartbeat about every 40 seconds. A new latency is discord.py's only sign of it."""

    def __init__(self, bot: Halfturn) -> None:
        self._bot, self._looked_at = bot, bot.services.now()
        self._latencies: dict[int, float] = {}
        self._alive_at: dict[int, float] = {}

    def heard_at(self) -> float:
        """The latest time at which every shard is known to have been alive."""
        latencies = dict(self._bot.latencies)
        for shard, latency in latencies.items():
            if math.isfinite(latency) and latency != self._latencies.get(shard):
                self._alive_at[shard] = self._looked_at
        self._latencies, self._looked_at = latencies, self._bot.services.now()
        return min((self._alive_at.get(shard, 0) for shard in latencies), default=0)


async def keep_beating(bot: Halfturn) -> None:
    services, shards = bot.services, _Shards(bot)
    saved = chores_at = 0.0
    services.deadlines.hear(0)
    while True:
        await asyncio.sleep(POLL)
        heard_at = shards.heard_at()
        if not bot.listening:
            continue
        services.deadlines.hear(heard_at)
        if heard_at > saved:
            saved = heard_at
            try:
                await heartbeat.beat(services.database, heard_at)
            except Exception:
                # Whatever it was, deadlines depend on the pulse going on.
                log.exception("The heartbeat could not be saved")
        if services.now() >= chores_at:
            chores_at = services.now() + HOUR
            services.tasks.start(upkeep.clear_old_rows(services.database, services.now()))
            services.tasks.start(upkeep.keep_threads_open(services.battles))
            services.tasks.start(services.scrubber.catch_up())
