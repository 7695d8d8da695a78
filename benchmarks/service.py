"""The real service, database and delivery worker, on a real clock. Only Discord is left out."""

import asyncio
import random
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import delete, func, select

from benchmarks.measuring import lines_of_battle
from bot.delivery.posts import Post
from bot.display.message import Destination
from bot.matches.actions import advance, lobby, order_entry, seating
from bot.matches.model.change import Change, Incoming
from bot.matches.model.match import Terms, Venue
from bot.matches.snapshots import read_match
from bot.service.wiring import Services
from bot.storage.schema import journal, outbox
from rules.files.scenario import Scenario
from rules.files.stock import stock_scenario

WINDOWS_A_SECOND = 3
_SCENARIOS = ("duel", "skirmish", "duel", "carriers", "nebula")


class Load(NamedTuple):
    order_ms: list[float]
    echo_ms: list[float]
    windows_a_second: float
    pictures: int
    peak_mb: float


class _Sink:
    def __init__(self) -> None:
        self.pictures = 0
        self.prompts: dict[Destination, int] = {}
        self.echoes: dict[Destination, asyncio.Event] = {}

    async def send(self, destination: Destination, post: Post, nonce: str) -> int:
        self.pictures += len(post.uploads)
        self.prompts[destination] = time.time_ns()
        if "\n-# Battle " in post.text and destination in self.echoes:
            self.echoes.pop(destination).set()
        return self.prompts[destination]

    async def edit(self, destination: Destination, message_id: int, post: Post) -> bool:
        self.pictures += len(post.uploads)
        return True

    async def find(self, destination: Destination, post: Post, since: float) -> list[int]:
        return []


@asynccontextmanager
async def _services(sink: _Sink) -> AsyncIterator[Services]:
    with tempfile.TemporaryDirectory(dir=".") as folder:
        services = Services(f"sqlite:///{folder}/bench.db", sink, time.time)
        await services.open()
        try:
            yield services
        finally:
            await services.close()


def _ready(change: Change, text: str) -> None:
    for seat in change.match.owing:
        order_entry.give(change, seat.user, text)
    advance.advance(change)


def _to_first_plot(change: Change) -> None:
    lobby.open_lobby(change)
    seating.join(change, change.match.organiser + 1)
    while change.match.moment.window == "deploy":
        _ready(change, "ready")
    change.happenings.clear()


async def _start(services: Services, scenario: Scenario, number: int) -> int:
    """A battle at its first plot, with its opening mail thrown away."""
    venue = Venue(1, 2 * number, 2 * number + 1)
    return (await services.battles.create(Terms(scenario), venue, 2 * number, _to_first_plot)).listing.id


async def turn_ms(*turns: int) -> list[float]:
    """A whole turn of 12 against 12, loaded, resolved and saved. They hold fire, so that each turn is alike."""
    setup = lines_of_battle(12)
    scenario = Scenario("Bench", "", replace(setup, pieces=tuple(replace(p, velocity=0) for p in setup.pieces)), 2)
    async with _services(_Sink()) as services:
        await services.tasks.close(0)
        play = partial(_ready, text="all auto off; ready turn")
        battles = [
            [await _start(services, scenario, 1 + 20 * n + copy) for copy in range(15)] for n in range(len(turns))
        ]
        for turn, copies in zip(turns, battles, strict=True):
            for battle in copies * (turn - 1):
                await services.battles.act(battle, play)
                await services.database.run(delete(outbox))
        times: list[list[float]] = [[] for _ in turns]
        # Interleaved, so that a drifting machine slows both alike.
        for copy in range(15):
            for taken, copies in zip(times, battles, strict=True):
                start = time.perf_counter()
                await services.battles.act(copies[copy], play)
                taken.append(1000 * (time.perf_counter() - start))
        return [statistics.median(taken) for taken in times]


async def under_load(live: int, seconds: int) -> Load:
    """Windows come on a fixed beat, whether or not the last is done; each order is timed from when it was due."""
    sink, rng = _Sink(), random.Random(1)
    order_ms: list[float] = []
    echo_ms: list[float] = []
    async with _services(sink) as services:
        numbers = iter(range(1, 10**6))

        async def new_battle() -> int:
            number = next(numbers)
            return await _start(services, stock_scenario(_SCENARIOS[number % len(_SCENARIOS)]), number)

        idle = [await new_battle() for _ in range(live)]
        services.deadlines.release()

        async def send(user: int, text: str, due: float) -> None:
            await asyncio.sleep(due - time.perf_counter())
            echoed = sink.echoes[Destination("user", user)] = asyncio.Event()
            await services.dm_orders.receive(Incoming(time.time_ns(), user, text, time.time() + 60))
            order_ms.append(1000 * (time.perf_counter() - due))
            await echoed.wait()
            echo_ms.append(1000 * (time.perf_counter() - due))

        async def play_window(due: float) -> None:
            await asyncio.sleep(due - 0.1 - time.perf_counter())
            battle = idle.pop(rng.randrange(len(idle)))
            match = read_match((await services.battles.store.load(battle)).snapshot)
            if not any(Destination("user", seat.user) in sink.prompts for seat in match.players):
                await services.battles.act(battle, _as_if_shown)
            text = {"plot": "all +1", "adjust": "all steady"}.get(match.begun().state.window, "all auto on")
            await asyncio.gather(*(send(s.user, f"{text}; ready", due + rng.uniform(0, 0.3)) for s in match.owing))
            await asyncio.sleep(0.5)
            idle.append(battle if (await services.battles.store.listing(battle)).open else await new_battle())

        start = time.perf_counter() + 0.5
        await asyncio.gather(*(play_window(start + n / WINDOWS_A_SECOND) for n in range(seconds * WINDOWS_A_SECOND)))
        await services.tasks.idle()
        elapsed = time.perf_counter() - start
        resolved = await services.database.value(
            select(func.count()).where(journal.c.moment.like("_.%") | journal.c.moment.like("__.%"))
        )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Load(order_ms, echo_ms, resolved / elapsed, sink.pictures, peak)


def _as_if_shown(change: Change) -> None:
    for seat in change.match.players:
        seat.acted_in = change.match.moment


def load_in_this_process(live: int, seconds: int) -> Load:
    return asyncio.run(under_load(live, seconds))
