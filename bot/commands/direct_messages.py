"""What arrives by DM, or arrived while the bot was away: orders, files, words for a league, and edits."""

import asyncio
import logging
import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot.commands.client import Client
from bot.commands.replies import explain
from bot.delivery.discord_sender import REQUEST_FAILED, DiscordSender, is_unreachable
from bot.display.message import Destination, Message
from bot.display.routes import Route, read_route
from bot.display.text.help import help_text
from bot.display.text.manual_search import sure_topic
from bot.display.text.markup import code, split, well_formed
from bot.display.text.reasons.files import HOW_TO_USE, WHAT_TO_SEND
from bot.leagues import routes
from bot.leagues.routes import ForLeague
from bot.matches.model.incoming import Incoming
from bot.matches.model.questions import is_only_a_question
from bot.runtime.tasks import Locks, RateLimit
from bot.runtime.workers import Payer
from bot.service.rules_in_force import rules_in_force
from bot.service.scenario_terms import scenario_by_dm
from bot.service.snapshot_store import COULD_NOT_SAVE
from bot.service.upkeep import KEPT_FOR, UNREAD_SINCE
from bot.shipyard import importing, pasting
from rules.basics.errors import InputError
from rules.basics.text import fold

log = logging.getLogger(__name__)

MOST_FILES = 5
_MEDIA = ("image/", "video/", "audio/")
_FLEET_ENDINGS = (".toml", ".json", ".ftdesign", ".ftfleet")
_LONG_PASTE = "message.txt"
"""What Discord turns one into. It may as well hold orders."""
_RECORD_NAME = re.compile(r"halfturn-\d+\.json(?:\.gz)?")
"""A record is often too large to open."""
_SLACK = 300
_READERS = 8
_TRIES, _WAIT = 10, 30
TYPING_BURST, _TYPING_INTERVAL = 20, 2
"""Discord's own apps report it once for each message, and every 8 seconds or so."""
TOO_FAST = "You are sending too fast, so **that did not count**. Wait a minute, and send it again."
_EDITED = "An edit **does not count**: your orders stand as first sent. Send the change as a new message."
_NOTHING_TO_READ = "I read orders, and fleet files in UTF-8 text, and that holds neither. `/help` shows how."
_NOT_ORDERS = "The text beside the file was not read as orders."
_MY_OWN = "That is a message of mine, so I have not read it as orders."
_FRESH_EDIT = 300
"""Pinning a message is an update too, and it carries the time of any earlier edit."""
_BESIDE_A_REFIT = (routes.OpenRefit, routes.OpenDossier, routes.OpenMission, routes.PickLeagueFleet, routes.ShowSortie)
_OF_A_REFIT: tuple[type[Route], ...] = (*_BESIDE_A_REFIT, *routes.ForRefit.__subclasses__())
_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)


class _Contents(NamedTuple):
    """What came with a DM."""

    orders: list[str]
    fleets: list[str]
    scenarios: list[str]
    unused: list[str]
    """What to do with each battle file or record."""
    faults: list[str]

    def add(self, kind: pasting.Kind, text: str) -> None:
        if kind == "fleet":
            self.fleets.append(text)
        elif kind == "scenario":
            self.scenarios.append(text)
        else:
            self.unused.append(f"That is a {kind}. {HOW_TO_USE[kind]}")


def _attachments(message: discord.Message) -> list[discord.Attachment]:
    return [*message.attachments, *(file for forwarded in message.message_snapshots for file in forwarded.attachments)]


async def _contents(message: discord.Message, text: str, client: Client) -> _Contents:
    """Pictures are passed over. A file that cannot be read costs the message nothing else."""
    user, workers = message.author.id, client.services.workers
    found = _Contents([], [], [], [], [])
    if paste := await workers.run(Payer(user), pasting.recognise, text):
        found.add(paste.kind, paste.text)
        text = paste.beside
    if text.strip():
        found.orders.append(text)
    files = [one for one in _attachments(message) if not (one.content_type or "").startswith(_MEDIA)]
    if len(files) > MOST_FILES:
        found.faults.append(f"None of the files was read. Send at most {MOST_FILES} at a time.")
        return found
    for file in files:
        if _RECORD_NAME.fullmatch(file.filename):
            found.add("record", "")
            continue
        try:
            body = await client.read_upload(user, file)
        except InputError as error:
            found.faults.append(_unread(file, explain(error)))
            continue
        except REQUEST_FAILED:
            found.faults.append(_unread(file, "Discord would not hand it over. Send it again."))
            continue
        if paste := await workers.run(Payer(user), pasting.recognise, body):
            found.add(paste.kind, paste.text if file.filename == _LONG_PASTE else body)
        elif file.filename.lower().endswith(_FLEET_ENDINGS):
            found.fleets.append(body)
        elif file.filename == _LONG_PASTE:
            found.orders.append(body)
        else:
            found.faults.append(_unread(file, f"It is not a fleet file. {WHAT_TO_SEND}"))
    return found


def _unread(file: discord.Attachment, why: str) -> str:
    return f"{code(file.filename)} was not read. {why}"


def _is_written_by_a_person(message: discord.Message) -> bool:
    """A pin or a call arrives as a message in the user's name."""
    return message.type in _WRITTEN and not message.author.bot


class DirectMessages:
    def __init__(self, client: Client, sender: DiscordSender, rate_limit: RateLimit) -> None:
        services = client.services
        self._client, self._services, self._mail, self._rate_limit = client, services, services.dm_orders, rate_limit
        self._sender, self._locks, self._readers = sender, Locks(), asyncio.Semaphore(_READERS)
        self._typing_limit = RateLimit(TYPING_BURST, _TYPING_INTERVAL)
        self._unread: dict[int, float] = {}
        """Those whose history is still to be read, and from when."""
        self._awaited: set[int] = set()
        """Those of them whose battles are waiting."""

    async def expect_backlog(self, since: float | None) -> None:
        """Until the DMs that a player sent while the bot was away are read, that player's battles wait."""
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

    def read_backlog(self) -> None:
        for user in self._awaited:
            self._services.tasks.start(self._try_backlog(user, _TRIES))

    async def _try_backlog(self, user: int, tries: int) -> None:
        async with self._locks(user):
            await self._read_history(user)
        if user in self._unread and tries:
            self._services.tasks.later(("backlog", user), _WAIT, lambda: self._try_backlog(user, tries - 1))
        elif user in self._awaited:
            self._awaited.remove(user)
            self._services.deadlines.release_for(user)
            if not self._awaited:
                await self._services.database.drop_setting(UNREAD_SINCE)

    async def _read_history(self, user: int) -> None:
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

    async def arrived(self, message: discord.Message) -> None:
        if not _is_written_by_a_person(message):
            return
        user = message.author.id
        async with self._locks(user):
            # Anything older comes first, so that the later order is the one that stands.
            await self._read_history(user)
            await self._read(message, too_fast=not self._rate_limit.take(user))

    async def typing(self, user: int, at: float) -> None:
        if not self._typing_limit.take(user):
            return
        async with self._locks(user):
            # It is not of any message that is older.
            await self._read_history(user)
            with suppress(*COULD_NOT_SAVE):
                await self._mail.timing.note_typing(user, at)

    async def edited(self, message: discord.Message) -> None:
        age = self._services.now() - message.edited_at.timestamp() if message.edited_at else _FRESH_EDIT
        if _is_written_by_a_person(message) and age < _FRESH_EDIT:
            await self._services.battles.write_to(message.author.id, Message(_EDITED))

    async def _read(self, message: discord.Message, too_fast: bool = False) -> None:
        if not _is_written_by_a_person(message):
            return
        incoming = _incoming(message)
        try:
            so_far = await self._mail.correspondence(incoming)
            if so_far.already_read:
                return
            incoming = incoming._replace(typing=await self._mail.timing.typing_of(incoming.user))
            if so_far.channel != message.channel.id:
                await self._services.dm_channels.remember(incoming.user, message.channel.id)
            if so_far.refused_mail:
                await self._mail.note_open_dms(incoming.user)
            if too_fast:
                await self._mail.answer(incoming, Message(f"{TOO_FAST}\n{code(incoming.text or 'a file')}"))
            elif fold(incoming.text).strip("/!?") == "help" and not _attachments(message):
                rules = await rules_in_force(self._services, incoming.user)
                await self._mail.answer(incoming, Message(help_text(rules)))
            else:
                await self._take(message, incoming)
        except Exception as error:
            answer = explain(error)
            try:
                await self._mail.answer(incoming, Message(answer))
            except Exception:
                # With the disk full the outbox cannot say so.
                with suppress(*REQUEST_FAILED):
                    await message.channel.send(split(answer)[0])
        if incoming.typing:
            with suppress(*COULD_NOT_SAVE):
                await self._mail.timing.forget_typing(incoming.user)

    async def _take(self, message: discord.Message, incoming: Incoming) -> None:
        """Text beside a file that is understood is a caption. Beside anything else, it is orders."""
        user = incoming.user
        original = message.reference.message_id if message.reference and message.message_snapshots else None
        is_mine = original is not None and await self._mail.was_sent(original)
        found = await _contents(message, "" if is_mine else incoming.text, self._client)
        if answers := await self._use_files(user, found):
            first, *others = answers
            lines = [first.text, *found.faults, *([_NOT_ORDERS] if found.orders else [])]
            await self._mail.answer(incoming, replace(first, text="\n".join(lines)))
            for answer in others:
                await self._services.battles.write_to(user, answer)
            return
        if not found.orders:
            why = "\n".join(found.faults) or (_MY_OWN if is_mine else _NOTHING_TO_READ)
            await self._mail.answer(incoming, Message(why))
            return
        incoming = incoming._replace(text="\n".join(found.orders))
        if rule := await self._rule_asked_for(incoming):
            await self._mail.answer(incoming, rule)
        elif not await self._mail.league_takes(incoming, _refit_replied_to(message)):
            await self._mail.receive(incoming)
        if found.faults:
            await self._services.battles.write_to(user, Message("\n".join(found.faults)))

    async def _rule_asked_for(self, incoming: Incoming) -> Message | None:
        """By someone who has no battle under way to answer it."""
        services, user = self._services, incoming.user
        if not is_only_a_question(incoming.text):
            return None
        if any(listing.stage != "lobby" for listing in await services.battles.store.of_user(user)):
            return None
        rules = await rules_in_force(services, user)
        return await services.workers.run(Payer(user), sure_topic, incoming.text, rules)

    async def _use_files(self, user: int, found: _Contents) -> list[Message]:
        """Fleets come first, since a scenario may name their designs."""
        libraries, answers = self._services.libraries, []
        if found.fleets:
            try:
                answers.append(await libraries.edit(user, partial(importing.import_fleets, texts=found.fleets)))
            except InputError as error:
                found.faults.append(f"Nothing was imported. {explain(error)}")
        answers += [await libraries.look(user, partial(scenario_by_dm, text)) for text in found.scenarios]
        return [*answers, *map(Message, dict.fromkeys(found.unused))]


def _refit_replied_to(message: discord.Message) -> routes.ForRefit | None:
    """Known by its buttons. A message that asks which of several is meant is about no one refit."""
    replied = message.reference.resolved if message.reference else None
    if not isinstance(replied, discord.Message):
        return None
    buttons = [button for row in replied.components for button in getattr(row, "children", ())]
    found = [read_route(getattr(button, "custom_id", None) or "", _OF_A_REFIT) for button in buttons]
    if not all(found) or len({route.league for route in found if isinstance(route, ForLeague)}) != 1:
        return None
    return next((route for route in found if isinstance(route, routes.ForRefit)), None)


def _incoming(message: discord.Message) -> Incoming:
    """A forward refers to its original as a reply does, and holds its text in a snapshot."""
    reply_to = message.reference.message_id if message.reference and not message.message_snapshots else None
    parts = [message.content, *(forwarded.content for forwarded in message.message_snapshots)]
    text = well_formed("\n".join(filter(None, parts)))
    return Incoming(message.id, message.author.id, text, message.created_at.timestamp(), reply_to)
