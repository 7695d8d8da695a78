"""Makes each change to a server's offers in its turn, and sees to the mail and the timers that come of it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from msgspec.structs import replace

from bot.display.message import Message, read_destination
from bot.finding import notices
from bot.finding.offer import Offer
from bot.runtime.refusal import Refused
from bot.runtime.tasks import Locks, Tasks
from bot.service.deadlines import Waker
from bot.service.match_runner import MatchRunner
from bot.service.offer_store import OfferChange, OfferStore


class OfferDesk:
    def __init__(self, battles: MatchRunner, attend: Callable[[int], Awaitable[None]], tasks: Tasks) -> None:
        self._battles, self.store = battles, OfferStore(battles.database)
        self.waker = Waker(self.store, attend, tasks, battles.now)
        self.lock_of_server = Locks()

    async def load(self, key: int) -> Offer:
        if offer := await self.store.load(key):
            return offer
        raise Refused(notices.ENDED)

    @asynccontextmanager
    async def changing(self, guild: int) -> AsyncIterator[OfferChange]:
        """It is saved unless the change raises."""
        async with self.lock_of_server(guild):
            change = OfferChange()
            yield change
            await self._battles.database.write(partial(change.write, now=self._battles.now()))
            self.follow_up(change)

    def follow_up(self, change: OfferChange) -> None:
        self._battles.deliver(read_destination(entry.destination) for entry in change.mail)
        for offer in change.kept:
            # Whoever has just taken one goes on to open it, and needs no timer.
            if not offer.taking:
                self.waker.note(offer.id, offer.wake_at)

    async def tell_maker(self, change: OfferChange, offer: Offer, message: Message) -> None:
        """It can come at any hour."""
        times = await self._battles.quiet.of(offer.user)
        change.tell(offer.user, replace(message, silent=times.silences(self._battles.now(), None)))
