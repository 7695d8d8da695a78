"""A stranger's orders, while one user does everything costly that the limits allow, all at once and without rest."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from benchmarks.stage import Sink, as_if_shown, running, start_battle
from bot.display.message import Destination
from bot.matches.actions import advance, lobby, order_entry
from bot.matches.messages import lookups
from bot.matches.model.change import Change
from bot.matches.model.incoming import Incoming
from bot.matches.model.meeting import Venue
from bot.matches.model.terms import Terms
from bot.service.wiring import Services
from bot.shipyard import importing
from rules.basics.errors import InputError
from rules.files.document import MAX_BYTES
from rules.files.scenario import MAX_PIECES, MAX_SYSTEMS_IN_ALL, Scenario, read_scenario
from rules.files.stock import stock_design, stock_scenario

_WORST = 1000
_STRANGERS = 20
_BETWEEN_ORDERS = 0.2
_TICK = 0.002


class Crowding(NamedTuple):
    echo_ms: list[float]
    longest_block_ms: float
    slowest_job_s: float


def _crowded(count_a_side: int, systems: list[str]) -> Scenario:
    """Two fleets that start in range of each other."""
    design = {"mass": 1000, "hull": 100, "thrust": 4, "systems": ["4x fc", *systems], "count": count_a_side}
    zones = {"red": {"zone": [60, 60, 95, 140]}, "blue": {"zone": [105, 60, 140, 140]}}
    ships = [{"side": side, "name": side, **design} for side in zones]
    return read_scenario(json.dumps({"table": [200, 200], "turns": 2, "sides": zones, "ship": ships}), stock_design)


def _costly_files() -> list[str]:
    ships = [
        {"name": f"Ship {n}", "mass": 1000, "hull": 100, "thrust": 2, "systems": [f"{100 + n % 99}x beam-1"]}
        for n in range(300)
    ]
    return [json.dumps({"ship": ships}), "\n" * (MAX_BYTES - 9) + "[[ship]]", "a." * 20_000 + "a=1"]


def _against_the_computer(change: Change) -> None:
    lobby.open_lobby(change, computer=True)


async def _fight(services: Services, scenario: Scenario, timed: Callable[[Awaitable[object]], Awaitable[None]]) -> None:
    """A whole battle, with the odds and a suggestion asked for at every step, and then its replay."""
    venue = Venue(1, _WORST, _WORST + 1)
    battle = (await services.battles.create(Terms(scenario), venue, _WORST, _against_the_computer)).listing.id
    while (await services.battles.store.listing(battle)).open:
        await timed(services.battles.ask(battle, partial(lookups.odds, firer=None, target=None), _WORST))
        for text in ("suggest", "ready turn"):
            await timed(services.battles.act(battle, partial(order_entry.give, user=_WORST, text=text), _WORST))
        await timed(services.battles.act(battle, advance.advance))
    await timed(services.battles.replay(battle, None, _WORST))


async def _import(services: Services, timed: Callable[[Awaitable[object]], Awaitable[None]]) -> None:
    for text in _costly_files():
        await timed(services.libraries.edit(_WORST, partial(importing.import_fleets, texts=[text])))


async def with_the_worst_user(seconds: int) -> Crowding:
    sink = Sink()
    echo_ms: list[float] = []
    blocks, jobs = [0.0], [0.0]

    async def timed(job: Awaitable[object]) -> None:
        start = time.perf_counter()
        with suppress(InputError):
            await job
        jobs.append(time.perf_counter() - start)

    async def for_ever(work: Callable[[], Awaitable[None]]) -> None:
        while True:
            await work()

    async def tick() -> None:
        start = time.perf_counter()
        await asyncio.sleep(_TICK)
        blocks.append(time.perf_counter() - start - _TICK)

    async with running(sink) as services:
        for number in range(1, _STRANGERS + 1):
            await services.battles.act(await start_battle(services, stock_scenario("skirmish"), number), as_if_shown)
        services.deadlines.release()
        each = MAX_SYSTEMS_IN_ALL // MAX_PIECES - 4
        many = _crowded(MAX_PIECES // 2, [f"{each - 8}x beam-2 all", "4x bay standard", "4x pds"])
        huge = _crowded(MAX_SYSTEMS_IN_ALL // 400, ["196x beam-2 all"])
        fights = [partial(_fight, services, scenario, timed) for scenario in (many, huge) * 4]
        works: list[Callable[[], Awaitable[None]]] = [*fights, partial(_import, services, timed), tick]
        busy = [asyncio.create_task(for_ever(work)) for work in works]

        async def order(number: int, due: float) -> None:
            await asyncio.sleep(due - time.perf_counter())
            user = 2 + 2 * (number % _STRANGERS)
            echoed = sink.echoes[Destination("user", user)] = asyncio.Event()
            await services.dm_orders.receive(Incoming(time.time_ns(), user, f"all +{number % 3}", time.time() + 60))
            await echoed.wait()
            echo_ms.append(1000 * (time.perf_counter() - due))

        start = time.perf_counter() + 1
        await asyncio.gather(*(order(n, start + n * _BETWEEN_ORDERS) for n in range(round(seconds / _BETWEEN_ORDERS))))
        for task in busy:
            if task.done():
                task.result()
            task.cancel()
    return Crowding(echo_ms, 1000 * max(blocks), max(jobs))
