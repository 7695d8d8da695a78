"""The real bot in one thread, so that a seed decides everything: what runs next, and where the process dies."""

import asyncio
import pickle
from contextlib import suppress
from unittest.mock import patch

import simcord
from simcord._runtime import _attach_bot
from simcord._settlement import _run_due_virtual_callbacks
from sqlalchemy import create_engine, event

from bot.runtime.durations import HOUR
from bot.service import upkeep
from bot.storage import heartbeat
from bot.storage.database import Database
from tests.bot.club import IN_THIS_PROCESS, InThisProcess, new_bot

MOST_SPINS = 100_000
"""Turns of the event loop in one step. The busiest take a few thousand."""


class Killed(asyncio.CancelledError):
    """No handler of the bot's catches it, just as none runs after `kill -9`."""


class SteadyEnv(simcord.Env):
    """simcord without the wall clock: it has settled when nothing can run, and only `advance_time` fires a timer."""

    spins = 0

    def _schedule_timer(self, *_):
        pass

    async def _settle_internal(self, **_):
        while True:
            _run_due_virtual_callbacks(self._settlement_state(), float("inf"))
            await asyncio.sleep(0)
            self.spins += 1
            assert self.spins < MOST_SPINS, "stall: the bot never comes to rest"
            if not self._loop._ready:
                return

    @property
    def unfinished(self):
        return [task for task in self._work.tasks if not task.done()]


def _in_this_thread(_, job, *arguments):
    loop = asyncio.get_running_loop()
    outcome = loop.create_future()
    try:
        outcome.set_result(job(*arguments))
    except Exception as error:
        outcome.set_exception(error)
    return outcome


def _through_pickle(_, work, *__):
    """As it would go to a worker's process, and come back."""
    return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(work))()))


class Host:
    def __init__(self, file, rng, patches):
        self._url, self._rng = f"sqlite:///{file}", rng
        self.starts, self.dead = 0, False
        self.fuse = None
        """How many more times a transaction may begin or end before the process is killed."""
        self._chores_at = 0
        # The blocking driver, since the asynchronous one answers from a thread of its own.
        self._engine = create_engine(self._url)
        event.listen(self._engine, "checkout", lambda connection, *_: connection.execute("PRAGMA synchronous=OFF"))
        patches.callback(self._engine.dispose)
        for one in (
            patch("bot.storage.database.create_engine", lambda *_, **__: self._engine),
            patch.object(Database, "call", self._mortal(Database.call)),
            patch.object(InThisProcess, "call", _through_pickle),
            patch.object(asyncio.get_running_loop(), "run_in_executor", _in_this_thread),
            patch("secrets.token_hex", lambda size: rng.randbytes(size).hex()),
        ):
            patches.enter_context(one)
        self.env = SteadyEnv(self._new_bot(), settle_timeout=HOUR)

    def _mortal(self, call):
        async def mortal_call(database, job, writes=True):
            # Other tasks get ahead, as they do while a real driver works.
            for _ in range(self._rng.randrange(3)):
                await asyncio.sleep(0)
            self._burn(writes)
            outcome = await call(database, job, writes)
            self._burn(writes)
            return outcome

        return mortal_call

    def _burn(self, writes):
        if writes and self.fuse is not None:
            self.dead = self.dead or not self.fuse
            self.fuse -= 1
        self.require_alive()

    def require_alive(self):
        if self.dead:
            raise Killed

    def _new_bot(self):
        self.starts += 1
        return new_bot(self._url, self._rng.random(), IN_THIS_PROCESS)

    @property
    def services(self):
        return self.env.bot.services

    @property
    def now(self):
        return self.env.now().timestamp()

    async def pulse(self):
        """What `halfturn run` does by the clock."""
        services = self.services
        with self.env._bot_scope():
            services.tasks.start(heartbeat.beat(services.database, self.now))
            if self.now >= self._chores_at:
                self._chores_at = self.now + HOUR
                services.tasks.start(upkeep.clear_old_rows(services.database, self.now))
                services.tasks.start(upkeep.keep_threads_open(services.battles))
                services.tasks.start(services.scrubber.catch_up())
        await self.env.settle()

    def dispatch(self, event, *arguments):
        with self.env._bot_scope():
            self.env.bot.dispatch(event, *arguments)

    async def stop(self):
        """Cleanly, unless it is killed before or meanwhile."""
        if not self.dead:
            with suppress(Killed):
                await self.services.close()
        await self.env._detach_bot()

    async def start(self, fuse=None):
        self.dead, self.fuse = False, fuse
        with suppress(Killed):
            await _attach_bot(self.env, self._new_bot())
        self.fuse = None
