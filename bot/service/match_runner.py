"""Runs each change to a match, and commits it whole."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from sqlalchemy import Connection, Executable

from bot.delivery.posts import FILES_MISSING
from bot.delivery.preparing import make_files
from bot.display.message import Destination, Message
from bot.display.text.sendable import stored
from bot.matches import snapshots
from bot.matches.actions import Action, undeliverable
from bot.matches.actions.lobby import RematchPlan
from bot.matches.messages.lookups import league_of
from bot.matches.model.incoming import Incoming, Shown
from bot.matches.model.meeting import Venue
from bot.matches.model.quiet import QuietByUser
from bot.matches.model.terms import Terms
from bot.matches.model.views import MatchView, Reader
from bot.matches.snapshots import Commit
from bot.runtime.tasks import Locks, Now
from bot.runtime.workers import Payer, Workers
from bot.service.league_store import is_league_open
from bot.service.match_store import Also, MatchStore
from bot.service.quiet_store import QuietStore
from bot.storage.database import Database, execute_all
from bot.storage.outbox_entries import OutboxEntry, enqueue, forward
from bot.storage.players import payer_for
from rules.basics.windows import Moment

T = TypeVar("T")
Deliver = Callable[[Iterable[Destination]], None]
_WAIT_FOR_A_REPLAY = 600
"""In seconds. Discord takes an answer for 15 minutes."""


class MatchRunner:
    """`user` is who pays for the work. Without one it is background work, out of the share of one of the players."""

    def __init__(
        self, database: Database, workers: Workers, now: Now, new_seed: Callable[[], bytes], deliver: Deliver
    ) -> None:
        self.database, self.store, self.now = database, MatchStore(database), now
        self.workers, self.new_seed, self.deliver = workers, new_seed, deliver
        self.watchers: list[Callable[[Commit], None]] = []
        self.quiet, self._locks = QuietStore(database), Locks()

    async def _payer(self, battle_id: int, user: int | None) -> Payer:
        return Payer(user) if user else await payer_for(self.database, battle_id)

    async def look(self, battle_id: int, question: Callable[[MatchView], T], user: int | None = None) -> T:
        async with self.workers.turn(await self._payer(battle_id, user)) as lane:
            return await lane.run(snapshots.look, (await self.store.load(battle_id)).snapshot, question)

    async def ask(self, battle_id: int, question: Callable[[Reader], T], user: int) -> T:
        async with self.workers.turn(Payer(user)) as lane:
            loaded = await self.store.load(battle_id)
            return await lane.run(snapshots.ask, loaded.snapshot, question, user, self.now())

    async def would_hold(self, battle_id: int, incoming: Incoming, shown: Shown | None) -> bool:
        async with self.workers.turn(Payer(incoming.user)) as lane:
            return await lane.run(snapshots.would_hold, (await self.store.load(battle_id)).snapshot, incoming, shown)

    async def plan_rematch(self, battle_id: int, user: int) -> RematchPlan:
        loaded = await self.store.load(battle_id)
        return await self.workers.run(Payer(user), snapshots.plan_rematch, loaded.snapshot, user)

    async def _with_quiet_times(self, run: Callable[[QuietByUser], Awaitable[Commit]], known: QuietByUser) -> Commit:
        """Whom a change seats is known only once it has run, so it is run again if they have any."""
        commit = await run(known)
        more = await self.quiet.of_each(user for user in commit.newly_seated if user not in known)
        return await run({**known, **more}) if more else commit

    async def create(
        self, terms: Terms, venue: Venue | None, organiser: int, begin: Action, also: Also | None = None
    ) -> Commit:
        new = (await self.store.new_id(), terms, venue, organiser, self.new_seed())
        now = self.now()
        create = partial(self.workers.run, Payer(organiser), snapshots.create, *new, begin, now)
        commit = await self._with_quiet_times(create, {})
        await self.store.save([commit], 0, now, also)
        self.follow_up([commit])
        return commit

    async def act(self, battle_id: int, action: Action, user: int | None = None) -> Message:
        """Gives the answer for its doer. If the action raises, nothing has changed."""
        async with self.workers.turn(await self._payer(battle_id, user)) as lane, self._locks(battle_id):
            loaded, now = await self.store.load(battle_id), self.now()
            perform = partial(lane.run, snapshots.perform, loaded.snapshot, action, now)
            quiet = await self.quiet.in_battle(battle_id)
            first = await self._with_quiet_times(perform, quiet)
            commits = [first]
            if first.ended:
                journal = [*await self.store.journal(battle_id), *(entry.body for entry in first.journal)]
                commits.append(await lane.run(snapshots.conclude, first.snapshot, journal, now, quiet))
            await self.store.save(commits, loaded.revision, now)
        self.follow_up(commits)
        return first.answer

    async def write_to(self, user: int, message: Message | None, *statements: Executable) -> None:
        """A DM that belongs to no battle, committed with the statements."""
        await self.post(Destination("user", user), message, None, *statements)

    async def post(
        self, to: Destination, message: Message | None, battle_id: int | None, *statements: Executable
    ) -> None:
        """A message that comes of no change to a battle."""
        entries = [OutboxEntry(str(to), stored(message), battle_id)] if message else []
        now = self.now()

        def write(connection: Connection) -> None:
            execute_all(connection, statements)
            enqueue(connection, entries, now)

        await self.database.write(write)
        self.deliver([to] if message else [])

    async def replay(self, battle_id: int, side: str | None, user: int) -> Message:
        async with self.workers.turn(Payer(user)) as lane:
            # The snapshot first: if it is of a finished battle, the journal that is read after it is whole.
            loaded = await self.store.load(battle_id)
            journal = [] if (await self.store.listing(battle_id)).open else await self.store.journal(battle_id)
            league = await lane.run(snapshots.look, loaded.snapshot, league_of)
            league_is_open = await is_league_open(self.database, league)
            asked = loaded.snapshot, journal, side, user, league_is_open
            message = await lane.run(snapshots.replay, *asked)
        files = await make_files(self.workers, user, partial(snapshots.replay_files, *asked), _WAIT_FOR_A_REPLAY)
        return replace(message, files=tuple(files), text=message.text if files else f"{message.text}\n{FILES_MISSING}")

    async def dice(self, battle_id: int, first: Moment, last: Moment, user: int) -> Message:
        async with self.workers.turn(Payer(user)) as lane:
            journal = await self.store.journal(battle_id, turns=(first.turn, last.turn))
            return await lane.run(snapshots.dice, (await self.store.load(battle_id)).snapshot, journal, first, last)

    async def unreachable(self, destination: Destination, battle_id: int) -> None:
        await self.act(battle_id, partial(undeliverable.note_unreachable, destination=destination))
        if readers := await self.look(battle_id, partial(undeliverable.readers_instead, destination=destination)):
            stage = (await self.store.listing(battle_id)).stage
            await forward(self.database, battle_id, str(destination), list(map(str, readers)), str(stage), self.now())
            self.deliver(readers)

    def follow_up(self, commits: list[Commit]) -> None:
        self.deliver(to for commit in commits for to, _, _ in commit.mail)
        self.deliver(Destination("channel", one.listing.thread_id or 0) for one in commits if one.thread_state)
        for watcher in self.watchers:
            watcher(commits[-1])
