"""The whole process tree of the real `halfturn run`. `make bench` plays the skirmish to its usual end."""

import subprocess
import sys

import pytest

from benchmarks.footprint import footprint, sampled
from benchmarks.hosted import PLAYING_LIMIT, QUIET_LIMIT, play_skirmish
from tests.bot.cli.host import new_host

_UP_TO_RUNNING = "from bot.cli import app, hosting; hosting.run = lambda: None; app(['run'], standalone_mode=False)"


@pytest.mark.skipif(sys.platform != "linux", reason="the limits are for Linux")
async def test_a_quiet_bot_is_small_and_a_skirmish_fits_a_small_container(tmp_path):
    (tmp_path / "bot.py").write_text("raise SystemExit")
    async with new_host(tmp_path) as host:
        await host.start()
        await host.choices(1, "rules", "topic")
        quiet = footprint(host.process.pid)
        async with sampled(host.process.pid) as samples:
            await play_skirmish(host, turns=1)
    assert (quiet.processes, max(sample.processes for sample in samples)) == (2, 3)
    assert quiet.rss < QUIET_LIMIT and max(samples).rss < PLAYING_LIMIT
    assert any("replay.gif" in request.files for request in host.discord.requests)


@pytest.mark.parametrize(
    ("script", "unwanted"),
    [
        (_UP_TO_RUNNING, {"numpy", "alembic", "sqlalchemy.orm", "PIL", "pydantic"}),
        ("from bot.service.warming import warm_up; warm_up()", {"numpy", "asyncio", "sqlalchemy", "discord"}),
        ("from bot.service.warming import warm_up_background; warm_up_background()", {"bot.leagues", "bot.shipyard"}),
    ],
)
def test_neither_the_bot_nor_a_waiting_worker_loads_anything_large_that_it_does_not_use(script, unwanted):
    command = [sys.executable, "-c", f"{script}; import sys; print(*sys.modules)"]
    assert unwanted & set(subprocess.check_output(command, text=True).split()) == set()
