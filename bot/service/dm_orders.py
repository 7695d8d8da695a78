"""Orders by DM. Each is read once, and lands only in the window, or the league's refit, that it was written for."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Executable, bindparam, delete, exists, func, select

from bot.display.message import Destination, Message
from bot.display.text.help import NO_BATTLE
from bot.display.text.markup import escape
from bot.display.text.reasons import worded
from bot.leagues import dm_answers, routes
from bot.leagues.campaign import refitting
from bot.leagues.dm_answers import Position
from bot.matches.actions import lateness, ready_check, undeliverable
from bot.matches.messages import listings
from bot.matches.messages.lookups import has_a_ready_check
from bot.matches.model.incoming import HeldOrders, Incoming, Shown
from bot.matches.model.meeting import Listing, Stage, read_stage
from bot.runtime.refusal import Refused
from bot.runtime.tasks import Locks
from bot.service.dm_timing import DmTiming, delivered_at
from bot.service.league_runner import LeagueRunner
from bot.service.match_runner import MatchRunner
from bot.service.match_store import keep_held, mark_read
from bot.storage.database import AnyRow
from bot.storage.outbox_entries import set_aside_for
from bot.storage.schema import dm_channels, held, inbox, outbox, sent
from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.basics.windows import Moment
from rules.orders.grammar import check_length

_THEIRS = sent.c.destination == bindparam("address")
_CORRESPONDENCE = select(
    exists().where(inbox.c.message_id == bindparam("message")),
    select(func.max(inbox.c.message_id)).where(inbox.c.user_id == bindparam("user")).scalar_subquery(),
    select(dm_channels.c.channel_id).where(dm_channels.c.user_id == bindparam("user")).scalar_subquery(),
    exists().where(set_aside_for(bindparam("address"))),
    select(sent.c.battle_id)
    .where(_THEIRS, sent.c.battle_id.is_not(None))
    .order_by(sent.c.message_id.desc())
    .limit(1)
    .scalar_subquery(),
)
_NO_BATTLE = "You have no battle under way."
_NEVER_OPEN = Moment(0, "plot")


class Correspondence(NamedTuple):
    """How things stand with a DM's writer, read in one trip."""

    already_read: bool
    newest_read: int | None
    channel: int | None
    refused_mail: bool
    last_heard_of: int | None
    """The battle."""


def _address(user: int) -> str:
    return str(Destination("user", user))


class DmOrders:
    def __init__(self, battles: MatchRunner, leagues: LeagueRunner) -> None:
        self._battles, self._leagues, self._database = battles, leagues, battles.database
        self.timing, self._locks = DmTiming(self._database), Locks()

    async def correspondence(self, incoming: Incoming) -> Correspondence:
        user = incoming.user
        [row] = await self._database.rows(_CORRESPONDENCE, message=incoming.id, user=user, address=_address(user))
        return Correspondence(*row)

    async def answer(self, incoming: Incoming, message: Message | None, *statements: Executable) -> None:
        await self._battles.write_to(incoming.user, message, mark_read(incoming, self._battles.now()), *statements)

    async def was_sent(self, message_id: int) -> bool:
        return bool(await self._database.value(select(exists().where(sent.c.message_id == message_id))))

    async def try_dms_again(self, user: int) -> None:
        """If any were refused."""
        if await self._database.value(select(exists().where(set_aside_for(_address(user))))):
            await self.note_open_dms(user)

    async def note_open_dms(self, user: int) -> None:
        """Someone who writes can be written to."""
        for listing in await self._battles.store.of_user(user):
            await self._battles.act(listing.id, partial(undeliverable.note_open_dms, user=user), user)
        await self._database.run(delete(outbox).where(set_aside_for(_address(user))))

    async def receive(self, incoming: Incoming) -> None:
        async with self._locks(incoming.user):
            so_far = await self.correspondence(incoming)
            if so_far.already_read:
                return
            try:
                await self._route(incoming, so_far)
            except InputError as error:
                await self.answer(incoming, Message(escape(worded(error.reason))))

    async def _route(self, incoming: Incoming, so_far: Correspondence) -> None:
        check_length(incoming.text)
        take = partial(self._take, incoming, overtaken=incoming.id < (so_far.newest_read or 0))
        if replied := await self._battle_replied_to(incoming):
            await take(replied.battle_id, replied.moment and read_stage(replied.moment))
            return
        mine = await self._battles.store.of_user(incoming.user)
        live = [listing for listing in mine if listing.stage != "lobby"]
        # It may answer a battle that ended a moment ago.
        current = so_far.last_heard_of in (None, *(listing.id for listing in mine))
        checks = await self._checks_answered(incoming, mine)
        if checks and ready_check.says_here(incoming.text):
            live = []
        meant = [*live, *checks]
        if len(meant) == 1 and current and not incoming.reply_to:
            await take(meant[0].id, None)
        elif meant:
            orders = HeldOrders.of(incoming.user, incoming.text)
            question = listings.which_for_orders(orders, await self._as_written_for(incoming, live), checks)
            await self.answer(incoming, question, *keep_held(orders, self._battles.now()))
        elif so_far.last_heard_of and fold(incoming.text).strip("/.!?") == "table":
            await take(so_far.last_heard_of, None)
        else:
            await self.answer(incoming, Message(listings.NOT_BEGUN if mine else NO_BATTLE))

    async def _checks_answered(self, incoming: Incoming, mine: list[Listing]) -> list[Listing]:
        """The battles whose ready check it could be an answer to."""
        fitting = [one for one in mine if ready_check.says_here(incoming.text, in_lobby=one.stage == "lobby")]
        return [one for one in fitting if await self._battles.look(one.id, has_a_ready_check, incoming.user)]

    async def _as_written_for(self, incoming: Incoming, live: list[Listing]) -> list[Listing]:
        """Choosing a battle confirms no window, so one for which the DM came late must still hold it."""
        found = []
        for listing in live:
            shown = await self.timing.shown_by_dm(listing.id, incoming.user)
            is_late = await self._battles.would_hold(listing.id, incoming, shown)
            found.append(listing._replace(stage=_NEVER_OPEN) if is_late else listing)
        return found

    async def _battle_replied_to(self, incoming: Incoming) -> AnyRow | None:
        query = select(sent).where(sent.c.message_id == incoming.reply_to, sent.c.battle_id.is_not(None))
        return next(iter(await self._database.rows(query)), None) if incoming.reply_to else None

    async def _take(self, incoming: Incoming, battle_id: int, replied_in: Stage | None, overtaken: bool) -> None:
        shown = await self.timing.shown_by_dm(battle_id, incoming.user)
        action = partial(
            lateness.give_by_dm, incoming=incoming, replied_in=replied_in, shown=shown, overtaken=overtaken
        )
        await self._battles.act(battle_id, action, incoming.user)

    async def use_held(self, user: int, token: str, battle_id: int, moment: Moment) -> Message:
        async with self._locks(user):
            text = await self._database.value(select(held.c.text).where(held.c.token == token, held.c.user_id == user))
            if text is None:
                raise Refused("Those orders have already been used or dropped.")
            action = partial(lateness.use_held, held=HeldOrders(token, user, text), moment=moment)
            return await self._battles.act(battle_id, action, user)

    async def drop_held(self, user: int, token: str) -> None:
        await self._database.run(delete(held).where(held.c.token == token, held.c.user_id == user))

    async def league_takes(self, incoming: Incoming, replied_to: routes.ForRefit | None) -> bool:
        """False if it is for a battle to answer. `replied_to` is the refit whose message it replies to.

        Only `done` changes anything, and only where no battle could be meant.
        """
        user = incoming.user
        theirs = await self._leagues.store.open_with(user)
        if not replied_to and (not theirs or await self._battle_replied_to(incoming)):
            return False
        mine = await self._battles.store.of_user(user)
        live = [listing for listing in mine if listing.stage != "lobby"]
        if mine and ready_check.says_here(incoming.text):
            return False
        done = dm_answers.assents(incoming.text) if replied_to else dm_answers.says_done(incoming.text)
        if live and not (done or replied_to):
            return False
        found = [await self._leagues.ask(one.id, dm_answers.position, user) for one in theirs]
        positions = [one for one in found if one]
        if replied_to:
            return await self._take_refit_reply(incoming, replied_to, positions, done, playing=bool(live))
        waiting = [one for one in positions if one.waited_for]
        checks = await self._checks_answered(incoming, mine)
        if done and waiting and len(live) + len(waiting) + len(checks) > 1:
            ready = HeldOrders.of(user, "ready")
            held = keep_held(ready, self._battles.now()) if live else []
            question = dm_answers.which_is_done(ready, await self._as_written_for(incoming, live), waiting, checks)
            await self.answer(incoming, question, *held)
        elif live or checks or not positions:
            return False
        elif done and waiting and not await self._may_be_for_the_last_battle(incoming):
            await self._finish_refit(incoming, waiting[0])
        else:
            opening = listings.NOT_BEGUN if mine else _NO_BATTLE
            await self.answer(incoming, dm_answers.between_battles(positions, opening))
        return True

    async def _take_refit_reply(
        self, incoming: Incoming, refit: routes.ForRefit, positions: list[Position], done: bool, playing: bool
    ) -> bool:
        wanted = routes.FinishRefit(refit.league, refit.round)
        position = next((one for one in positions if one.refit == wanted), None)
        if position and done:
            await self._finish_refit(incoming, position)
        elif position:
            await self.answer(incoming, position.answer)
        elif playing and not done:
            return False
        else:
            await self.answer(incoming, dm_answers.refit_is_over(refit, playing))
        return True

    async def _finish_refit(self, incoming: Incoming, position: Position) -> None:
        assert position.refit
        action = partial(refitting.finish, user=incoming.user, route=position.refit)
        answer = await self._leagues.act(position.league, action, incoming.user)
        await self.answer(incoming, replace(answer, panel=False))

    async def _may_be_for_the_last_battle(self, incoming: Incoming) -> bool:
        """A `ready` that was typed before its writer can have read what came after the battle."""
        if not dm_answers.says_ready(incoming.text):
            return False
        theirs = sent.c.destination == _address(incoming.user)
        of_battles = select(func.max(sent.c.message_id)).where(theirs, sent.c.battle_id.is_not(None)).scalar_subquery()
        query = select(sent).where(theirs, sent.c.message_id > func.coalesce(of_battles, 0))
        for row in await self._database.rows(query.order_by(sent.c.message_id).limit(1)):
            told = Shown("over", row.message_id, delivered_at(row.message_id, row.sent_at))
            return incoming.written_at < told.at + lateness.REACTION_TIME or lateness.was_begun_before(incoming, told)
        return True
