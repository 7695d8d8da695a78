"""What arrives by DM: orders, fleet files, edits, and whatever was sent while the bot was away."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import discord
from msgspec.structs import replace

from bot.commands.base import Uploads
from bot.commands.replies import explain
from bot.delivery.discord_sender import REQUEST_FAILED, DiscordSender, closes_the_door
from bot.display.message import Destination, Message
from bot.display.text.help import HELP
from bot.matches.model.change import Incoming
from bot.runtime.rate_limit import Allowance
from bot.runtime.tasks import Locks
from bot.service.upkeep import KEPT_FOR
from bot.service.wiring import Services
from bot.shipyard import importing
from rules.basics.errors import InputError
from rules.basics.text import fold

log = logging.getLogger(__name__)

TOO_FAST = "You are sending too fast, so **that did not count**. Wait a minute, and send it again."
_EDITED = "An edit **does not count**: your orders stand as first sent. Send the change as a new message."
_SLACK = 300
_READERS = 8


class DirectMessages:
    def __init__(self, sender: DiscordSender, services: Services, uploads: Uploads, allowance: Allowance) -> None:
        self._sender, self._services, self._uploads, self._allowance = sender, services, uploads, allowance
        self._warnings = Allowance(1, 10)
        self._locks = Locks()
        self._unread: dict[int, float] = {}
        """Those whose history is still to be read, and from when."""

    async def arrived(self, message: discord.Message) -> None:
        user = message.author.id
        async with self._locks(user):
            # Anything older comes first, so that the later order is the one that stands.
            await self._read_history(user)
            if self._allowance.take(user):
                await self._read(message)
            elif not await self._services.dm_orders.already_read(message.id):
                await self._services.dm_orders.answer(
                    _incoming(message), Message(TOO_FAST) if self._warnings.take(user) else None
                )

    async def edited(self, message: discord.Message) -> None:
        user = message.author.id
        if message.edited_at and self._allowance.take(user):
            await self._services.battles.write_to(user, Message(_EDITED))

    async def _read(self, message: discord.Message) -> None:
        incoming, mail = _incoming(message), self._services.dm_orders
        try:
            await mail.note_open_dms(incoming.user)
            if message.attachments or importing.looks_like_a_fleet(message.content):
                await self._read_files(message, incoming)
            elif fold(incoming.text).strip("/!?") != "help":
                await mail.receive(incoming)
            elif not await mail.already_read(message.id):
                await mail.answer(incoming, Message(HELP))
        except Exception as error:
            answer = explain(error)
            try:
                await mail.answer(incoming, Message(answer))
            except Exception:
                # With the disk full the outbox cannot say so.
                with suppress(*REQUEST_FAILED):
                    await message.channel.send(answer)

    async def _read_files(self, message: discord.Message, incoming: Incoming) -> None:
        mail = self._services.dm_orders
        if await mail.already_read(message.id):
            return
        texts = [await self._uploads.text_of(incoming.user, attachment) for attachment in message.attachments]
        # Discord turns a long paste into message.txt, which may as well hold orders.
        if [one.filename for one in message.attachments] == ["message.txt"] and not importing.looks_like_a_fleet(
            texts[0]
        ):
            await mail.receive(incoming._replace(text=f"{incoming.text}\n{texts[0]}"))
            return
        if importing.looks_like_a_fleet(message.content):
            texts.append(importing.pasted(message.content))
        try:
            answer = await self._services.libraries.edit(incoming.user, partial(importing.import_fleets, texts=texts))
        except InputError as error:
            answer = Message(f"Nothing was imported. {explain(error)}")
        unread = (
            "\nThe text beside the file was not read as orders."
            if len(texts) == len(message.attachments) and bool(incoming.text)
            else ""
        )
        await mail.answer(incoming, replace(answer, text=answer.text + unread))

    async def expect_backlog(self, since: float | None) -> None:
        start = max((since or 0) - _SLACK, self._services.now() - KEPT_FOR)
        self._unread = dict.fromkeys(await self._services.battles.store.active_players(), start) | self._unread

    async def read_backlog(self) -> bool:
        """Whether everyone's could be read."""
        readers = asyncio.Semaphore(_READERS)

        async def read(user: int) -> None:
            async with readers, self._locks(user):
                await self._read_history(user)

        await asyncio.gather(*map(read, list(self._unread)))
        return not self._unread

    async def _read_history(self, user: int) -> None:
        if user not in self._unread:
            return
        since = datetime.fromtimestamp(self._unread[user], UTC)
        try:
            channel = await self._sender.channel(Destination("user", user))
            recent = [message async for message in channel.history(limit=100) if message.created_at >= since]
        except REQUEST_FAILED as error:
            if not closes_the_door(error):
                log.warning("A player's DMs could not be read (%s)", type(error).__name__)
                return
            recent = []
        del self._unread[user]
        for message in reversed(recent):
            if message.author.id == user:
                await self._read(message)


def _incoming(message: discord.Message) -> Incoming:
    reply_to = message.reference.message_id if message.reference else None
    return Incoming(message.id, message.author.id, message.content, message.created_at.timestamp(), reply_to)
