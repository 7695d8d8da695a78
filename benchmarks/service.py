"""The service with old battles, and with many."""

import asyncio
import gc
import os
import random
import statistics
import time
from functools import partial
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import delete, func, select

from benchmarks.copies import ORIGINALS, copies_of
from benchmarks.footprint import footprint
from benchmarks.measuring import lines_of_battle
from benchmarks.stage import Sink, all_ready, as_if_shown, running, start_battle
from bot.display.message import Destination
from bot.matches.model.change import Change
from bot.matches.model.incoming import Incoming
from bot.matches.stored import read_match
from bot.service.wiring import Services
from bot.storage.schema import journal, outbox
from rules.files.scenario import Scenario
from rules.files.stock import stock_scenario

WINDOWS_A_SECOND = 3
_SCENARIOS = ("duel", "skirmish", "duel", "carriers", "nebula")
_AGES = 4
_LONGEST_WAIT = 60
_RESOLVED = select(func.count()).where(journal.c.moment.like("_.%") | journal.c.moment.like("__.%"))


class Load(NamedTuple):
    order_ms: list[float]
    echo_ms: list[float]
    windows_a_second: float
    pictures: int
    megabytes: float


async def turn_ms(*turns: int) -> list[float]:
    """A whole turn of 12 against 12, loaded, resolved and saved. They hold fire, so that each turn is alike."""
    setup = lines_of_battle(12)
    scenario = Scenario("Bench", "", replace(setup, pieces=tuple(replace(p, velocity=0) for p in setup.pieces)), 2)
    async with running(Sink()) as services:
        await services.tasks.close(0)
        play = partial(all_ready, text="all auto off; ready turn")
        battles = []
        for n, turn in enumerate(turns):
            original = await start_battle(services, scenario, ORIGINALS + n)
            for _ in range(turn - 1):
                await services.battles.act(original, play)
                await services.database.run(delete(outbox))
            battles.append(await copies_of(services.database, original, range(1 + 20 * n, 16 + 20 * n)))
        times: list[list[float]] = [[] for _ in turns]
        # Interleaved, so that a drifting machine slows both alike.
        for copy in range(15):
            for taken, copies in zip(times, battles, strict=True):
                start = time.perf_counter()
                await services.battles.act(copies[copy], play)
                taken.append(1000 * (time.perf_counter() - start))
        return [statistics.median(taken) for taken in times]


async def _battles_under_way(services: Services, numbers: list[int]) -> list[int]:
    """Of each scenario, at each of its first few turns."""
    battles, kinds = [], list(product(_SCENARIOS, range(_AGES)))
    for place, (name, age) in enumerate(kinds):
        original = await start_battle(services, stock_scenario(name), ORIGINALS + place)
        await services.battles.act(original, partial(_play_unseen, turns=age))
        battles += await copies_of(services.database, original, numbers[place :: len(kinds)])
    await services.tasks.idle()
    return battles


def _play_unseen(change: Change, turns: int) -> None:
    while change.match.moment.turn <= turns:
        all_ready(change, "ready")
    change.notes.clear()
    as_if_shown(change)


async def _next_window(services: Services, battle: int) -> None:
    """Until somebody is asked for orders again, or the battle is over."""
    while True:
        await asyncio.sleep(0.5)
        match = read_match((await services.battles.store.load(battle)).snapshot)
        if match.owing or not (await services.battles.store.listing(battle)).open:
            return


async def under_load(live: int, seconds: int) -> Load:
    """Windows come on a fixed beat, whether or not the last is done; each order is timed from when it was due."""
    sink, rng = Sink(), random.Random(1)
    order_ms: list[float] = []
    echo_ms: list[float] = []
    async with running(sink) as services:
        numbers = iter(range(1, 10**6))

        async def new_battle() -> int:
            number = next(numbers)
            battle = await start_battle(services, stock_scenario(_SCENARIOS[number % len(_SCENARIOS)]), number)
            await services.battles.act(battle, as_if_shown)
            return battle

        idle = await _battles_under_way(services, [next(numbers) for _ in range(live)])
        earlier_windows = await services.database.value(_RESOLVED) or 0
        services.deadlines.release()

        async def send(user: int, text: str, due: float) -> None:
            await asyncio.sleep(due - time.perf_counter())
            echoed = sink.echoes[Destination("user", user)] = asyncio.Event()
            await services.dm_orders.receive(Incoming(time.time_ns(), user, text, time.time() + 60))
            order_ms.append(1000 * (time.perf_counter() - due))
            await asyncio.wait_for(echoed.wait(), _LONGEST_WAIT)
            echo_ms.append(1000 * (time.perf_counter() - due))

        async def play_window(due: float) -> None:
            await asyncio.sleep(due - 0.1 - time.perf_counter())
            battle = idle.pop(rng.randrange(len(idle)))
            match = read_match((await services.battles.store.load(battle)).snapshot)
            text = {"plot": "all +1", "adjust": "all steady"}.get(match.begun().state.window, "all auto on")
            await asyncio.gather(*(send(s.user, f"{text}; ready", due + rng.uniform(0, 0.3)) for s in match.owing))
            await _next_window(services, battle)
            idle.append(battle if (await services.battles.store.listing(battle)).open else await new_battle())

        start = time.perf_counter() + 0.5
        beats = [start + n / WINDOWS_A_SECOND for n in range(seconds * WINDOWS_A_SECOND)]
        await asyncio.gather(*map(play_window, beats))
        await services.tasks.idle()
        elapsed = time.perf_counter() - start
        resolved = (await services.database.value(_RESOLVED) or 0) - earlier_windows
        # Sampling would disturb the timing. It is taken at the end, before any worker has had time to retire.
        megabytes = footprint(os.getpid()).rss
    return Load(order_ms, echo_ms, resolved / elapsed, sink.pictures, megabytes)


def load_in_this_process(live: int, seconds: int) -> Load:
    gc.freeze()
    return asyncio.run(under_load(live, seconds))
