"""The service, the database and the delivery worker, wired together."""

import secrets
from collections.abc import Callable, Iterable

from bot.delivery.outbox_worker import OutboxWorker, Sender
from bot.display.message import Destination
from bot.matches.snapshots import Commit
from bot.runtime.tasks import Now, Tasks
from bot.runtime.workers import Crew, Workers, processes
from bot.service import upkeep
from bot.service.deadlines import Deadlines
from bot.service.dm_orders import DmOrders
from bot.service.library_store import LibraryStore
from bot.service.match_runner import MatchRunner
from bot.service.servers import Servers
from bot.service.starting import Starting
from bot.storage.backup import make_current
from bot.storage.database import Database

SHUTDOWN_GRACE = 6
"""Inside the ten seconds that Docker allows."""


_WORKED_ON = ("bot.matches.snapshots", "bot.matches.actions.order_entry", "bot.delivery.posts")


def random_seed() -> bytes:
    return secrets.token_bytes(32)


class Services:
    def __init__(
        self,
        database_url: str,
        sender: Sender,
        now: Now,
        new_seed: Callable[[], bytes] = random_seed,
        crew: Crew | None = None,
    ) -> None:
        self.now = now
        self.database, self.tasks = Database(database_url), Tasks()
        self.workers = Workers(crew or processes(*_WORKED_ON))
        self.battles = MatchRunner(self.database, self.workers, now, new_seed, self._committed, self._deliver)
        self.deadlines = Deadlines(self.battles, self.tasks, now)
        self.outbox_worker = OutboxWorker(
            self.database, self.tasks, self.workers, now, sender, self.battles.unreachable
        )
        self.dm_orders, self.libraries = DmOrders(self.battles), LibraryStore(self.database, self.workers)
        self.starting, self.servers = Starting(self.battles), Servers(self.database)

    def _committed(self, commit: Commit) -> None:
        self.deadlines.note(commit)

    def _deliver(self, destinations: Iterable[Destination]) -> None:
        self.outbox_worker.deliver(destinations)

    async def open(self) -> None:
        await make_current(self.database, self.now())

    async def give_back_outage(self) -> float | None:
        """Returns when the bot was last known to be listening."""
        since = await upkeep.last_beat(self.database)
        if since and self.now() - since > 2 * upkeep.HEARTBEAT:
            await self.deadlines.give_back(since)
        return since

    async def close(self) -> None:
        await self.tasks.close(SHUTDOWN_GRACE)
        await self.database.close()
