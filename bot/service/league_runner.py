"""Runs each change to a league, and opens its battles."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from bot.delivery.sender import THREAD_PATIENCE, Sender
from bot.display.message import Message
from bot.leagues import entering, snapshots
from bot.leagues.league import EnteringAction, League, LeagueAction
from bot.leagues.rounds import announce_wait, note_reseated
from bot.leagues.snapshots import Fixture, LeagueCommit, NewBattle
from bot.leagues.views import LeagueReader
from bot.matches.actions import seating, votes
from bot.runtime.refusal import Refused
from bot.runtime.tasks import Locks, Tasks
from bot.runtime.workers import Payer
from bot.service.deadlines import Waker
from bot.service.league_store import LeagueStore
from bot.service.match_runner import MatchRunner

log = logging.getLogger(__name__)

T = TypeVar("T")

MAX_OPEN_LEAGUES = 5
THREAD_RETRY = 30


def _payer_for(league_id: int) -> Payer:
    """Nobody has this id, so a league's work holds up no player's."""
    return Payer(-league_id, background=True)


class LeagueRunner:
    def __init__(self, battles: MatchRunner, tasks: Tasks, sender: Sender) -> None:
        self.store, self._battles, self._now = LeagueStore(battles.database), battles, battles.now
        self._workers, self._sender, self._deliver = battles.workers, sender, battles.deliver
        self.waker = Waker(self.store, self._move_on, tasks, battles.now)
        self._tasks, self._locks, self._users = tasks, Locks(), Locks()
        self._told_of_a_wait: set[int] = set()
        """Leagues whose round is still being opened, and whose channel has been told why."""

    @asynccontextmanager
    async def _room_for(self, user: int, league_id: int = 0) -> AsyncIterator[None]:
        async with self._users(user):
            others = [one for one in await self.store.open_with(user) if one.id != league_id]
            if len(others) >= MAX_OPEN_LEAGUES:
                raise Refused(f"You can organise or enter {MAX_OPEN_LEAGUES} leagues at a time, and have that many.")
            yield

    async def create(self, league: League, then: LeagueAction | None = None) -> Message:
        """It is given its id here."""
        async with self._room_for(league.organiser):
            league.id, payer = await self.store.new_id(), Payer(league.organiser)
            commit = await self._workers.run(payer, snapshots.create, league, self._now(), then)
            self._deliver(await self.store.save(commit, 0, self._now()))
        self.waker.note(league.id, commit.wake_at)
        return commit.answer

    async def join(self, league_id: int, user: int, name: str, how: EnteringAction = entering.join) -> Message:
        async with self._room_for(user, league_id):
            return await self.act(league_id, partial(how, user=user, name=name), user)

    async def ask(self, league_id: int, question: Callable[[LeagueReader], T], user: int) -> T:
        async with self._workers.turn(Payer(user)) as lane:
            return await lane.run(snapshots.ask, await self.store.load(league_id), question, user, self._now())

    async def act(self, league_id: int, action: LeagueAction, user: int) -> Message:
        """Gives the answer for its doer. If the action raises, nothing has changed."""
        commit = await self._change(league_id, action, Payer(user))
        self.waker.note(league_id, commit.wake_at)
        return commit.answer

    async def _change(self, league_id: int, action: LeagueAction | NewBattle | None, payer: Payer) -> LeagueCommit:
        async with self._workers.turn(payer) as lane, self._locks(league_id):
            kept, now = await self.store.load(league_id), self._now()
            commit = await lane.run(snapshots.perform, kept, action, now)
            self._deliver(await self.store.save(commit, kept.revision, now))
        if commit.opened:
            self._battles.follow_up([commit.opened])
        return commit

    async def _move_on(self, league_id: int) -> None:
        """Each step is a transaction that leaves the league due until the last, so a restart carries on from it."""
        payer = _payer_for(league_id)
        commit = await self._change(league_id, None, payer)
        for battle in commit.called_off:
            await self._battles.act(battle, votes.call_off)
        for battle, users in commit.reseatings.items():
            await self._battles.act(battle, partial(seating.reseat, users=users))
            commit = await self._change(league_id, partial(note_reseated, battle=battle, users=users), payer)
        for battle, sides in commit.forfeits.items():
            await self._battles.act(battle, partial(votes.forfeit, sides=sides))
        while commit.fixtures:
            fixture, battle = commit.fixtures[0], await self._battles.store.new_id()
            try:
                thread = fixture.thread or await self._thread_for(league_id, fixture, battle)
            except OSError as error:
                log.warning("League %d could not open a thread (%s); trying again", league_id, error)
                await self._tell_of_the_wait(league_id)
                self.waker.note(league_id, self._now() + THREAD_RETRY)
                return
            commit = await self._change(league_id, NewBattle(fixture, battle, self._battles.new_seed(), thread), payer)
        self._told_of_a_wait.discard(league_id)
        self.waker.note(league_id, commit.wake_at)

    async def _thread_for(self, league_id: int, fixture: Fixture, battle: int) -> int | None:
        """Never one that has had a battle, whatever it is called."""
        timer = asyncio.get_running_loop().call_later(
            THREAD_PATIENCE, lambda: self._tasks.start(self._tell_of_the_wait(league_id))
        )
        try:
            for name in (fixture.thread_name, f"Battle {battle}"):
                thread = await self._sender.open_thread(fixture.channel, name)
                if not thread or not await self._battles.store.in_thread(thread):
                    return thread
        finally:
            timer.cancel()
        return None

    async def _tell_of_the_wait(self, league_id: int) -> None:
        if league_id not in self._told_of_a_wait:
            self._told_of_a_wait.add(league_id)
            await self._change(league_id, announce_wait, _payer_for(league_id))
