"""The DMs that were sent while the bot was away. Until a player's are read, that player's battles wait."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

import discord

from bot.delivery.discord_sender import REQUEST_FAILED, DiscordSender, is_unreachable
from bot.display.message import Destination
from bot.runtime.tasks import Locks
from bot.service.snapshot_store import COULD_NOT_SAVE
from bot.service.upkeep import KEPT_FOR, UNREAD_SINCE
from bot.service.wiring import Services

log = logging.getLogger(__name__)

_SLACK = 300
_READERS = 8
_TRIES, _WAIT = 10, 30


class Backlog:
    def __init__(
        self,
        sender: DiscordSender,
        services: Services,
        locks: Locks,
        read: Callable[[discord.Message], Awaitable[None]],
    ) -> None:
        self._sender, self._services, self._locks, self._read = sender, services, locks, read
        self._readers = asyncio.Semaphore(_READERS)
        self._unread: dict[int, float] = {}
        """Those whose history is still to be read, and from when."""
        self._awaited: set[int] = set()
        """Those of them whose battles are waiting."""

    async def expect(self, since: float | None) -> None:
        services = self._services
        players = await services.battles.store.active_players() + await services.leagues.store.refitting_players()
        if not players:
            return
        start = since - _SLACK if since else services.now() - KEPT_FOR
        start = min(start, await services.database.setting(UNREAD_SINCE, float) or start)
        await services.database.set_setting(UNREAD_SINCE, start)
        self._unread = dict.fromkeys(players, start) | self._unread
        self._awaited.update(players)
        services.deadlines.hold_for(players)

    def read_all(self) -> None:
        for user in self._awaited:
            self._services.tasks.start(self._try(user, _TRIES))

    async def _try(self, user: int, tries: int) -> None:
        async with self._locks(user):
            await self.read_of(user)
        if user in self._unread and tries:
            self._services.tasks.later(("backlog", user), _WAIT, lambda: self._try(user, tries - 1))
        elif user in self._awaited:
            self._awaited.remove(user)
            self._services.deadlines.release_for(user)
            if not self._awaited:
                await self._services.database.drop_setting(UNREAD_SINCE)

    async def read_of(self, user: int) -> None:
        """Call it with the user's lock."""
        if user not in self._unread:
            return
        since = datetime.fromtimestamp(self._unread[user], UTC)
        try:
            async with self._readers:
                channel = await self._sender.channel(Destination("user", user))
                recent = [message async for message in channel.history(limit=100) if message.created_at >= since]
        except (*REQUEST_FAILED, *COULD_NOT_SAVE) as error:
            if not is_unreachable(error):
                log.warning("A player's DMs could not be read (%s)", type(error).__name__)
                return
            recent = []
        del self._unread[user]
        for message in reversed(recent):
            await self._read(message)
