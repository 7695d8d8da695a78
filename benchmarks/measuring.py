"""The unit, and the positions that are measured."""

import statistics
import time
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from benchmarks.fleets import fleet, scenario
from rules.battle import Battle
from rules.files.stock import stock_design
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import Piece, Setup, SideSetup
from rules.referee.record import Record, make_record, seal

_LINE = ("Lantern", "Lancer", "Bulwark", "Sentinel", "Rampart", "Lancer")


def median_ms(work: Callable[[], object], runs: int = 40) -> float:
    """Of this process's CPU time."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def unit_ms() -> float:
    """Pillow saving one fixed 1600 x 1200 palette map at its default settings."""
    with Image.open(Path(__file__).with_name("unit.png")) as image:
        image.load()
        return median_ms(lambda: image.save(BytesIO(), "PNG"))


def lines_of_battle(each: int, seed: str | None = None) -> Setup:
    """Two blocks of warships, bunched up, with every ship in range of the enemy. With a seed, they are varied."""
    line = [stock_design(_LINE[n % len(_LINE)]) for n in range(each)]
    pieces = tuple(
        Piece(
            side,
            design,
            at=(100.0 + out * (8 + n // 8 * 3), 90.0 + n % 8 * 3),
            heading=heading,
            velocity=4,
        )
        for side, out, heading in (("red", -1, 3), ("blue", 1, 9))
        for n, design in enumerate(fleet(seed, side, each) if seed else line)
    )
    return Setup(Battlefield((200.0, 200.0), standing_orders=True), (SideSetup("red"), SideSetup("blue")), pieces)


def long_record(each: int, seed: str) -> Record:
    """Ten turns, with fire in nearly every half of them."""
    setup, secret = scenario(seed, each).setup, b"benchmark"
    setup = replace(setup, field=replace(setup.field, turns=10))
    battle, step = Battle.begin(setup, secret)
    history = [step.resolution]
    while not battle.state.result:
        for side in battle.state.fighting if battle.state.window == "plot" else ():
            battle.write_unadvised(side, "all keep 24 from nearest; all launch")
        history.append(battle.resolve().resolution)
    return make_record(secret, seal(setup), history)


def at_first_fire(each: int, seed: str) -> Battle:
    battle, _ = Battle.begin(lines_of_battle(each, seed), b"benchmark")
    while battle.state.window != "fire1":
        battle.resolve()
    return battle
