"""Every request that the bot makes of Discord: it records each message, and fails the ones that the walk wants to."""

from collections import Counter
from contextvars import ContextVar
from typing import NamedTuple
from unittest.mock import patch

import aiohttp
from simcord import BackendError
from simcord.http import FakeHTTPClient, router

from bot.delivery.outbox_worker import OutboxWorker
from bot.runtime.durations import HOUR
from bot.service.match_store import MatchStore

PASSING = ("500", "502", "503", "429", "reset", "answer lost")
REFUSED_FILES = ((400, 50035), (400, 20009), (413, 40005), (413, 0), (400, 400001))
CLOSED_DMS = ((403, 50007), (400, 50278), (403, 20026))
LONGEST_STORM = 2 * HOUR
_BATTLE = ContextVar("battle", default=None)
_ROW = ContextVar("outbox row", default=None)


class Sent(NamedTuple):
    message: object
    """As simcord holds it."""
    reader: int | None
    """None if the whole channel sees it."""
    battle: int | None
    """The one that it was queued for, or that was loaded to answer."""
    files: list[tuple[str, bytes]]


class Wire:
    def __init__(self, host, rng, patches):
        self._host, self._backend, self._rng = host, host.env.backend, rng
        self.failure_rate = 0
        self.refuses_files = None
        self.closed = {}
        """Channels that refuse every message, with the status and code."""
        self.failed_at = {}
        """When a request last met a passing fault, for each outbox address."""
        self.delivered = set()
        """Outbox rows of which Discord took a part."""
        self.injected = Counter()
        self.begin_step()
        self._dispatch = router.dispatch
        load, send, fetch = MatchStore.load, OutboxWorker._send, FakeHTTPClient.get_from_cdn

        async def noting_load(store, battle):
            _BATTLE.set(battle)
            return await load(store, battle)

        async def noting_send(worker, destination, row):
            _BATTLE.set(row.battle_id)
            _ROW.set(row.id)
            await send(worker, destination, row)

        async def download(client, url):
            if self._fails():
                raise aiohttp.ServerDisconnectedError
            return await fetch(client, url)

        patches.enter_context(patch.object(FakeHTTPClient, "get_from_cdn", download))
        patches.enter_context(patch.object(router, "dispatch", self._request))
        patches.enter_context(patch.object(MatchStore, "load", noting_load))
        patches.enter_context(patch.object(OutboxWorker, "_send", noting_send))

    def begin_step(self):
        self.sent, self.malformed, self.answer_failed = [], [], False
        self.just_refused = set()
        self._begun_at = self._host.now

    def _fails(self):
        return self._host.now < self._begun_at + LONGEST_STORM and self._rng.random() < self.failure_rate

    def _address(self, path, body):
        """As the outbox writes it. None for an answer to an interaction."""
        _, root, key, *rest = path.split("/")
        if path == "/users/@me/channels":
            return f"user:{body['recipient_id']}"
        if root != "channels":
            return None
        if not rest:
            return f"thread:{key}"
        users = [user for user, channel in self._backend.dm_channels.items() if channel == int(key)]
        return f"user:{users[0]}" if users else f"channel:{key}"

    def _request(self, backend, method, path, **request):
        self._host.require_alive()
        address = self._address(path, request.get("json"))
        # A bot that cannot log in stops, and says so.
        if path.startswith(("/applications", "/oauth2")) or not self._fails():
            return self._serve(method, path, address, request)
        fault = self._rng.choice(PASSING)
        self.injected[fault] += 1
        self.failed_at[address] = self._host.now
        self.answer_failed |= address is None
        if fault.isdigit():
            raise BackendError(int(fault), 0, "injected")
        if fault == "answer lost":
            self._serve(method, path, address, request)
        raise aiohttp.ServerDisconnectedError

    def _serve(self, method, path, address, request):
        writes = method in ("POST", "PATCH") and path.startswith("/channels")
        if writes and (refusal := self.closed.get(int(path.split("/")[2]))):
            self.injected["closed DMs" if address.startswith("user") else "closed channel"] += 1
            self.just_refused.add(address)
            raise BackendError(*refusal, "injected")
        if request.get("files") and self.refuses_files:
            self.injected["refused picture"] += 1
            raise BackendError(*self.refuses_files, "injected")
        try:
            answer = self._dispatch(self._backend, method, path, **request)
        except BackendError as error:
            if error.status == 400 and not self.answer_failed:
                self.malformed.append(f"{method} {path}: {error} {error.errors}")
            self.just_refused.add(address)
            raise
        if method != "GET" and isinstance(answer, dict) and "author" in answer:
            self._record(answer, address, request.get("files") or ())
        return answer

    def _record(self, answer, address, files):
        message = self._backend.get_message(int(answer["channel_id"]), int(answer["id"]))
        channel = self._backend.get_channel(message.channel_id)
        reader = None if channel.guild_id else channel.recipient_ids[0]
        if message.is_ephemeral:
            reader = int(message.interaction_metadata["user"]["id"])
        if address:
            self.delivered.add(_ROW.get())
        self.sent.append(Sent(message, reader, _BATTLE.get(), [(one.filename, one.fp.getvalue()) for one in files]))
