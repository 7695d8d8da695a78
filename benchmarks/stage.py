"""The real service, database and delivery worker, on a real clock. Only Discord is left out."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.delivery.posts import Post
from bot.display.message import Destination
from bot.matches.actions import Action, advance, lobby, order_entry, seating
from bot.matches.model.change import Change
from bot.matches.model.meeting import Venue
from bot.matches.model.terms import Terms
from bot.service.wiring import Services
from rules.files.scenario import Scenario


class Sink:
    def __init__(self) -> None:
        self.pictures = 0
        self.prompts: dict[Destination, int] = {}
        self.echoes: dict[Destination, asyncio.Event] = {}

    async def send(self, destination: Destination, post: Post, nonce: str) -> int:
        self.pictures += len(post.uploads)
        self.prompts[destination] = time.time_ns()
        if "\n-# Battle " in post.text and destination in self.echoes:
            self.echoes.pop(destination).set()
        return self.prompts[destination]

    async def edit(self, destination: Destination, message_id: int, post: Post) -> bool:
        self.pictures += len(post.uploads)
        return True

    async def open_thread(self, channel: int, name: str) -> int | None:
        return None

    async def rename(self, thread: int, name_after: Callable[[str], str]) -> None:
        pass

    async def set_archived(self, thread: int, archived: bool) -> None:
        pass

    def can_host(self, guild: int, channel: int) -> bool:
        return False

    async def name_in(self, channel: int, user: int) -> str | None:
        return None

    def lists_server(self, guild: int) -> bool:
        return True

    async def is_out_of(self, guild: int) -> bool:
        return False

    async def delete(self, destination: Destination, message_id: int) -> None:
        pass

    async def set_line(self, destination: Destination, message_id: int, line: str) -> None:
        pass

    async def find(self, destination: Destination, post: Post, since: float) -> list[int]:
        return []


@asynccontextmanager
async def running(sink: Sink) -> AsyncIterator[Services]:
    with tempfile.TemporaryDirectory(dir=".") as folder:
        services = Services(f"sqlite:///{folder}/bench.db", sink, time.time)
        await services.open()
        try:
            yield services
        finally:
            await services.close()


def all_ready(change: Change, text: str) -> None:
    for seat in change.match.owing:
        order_entry.give(change, seat.user, text)
    advance.advance(change)


def seat_both(change: Change) -> None:
    lobby.open_lobby(change)
    seating.join(change, change.match.organiser + 1)


def to_first_plot(change: Change) -> None:
    """Its opening mail and journal are thrown away."""
    seat_both(change)
    while change.match.moment.window == "deploy":
        all_ready(change, "ready")
    change.notes, change.steps = [], []


def ids_of(number: int) -> tuple[int, int]:
    """Of that battle's two players, and also of its channel and thread."""
    return 2 * number, 2 * number + 1


async def start_battle(services: Services, scenario: Scenario, number: int, begin: Action = to_first_plot) -> int:
    venue = Venue(1, *ids_of(number))
    return (await services.battles.create(Terms(scenario), venue, venue.channel, begin)).listing.id


def as_if_shown(change: Change) -> None:
    for seat in change.match.players:
        seat.acted_in = change.match.moment
