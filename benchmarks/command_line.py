"""Each `halfturn` command, in a process of its own, as a user runs it."""

import asyncio
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import typer

from benchmarks import fleets
from benchmarks.stage import Sink, all_ready, running, seat_both, start_battle
from bot.cli import app
from bot.storage.backup import back_up
from rules.files.fleet_file import write_fleet

_RUNS = 3
_ARGUMENTS = {
    "--help": "",
    "referee": "battle.json",
    "verify": "record.json",
    "replay": "record.json",
    "fleet check": "fleet.toml",
    "scenario check": "scenario.json",
    "sim": "--scenario scenario.json --games 1",
    "backup": "copy.db",
    "restore": "bot.db",
    "move-to": "1",
    "health": "",
    "run": "",
    "demo": "--two-seats --dm",
}
_EXITS = {"health": 1, "run": 2, "demo": 2}
"""No bot is running; `run` has no token, and `demo` has options that clash, so each stops once it has loaded."""


def _registered(command: Any, path: str = "") -> Iterator[str]:
    if not hasattr(command, "list_commands"):
        yield path.strip()
        return
    for name in command.list_commands(None):
        yield from _registered(command.get_command(None, name), f"{path} {name}")


def untimed() -> list[str]:
    return [f"halfturn {name}" for name in _registered(typer.main.get_command(app)) if name not in _ARGUMENTS]


def _battle_file(seed: str, ships: int) -> str:
    placed = [
        {"id": f"{side[0].upper()}{n + 1}", "side": side, "design": design.name, "velocity": 4}
        | {"at": [80 + out * (20 + n // 10 * 4), 40 + n % 10 * 4], "heading": heading}
        for side, out, heading in (("red", -1, 3), ("blue", 1, 9))
        for n, design in enumerate(fleets.fleet(seed, side, ships))
    ]
    volleys = {
        side: "; ".join(f"{side[0].upper()}{n} fire {foe}{n}" for n in range(1, ships + 1))
        for side, foe in (("red", "B"), ("blue", "R"))
    }
    orders = {f"{turn}.{window}": volleys for turn in (1, 2, 3) for window in ("fire1", "fire2")}
    return json.dumps({"table": [160, 120], "seed": seed, "ship": placed, "orders": orders})


async def _play_a_battle(folder: Path, seed: str, ships: int) -> None:
    """Leaves its record and its database there."""
    async with running(Sink()) as services:
        await services.tasks.close(0)
        battle = await start_battle(services, fleets.scenario(seed, ships), 1, seat_both)
        while (await services.battles.store.listing(battle)).open:
            await services.battles.act(battle, partial(all_ready, text="ready"))
        record = (await services.battles.replay(battle, None, 2)).upload
        assert record
        (folder / "record.json").write_bytes(record.data)
        await back_up(services.database, folder / "bot.db")


def _cpu_ms(folder: Path, name: str, bytecode: Path) -> float:
    for made in ("copy.db", "restored.db"):
        (folder / made).unlink(missing_ok=True)
    settings = {
        "PYTHONPATH": str(Path(__file__).parents[1]),
        "PYTHONPYCACHEPREFIX": str(bytecode),
        "PYTHONDONTWRITEBYTECODE": "",
        "DISCORD_TOKEN": "",
        "DATABASE_URL": f"sqlite:///{'restored' if name == 'restore' else 'bot'}.db",
    }
    command = [sys.executable, "-m", "bot", *name.split(), *_ARGUMENTS[name].split()]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != _EXITS.get(name, 0):
        raise RuntimeError(f"halfturn {name} exited with {done.returncode}: {done.stdout}{done.stderr}")
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def command_costs(seed: str) -> dict[str, dict[int, float]]:
    """Milliseconds, by command and fleet size: the least of a few runs, since the very first compiles the source."""
    costs: dict[str, dict[int, float]] = {name: {} for name in _ARGUMENTS}
    with tempfile.TemporaryDirectory(dir=".") as scratch:
        for ships in fleets.SIZES:
            folder = Path(scratch, str(ships)).resolve()
            folder.mkdir()
            (folder / "battle.json").write_text(_battle_file(seed, ships))
            (folder / "scenario.json").write_text(fleets.scenario_text(seed, ships))
            (folder / "fleet.toml").write_text(write_fleet("Taskforce", fleets.fleet(seed, "red", ships)))
            asyncio.run(_play_a_battle(folder, seed, ships))
            for name, sizes in costs.items():
                runs = _RUNS if not sizes else 1
                sizes[ships] = min(_cpu_ms(folder, name, folder.with_name("bytecode")) for _ in range(runs))
    return costs
