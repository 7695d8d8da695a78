"""Orders by DM. Each is read once, and lands only in the battle and window that it was written for."""

from functools import partial

from sqlalchemy import Executable, delete, func, select

from bot.display.message import Destination, Message
from bot.display.text.help import NO_BATTLE
from bot.display.text.markup import escape
from bot.matches.actions import order_entry, reach
from bot.matches.actions.late_orders import Shown
from bot.matches.messages import listings, refusals
from bot.matches.model.change import Incoming
from bot.matches.model.happenings import HeldOrders
from bot.matches.model.match import Stage, read_stage
from bot.runtime.tasks import Locks
from bot.service.match_runner import MatchRunner
from bot.service.match_store import keep_held, mark_read
from bot.storage.schema import held, inbox, outbox, sent
from rules.basics.errors import InputError
from rules.basics.moments import Moment
from rules.orders.grammar import check_length


class DmOrders:
    def __init__(self, battles: MatchRunner) -> None:
        self._battles, self._database = battles, battles.database
        self._locks = Locks()

    async def already_read(self, message_id: int) -> bool:
        return (
            await self._database.value(select(inbox.c.message_id).where(inbox.c.message_id == message_id)) is not None
        )

    async def answer(self, incoming: Incoming, message: Message | None, *statements: Executable) -> None:
        await self._battles.write_to(incoming.user, message, mark_read(incoming, self._battles.now()), *statements)

    async def note_open_dms(self, user: int) -> None:
        """Someone who writes can be written to."""
        refused = (outbox.c.destination == str(Destination("user", user))) & outbox.c.failure.is_not(None)
        if await self._database.value(select(outbox.c.id).where(refused).limit(1)):
            for listing in await self._battles.store.of_user(user):
                await self._battles.act(listing.id, partial(reach.note_open_dms, user=user), user)
            await self._database.run(delete(outbox).where(refused))

    async def receive(self, incoming: Incoming) -> None:
        async with self._locks(incoming.user):
            if await self.already_read(incoming.id):
                return
            try:
                await self._route(incoming)
            except InputError as error:
                await self.answer(incoming, Message(escape(str(error))))

    async def _route(self, incoming: Incoming) -> None:
        check_length(incoming.text)
        query = select(sent.c.battle_id, sent.c.moment).where(sent.c.message_id == incoming.reply_to)
        replied = await self._database.rows(query) if incoming.reply_to else []
        if replied and replied[0].battle_id:
            await self._take(incoming, replied[0].battle_id, replied[0].moment and read_stage(replied[0].moment))
            return
        mine = await self._battles.store.of_user(incoming.user)
        live = [listing for listing in mine if listing.stage != "lobby"]
        # It may answer a battle that ended a moment ago.
        about = select(sent.c.battle_id).where(
            sent.c.destination == str(Destination("user", incoming.user)), sent.c.battle_id.is_not(None)
        )
        last_heard_of = await self._database.value(about.order_by(sent.c.message_id.desc()).limit(1))
        if len(live) == 1 and last_heard_of in (None, *(listing.id for listing in mine)) and not incoming.reply_to:
            await self._take(incoming, live[0].id, None)
        elif live:
            orders = HeldOrders.of(incoming.user, incoming.text)
            await self.answer(
                incoming, listings.which_for_orders(orders, live), *keep_held(orders, self._battles.now())
            )
        else:
            await self.answer(incoming, Message(listings.NOT_BEGUN if mine else NO_BATTLE))

    async def _last_shown(self, user: int, battle_id: int) -> Shown | None:
        first = func.min(sent.c.message_id)
        query = select(sent.c.moment, first, func.min(sent.c.sent_at)).group_by(sent.c.moment).order_by(first.desc())
        theirs = (sent.c.battle_id == battle_id) & (sent.c.destination == str(Destination("user", user)))
        rows = await self._database.rows(query.where(theirs).limit(1))
        return Shown(read_stage(rows[0][0]), *rows[0][1:]) if rows else None

    async def _take(self, incoming: Incoming, battle_id: int, replied_in: Stage | None) -> None:
        newest = await self._database.value(
            select(func.max(inbox.c.message_id)).where(inbox.c.user_id == incoming.user)
        )
        deed = partial(
            order_entry.give_by_dm,
            incoming=incoming,
            replied_in=replied_in,
            shown=await self._last_shown(incoming.user, battle_id),
            overtaken=incoming.id < (newest or 0),
        )
        await self._battles.act(battle_id, deed, incoming.user)

    async def use_held(self, user: int, token: str, battle_id: int, moment: Moment) -> Message:
        async with self._locks(user):
            text = await self._database.value(select(held.c.text).where(held.c.token == token, held.c.user_id == user))
            if text is None:
                raise InputError(refusals.HELD_ORDERS_GONE)
            deed = partial(order_entry.use_held, held=HeldOrders(token, user, text), moment=moment)
            return await self._battles.act(battle_id, deed, user)

    async def drop_held(self, user: int, token: str) -> None:
        await self._database.run(delete(held).where(held.c.token == token, held.c.user_id == user))
