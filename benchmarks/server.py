"""The real bot on a simulated Discord server, where everything that a member does is timed under its name."""

import gc
import hashlib
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Coroutine, Iterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Any, Literal, NamedTuple, get_origin
from unittest.mock import patch

import discord
import msgspec
import simcord
from discord import app_commands

from benchmarks.meter import Cost, metered, warm_lanes
from bot.app import HANDLERS, Halfturn, create_bot
from bot.commands.replies import explain
from bot.display import routes
from bot.display.routes import Route, read_route
from bot.matches.model.match import Match
from bot.matches.stored import read_match
from bot.shipyard import routes as yard

_LONGEST_WANDER = 150
_PAUSE = 60
"""Simulated seconds before each action, so that none is too fast or too soon after a window opened."""


class Control(NamedTuple):
    message: discord.Message
    item: Any
    route: Route

    @property
    def name(self) -> str:
        """Its kind, with whatever in it selects different work."""
        route, is_menu = self.route, isinstance(self.item, discord.SelectMenu)
        fields = msgspec.structs.fields(route)
        parts = [getattr(route, field.name) for field in fields if get_origin(field.type) is Literal]
        if isinstance(route, routes.Tap):
            turns_page = route.control.startswith(">")
            parts = [route.control.rstrip("-0123456789") if is_menu else "page" if turns_page else "order"]
        if isinstance(route, yard.Shape):
            parts = [route.verb]
        return " ".join(filter(None, ["menu" if is_menu else "button", type(route).__name__, *parts]))


class Server:
    def __init__(self, env: simcord.Env, bot: Halfturn, seed: str, refusals: list[BaseException]) -> None:
        self.env, self.bot, self.rng, self._refusals = env, bot, random.Random(seed), refusals
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("battles")
        self._managers = self.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
        self._numbers = count(1)
        self._kinds = list(HANDLERS)
        self._tried: Counter[str] = Counter()
        self._done: set[str] = set()
        self._last = ""
        self.costs: dict[str, list[Cost]] = defaultdict(list)

    def member(self) -> Any:
        return self.guild.add_member(self.env.create_user(f"player{next(self._numbers)}"), roles=[self._managers])

    @property
    def thread(self) -> Any:
        return self.channel.threads[-1]

    @property
    def commands(self) -> list[app_commands.Command[Any, ..., Any]]:
        return [one for one in self.bot.tree.walk_commands() if isinstance(one, app_commands.Command)]

    def untimed(self) -> list[str]:
        """Whatever the bot has registered, and has not carried out here. A refusal does not count."""
        names = [f"/{one.qualified_name}" for one in self.commands] + [kind.__name__ for kind in self._kinds]
        return [name for name in names if name not in self._done]

    async def match(self) -> Match:
        """The newest in the newest thread."""
        store = self.bot.services.battles.store
        return read_match((await store.load(max(one.id for one in await store.in_thread(self.thread.id)))).snapshot)

    async def _timed(self, kind: str, name: str, note: str, action: Coroutine[Any, Any, Any]) -> Any:
        await self.env.advance_time(_PAUSE)
        self._refusals.clear()
        # simcord keeps every message, and a collection that walked them would be charged to the bot.
        gc.freeze()
        result, cost = await metered(warm_lanes(), action)
        self._tried[name] += 1
        if not self._refusals:
            self._done.add(kind)
            self._last = f"{name}, {note}" if note else name
            self.costs[self._last].append(cost)
        return result

    def rename_last(self, name: str) -> None:
        """For an action that turned out to do more."""
        self.costs[name].append(self.costs[self._last].pop())

    async def slash(self, member: Any, command: str, /, note: str = "", at: Any = None, **options: Any) -> Any:
        action = member.slash(at or self.channel, command, **options)
        return await self._timed(f"/{command}", f"/{command}", note, action)

    async def autocomplete(self, member: Any, command: str, option: str) -> None:
        await self._timed(
            "", f"autocomplete /{command} {option}", "", member.autocomplete(self.thread, command, option, "")
        )

    async def dm(self, member: Any, text: str, note: str, files: Collection[tuple[str, bytes]] = ()) -> None:
        stored = self.env.backend.store_attachments(member.user.dm_channel.id, list(files))
        await self._timed("", "DM", note, member.user.send_dm(text, attachments=stored))

    def controls(self, message: discord.Message) -> Iterator[Control]:
        for item in (item for row in message.components for item in getattr(row, "children", ())):
            if not item.disabled and (route := read_route(item.custom_id, self._kinds)):
                yield Control(message, item, route)

    def find(self, member: Any, kind: type[Route], /, **fields: object) -> Control:
        """The newest that the member can see."""
        places = (self.channel, *self.channel.threads[-1:])
        seen = [*member.user.dm_channel.history(), *(one for at in places for one in at.history(viewer=member))]
        # Those of one change race each other, so between them a DM always wins.
        seen.sort(key=lambda one: (round(one.created_at.timestamp()), not one.guild, one.id), reverse=True)
        for message in seen:
            for control in self.controls(message):
                if type(control.route) is kind and all(getattr(control.route, k) == v for k, v in fields.items()):
                    return control
        raise LookupError(f"{member.name} sees no {kind.__name__} {fields}")

    async def press(self, member: Any, kind: type[Route], /, note: str = "", option: str = "", **fields: object) -> Any:
        return await self.use(member, self.find(member, kind, **fields), note, option)

    async def use(self, member: Any, control: Control, note: str = "", option: str = "") -> Any:
        """In a menu it picks any option that has that text. A box that opens is sent back."""
        message, item, route = control
        actor = member if message.guild else member.user
        if isinstance(item, discord.SelectMenu):
            value = self.rng.choice([one.value for one in item.options if option in one.label])
            action = actor.select(message, [value], custom_id=item.custom_id)
        else:
            action = actor.click(message, custom_id=item.custom_id)
        result = await self._timed(type(route).__name__, control.name, note, action)
        return await self.submit(actor, result) if result.modal else result

    async def submit(self, actor: Any, opened: Any, text: str = "", note: str = "") -> Any:
        """With that text, or else what the box holds."""
        kind = type(read_route(opened.modal["custom_id"], self._kinds)).__name__
        fields = [row["component"] for row in opened.modal["components"]]
        values = {field["custom_id"]: text or field.get("value") or "all steady" for field in fields}
        return await self._timed(kind, f"box {kind}", note, actor.submit_modal(opened, values))

    async def wander(
        self,
        member: Any,
        start: Callable[[], Awaitable[Any]],
        steps: int,
        avoid: Collection[type[Route]] = (),
        until: Collection[type[Route]] = (),
    ) -> None:
        """Uses whichever control in the last answer has been used least, and starts again at a dead end.

        It goes on past `steps` while any of `until` has not been reached.
        """
        result = await start()
        for step in range(_LONGEST_WANDER):
            if step >= steps and all(kind.__name__ in self._done for kind in until):
                return
            answers = [one.message for one in (result.response, *result.followups) if one]
            offered = [one for answer in answers for one in self.controls(answer) if type(one.route) not in avoid]
            self.rng.shuffle(offered)
            least_used = min(offered, key=lambda one: self._tried[one.name], default=None)
            result = await (self.use(member, least_used) if least_used else start())


@asynccontextmanager
async def simulated(seed: str) -> AsyncIterator[Server]:
    numbers, refusals = count(), list[BaseException]()

    def noting(error: BaseException) -> str:
        refusals.append(error)
        return explain(error)

    with tempfile.TemporaryDirectory(dir=".") as folder, patch("bot.app.explain", noting):
        bot = create_bot(
            f"sqlite:///{folder}/bench.db",
            new_seed=lambda: hashlib.sha256(f"{seed}{next(numbers)}".encode()).digest(),
            lanes=warm_lanes(),
        )
        async with simcord.run(bot, settle_timeout=300, check_errors=False) as env:
            try:
                yield Server(env, bot, seed, refusals)
            finally:
                await bot.services.close()
