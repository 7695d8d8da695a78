import asyncio
import multiprocessing
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks import prompts, service, worst_user
from benchmarks.measuring import at_first_fire, median_ms, unit_ms
from bot.display.maps.draw import draw
from bot.display.maps.style import lettering
from bot.display.message import MapPicture
from rules.battle import Battle

LOAD_SECONDS, CROWDED_SECONDS = 100, 60


def show(name: str, figure: float, limit: float, unit: str, detail: str) -> None:
    print(
        f"{name:<34}{figure:7.2f} {unit:<6} limit {limit:<4g} {'ok  ' if figure <= limit else 'OVER'} {detail}",
        flush=True,
    )


def fire_window(battle: Battle) -> None:
    copy = Battle(battle.seed, battle.state)
    step = copy.resolve()
    for viewer in ("red", "blue", "public"):
        copy.view(viewer)
        step.facts(viewer)


def pictures(unit: float) -> None:
    battle = at_first_fire(12)
    facts = battle.resolve().facts("red")
    picture = MapPicture("Benchmark · turn 1", battle.view("red"), facts=facts)

    def from_cold() -> None:
        lettering.cache_clear()
        draw(picture)

    ms = median_ms(from_cold)
    show("24-ship map, drawn and encoded", ms / unit, 3, "units", f"{ms:.1f} ms")
    show("  its size", len(draw(picture).data) / 1000, 200, "KB", "")


def load(unit: float) -> None:
    runs = {}
    for live in (10, 1000):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            runs[live] = fresh.submit(service.load_in_this_process, live, LOAD_SECONDS).result()
    run = runs[1000]
    order, echo = (statistics.quantiles(times, n=100)[98] for times in (run.order_ms, run.echo_ms))
    pace = f"{len(run.order_ms)} orders, {run.pictures} pictures, {run.windows_a_second:.1f} windows/s (skips too)"
    show(
        "1,000 battles: 99% of orders",
        order / unit,
        8,
        "units",
        f"{order:.0f} ms, median {statistics.median(run.order_ms):.0f}; {pace}",
    )
    print(f"  until the echo is drawn and sent {echo:.0f} ms, median {statistics.median(run.echo_ms):.0f}")
    show(
        "  peak memory against 10 battles",
        run.peak_mb / runs[10].peak_mb,
        1.5,
        "times",
        f"{run.peak_mb:.0f} and {runs[10].peak_mb:.0f} MB",
    )


def crowding(unit: float) -> None:
    run = asyncio.run(worst_user.with_the_worst_user(CROWDED_SECONDS))
    echo = statistics.quantiles(run.echo_ms, n=100)[98]
    detail = f"{echo:.0f} ms, median {statistics.median(run.echo_ms):.0f}; {len(run.echo_ms)} orders"
    show("worst user: 99% of others' echoes", echo / unit, 25, "units", detail)
    show("  longest block of the loop", run.longest_block_ms / unit, 10, "units", f"{run.longest_block_ms:.0f} ms")
    print(f"  that user's own longest wait     {run.slowest_job_s:.0f} s")


def prompting() -> None:
    for scenario, players in (("duel", 2), ("melee", 5)):
        for pace, limit in (("half", 2), ("turn", 1)):
            run = asyncio.run(prompts.prompting(scenario, players, pace))
            detail = f"the most for any player in {run.turns} turns; {run.at_deployment} to deploy"
            show(f"prompts: {scenario} at {pace}", run.a_turn, limit, "a turn", detail)


def main() -> None:
    unit = unit_ms()
    print(f"One unit is {unit:.1f} ms.")
    pictures(unit)
    for each, limit in ((12, 1), (40, 8)):
        battle = at_first_fire(each)
        ms = median_ms(partial(fire_window, battle))
        show(f"fire window, {each} against {each}", ms / unit, limit, "units", f"{ms:.1f} ms")
    early, late = asyncio.run(service.turn_ms(2, 100))
    show("turn 100 against turn 2", late / early, 1.2, "times", f"{late:.1f} and {early:.1f} ms")
    prompting()
    load(unit)
    crowding(unit)


if __name__ == "__main__":
    main()
