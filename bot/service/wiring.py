"""The service, the database and the delivery worker, wired together."""

import secrets
from collections.abc import Awaitable, Callable, Iterable
from functools import cache

from bot.delivery.outbox_worker import OutboxWorker
from bot.delivery.sender import Sender
from bot.display.message import Destination
from bot.matches import keepsakes
from bot.runtime.settings import USUAL_CONNECTIONS
from bot.runtime.tasks import Now, Tasks
from bot.runtime.workers import Lanes, Workers, processes, usual_number
from bot.service.deadlines import Deadlines
from bot.service.dm_orders import DmOrders
from bot.service.finding import Finding
from bot.service.greetings import Greetings
from bot.service.league_runner import LeagueRunner
from bot.service.library_store import LibraryStore
from bot.service.match_runner import MatchRunner
from bot.service.scenario_store import ScenarioStore
from bot.service.servers import Servers
from bot.service.starting import Starting
from bot.service.warming import warm_up, warm_up_background
from bot.storage import heartbeat
from bot.storage.backup import make_current
from bot.storage.database import Database
from bot.storage.players import DmChannels
from bot.storage.scrubbing import Scrubber

SHUTDOWN_GRACE = 6
"""Inside the ten seconds that Docker allows."""


@cache
def shared_lanes(most: int | None = None) -> Lanes:
    """Every bot in this process shares it."""
    return processes(most or usual_number(), warm_up, warm_up_background)


def random_seed() -> bytes:
    return secrets.token_bytes(32)


class Services:
    def __init__(
        self,
        database_url: str,
        sender: Sender,
        now: Now,
        new_seed: Callable[[], bytes] = random_seed,
        lanes: Lanes | None = None,
        connections: int = USUAL_CONNECTIONS,
    ) -> None:
        self.now, self.sender = now, sender
        self.database, self.tasks = Database(database_url, connections), Tasks()
        self.workers = Workers(lanes or shared_lanes())
        self.battles = MatchRunner(self.database, self.workers, now, new_seed, self._deliver)
        self.leagues = LeagueRunner(self.battles, self.tasks, sender)
        self.servers = Servers(self.database, sender, self.tasks, now)
        self.starting = Starting(self.battles, self.servers, sender)
        self.finding = Finding(self.battles, self.starting, self.servers, self.tasks, sender)
        self.deadlines = Deadlines(self.battles, self.leagues.waker, self.finding.waker, self.tasks, now)
        unreachable, make = self.battles.unreachable, keepsakes.from_published
        self.outbox_worker = OutboxWorker(self.database, self.tasks, self.workers, now, sender, unreachable, make)
        self.dm_orders = DmOrders(self.battles, self.leagues)
        self.libraries = LibraryStore(self.database, self.workers, self.servers)
        self.greetings = Greetings(self.battles)
        self.scenarios = ScenarioStore(self.database)
        self.dm_channels, self.scrubber = DmChannels(self.database), Scrubber(self.database, now)
        self.battles.watchers.append(self.deadlines.note)
        self.make_current: Callable[[Database, float], Awaitable[None]] = make_current

    def _deliver(self, destinations: Iterable[Destination]) -> None:
        self.outbox_worker.deliver(destinations)

    async def open(self) -> None:
        await self.make_current(self.database, self.now())

    async def give_back_outage(self) -> float | None:
        """Each battle takes its time back before it next moves on. Returns when the bot last heard from Discord."""
        since = await heartbeat.last_beat(self.database)
        if since and self.now() - since > heartbeat.OUTAGE:
            await self.battles.store.note_outage(since)
            await self.leagues.store.note_outage(since)
        return since

    async def close(self) -> None:
        await self.tasks.close(SHUTDOWN_GRACE)
        await self.database.close()
