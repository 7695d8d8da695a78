"""One step at a time: a member's act or a mishap, perhaps a kill in the middle of it, and then the four checks."""

import logging
import random
from collections import Counter, deque
from contextlib import ExitStack, asynccontextmanager

from simcord import InteractionResult

from bot.commands.replies import is_lost
from bot.runtime.durations import DAY, HOUR
from rules.basics.errors import InputError
from tests.bot.walk.host import Host
from tests.bot.walk.ledger import Ledger
from tests.bot.walk.losses import Deed, Losses
from tests.bot.walk.pictures import Pictures
from tests.bot.walk.server import Server
from tests.bot.walk.stalls import Stalls
from tests.bot.walk.wire import REFUSED_FILES, Wire

KILL_RATE, STORM_RATE, REFUSAL_RATE = 0.025, 0.05, 0.03
SHOWN_STEPS = 25


class WalkFailed(AssertionError):
    pass


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))


def _gist(message):
    return repr((message.content or message.components[0].get("content", ""))[:100])


class Walk:
    def __init__(self, seed, host, ledger, patches):
        self.seed, self.rng = seed, random.Random(f"members {seed}")
        self.host, self.env, self.ledger = host, host.env, ledger
        self.server = Server(host.env)
        self.wire = Wire(host, random.Random(f"wire {seed}"), patches)
        self.pictures = Pictures(ledger, patches)
        self.stalls, self.losses = Stalls(host, self.wire, ledger), Losses(host, self.wire, ledger)
        self._errors = _Errors()
        logging.getLogger().addHandler(self._errors)
        patches.callback(logging.getLogger().removeHandler, self._errors)
        self.steps, self.trail = 0, deque(maxlen=SHOWN_STEPS)
        self.reached, self.events = Counter(), Counter()
        self.fresh = []
        """The controls that the last step brought."""
        self.alongside = []
        """What is set going at the same instant as the next step. Each says what it did."""

    async def step(self, deed, words, act):
        """Gives what the act gave, or None if the bot was killed before it had finished."""
        rng, wire = self.rng, self.wire
        self.steps += 1
        self.reached[deed.name] += 1
        self.env.spins = 0
        wire.begin_step()
        wire.failure_rate = rng.choice((0.15, 0.4, 1)) if rng.random() < STORM_RATE else 0
        wire.refuses_files = rng.choice(REFUSED_FILES) if rng.random() < REFUSAL_RATE else None
        doer = self.server.member(deed.user).name if deed.user else "-"
        self.trail.append(f"{self.steps} {doer}: {deed.name} {words}"[:200])
        self._remark(wire.failure_rate and "Discord is failing", wire.refuses_files and "files are refused")
        await self.env.advance_time(rng.uniform(1, 20))
        if rng.random() < KILL_RATE:
            await self.host.pulse()
            self.host.fuse = rng.choice((0, 1, 1, 2, 3, rng.randrange(20)))
        while self.alongside:
            self._remark(self.alongside.pop()())
        outcome = await act()
        self.host.fuse = None
        self._remark(*(f"→ {_gist(one.message)}" for one in wire.sent[:1]))
        if self.host.dead:
            self.events["kills"] += 1
            outcome = None
            await self.restart()
        elif isinstance(outcome, InteractionResult):
            self.stalls.check_answer(outcome)
        self._check(deed)
        return outcome

    def _remark(self, *remarks):
        self.trail[-1] += "".join(f" [{remark}]" for remark in remarks if remark)

    async def restart(self, meanwhile=lambda: None):
        """After a while, and perhaps only at the second try."""
        rng, host = self.rng, self.host
        await host.stop()
        self._remark("killed" if host.dead else "stopped")
        meanwhile()
        self.env.backend.advance_clock(rng.choice((5, 5, 90, HOUR, DAY)))
        self.stalls.note_restart()
        await host.start(fuse=rng.randrange(12) if rng.random() < 0.2 else None)
        if host.dead:
            self.events["kills"] += 1
            await self.restart()

    def _check(self, deed):
        # simcord also records what the bot's own handler has answered.
        handled = [getattr(error, "original", error) for error in self.env.errors]
        raised = [error for error in handled if not isinstance(error, InputError) and not is_lost(error)]
        self.env._errors.clear()
        self.env._error_ids.clear()
        assert not self._errors.logged, "error logged: " + "\n".join(self._errors.logged)
        assert not raised, f"error raised: {raised!r}"
        assert not self.wire.malformed, f"error: Discord refused {self.wire.malformed}"
        changes = self.ledger.changes()
        self.losses.check(changes, deed, self.stalls.writers(changes))
        self.pictures.check(self.wire.sent, changes)
        self.stalls.check()
        self._count(changes, deed)
        self.fresh = self.server.note(self.wire.sent)

    def _count(self, changes, deed):
        if deed.erases(deed.user) and any(one.new is None and one.table != "outbox" for one in changes):
            self.events["erasures"] += 1
        for table, _, old, new in changes:
            if table == "battles" and new.closed and old and old.live:
                self.events[f"battles ended ({new.result.cause})"] += 1
            elif table == "leagues" and new.stage == "over" and old and old.stage == "running":
                kind = "campaign" if new.campaign else new.format
                self.events[f"{kind}s {'closed' if new.champion is None else 'won'}"] += 1

    def tidy(self):
        self.server.tidy({match.venue.thread for match in self.ledger.battles.values() if match.venue})

    async def wait(self, seconds):
        async def act():
            await self.env.advance_time(seconds)
            await self.host.pulse()

        await self.step(Deed(name="time"), f"{seconds} s", act)

    async def mishap(self, words, change):
        async def act():
            change()
            await self.env.settle()

        await self.step(Deed(name="mishap"), words, act)

    def failure(self, cause):
        return WalkFailed(
            "\n".join([f"Seed {self.seed} failed at step {self.steps}, after:", *self.trail, "", str(cause)])
        )


@asynccontextmanager
async def walking(seed, folder):
    with ExitStack() as patches:
        file = folder / f"walk-{seed}.db"
        host = Host(file, random.Random(f"host {seed}"), patches)
        await host.env.start()
        ledger = Ledger(file)
        patches.callback(ledger.close)
        walk = Walk(seed, host, ledger, patches)
        try:
            yield walk
        except Exception as error:
            raise walk.failure(error) from error
        finally:
            await host.env.shutdown()
