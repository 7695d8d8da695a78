"""Orders by DM. Each is read once, and lands only in the battle and window that it was written for."""

from functools import partial
from typing import NamedTuple

from sqlalchemy import Executable, delete, func, insert, select

from bot.display.message import Button, Message, Row, route
from bot.display.text.help import NO_BATTLE
from bot.display.text.markup import code, escape
from bot.matches.actions import order_entry, seating
from bot.matches.model.change import Change
from bot.matches.model.match import Match, Seat
from bot.runtime.tasks import Locks
from bot.service.match_runner import MatchRunner
from bot.service.match_store import Listing
from bot.storage.outbox_entries import to_user
from bot.storage.schema import held, inbox, outbox, sent
from rules.basics.errors import InputError
from rules.orders.grammar import check_length


class Incoming(NamedTuple):
    id: int
    user: int
    text: str
    written_at: float
    reply_to: int | None = None


class _Shown(NamedTuple):
    moment: str
    message_id: int
    at: float


def _for_a_closed_window(
    match: Match, seat: Seat, incoming: Incoming, replied_in: str | None, shown: _Shown | None
) -> bool:
    if match.moment.startswith("deploy"):
        return False
    if replied_in:
        return replied_in != match.moment
    if shown and shown.moment == match.moment and shown.message_id < incoming.id:
        return order_entry.written_too_soon(match, seat, incoming.written_at, shown.at)
    # The player had not been sent this window, but may have come to it through the thread.
    return seat.acted_in != match.moment or incoming.written_at < match.clock.opened_at


class DmOrders:
    def __init__(self, battles: MatchRunner) -> None:
        self._battles, self._database = battles, battles.database
        self._locks = Locks()

    async def already_read(self, message_id: int) -> bool:
        return (
            await self._database.value(select(inbox.c.message_id).where(inbox.c.message_id == message_id)) is not None
        )

    def _mark_read(self, incoming: Incoming) -> Executable:
        return insert(inbox).values(message_id=incoming.id, user_id=incoming.user, read_at=self._battles.now())

    async def answer(self, incoming: Incoming, message: Message | None, *statements: Executable) -> None:
        await self._battles.write_to(incoming.user, message, self._mark_read(incoming), *statements)

    async def note_open_dms(self, user: int) -> None:
        """Someone who writes can be written to."""
        refused = (outbox.c.destination == to_user(user)) & outbox.c.failure.is_not(None)
        if await self._database.value(select(outbox.c.id).where(refused).limit(1)):
            for listing in await self._battles.store.of_user(user):
                await self._battles.act(listing.id, partial(seating.note_open_dms, user=user))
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
            await self._take(incoming, replied[0].battle_id, replied[0].moment)
            return
        mine = await self._battles.store.of_user(incoming.user)
        live = [listing for listing in mine if listing.stage != "lobby"]
        # It may answer a battle that ended a moment ago.
        about = select(sent.c.battle_id).where(
            sent.c.destination == to_user(incoming.user), sent.c.battle_id.is_not(None)
        )
        last_heard_of = await self._database.value(about.order_by(sent.c.message_id.desc()).limit(1))
        if len(live) == 1 and last_heard_of in (None, *(listing.id for listing in mine)) and not incoming.reply_to:
            await self._take(incoming, live[0].id, None)
        elif live:
            await self._ask_which(incoming, live)
        else:
            await self.answer(incoming, Message("Your battle has not begun yet." if mine else NO_BATTLE))

    async def _ask_which(self, incoming: Incoming, live: list[Listing]) -> None:
        token, statement = order_entry.keep(incoming.user, incoming.text, self._battles.now())
        choices: Row = [
            Button(f"{one.id}: {one.title}", route("use", token, one.id, one.stage), "primary") for one in live
        ]
        choices.append(Button("Drop them", route("drop", token)))
        text = "Which battle is this for? It is **not applied** yet. Replying to a battle's message saves this step.\n"
        text += code(incoming.text, 1500)
        await self.answer(
            incoming, Message(text, [choices[n : n + 3] for n in range(0, min(15, len(choices)), 3)]), statement
        )

    async def _last_shown(self, user: int, battle_id: int) -> _Shown | None:
        """The first message of the latest window that the user has been sent."""
        first = func.min(sent.c.message_id)
        query = select(sent.c.moment, first, func.min(sent.c.sent_at)).group_by(sent.c.moment).order_by(first.desc())
        theirs = (sent.c.battle_id == battle_id) & (sent.c.destination == to_user(user))
        rows = await self._database.rows(query.where(theirs).limit(1))
        return _Shown(*rows[0]) if rows else None

    async def _take(self, incoming: Incoming, battle_id: int, replied_in: str | None) -> None:
        user, text = incoming.user, incoming.text
        shown = await self._last_shown(user, battle_id)
        newest_read = await self._database.value(select(func.max(inbox.c.message_id)).where(inbox.c.user_id == user))

        def take(change: Change) -> None:
            seat = change.match.commander(user)
            seat.dm_closed = False
            if incoming.id < (newest_read or 0):
                answer = order_entry.hold(change, user, text, "That reached me after a later message of yours")
            elif _for_a_closed_window(change.match, seat, incoming, replied_in, shown):
                answer = order_entry.hold(change, user, text)
            else:
                answer = order_entry.give(change, user, text)
            change.tell(seat, answer)
            change.statements.append(self._mark_read(incoming))

        await self._battles.act(battle_id, take)

    async def use_held(self, user: int, token: str, battle_id: int, moment: str) -> Message:
        async with self._locks(user):
            mine = (held.c.token == token) & (held.c.user_id == user)
            text = await self._database.value(select(held.c.text).where(mine))
            if text is None:
                raise InputError("Those orders have already been used or dropped.")

            def use(change: Change) -> Message:
                change.statements.append(delete(held).where(mine))
                return (order_entry.give if moment == change.match.moment else order_entry.hold)(change, user, text)

            return await self._battles.act(battle_id, use)

    async def drop_held(self, user: int, token: str) -> None:
        await self._database.run(delete(held).where(held.c.token == token, held.c.user_id == user))
