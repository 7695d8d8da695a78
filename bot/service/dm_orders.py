"""Orders by DM. Each is read once, and lands only in the battle and window that it was written for."""

from functools import partial
from typing import NamedTuple

from sqlalchemy import Executable, bindparam, delete, exists, func, select

from bot.display.message import Destination, Message
from bot.display.text.help import NO_BATTLE
from bot.display.text.markup import escape
from bot.display.text.reasons import worded
from bot.matches.actions import order_entry, undeliverable
from bot.matches.actions.late_orders import Shown
from bot.matches.messages import listings, refusals
from bot.matches.model.happenings import HeldOrders, Incoming
from bot.matches.model.meeting import Stage, read_stage
from bot.runtime.refusal import Refused
from bot.runtime.tasks import Locks
from bot.service.match_runner import MatchRunner
from bot.service.match_store import keep_held, mark_read
from bot.storage.outbox_entries import set_aside_for
from bot.storage.schema import dm_channels, held, inbox, outbox, sent
from rules.basics.errors import InputError
from rules.basics.moments import Moment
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
_LAST_SHOWN = (
    select(sent.c.moment, func.min(sent.c.message_id), func.min(sent.c.sent_at))
    .where(_THEIRS, sent.c.battle_id == bindparam("battle"))
    .group_by(sent.c.moment)
    .order_by(func.min(sent.c.message_id).desc())
    .limit(1)
)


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
    def __init__(self, battles: MatchRunner) -> None:
        self._battles, self._database = battles, battles.database
        self._locks = Locks()

    async def correspondence(self, incoming: Incoming) -> Correspondence:
        user = incoming.user
        [row] = await self._database.rows(_CORRESPONDENCE, message=incoming.id, user=user, address=_address(user))
        return Correspondence(*row)

    async def answer(self, incoming: Incoming, message: Message | None, *statements: Executable) -> None:
        await self._battles.write_to(incoming.user, message, mark_read(incoming, self._battles.now()), *statements)

    async def was_sent(self, message_id: int) -> bool:
        return bool(await self._database.value(select(exists().where(sent.c.message_id == message_id))))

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
        query = select(sent.c.battle_id, sent.c.moment).where(sent.c.message_id == incoming.reply_to)
        replied = await self._database.rows(query) if incoming.reply_to else []
        if replied and replied[0].battle_id:
            await take(replied[0].battle_id, replied[0].moment and read_stage(replied[0].moment))
            return
        mine = await self._battles.store.of_user(incoming.user)
        live = [listing for listing in mine if listing.stage != "lobby"]
        # It may answer a battle that ended a moment ago.
        current = so_far.last_heard_of in (None, *(listing.id for listing in mine))
        if len(live) == 1 and current and not incoming.reply_to:
            await take(live[0].id, None)
        elif live:
            orders = HeldOrders.of(incoming.user, incoming.text)
            question = listings.which_for_orders(orders, live)
            await self.answer(incoming, question, *keep_held(orders, self._battles.now()))
        else:
            await self.answer(incoming, Message(listings.NOT_BEGUN if mine else NO_BATTLE))

    async def _last_shown(self, user: int, battle_id: int) -> Shown | None:
        rows = await self._database.rows(_LAST_SHOWN, address=_address(user), battle=battle_id)
        return Shown(read_stage(rows[0][0]), *rows[0][1:]) if rows else None

    async def _take(self, incoming: Incoming, battle_id: int, replied_in: Stage | None, overtaken: bool) -> None:
        action = partial(
            order_entry.give_by_dm,
            incoming=incoming,
            replied_in=replied_in,
            shown=await self._last_shown(incoming.user, battle_id),
            overtaken=overtaken,
        )
        await self._battles.act(battle_id, action, incoming.user)

    async def use_held(self, user: int, token: str, battle_id: int, moment: Moment) -> Message:
        async with self._locks(user):
            text = await self._database.value(select(held.c.text).where(held.c.token == token, held.c.user_id == user))
            if text is None:
                raise Refused(refusals.HELD_ORDERS_GONE)
            action = partial(order_entry.use_held, held=HeldOrders(token, user, text), moment=moment)
            return await self._battles.act(battle_id, action, user)

    async def drop_held(self, user: int, token: str) -> None:
        await self._database.run(delete(held).where(held.c.token == token, held.c.user_id == user))
