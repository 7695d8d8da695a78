"""A real `halfturn run` in a folder of its own, with the fake Discord that it talks to."""

import asyncio
import json
import os
import sqlite3
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.matches.stored import read_match
from tests.bot.cli.fake_discord import FakeDiscord, dm_channel, text_of, until

_ROOT = Path(__file__).parents[3]
_GUILD_WAIT = 2
"""discord.py waits this long for more servers before it is ready."""


class Duel(NamedTuple):
    id: int
    thread: int
    red: int
    blue: int


class Host:
    def __init__(self, folder):
        self.folder, self.discord, self.process = folder, FakeDiscord(), None
        self.users = count(1001)

    async def launch(self):
        settings = {"DISCORD_TOKEN": "made-up", "DATABASE_URL": "sqlite:///bot.db", "PYTHONPATH": str(_ROOT)}
        command = [sys.executable, "-P", "-m", "tests.bot.cli.launcher", str(self.discord.port), "run"]
        with (self.folder / "log").open("wb") as log:
            self.process = await asyncio.create_subprocess_exec(
                *command, cwd=self.folder, env=os.environ | settings, stdin=PIPE, stdout=PIPE, stderr=log
            )

    async def start(self):
        await self.launch()
        await self._move_clocks(self.discord.ahead)
        await until(lambda: "connected to Gateway" in self.log() or self.process.returncode is not None)
        assert self.process.returncode is None, self.log()
        await self.live_through(_GUILD_WAIT)

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), 60)

    def log(self):
        return (self.folder / "log").read_text()

    async def _move_clocks(self, seconds):
        self.process.stdin.write(f"{seconds}\n".encode())
        assert await self.process.stdout.readline(), self.log()

    async def jump(self, seconds):
        self.discord.ahead += seconds
        await self._move_clocks(seconds)

    async def live_through(self, *steps):
        """The bot hears from Discord after each. One of a minute or more is an outage."""
        for seconds in steps:
            await self.jump(seconds)
            then = self.discord.now()
            await until(lambda then=then: (self.setting("heartbeat") or 0) > then)

    def value(self, query, *parameters):
        with closing(sqlite3.connect(self.folder / "bot.db", isolation_level=None)) as connection:
            row = connection.execute(query, parameters).fetchone()
        return row and row[0]

    def setting(self, name):
        return json.loads(self.value("SELECT body FROM settings WHERE name = ?", name) or "null")

    def match(self, battle):
        return read_match(self.value("SELECT snapshot FROM battles WHERE id = ?", battle))

    async def delivered(self):
        await until(lambda: not self.value("SELECT count(*) FROM outbox WHERE failure IS NULL"))

    async def answer_to(self, token):
        def accepted():
            return [one for one in self.discord.seen(rf"\w+ /webhooks/\d+/{token}.*") if one.status == 200]

        return text_of((await until(accepted))[0].body)

    async def ask(self, user, name, /, **options):
        return await self.answer_to(await self.discord.slash(user, name, **options))

    async def choices(self, user, name, option):
        token = await self.discord.slash(user, name, focused=option, **{option: ""})
        return (await until(lambda: self.discord.seen(f"POST .*/{token}/callback")))[0].body["data"]["choices"]

    async def dm(self, user, text):
        """Gives the first answer."""
        await self.delivered()
        before = len(self.discord.texts(dm_channel(user)))
        await self.discord.dm(user, text)
        return (await until(lambda: self.discord.texts(dm_channel(user))[before:]))[0]

    async def duel(self, **options):
        """Between two new players, waiting for them to deploy."""
        red, blue = next(self.users), next(self.users)
        assert "is open" in await self.ask(red, "battle new", **options)
        battle = self.value("SELECT max(id) FROM battles")
        assert "You play Blue" in await self.ask(blue, "battle join", battle=str(battle))
        await self.delivered()
        return Duel(battle, self.discord.threads[-1], red, blue)


@asynccontextmanager
async def new_host(folder):
    host = Host(folder)
    await host.discord.start()
    try:
        yield host
    finally:
        if host.process and host.process.returncode is None:
            host.process.kill()
            await host.process.wait()
        await host.discord.stop()
