"""The service, the database and the delivery worker, wired together."""

import secrets
from collections.abc import Callable

from bot.delivery.courier import Courier, Sender
from bot.service import upkeep
from bot.service.battles import Battles
from bot.service.mail import Mail
from bot.shipyard.library import Libraries
from bot.storage.backup import make_current
from bot.storage.database import Database
from bot.tasks import Locks, Now, Tasks

SHUTDOWN_GRACE = 6
"""Inside the ten seconds that Docker allows."""


def random_seed() -> bytes:
    return secrets.token_bytes(32)


class Hub:
    def __init__(
        self, database_url: str, sender: Sender, now: Now, new_seed: Callable[[], bytes] = random_seed
    ) -> None:
        self.now = now
        self.database, self.tasks = Database(database_url), Tasks()
        self.battles: Battles = Battles(
            self.database, self.tasks, now, new_seed, lambda places: self.courier.deliver(places)
        )
        self.courier: Courier = Courier(self.database, self.tasks, now, sender, self.battles.unreachable)
        self.mail, self.libraries = Mail(self.battles), Libraries(self.database)
        self.rematches = Locks()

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
