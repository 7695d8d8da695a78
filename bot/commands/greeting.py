"""Meeting people: on joining a server, on being mentioned, and by the greeting's buttons."""

import re
from functools import partial

import discord

from bot.commands import about, play, threads
from bot.commands.caller import Answer, Caller
from bot.commands.client import Client
from bot.commands.declaring import answered
from bot.display.message import Destination, Message
from bot.finding import greeting
from bot.finding.routes import Begin
from bot.matches.model.meeting import Listing
from bot.matches.options import Request, terms_for
from bot.matches.seat_options import Seating
from bot.runtime.durations import DAY, MINUTE
from bot.runtime.tasks import RateLimit

NEWLY_JOINED = 7 * DAY
"""A bot that is invited while it is stopped learns of it only from the date."""
MENTION_INTERVAL = MINUTE
_ANY_MENTION = re.compile(r"<@[!&]?\d+>")


def _may_post(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    may = channel.permissions_for(channel.guild.me)
    may_send = may.send_messages_in_threads if isinstance(channel, discord.Thread) else may.send_messages
    return may.view_channel and may_send


def _best_channel(guild: discord.Guild, allowed: list[int]) -> discord.TextChannel | None:
    """Best of all is one where its buttons will work, and where everyone looks."""

    def merits(channel: discord.TextChannel) -> tuple[bool, ...]:
        everyone = channel.permissions_for(guild.default_role)
        return (
            not allowed or channel.id in allowed,
            not threads.missing_permissions(channel.permissions_for(guild.me)),
            everyone.view_channel,
            channel == guild.system_channel,
            everyone.send_messages,
        )

    return max((one for one in guild.text_channels if not one.is_news() and _may_post(one)), key=merits, default=None)


def is_addressed_to_the_bot(message: discord.Message) -> bool:
    """By its name or its own role's, which Discord offers side by side. A reply's ping is not in the text."""
    guild = message.guild
    if not guild or not guild.me or message.author.bot or message.is_system():
        return False
    by_role = bool(message.role_mentions) and guild.self_role in message.role_mentions
    return by_role or guild.me.id in message.raw_mentions


class Greeter:
    def __init__(self, client: Client) -> None:
        self._services = client.services
        self._channels, self._players = RateLimit(1, MENTION_INTERVAL), RateLimit(1, MENTION_INTERVAL)
        self._askers = RateLimit(3, 10 * MENTION_INTERVAL)
        self.stopped_at = 0.0
        """When the bot last ran. A server that it was in by then is not new."""

    async def joined(self, guild: discord.Guild) -> None:
        joined_at = guild.me.joined_at if guild.me else None
        if not joined_at or joined_at.timestamp() < max(self.stopped_at, self._services.now() - NEWLY_JOINED):
            return
        if channel := _best_channel(guild, (await self._services.servers.settings(guild.id)).channels):
            await self._services.greetings.greet_once(guild.id, channel.id)

    async def mentioned(self, message: discord.Message) -> None:
        channel = message.channel
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and not _may_post(channel):
            return
        if answer := await self._answer(message):
            await self._services.battles.post(Destination("channel", channel.id), answer, None)

    async def _answer(self, message: discord.Message) -> Message | None:
        user, channel = message.author.id, message.channel.id
        says_more = not message.content or _ANY_MENTION.sub("", message.content).strip()
        may_be_a_thread = not isinstance(message.channel, discord.abc.GuildChannel)
        if says_more and may_be_a_thread and (battle := await self._battle_of(user, channel)):
            return greeting.where_orders_go(user, battle) if self._players.take(user) else None
        # In this order, so that someone who is past their own limit cannot use up a channel's.
        return greeting.greeting() if self._askers.take(user) and self._channels.take(channel) else None

    async def _battle_of(self, user: int, thread: int) -> Listing | None:
        theirs = await self._services.battles.store.of_user(user)
        return next((one for one in theirs if one.thread_id == thread and one.stage != "lobby"), None)


async def _duel_the_computer(caller: Caller) -> Answer:
    server = await caller.services.servers.settings(caller.guild or 0)
    request = Request(deadline="none", difficulty="easy")
    terms = await caller.services.workers.run(caller.payer, terms_for, request, server)
    find_venue = partial(threads.thread_to_reuse, caller.interaction)
    answer = await caller.services.starting.battle(caller.user, terms, find_venue, Seating(computer=True))
    return await caller.welcome(answer)


async def _begin(caller: Caller, route: Begin) -> Answer:
    match route.how:
        case "tutorial":
            return await play.tutorial(caller)
        case "computer":
            return await _duel_the_computer(caller)
        case "find":
            return greeting.live_or_slow()
        case "help":
            return await about.show_help(caller)


BUTTONS = (answered(Begin, _begin),)
