"""The service, the database and the delivery worker, wired together."""

import secrets
from collections.abc import Callable

from bot.delivery.outbox_worker import OutboxWorker, Sender
from bot.runtime.tasks import Now, Tasks
from bot.service import upkeep
from bot.service.dm_orders import DmOrders
from bot.service.library_store import LibraryStore
from bot.service.match_runner import MatchRunner
from bot.service.servers import Servers
from bot.service.starting import Starting
from bot.storage.backup import make_current
from bot.storage.database import Database

SHUTDOWN_GRACE = 6
"""Inside the ten seconds that Docker allows."""


def random_seed() -> bytes:
    return secrets.token_bytes(32)


class Services:
    def __init__(
        self, database_url: str, sender: Sender, now: Now, new_seed: Callable[[], bytes] = random_seed
    ) -> None:
        self.now = now
        self.database, self.tasks = Database(database_url), Tasks()
        self.battles: MatchRunner = MatchRunner(
            self.database, self.tasks, now, new_seed, lambda places: self.outbox_worker.deliver(places)
        )
        self.outbox_worker: OutboxWorker = OutboxWorker(
            self.database, self.tasks, now, sender, self.battles.unreachable
        )
        self.dm_orders, self.libraries = DmOrders(self.battles), LibraryStore(self.database)
        self.starting, self.servers = Starting(self.battles), Servers(self.database)

    async def open(self) -> None:
        await make_current(self.database, self.now())

    async def give_back_outage(self) -> float | None:
        """Returns when the bot was last known to be listening."""
        since = await upkeep.last_beat(self.database)
        if since and self.now() - since > 2 * upkeep.HEARTBEAT:
            await self.battles.give_back(since)
        return since

    async def close(self) -> None:
        await self.tasks.close(SHUTDOWN_GRACE)
        await self.database.close()
