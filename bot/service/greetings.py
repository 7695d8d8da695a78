"""Says hello to each new server, once."""

import msgspec
from sqlalchemy import exists, insert, select

from bot.display.message import Destination
from bot.finding.greeting import greeting
from bot.runtime.tasks import Locks
from bot.service.match_runner import MatchRunner
from bot.service.servers import GREETED_PREFIX
from bot.storage.schema import battles, leagues, settings


class Greetings:
    def __init__(self, runner: MatchRunner) -> None:
        self._runner, self._guilds = runner, Locks()

    async def greet_once(self, guild: int, channel: int) -> None:
        """A server that has had a battle or a league needs no telling."""
        mark = f"{GREETED_PREFIX}{guild}"
        signs = (settings.c.name == mark, battles.c.guild_id == guild, leagues.c.guild_id == guild)
        async with self._guilds(guild):
            (found,) = await self._runner.database.rows(select(*(exists().where(sign) for sign in signs)))
            if not any(found):
                marking = insert(settings).values(name=mark, body=msgspec.json.encode(True))
                await self._runner.post(Destination("channel", channel), greeting(), None, marking)
