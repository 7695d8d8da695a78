import argparse
import asyncio
import gc
import multiprocessing
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple, get_args

import loky

from benchmarks import command_line, fleets, hosted, prompts, service, tour, traffic, worst_user
from benchmarks.measuring import at_first_fire, long_record, median_ms, unit_ms
from benchmarks.report import by_size, figure, over, row, table
from bot.display.maps.draw import draw
from bot.display.maps.style import halo_of, lettering
from bot.display.message import MapPicture
from bot.matches.keepsakes import page_of
from rules.battle import Battle
from rules.files.stock import stock_scenarios
from rules.playback import play_back
from rules.views.view import LIFTED

LIVE_BATTLES, LOAD_SECONDS, FEW_BATTLES_SECONDS, CROWDED_SECONDS = 10_000, 60, 20, 40
_FIGURES = ("What", "Measured", "Limit")
_WORST_SHOWN = 25


class Run(NamedTuple):
    unit: float
    seed: str
    every_row: bool
    untimed: list[str]

    def units(self, what: str, ms: float, limit: float | None, detail: str = "") -> None:
        figure(what, ms / self.unit, limit, "units", "; ".join(filter(None, [f"{ms:.1f} ms", detail])))


def _fire_window(battle: Battle) -> None:
    copy = Battle(battle.seed, battle.state)
    step = copy.resolve()
    for viewer in ("red", "blue", "public"):
        copy.view(viewer)
        step.facts(viewer)


def core(run: Run) -> None:
    table(_FIGURES)
    battle = at_first_fire(12, run.seed)
    facts = battle.resolve().facts("red")
    picture = MapPicture("Benchmark · turn 1", battle.view("red"), facts=facts)

    def from_cold() -> None:
        lettering.cache_clear()
        halo_of.cache_clear()
        draw(picture)

    run.units("a 24-ship map, drawn and encoded", median_ms(from_cold), 1.5)
    figure("its size", len(draw(picture).data) / 1000, 200, "KB")
    for each, limit in ((12, 0.4), (40, 2)):
        ms = median_ms(partial(_fire_window, at_first_fire(each, run.seed)))
        run.units(f"a {each} against {each} fire window, with views", ms, limit)
    record = long_record(12, run.seed)

    def replay_page() -> bytes:
        return page_of(play_back(record), "Benchmark", LIFTED)

    run.units("the replay page of 12 against 12 over 10 turns, from its record", median_ms(replay_page, 3), None)
    figure("its size", len(replay_page()) / 1000, 1000, "KB")
    early, late = asyncio.run(service.turn_ms(2, 100))
    figure("turn 100 against turn 2, loaded and saved", late / early, 1.2, "times", f"{late:.1f} and {early:.1f} ms")


def actions(run: Run) -> None:
    units: dict[str, dict[int, float]] = defaultdict(dict)
    left_out = []
    for ships in fleets.SIZES:
        costs, untimed = asyncio.run(tour.tour(run.seed, ships))
        run.untimed.extend(f"{name} at {ships} a side" for name in untimed)
        for name, times in costs.items():
            units[name][ships] = statistics.median(cost.total for cost in times) / run.unit
            left_out += [cost.driver / run.unit for cost in times]
    by_size("Action", units, tour.is_limited, None if run.every_row else _WORST_SHOWN)
    print(f"Left out of each: simcord's acting and waiting, a median of {statistics.median(left_out):.2f} units.")


def cli(run: Run) -> None:
    costs = command_line.command_costs(run.seed)
    units = {f"halfturn {name}": {n: ms / run.unit for n, ms in sizes.items()} for name, sizes in costs.items()}
    run.untimed.extend(command_line.untimed())
    by_size("Command", units, lambda name: name != "halfturn sim", None)


def requests(run: Run) -> None:
    cores = loky.cpu_count()
    heads = ("Counted requests", "Exempt", "CPU, in units", "Turns a second: Discord", f"{cores} cores")
    table(["A turn", *heads, "Battles, at a turn an hour"])
    for scenario in ("duel", "skirmish"):
        for way in get_args(traffic.Way):
            turn = asyncio.run(traffic.turn_traffic(run.seed, scenario, way))
            counted = sum(turn.limited.values())
            parts = ", ".join(f"{number:.1f} {kind}" for kind, number in sorted(turn.limited.items()))
            allowed, able = traffic.REQUESTS_A_SECOND / counted, 1000 * cores / turn.cpu_ms
            cells = (turn.exempt, turn.cpu_ms / run.unit, allowed, able)
            limit = "Discord" if allowed < able else "**the machine**"
            binds = f"{round(3600 * min(allowed, able), -2):,.0f}, bound by {limit}"
            row(f"{scenario}, {way}", f"{counted:.1f} ({parts})", *(f"{cell:.1f}" for cell in cells), binds)


def _p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[98]


def load(run: Run) -> None:
    loads = []
    for live, seconds in ((10, FEW_BATTLES_SECONDS), (LIVE_BATTLES, LOAD_SECONDS)):
        # A spawned process would inherit this one's memory.
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as fresh:
            loads.append(fresh.submit(service.load_in_this_process, live, seconds).result())
    few, many = loads
    table(_FIGURES)
    pace = f"{len(many.order_ms)} orders, {many.pictures} pictures, {many.windows_a_second:.1f} resolutions a second"
    detail = f"median {statistics.median(many.order_ms):.0f} ms; {pace}"
    run.units(f"99% of orders committed with their echo, in {LIVE_BATTLES:,} battles", _p99(many.order_ms), 3, detail)
    run.units("99% of those echoes handed to the sender", _p99(many.echo_ms), None)
    sizes = f"{many.megabytes:.0f} and {few.megabytes:.0f} MB"
    what = f"memory with the workers, {LIVE_BATTLES:,} battles against 10"
    figure(what, many.megabytes / few.megabytes, 1.5, "times", sizes)


def memory(_: Run) -> None:
    seen = asyncio.run(hosted.footprints())
    table(_FIGURES)
    for what, one, limit in (
        ("a quiet bot, just started", seen.started, hosted.QUIET_LIMIT),
        ("the peak of a skirmish against the computer", seen.peak, hosted.PLAYING_LIMIT),
        ("quiet again, a minute later", seen.afterwards, hosted.QUIET_LIMIT),
    ):
        figure(what, one.rss, limit, "MB", f"{one.pss:.0f} by PSS; {one.processes} processes")


def crowding(run: Run) -> None:
    crowded = asyncio.run(worst_user.with_the_worst_user(CROWDED_SECONDS))
    table(_FIGURES)
    run.units("99% of a stranger's orders echoed, beside the worst legal user", _p99(crowded.echo_ms), 25)
    run.units("the event loop's longest block, in that run", crowded.longest_block_ms, 10)
    figure("that user's own longest wait", crowded.slowest_job_s, None, "s")


def pace(_: Run) -> None:
    table(_FIGURES)
    for scenario, players in (("duel", 2), ("melee", 5)):
        for name, limit in (("half", 2), ("turn", 1)):
            seen = asyncio.run(prompts.prompting(scenario, players, name))
            detail = f"in {seen.turns} turns; {seen.at_deployment} to deploy"
            figure(f"most prompts for a player, {scenario} at `{name}`", seen.a_turn, limit, "a turn", detail)


def waiting(run: Run) -> None:
    """These are counts, not times, so the scenarios can share the machine."""
    table(("Scenario", "Prompts", "Before the first shot (limit 2)", "With no fighting (limit 20%)"))
    names, counted = list(stock_scenarios()), partial(prompts.idleness, seed=run.seed)
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for name, seen in zip(names, pool.map(counted, names), strict=True):
            before = f"{seen.before_fighting:g}, at most {seen.most_before_fighting}" + over(seen.before_fighting, 2)
            row(f"`{name}`", f"{seen.prompts:g}", before, f"{seen.idle_share:.0%}" + over(seen.idle_share, 0.2))


PARTS: dict[str, Callable[[Run], None]] = {
    part.__name__: part for part in (core, actions, cli, requests, load, memory, crowding, pace, waiting)
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description="Prints Markdown tables, the worst first.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all of them by default")
    parser.add_argument("--seed", default="report", help="draws the fleets; optimise on any seed but the default")
    parser.add_argument("--all", action="store_true", help="list every action, and not only the worst")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part called {unknown.pop()}; there are {', '.join(PARTS)}")
    # As `halfturn run` does.
    gc.freeze()
    run = Run(unit_ms(), options.seed, options.all, [])
    print(f"One unit is {run.unit:.1f} ms.")
    for name in options.parts or PARTS:
        PARTS[name](run)
    if run.untimed:
        sys.exit(f"\nNOT TIMED: {', '.join(run.untimed)}")


if __name__ == "__main__":
    main()
