"""Opens battles, tutorials and rematches, and seats people in them, within the limit on open battles."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.delivery.sender import Sender, TryLater
from bot.display.message import Message
from bot.display.text.thread_names import thread_name
from bot.finding.offer import Offer
from bot.matches.actions import Action, advance, learning, lobby, seating
from bot.matches.messages import refusals
from bot.matches.messages.lookups import is_tutorial, league_of
from bot.matches.model.meeting import COMPUTER, Listing, Venue
from bot.matches.model.terms import Terms
from bot.matches.seat_options import Seating
from bot.matches.snapshots import Commit
from bot.runtime.refusal import Refused
from bot.runtime.tasks import Locks
from bot.service.league_store import is_league_open
from bot.service.match_runner import MatchRunner
from bot.service.match_store import Also
from bot.service.servers import Servers
from bot.setup.battles import open_with_panel
from bot.setup.form import Tap
from rules.basics.lesson_names import Lesson
from rules.basics.rule_choice import RuleChoice

MAX_OPEN_BATTLES = 10
MAX_ORGANISED = 25
"""Open battles that one person organises without playing. They are counted apart, so an organiser can still play."""

FindVenue = Callable[[str], Awaitable[Venue | None]]
"""Gives a thread for a battle with that title. It is called last, so that a refusal leaves no empty thread."""


@dataclass
class _Pending:
    """A battle that has been asked for, and has no thread yet. Discord may take minutes to make one."""

    terms: Terms
    begin: Action
    plays: bool = True
    replaces: Sequence[int] = ()
    rematch_of: int | None = None
    thread: int | None = None
    """An old one that it is to be played in."""


def _opening(seats: Seating) -> Action:
    return partial(lobby.open_lobby, side=seats.side, opponent=seats.guest, computer=seats.computer, plays=seats.plays)


class Starting:
    def __init__(self, battles: MatchRunner, servers: Servers, sender: Sender) -> None:
        self._servers, self._sender = servers, sender
        self._battles, self._store = battles, battles.store
        self._rematches, self._users = Locks(), Locks()
        self._pending: dict[int, _Pending] = {}
        """By who asked."""

    async def _seats_taken(self, user: int) -> int:
        promised = user in self._pending and self._pending[user].plays
        return len(await self._store.of_user(user)) + promised

    async def has_room(self, user: int) -> bool:
        return await self._seats_taken(user) < MAX_OPEN_BATTLES

    async def require_room(self, user: int) -> None:
        if not await self.has_room(user):
            raise Refused(refusals.too_many_battles(MAX_OPEN_BATTLES))

    @asynccontextmanager
    async def _room_for(self, user: int, refusal: Callable[[int], str]) -> AsyncIterator[None]:
        """Held until they are seated, so that two requests at once cannot both take the last place."""
        async with self._users(user):
            if not await self.has_room(user):
                raise Refused(refusal(MAX_OPEN_BATTLES))
            yield

    async def _open(self, user: int, asked: _Pending, find_venue: FindVenue | None) -> Commit:
        """The user's lock is not held while the thread is made, so that they can still join other battles."""
        async with self._users(user):
            if first := self._pending.get(user):
                busy = f"I am still opening {first.terms.scenario.name} for you, so I have not started another."
                raise Refused(f"{busy} I will say when it is ready.")
            if asked.plays and await self._seats_taken(user) - len(asked.replaces) >= MAX_OPEN_BATTLES:
                raise Refused(refusals.too_many_battles(MAX_OPEN_BATTLES))
            if not asked.plays and len(await self._store.organised_by(user)) >= MAX_ORGANISED:
                limit = f"You may organise {MAX_ORGANISED} open battles without playing, and are at that limit."
                raise Refused(f"{limit} /battle list shows them.")
            self._pending[user] = asked
        try:
            venue = await find_venue(asked.terms.scenario.name) if find_venue else None
            async with self._users(user):
                for battle_id in asked.replaces:
                    await self._battles.act(battle_id, advance.close_if_live, user)
                return await self._battles.create(asked.terms, venue, user, asked.begin)
        finally:
            del self._pending[user]

    async def battle(self, user: int, terms: Terms, find: FindVenue | None, seats: Seating) -> Message:
        return (await self._open(user, _Pending(terms, _opening(seats), seats.plays), find)).answer

    async def battle_with_panel(
        self, user: int, terms: Terms, find: FindVenue, seats: Seating, tap: Tap, is_unfinished: bool
    ) -> Message:
        begin = partial(open_with_panel, opening=_opening(seats), tap=tap, is_unfinished=is_unfinished)
        return (await self._open(user, _Pending(terms, begin, seats.plays), find)).answer

    async def matched(self, offer: Offer, terms: Terms, venue: Venue, also: Also) -> Listing:
        """For whoever made an offer, against whoever took it or else the computer."""
        people, taking = offer.people, offer.taking
        assert taking
        begin = _opening(Seating(computer=True))
        if taking.user != COMPUTER:
            begin = partial(lobby.open_for_two, rival=taking.user, taken_at=taking.taken_at)
        async with AsyncExitStack() as rooms:
            # Always in one order, or two matches between the same people could each wait for the other.
            for user in sorted(people):
                refusal = refusals.too_many_battles if user == people[-1] else refusals.rival_has_no_room
                await rooms.enter_async_context(self._room_for(user, refusal))
            return (await self._battles.create(terms, venue, offer.user, begin, also)).listing

    async def _solo(self, user: int, terms: Terms, find_venue: FindVenue | None, begin: Action) -> Message:
        """It replaces any tutorial that the user has under way. Asked for in a DM, it has no thread."""
        theirs = await self._store.of_user(user)
        tutorials = [listing.id for listing in theirs if await self._battles.look(listing.id, is_tutorial, user)]
        return (await self._open(user, _Pending(terms, begin, replaces=tutorials), find_venue)).answer

    async def tutorial(
        self,
        user: int,
        rules: RuleChoice,
        lesson: Lesson,
        find_venue: FindVenue | None,
        asked_in: int | None,
        taught: Sequence[str] = (),
    ) -> Message:
        begin = partial(learning.open_tutorial, asked_in=asked_in, taught=taught)
        return await self._solo(user, learning.tutorial_terms(rules, lesson), find_venue, begin)

    async def against_the_computer(self, user: int, terms: Terms, find_venue: FindVenue | None) -> Message:
        begin = partial(lobby.open_lobby, computer=True)
        return await self._solo(user, replace(terms, practice=True), find_venue, begin)

    async def rematch(self, battle_id: int, user: int, find_venue: FindVenue | None) -> tuple[Message, bool]:
        """Opens it, or joins the one that is open. Also says whether the user has just joined another's."""
        if any(pending.rematch_of == battle_id for pending in self._pending.values()):
            busy = "The rematch is already being opened."
            raise Refused(f"{busy} I will announce it in its channel as soon as it has a thread.")
        async with self._rematches(battle_id):
            plan = await self._battles.plan_rematch(battle_id, user)
            if plan.already and (await self._store.listing(plan.already)).open:
                if (await self._store.people_in(plan.already)).get(user):
                    raise Refused(f"The rematch is already open, as battle {plan.already}.")
                return await self.seat(plan.already, user, partial(seating.join, user=user, wanted=plan.side))
            find_venue = find_venue or partial(self._venue_from_a_dm, plan, user)
            begin = partial(lobby.open_rematch, leads=plan.leads)
            opened = await self._open(user, _Pending(plan.terms, begin, rematch_of=battle_id), find_venue)
            await self._battles.act(battle_id, partial(lobby.note_rematch, battle=opened.listing.id), user)
        return opened.answer, False

    async def _venue_from_a_dm(self, plan: lobby.RematchPlan, user: int, title: str) -> Venue | None:
        """The old thread if it is free, and otherwise a new one beside it."""
        old = plan.venue
        if old and plan.has_thread and await self.claim_thread(old.thread, user):
            return old
        if old and (thread := await self._thread_beside(old, user, title)):
            return replace(old, thread=thread)
        if plan.needs_a_thread:
            raise Refused(
                "I cannot open a thread where that was played. Start the rematch with /battle new in a server."
            )
        return None

    async def _thread_beside(self, old: Venue, user: int, title: str) -> int | None:
        allowed = (await self._servers.settings(old.guild)).channels or [old.channel]
        with suppress(TryLater):
            may_host = old.channel in allowed and self._sender.can_host(old.guild, old.channel)
            if may_host and (organiser := await self._sender.name_in(old.channel, user)):
                thread = await self._sender.open_thread(old.channel, thread_name(title, organiser))
                return thread if thread and not await self._store.in_thread(thread) else None
        return None

    async def seat(self, battle_id: int, user: int, action: Action) -> tuple[Message, bool]:
        """The answer, and whether the user now has a seat."""
        async with self._room_for(user, refusals.too_many_battles):
            answer = await self._battles.act(battle_id, action, user)
        return answer, (await self._store.people_in(battle_id)).get(user, False)

    async def admit(self, battle_id: int, user: int, applicant: int, action: Action) -> Message:
        """They may have joined other battles since they asked."""
        async with self._room_for(applicant, refusals.applicant_has_no_room):
            return await self._battles.act(battle_id, action, user)

    async def claim_thread(self, thread: int, user: int) -> bool:
        """For the battle that the user is opening, if it is free. Of two who ask at once, one gets it."""
        if any(pending.thread == thread for pending in self._pending.values()):
            return False
        self._pending[user].thread = thread
        is_free = await self._is_free(thread, user)
        self._pending[user].thread = thread if is_free else None
        return is_free

    async def _is_free(self, thread: int, user: int) -> bool:
        """Whether it is a battle's thread in which no other person is playing or expected."""
        here = await self._store.in_thread(thread)
        if not here:
            return False
        for listing in here:
            seated = {one for one, sits in (await self._store.people_in(listing.id)).items() if sits}
            if listing.open and (listing.stage == "lobby" or seated - {user}):
                return False
        # A league's table links to its threads, and a drawn battle is replayed in its own.
        league = await self._battles.look(here[0].id, league_of, user)
        return not await is_league_open(self._battles.database, league)
