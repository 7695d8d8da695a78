"""A simulated server with a few players, and short ways to act in it."""

import hashlib
from itertools import count

import discord

from bot import create_bot
from bot.display.text.markup import plain
from bot.matches.stored import read_match
from bot.runtime.workers import Lanes
from rules.basics.errors import InputError
from rules.captain.commanders import captain

HOUR = 3600
DAY = 24 * HOUR


def new_bot(url, seed="test", lanes=None):
    numbers = count()
    return create_bot(url, lanes=lanes, new_seed=lambda: hashlib.sha256(f"{seed}{next(numbers)}".encode()).digest())


def words(message):
    """The text of a classic message, or of a panel."""
    return message.content or "\n".join(
        one.content for one in message.components if isinstance(one, discord.TextDisplay)
    )


def answers(result):
    """The messages that an interaction got, all of which must be private."""
    messages = [message for message in (result.response, *result.followups) if message and words(message.message)]
    messages = list({message.id: message for message in messages}.values())
    assert messages, "the interaction got no answer"
    assert all(message.ephemeral or not message.message.guild for message in messages)
    return messages


def said(result):
    return plain("\n".join(words(message.message) for message in answers(result)))


def shown(result):
    return answers(result)[-1].message


def items(message):
    return [item for row in message.components for item in getattr(row, "children", ())]


def labels(message):
    return [item.label for item in items(message) if isinstance(item, discord.Button)]


def menus(message):
    return {item.placeholder: item for item in items(message) if isinstance(item, discord.SelectMenu)}


def box_text(result):
    return "\n".join(row["component"].get("value") or "" for row in result.modal["components"])


class Club:
    def __init__(self, env, url):
        self.env, self.url = env, url
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("battles")
        self.ann, self.bob, self.cat, self.dan = (
            self.guild.add_member(env.create_user(name)) for name in ("ann", "bob", "cat", "dan")
        )

    @property
    def services(self):
        return self.env.bot.services

    @property
    def thread(self):
        return self.channel.threads[-1]

    def add_manager(self):
        role = self.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
        return self.guild.add_member(self.env.create_user("mod"), roles=[role])

    async def close(self):
        await self.services.close()

    def faults(self):
        """simcord also records the players' mistakes that the error handler answered."""
        return [error for error in self.env.errors if not isinstance(getattr(error, "original", error), InputError)]

    async def restart(self, lanes=None):
        await self.close()
        await self.env.restart_bot(new_bot(self.url, "restarted", lanes))

    async def match(self, battle=1):
        return await load_match(self.services, battle)

    async def moment(self, battle=1):
        return str((await self.match(battle)).stage)

    async def ships(self, side, battle=1):
        return (await self.match(battle)).battle.view(side).fleet

    async def sheet(self, side, battle=1):
        return (await self.match(battle)).battle.sheet(side)

    async def slash(self, member, name, /, **options):
        return await member.slash(self.thread, name, **options)

    async def ask(self, member, name, /, **options):
        return said(await self.slash(member, name, **options))

    async def begin(self, pace="full", **options):
        """Ann as red against Bob as blue, up to the first plot."""
        await self.ann.slash(self.channel, "battle new", pace=pace, **options)
        if not options.get("computer"):
            await self.slash(self.bob, "battle join")
            await self.slash(self.bob, "ready")
        await self.slash(self.ann, "ready")

    def dms(self, member):
        return [message for message in member.user.dm_channel.history() if message.author.bot]

    async def dm(self, member, text, reply_to=None, attachments=()):
        """Sends a DM, and gives the first answer."""
        before, channel = len(self.dms(member)), member.user.dm_channel.id
        reference = reply_to and {"channel_id": str(channel), "message_id": str(reply_to.id)}
        stored = self.env.backend.store_attachments(channel, attachments)
        await member.user.send_dm(text, reference=reference, attachments=stored)
        return plain(self.dms(member)[before].content)

    async def type(self, member, at=None):
        """In their DM with the bot."""
        stamp = int(at or self.services.now())
        event = {"channel_id": str(member.user.dm_channel.id), "user_id": str(member.id), "timestamp": stamp}
        self.env.backend.emit("TYPING_START", event)
        await self.env.settle()

    def posts(self):
        return [message for message in self.thread.history() if not message.flags.ephemeral]

    def public_text(self):
        return plain("\n".join(map(words, self.posts())))

    def last_with(self, label, member=None):
        return next(m for m in reversed(self.dms(member) if member else self.posts()) if label in labels(m))

    async def press(self, member, label):
        return await member.click(self.last_with(label), label=label)

    async def choose(self, member, message, prompt, text):
        """Picks the first option whose label has the text, and gives the panel as it then is."""
        menu = next(menu for placeholder, menu in menus(message).items() if placeholder.startswith(prompt))
        value = next(option.value for option in menu.options if text in option.label)
        await member.select(message, [value], custom_id=menu.custom_id)
        return self.again(member, message)

    def again(self, member, message):
        return next(m for m in reversed(self.thread.history(viewer=member)) if m.id == message.id)

    async def play(self, until="over", battle=1):
        """Whoever is waited for sends the captain's orders by DM."""
        members = {member.id: member for member in (self.ann, self.bob, self.cat, self.dan)}
        while str((match := await self.match(battle)).stage) not in (until, "over"):
            seat = match.owing[0]
            await self.env.advance_time(20)
            reply = await self.dm(members[seat.user], captain(match.view_of(seat)) + "\nready")
            assert "Ready" in reply, reply


async def load_match(services, battle):
    return read_match((await services.battles.store.load(battle)).snapshot)


class InThisProcess:
    def call(self, work, seconds):
        return work()


IN_THIS_PROCESS = Lanes([InThisProcess()] * 3, [InThisProcess()] * 2)
"""For tests that patch what the workers run, or that start too many bots to give each its processes."""
