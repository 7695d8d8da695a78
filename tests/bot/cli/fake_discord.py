"""As much of Discord's REST API and gateway as `halfturn run` uses, on loopback, with faults to order."""

import asyncio
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count

import discord
from aiohttp import web

from tests.bot.cli.launcher import LOOPBACK

BOT, GUILD, CHANNEL = 900, 800, 700
PIN_NOTICE = 6
_EVERYTHING = str(discord.Permissions.all().value)
_DM_CHANNEL = 10**6
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_TEXT_CHANNEL = {"id": CHANNEL, "type": 0, "name": "battles", "position": 0, "guild_id": GUILD}


def dm_channel(user):
    return _DM_CHANNEL + user


def _user(user):
    return {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None, "bot": user == BOT}


def _json(body, status=200):
    # discord.py takes only this exact type for JSON, and a 429 with no Via for Cloudflare's.
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", "Via": "fake"}
    )


@dataclass
class Request:
    line: str
    body: dict
    files: list[str]
    status: int = 0


@dataclass
class Fault:
    pattern: str
    status: int
    body: dict
    times: float
    only_with_files: bool


@dataclass
class Session:
    socket: web.WebSocketResponse | None = None
    events: list[dict] = field(default_factory=list)
    silent: bool = False
    """Nothing gets through until the bot connects again."""


class FakeDiscord:
    def __init__(self):
        self.requests, self.faults, self.commands = [], [], []
        self.gates = {}
        """A request that matches a pattern waits for its event."""
        self.messages = defaultdict(list)
        self.threads = []
        self.session, self.ahead = Session(), 0
        self._serial = count()

    async def start(self):
        app = web.Application(client_max_size=10**7)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/v10{path:.*}", self._rest)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, LOOPBACK, 0).start()
        self.port = self._runner.addresses[0][1]
        self._gateway_url = f"ws://{LOOPBACK}:{self.port}/gateway"

    async def stop(self):
        await self._runner.cleanup()

    def now(self):
        return time.time() + self.ahead

    def new_id(self):
        return discord.utils.time_snowflake(datetime.fromtimestamp(self.now(), UTC)) + next(self._serial)

    def fail(self, pattern, status, times=float("inf"), only_with_files=False, **body):
        self.faults.append(Fault(pattern, status, {"message": "refused", "code": 0} | body, times, only_with_files))

    def seen(self, pattern):
        return [request for request in self.requests if re.fullmatch(pattern, request.line)]

    def texts(self, channel):
        return [one["content"] for one in self.messages[channel] if one["author"]["bot"]]

    async def emit(self, name, data):
        session = self.session
        session.events.append({"op": 0, "t": name, "s": len(session.events) + 1, "d": data})
        if session.socket is not None and not session.socket.closed and not session.silent:
            await session.socket.send_json(session.events[-1])

    async def dm(self, user, text, kind=0):
        message = self._message(dm_channel(user), user, text) | {"type": kind}
        self.messages[dm_channel(user)].append(message)
        await self.emit("MESSAGE_CREATE", message)

    async def slash(self, user, name, focused=None, **options):
        """Gives the interaction's token. With `focused`, it is that option's autocomplete."""
        given = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": value, "focused": key == focused}
            for key, value in options.items()
        ]
        command, *sub = name.split()
        data = {"id": "1", "name": command, "type": 1, "options": given}
        if sub:
            data["options"] = [{"name": sub[0], "type": 1, "options": given}]
        key = self.new_id()
        member = {"user": _user(user), "roles": [], "flags": 0, "permissions": _EVERYTHING}
        await self.emit(
            "INTERACTION_CREATE",
            {"id": key, "token": f"t{key}", "type": 4 if focused else 2, "data": data, "member": member, "version": 1}
            | {"application_id": BOT, "guild_id": GUILD, "channel": _TEXT_CHANNEL}
            | {"app_permissions": _EVERYTHING, "attachment_size_limit": 10**7},
        )
        return f"t{key}"

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 100}})
        async for frame in socket:
            message = frame.json()
            if message["op"] == 1 and not (self.session.silent and socket is self.session.socket):
                await socket.send_json({"op": 11})
            elif message["op"] == 2:
                await self._identify(socket)
            elif message["op"] == 6:
                for event in self.session.events[message["d"]["seq"] :]:
                    await socket.send_json(event)
                self.session.socket, self.session.silent = socket, False
                await self.emit("RESUMED", {})
        return socket

    async def _identify(self, socket):
        self.session = Session(socket)
        guilds = [{"id": GUILD, "unavailable": True}]
        ready = {"user": _user(BOT), "guilds": guilds, "session_id": "s", "shard": [0, 1]}
        await self.emit("READY", ready | {"resume_gateway_url": self._gateway_url})
        await self.add_guild(GUILD)

    async def add_guild(self, guild):
        everyone = {"id": guild, "name": "@everyone", "permissions": _EVERYTHING}
        parts = {"roles": [everyone], "channels": [_TEXT_CHANNEL]}
        await self.emit("GUILD_CREATE", {"id": guild, "name": "Club", "unavailable": False} | parts)

    async def _rest(self, incoming):
        form = await incoming.post()
        text = form["payload_json"] if form else await incoming.text()
        files = [part.filename for name, part in form.items() if name.startswith("files")]
        request = Request(f"{incoming.method} {incoming.match_info['path']}", json.loads(text or "{}"), files)
        self.requests.append(request)
        for pattern, gate in list(self.gates.items()):
            if re.fullmatch(pattern, request.line):
                await gate.wait()
        for fault in self.faults:
            if fault.times and re.fullmatch(fault.pattern, request.line) and (files or not fault.only_with_files):
                fault.times -= 1
                request.status = fault.status
                return _json(fault.body, fault.status)
        request.status = 200
        return _json(self._answer(request))

    def _answer(self, request):
        match request.line.replace(" ", "").split("/"):
            case ["GET", "users", "@me"]:
                return _user(BOT)
            case ["GET", "oauth2", "applications", "@me"]:
                flags = {"bot_public": False, "bot_require_code_grant": False, "verify_key": "", "icon": None}
                return {"id": BOT, "name": "Halfturn", "description": "", "owner": _user(1)} | flags
            case ["GET", "gateway", "bot"]:
                return {"url": self._gateway_url, "shards": 1, "session_start_limit": {}}
            case [method, "applications", _, "commands"]:
                self.commands = request.body if method == "PUT" else self.commands
                return []
            case ["POST", "users", "@me", "channels"]:
                user = int(request.body["recipient_id"])
                return {"id": dm_channel(user), "type": 1, "recipients": [_user(user)]}
            case ["POST", "channels", _, "threads"]:
                return self._thread(request.body)
            case ["POST", "channels", channel, "messages"]:
                self.messages[int(channel)].append(self._message(channel, BOT, request.body["content"]))
                return self.messages[int(channel)][-1]
            case ["GET", "channels", thread]:
                return {"id": thread, "name": "Battle"}
            case ["GET", "channels", channel, "messages"]:
                return self.messages[int(channel)][::-1][:99]
            case ["GET", "channels", channel, "messages", key]:
                return next(one for one in self.messages[int(channel)] if one["id"] == int(key))
            case ["DELETE", "channels", channel, "messages", key]:
                self.messages[int(channel)] = [one for one in self.messages[int(channel)] if one["id"] != int(key)]
                return {}
            case ["POST", "interactions", key, _, "callback"]:
                return {"interaction": {"id": key, "type": 2}}
            case ["PUT", "channels", _, "thread-members", _]:
                return {}
            case ["PATCH", "channels", *_] | [_, "webhooks", *_]:
                return self._message(CHANNEL, BOT, text_of(request.body))
        raise NotImplementedError(request.line)

    def _thread(self, body):
        self.threads.append(self.new_id())
        metadata = {"archived": False, "archive_timestamp": "2026-01-01T00:00:00+00:00"} | body
        counts = {"message_count": 0, "member_count": 1, "thread_metadata": metadata}
        return {"id": self.threads[-1], "guild_id": GUILD, "parent_id": CHANNEL, "owner_id": BOT} | body | counts

    def _message(self, channel, author, text):
        empty = {"attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "edited_timestamp": None}
        address = {"id": self.new_id(), "channel_id": str(channel), "author": _user(author)}
        return address | {"content": text or "", "type": 0} | empty


def text_of(part):
    """A panel's text is in its components."""
    return "\n".join(filter(None, [part.get("content"), *map(text_of, part.get("components") or ())]))


async def until(condition):
    """Gives its first true value. The limit only keeps a failure from hanging."""
    async with asyncio.timeout(60):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return value
