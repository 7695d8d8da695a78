"""Opens the battle of an offer that has been taken.

A match is stored before its thread is asked for, and the offer ends in the transaction that creates the battle. So a
restart at any point carries on, and opens one battle.
"""

import logging
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.delivery.sender import Sender
from bot.display.message import Message
from bot.display.text.markup import escape
from bot.finding import notices
from bot.finding.offer import Offer, Taking
from bot.finding.wishes import Wishes, terms_wished
from bot.matches.model.meeting import Venue
from bot.matches.model.terms import Terms
from bot.matches.options import fault_sentence
from bot.runtime.refusal import Refused
from bot.runtime.tasks import Locks
from bot.runtime.workers import Overloaded, Payer
from bot.service.match_runner import MatchRunner
from bot.service.offer_desk import OfferDesk
from bot.service.offer_store import OfferChange
from bot.service.servers import Servers
from bot.service.snapshot_store import COULD_NOT_SAVE
from bot.service.starting import Starting
from rules.basics.errors import InputError

log = logging.getLogger(__name__)

OPENING_RETRY = 30


class Found(NamedTuple):
    answer: Message
    is_seated: bool


class Lapsed(Refused):
    """The offer has been ended, through no fault of whoever took it."""


class OfferOpener:
    def __init__(
        self, desk: OfferDesk, battles: MatchRunner, starting: Starting, servers: Servers, sender: Sender
    ) -> None:
        self._desk, self._battles, self._starting = desk, battles, starting
        self._servers, self._sender, self._now = servers, sender, battles.now
        self._openings = Locks()
        """An offer's is held while its thread is made, for which a server's other offers must not wait."""

    def take(self, change: OfferChange, offer: Offer, user: int, agreed: Wishes, asked_at: float) -> Offer:
        """Once the change is saved, it must be opened."""
        taken = replace(offer, taking=Taking(user, agreed, asked_at, self._now() + OPENING_RETRY))
        change.keep(taken)
        return taken

    async def open(self, key: int) -> Found:
        async with self._openings(key):
            try:
                return await self._try_opening(await self._desk.load(key))
            except InputError:
                raise
            except Exception:
                self._desk.waker.note(key, self._now() + OPENING_RETRY)
                raise

    async def open_unasked(self, offer: Offer) -> None:
        """When nobody is waiting for an answer."""
        async with self._openings(offer.id):
            # Whoever held the lock has opened it, or has set its next try.
            if await self._desk.store.load(offer.id) != offer:
                return
            try:
                await self._try_opening(offer)
            except InputError as error:
                await self._battles.write_to(offer.people[-1], notices.not_opened(offer, escape(fault_sentence(error))))

    async def _try_opening(self, offer: Offer) -> Found:
        """If it is refused, the offer has ended or stands again. After a fault it stays taken, and is tried again."""
        taking = offer.taking
        if not taking:
            raise Refused(notices.ENDED)
        try:
            terms = await self._battles.workers.run(Payer(offer.people[-1]), terms_wished, taking.agreed, offer.usual)
            thread = await self._thread_for(offer, terms.scenario.name)
            return Found(await self._create(offer, terms, thread), is_seated=True)
        except InputError:
            await self._retake(offer, None)
            raise
        except (Overloaded, *COULD_NOT_SAVE) as error:
            log.warning("An offer's battle could not be opened (%s); trying again", type(error).__name__)
            try_at = self._now() + OPENING_RETRY
            await self._retake(offer, replace(taking, try_at=try_at))
            self._desk.waker.note(offer.id, try_at)
            return Found(Message(notices.DELAYED), is_seated=False)

    async def _retake(self, offer: Offer, taking: Taking | None) -> None:
        async with self._desk.changing(offer.guild) as change:
            if await self._desk.store.load(offer.id) == offer:
                change.keep(replace(offer, taking=taking))

    async def _lapse(self, offer: Offer, lapse: notices.Lapse) -> Lapsed:
        async with self._desk.changing(offer.guild) as change:
            if await self._desk.store.load(offer.id):
                change.end(offer, notices.lapsed_notice(lapse))
                if lapse != "gone" and len(offer.people) > 1:
                    await self._desk.tell_maker(change, offer, notices.lapsed_for_maker(offer, lapse))
        return Lapsed(notices.lapsed_for_taker(lapse))

    async def _thread_for(self, offer: Offer, title: str) -> int:
        """It is asked for last, so that a refusal leaves no empty thread."""
        allowed = (await self._servers.settings(offer.guild)).channels or [offer.channel]
        if offer.channel not in allowed or not self._sender.can_host(offer.guild, offer.channel):
            raise await self._lapse(offer, "no thread")
        names = [await self._sender.name_in(offer.channel, user) for user in offer.people]
        if not names[0]:
            raise await self._lapse(offer, "gone")
        if not names[-1]:
            raise Refused(notices.OUT_OF_SIGHT)
        if not await self._starting.has_room(offer.user):
            raise await self._lapse(offer, "no room")
        await self._starting.require_room(offer.people[-1])
        for name in notices.thread_names(title, list(filter(None, names)), offer):
            thread = await self._sender.open_thread(offer.channel, name)
            if not thread:
                break
            if not await self._battles.store.in_thread(thread):
                return thread
        raise await self._lapse(offer, "no thread")

    async def _create(self, offer: Offer, terms: Terms, thread: int) -> Message:
        """Any offer of the taker's own ends too."""
        async with self._desk.lock_of_server(offer.guild):
            offers, change = await self._desk.store.in_guild(offer.guild), OfferChange()
            if offer not in offers:
                # One of them has erased their data, or the bot has been removed, so no other offer is tried.
                raise Refused(notices.ENDED)
            change.end(offer, notices.matched_notice(offer.people, thread))
            for own in (one for one in offers if one.user in offer.people[1:]):
                change.end(own, notices.matched_elsewhere_notice(own))
            venue = Venue(offer.guild, offer.channel, thread)
            battle = await self._starting.matched(offer, terms, venue, partial(change.write, now=self._now()))
        self._desk.follow_up(change)
        return notices.opened(offer, battle, needs_fleet=bool(terms.points))
