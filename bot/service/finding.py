"""Leaves, matches, withdraws and ages offers of a game."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from bot.delivery.sender import Sender
from bot.display.message import Message
from bot.finding import notices
from bot.finding.offer import MOST_OFFERS, Fit, Offer, being_matched, best_first
from bot.finding.wishes import terms_wished
from bot.matches.model.meeting import COMPUTER
from bot.runtime.durations import MINUTE
from bot.runtime.refusal import Refused
from bot.runtime.tasks import RateLimit, Tasks
from bot.runtime.workers import Payer
from bot.service.match_runner import MatchRunner
from bot.service.offer_desk import OfferDesk
from bot.service.offer_opening import Found, Lapsed, OfferOpener
from bot.service.offer_store import OfferChange
from bot.service.servers import Servers
from bot.service.starting import Starting
from bot.service.stats import ratings_among
from rules.basics.errors import InputError

NOTICE_BURST, NOTICE_INTERVAL = 5, 5 * MINUTE

_CanSee = Callable[[int], bool]
"""Of a channel."""


class Finding:
    def __init__(
        self, battles: MatchRunner, starting: Starting, servers: Servers, tasks: Tasks, sender: Sender
    ) -> None:
        self._battles, self._starting, self._sender, self._now = battles, starting, sender, battles.now
        self._desk = OfferDesk(battles, self._attend, tasks)
        self._opener = OfferOpener(self._desk, battles, starting, servers, sender)
        self.store, self.waker = self._desk.store, self._desk.waker
        self._new_notices = RateLimit(NOTICE_BURST, NOTICE_INTERVAL)

    async def _offers_open_to(self, user: int, guild: int) -> list[Offer]:
        """All of the server's, if the user is free to begin a battle."""
        offers = await self.store.in_guild(guild)
        if user in being_matched(offers):
            raise Refused(notices.STILL_OPENING)
        await self._starting.require_room(user)
        return offers

    async def _best(self, seeker: Offer, offers: list[Offer], can_see: _CanSee) -> Fit | None:
        users, now = [seeker.user, *(one.user for one in offers)], self._now()
        ratings = await ratings_among(self._battles.database, seeker.guild, users)
        for fit in best_first(seeker, offers, ratings, now):
            if can_see(fit.offer.channel):
                with suppress(InputError):
                    terms = await self._battles.workers.run(
                        Payer(seeker.user), terms_wished, fit.agreed, fit.offer.usual
                    )
                    # Someone who asked for any game yesterday is not at the keyboard.
                    if not terms.has_short_deadline or now < min(seeker.live_until, fit.offer.live_until):
                        return fit
        return None

    async def find(self, new: Offer, can_see: _CanSee) -> Found:
        """Plays the best offer that fits, in its channel; or else leaves this one."""
        while True:
            async with self._desk.changing(new.guild) as change:
                offers = await self._offers_open_to(new.user, new.guild)
                fit = await self._best(new, offers, can_see)
                if not fit or fit.waits_until:
                    return Found(self._leave(change, new, offers, fit), is_seated=False)
                self._opener.take(change, fit.offer, new.user, fit.agreed, new.made_at)
            with suppress(Lapsed):
                return await self._opener.open(fit.offer.id)

    def _leave(self, change: OfferChange, new: Offer, offers: list[Offer], far: Fit | None) -> Message:
        if sum(one.stands(new.made_at) and one.user != new.user for one in offers) >= MOST_OFFERS:
            raise Refused(notices.TOO_MANY)
        old = next((one for one in offers if one.user == new.user), None)
        replaces = old is not None and old.stands(new.made_at)
        if old and replaces and (old.channel, old.wishes, old.usual) == (new.channel, new.wishes, new.usual):
            # Asking again renews the notice, and does not fill the channel with more.
            new = replace(new, id=old.id)
        elif not self._new_notices.take(new.user):
            raise Refused(notices.TOO_OFTEN)
        elif old:
            change.end(old, notices.withdrawn_notice())
        change.keep(new, notices.notice(new))
        return notices.left(new, replaces, far)

    async def accept(self, key: int, user: int) -> Found:
        async with self._desk.changing((await self._desk.load(key)).guild) as change:
            offer = await self._desk.load(key)
            offers = await self._offers_open_to(user, offer.guild)
            if user == offer.user:
                raise Refused(notices.YOUR_OWN)
            if not offer.stands(self._now()):
                raise Refused(notices.TAKEN if offer.taking else notices.ENDED)
            if offer.user in being_matched(offers):
                raise Refused(notices.MAKER_IS_BUSY)
            self._opener.take(change, offer, user, offer.wishes, self._now())
        return await self._opener.open(key)

    async def play_computer(self, key: int, user: int) -> Found:
        async with self._desk.changing((await self._desk.load(key)).guild) as change:
            offer = await self._desk.load(key)
            if user != offer.user:
                raise Refused(notices.ONLY_MAKER_PLAYS)
            await self._offers_open_to(user, offer.guild)
            self._opener.take(change, offer, COMPUTER, offer.wishes, self._now())
        return await self._opener.open(key)

    async def play_any_rating(self, key: int, user: int, can_see: _CanSee) -> Found:
        async with self._desk.changing((await self._desk.load(key)).guild) as change:
            own = await self._desk.load(key)
            if user != own.user or not own.stands(self._now()):
                raise Refused(notices.STILL_OPENING if user in own.people and own.taking else notices.ENDED)
            fit = await self._best(own, await self._offers_open_to(user, own.guild), can_see)
            if not fit:
                raise Refused(notices.NOBODY_FITS)
            self._opener.take(change, fit.offer, user, fit.agreed, self._now())
        return await self._opener.open(fit.offer.id)

    async def withdraw(self, key: int, user: int, is_manager: bool = False) -> str:
        async with self._desk.changing((await self._desk.load(key)).guild) as change:
            offer = await self._desk.load(key)
            if user != offer.user and not is_manager:
                raise Refused(notices.ONLY_MAKER_WITHDRAWS)
            if offer.user in being_matched(await self.store.in_guild(offer.guild)):
                raise Refused(notices.STILL_OPENING if user == offer.user else notices.TAKEN)
            change.end(offer, notices.withdrawn_notice())
        return notices.WITHDRAWN if user == offer.user else notices.WITHDRAWN_BY_MANAGER

    async def forget(self, user: int) -> None:
        for named in await self.store.all_that_name(user):
            async with self._desk.changing(named.guild) as change:
                offer = await self.store.load(named.id)
                if offer and offer.user == user:
                    change.end(offer, notices.withdrawn_notice())
                    for taker in offer.people[1:]:
                        change.tell(taker, notices.not_opened(offer, notices.lapsed_for_taker("gone")))
                elif offer and user in offer.people:
                    change.keep(replace(offer, taking=None))

    async def forget_server(self, guild: int) -> None:
        """The bot has been removed, so there is no notice that it could edit."""
        async with self._desk.changing(guild) as change:
            for offer in await self.store.in_guild(guild):
                change.end(offer, None)

    async def _attend(self, key: int) -> None:
        offer = await self.store.load(key)
        if offer and not offer.taking:
            async with self._desk.changing(offer.guild) as change:
                offer = await self._age(change, key)
        if offer:
            await self._opener.open_unasked(offer)

    async def _age(self, change: OfferChange, key: int) -> Offer | None:
        """Gives any other offer that it takes, once it has waited long enough for a near rating."""
        offer, now = await self.store.load(key), self._now()
        if not offer or offer.taking:
            return None
        if offer.stage == "expired" and now >= offer.forgotten_at:
            change.end(offer, None)
            return None
        aged = offer.aged(now)
        change.keep(aged, notices.notice(aged) if aged != offer else None)
        if offer.stage == "fresh" and aged != offer:
            if aged.stands(now) and (fit := await self._best_unasked(aged)):
                return self._opener.take(change, fit.offer, offer.user, fit.agreed, offer.made_at)
            await self._desk.tell_maker(change, offer, notices.nobody_came(aged))
        return None

    async def _best_unasked(self, seeker: Offer) -> Fit | None:
        """With no interaction to tell what its maker can see, Discord is asked."""
        with suppress(Refused):
            offers = await self._offers_open_to(seeker.user, seeker.guild)
            channels = {fit.offer.channel for fit in best_first(seeker, offers, {}, self._now())}
            in_sight = {one for one in channels if await self._sender.name_in(one, seeker.user)}
            return await self._best(seeker, offers, in_sight.__contains__)
        return None
