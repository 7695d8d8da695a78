"""Keeps offers, matches them and opens their battles.

A match is stored before its thread is asked for, and the offer ends in the transaction that creates the battle. So a
restart at any point carries on, and opens one battle.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.delivery.outbox_worker import Sender
from bot.display.message import Message, read_destination
from bot.display.text.markup import escape
from bot.finding import notices
from bot.finding.offer import MOST_OFFERS, Offer, Taking, being_matched, best_first
from bot.finding.wishes import Wishes, terms_wished
from bot.matches.model.meeting import COMPUTER, Venue
from bot.matches.model.terms import Terms
from bot.matches.options import fault_sentence
from bot.runtime.refusal import Refused
from bot.runtime.tasks import Locks, Tasks
from bot.runtime.workers import Overloaded, Payer
from bot.service.deadlines import Waker
from bot.service.match_runner import MatchRunner
from bot.service.offer_store import OfferChange, OfferStore
from bot.service.servers import Servers
from bot.service.snapshot_store import COULD_NOT_SAVE
from bot.service.starting import Starting
from bot.service.stats import ratings_among
from rules.basics.errors import InputError

log = logging.getLogger(__name__)

OPENING_RETRY = 30


class Found(NamedTuple):
    answer: Message
    is_seated: bool


class _Lapsed(Refused):
    """The offer has been ended, through no fault of whoever took it."""


class Finding:
    def __init__(
        self, battles: MatchRunner, starting: Starting, servers: Servers, tasks: Tasks, sender: Sender
    ) -> None:
        self._battles, self._starting, self._servers, self._sender = battles, starting, servers, sender
        self.store, self._now = OfferStore(battles.database), battles.now
        self.waker = Waker(self.store, self._attend, tasks, battles.now)
        self._guilds, self._openings = Locks(), Locks()
        """A server's is held for each change to its offers, and an offer's own while its thread is made."""

    async def _save(self, change: OfferChange) -> None:
        await self._battles.database.write(partial(change.write, now=self._now()))
        self._follow_up(change)

    def _follow_up(self, change: OfferChange) -> None:
        self._battles.deliver(read_destination(entry.destination) for entry in change.mail)
        for offer in change.kept:
            self.waker.note(offer.id, offer.wake_at)

    async def _load(self, key: int) -> Offer:
        if offer := await self.store.load(key):
            return offer
        raise Refused(notices.ENDED)

    async def find(self, new: Offer, can_see: Callable[[int], bool]) -> Found:
        """Plays the best offer that fits, in its channel; or else leaves this one."""
        await self._starting.require_room(new.user)
        while True:
            async with self._guilds(new.guild):
                offers = await self.store.in_guild(new.guild)
                if new.user in being_matched(offers):
                    raise Refused(notices.STILL_OPENING)
                taken = await self._take_best(new, offers, can_see)
                if not taken:
                    return Found(await self._leave(new, offers), is_seated=False)
            with suppress(_Lapsed):
                return await self._open(taken.id)

    async def _take_best(self, new: Offer, offers: list[Offer], can_see: Callable[[int], bool]) -> Offer | None:
        ratings = await ratings_among(self._battles.database, new.guild, [new.user, *(one.user for one in offers)])
        for offer, agreed in best_first(new, offers, ratings):
            if can_see(offer.channel):
                with suppress(InputError):
                    await self._battles.workers.run(Payer(new.user), terms_wished, agreed, offer.usual)
                    await self._note_taking(offer, new.user, agreed)
                    return offer
        return None

    async def _leave(self, new: Offer, offers: list[Offer]) -> Message:
        if sum(one.stands(new.made_at) and one.user != new.user for one in offers) >= MOST_OFFERS:
            raise Refused(notices.TOO_MANY)
        change, old = OfferChange(), next((one for one in offers if one.user == new.user), None)
        replaces = old is not None and old.stands(new.made_at)
        if old and replaces and (old.channel, old.wishes, old.usual) == (new.channel, new.wishes, new.usual):
            # Asking again renews the notice, and does not fill the channel with more.
            new = replace(new, id=old.id)
        elif old:
            change.end(old, notices.withdrawn_notice())
        change.keep(new, notices.notice(new))
        await self._save(change)
        return notices.left(new, replaces)

    async def _note_taking(self, offer: Offer, user: int, agreed: Wishes) -> None:
        """It sets no timer, since whoever takes it goes on to open it."""
        change, now = OfferChange(), self._now()
        change.keep(replace(offer, taking=Taking(user, agreed, now, now + OPENING_RETRY)))
        await self._battles.database.write(partial(change.write, now=now))

    async def accept(self, key: int, user: int) -> Found:
        async with self._guilds((await self._load(key)).guild):
            offer = await self._load(key)
            busy = being_matched(await self.store.in_guild(offer.guild))
            if user in busy:
                raise Refused(notices.STILL_OPENING)
            if user == offer.user:
                raise Refused(notices.YOUR_OWN)
            if not offer.stands(self._now()):
                raise Refused(notices.TAKEN if offer.taking else notices.ENDED)
            if offer.user in busy:
                raise Refused(notices.MAKER_IS_BUSY)
            await self._starting.require_room(user)
            await self._note_taking(offer, user, offer.wishes)
        return await self._open(key)

    async def play_computer(self, key: int, user: int) -> Found:
        async with self._guilds((await self._load(key)).guild):
            offer = await self._load(key)
            if user != offer.user:
                raise Refused(notices.ONLY_MAKER_PLAYS)
            if user in being_matched(await self.store.in_guild(offer.guild)):
                raise Refused(notices.STILL_OPENING)
            await self._starting.require_room(user)
            await self._note_taking(offer, COMPUTER, offer.wishes)
        return await self._open(key)

    async def withdraw(self, key: int, user: int, is_manager: bool = False) -> str:
        async with self._guilds((await self._load(key)).guild):
            offer, change = await self._load(key), OfferChange()
            if user != offer.user and not is_manager:
                raise Refused(notices.ONLY_MAKER_WITHDRAWS)
            if offer.taking:
                raise Refused(notices.STILL_OPENING if user == offer.user else notices.TAKEN)
            change.end(offer, notices.withdrawn_notice())
            await self._save(change)
        return notices.WITHDRAWN if user == offer.user else notices.WITHDRAWN_BY_MANAGER

    async def forget(self, user: int) -> None:
        for named in await self.store.all_that_name(user):
            async with self._guilds(named.guild):
                offer, change = await self.store.load(named.id), OfferChange()
                if offer and offer.user == user:
                    change.end(offer, notices.withdrawn_notice())
                    for taker in offer.people[1:]:
                        change.tell(taker, notices.not_opened(offer, notices.lapsed_for_taker("gone")))
                elif offer and user in offer.people:
                    change.keep(replace(offer, taking=None))
                await self._save(change)

    async def forget_server(self, guild: int) -> None:
        """The bot has been removed, so there is no notice that it could edit."""
        async with self._guilds(guild):
            change = OfferChange()
            for offer in await self.store.in_guild(guild):
                change.end(offer, None)
            await self._save(change)

    async def _attend(self, key: int) -> None:
        offer = await self.store.load(key)
        if offer and offer.taking:
            await self._open_unasked(offer)
        elif offer:
            async with self._guilds(offer.guild):
                await self._age(key)

    async def _age(self, key: int) -> None:
        offer, now, change = await self.store.load(key), self._now(), OfferChange()
        if not offer or offer.taking:
            return
        aged = offer.aged(now)
        if offer.stage == "expired" and now >= offer.forgotten_at:
            change.end(offer, None)
        else:
            change.keep(aged, notices.notice(aged) if aged != offer else None)
        if offer.stage == "fresh" and aged != offer:
            await self._tell_maker(change, offer, notices.nobody_came(aged))
        await self._save(change)

    async def _tell_maker(self, change: OfferChange, offer: Offer, message: Message) -> None:
        """It can come at any hour."""
        times = await self._battles.quiet.of(offer.user)
        change.tell(offer.user, replace(message, silent=times.silences(self._now(), None)))

    async def _open_unasked(self, offer: Offer) -> None:
        """After a restart or a failure, when nobody is waiting for an answer."""
        async with self._openings(offer.id):
            # Whoever held the lock has opened it, or has set its next try.
            if await self.store.load(offer.id) != offer:
                return
            try:
                await self._try_opening(offer)
            except InputError as error:
                await self._battles.write_to(offer.people[-1], notices.not_opened(offer, escape(fault_sentence(error))))

    async def _open(self, key: int) -> Found:
        async with self._openings(key):
            try:
                return await self._try_opening(await self._load(key))
            except InputError:
                raise
            except Exception:
                self.waker.note(key, self._now() + OPENING_RETRY)
                raise

    async def _try_opening(self, offer: Offer) -> Found:
        """If it is refused, the offer has ended or stands again. After a passing fault, it stays taken."""
        taking = offer.taking
        if not taking:
            raise Refused(notices.ENDED)
        try:
            terms = await self._battles.workers.run(Payer(offer.people[-1]), terms_wished, taking.agreed, offer.usual)
            thread = await self._thread_for(offer, terms.scenario.name)
            return Found(await self._create(offer, terms, thread), is_seated=True)
        except (Overloaded, *COULD_NOT_SAVE) as error:
            log.warning("An offer's battle could not be opened (%s); trying again", type(error).__name__)
            await self._retake(offer, replace(taking, try_at=self._now() + OPENING_RETRY))
            return Found(Message(notices.DELAYED), is_seated=False)
        except InputError:
            await self._retake(offer, None)
            raise

    async def _retake(self, offer: Offer, taking: Taking | None) -> None:
        async with self._guilds(offer.guild):
            if await self.store.load(offer.id) == offer:
                change = OfferChange()
                change.keep(replace(offer, taking=taking))
                await self._save(change)

    async def _lapse(self, offer: Offer, lapse: notices.Lapse) -> _Lapsed:
        async with self._guilds(offer.guild):
            if await self.store.load(offer.id):
                change = OfferChange()
                change.end(offer, notices.lapsed_notice(lapse))
                if lapse != "gone" and len(offer.people) > 1:
                    await self._tell_maker(change, offer, notices.lapsed_for_maker(offer, lapse))
                await self._save(change)
        return _Lapsed(notices.lapsed_for_taker(lapse))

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
        async with self._guilds(offer.guild):
            offers, change = await self.store.in_guild(offer.guild), OfferChange()
            if offer not in offers:
                raise _Lapsed(notices.ENDED)
            change.end(offer, notices.matched_notice(offer.people, thread))
            for own in (one for one in offers if one.user in offer.people[1:]):
                change.end(own, notices.withdrawn_notice())
            venue = Venue(offer.guild, offer.channel, thread)
            battle = await self._starting.matched(offer, terms, venue, partial(change.write, now=self._now()))
        self._follow_up(change)
        return notices.opened(offer, battle, needs_fleet=bool(terms.points))
