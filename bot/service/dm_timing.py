"""When a prompt reached a player, and when they were typing: what a message is judged late by."""

from sqlalchemy import ColumnElement, bindparam, delete, exists, func, select

from bot.display.message import Destination
from bot.matches.actions.lateness import DRAFT_LIFE
from bot.matches.model.incoming import Shown, Typing
from bot.matches.model.meeting import read_stage
from bot.storage.database import Database, replacing
from bot.storage.outbox_entries import queued_for
from bot.storage.schema import battles, dm_channels, inbox, outbox, sent, typing

_DISCORD_EPOCH = 1_420_070_400
_TYPING = select(typing.c.after_message, typing.c.typed_at).where(typing.c.user_id == bindparam("user"))
_AS_THEY_TYPE = select(
    exists().where(dm_channels.c.user_id == bindparam("user")),
    select(func.max(inbox.c.message_id)).where(inbox.c.user_id == bindparam("user")).scalar_subquery(),
    select(func.max(sent.c.message_id)).where(sent.c.message_id < bindparam("before")).scalar_subquery(),
)
_IN_THEIR_DMS = sent.c.destination == bindparam("address")
_IN_PUBLIC = sent.c.destination.startswith("channel:")


def _made_at(message_id: int) -> float:
    return ((message_id >> 22) + _DISCORD_EPOCH * 1000) / 1000


def _first_id_at(time: float) -> int:
    return int((time - _DISCORD_EPOCH) * 1000) << 22


def delivered_at(message_id: int, noted_at: float) -> float:
    """An id holds the time on Discord's clock, which also stamps the answer. The bot's note of it can be much later."""
    return min(_made_at(message_id), noted_at)


class DmTiming:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def note_typing(self, user: int, at: float) -> None:
        """`at` is in whole seconds. Word of it may come after the message that it was for, or after a later prompt."""
        before = _first_id_at(at + 1)
        [(is_known, their_last, our_last)] = await self._database.rows(_AS_THEY_TYPE, user=user, before=before)
        if is_known and our_last and (their_last or 0) < before:
            # A draft counts for that long on either side of its prompt.
            spent = delete(typing).where(typing.c.user_id == user, typing.c.typed_at < at - 2 * DRAFT_LIFE)
            await self._database.run(spent, *replacing(typing, user_id=user, after_message=our_last, typed_at=at))

    async def typing_of(self, user: int) -> tuple[Typing, ...]:
        return tuple(Typing(*row) for row in await self._database.rows(_TYPING, user=user))

    async def forget_typing(self, user: int) -> None:
        await self._database.run(delete(typing).where(typing.c.user_id == user))

    async def _first_of_the_window(self, battle: int, user: int, place: ColumnElement[bool]) -> Shown | None:
        stage = select(battles.c.stage).where(battles.c.id == battle).scalar_subquery()
        query = select(sent).where(sent.c.battle_id == battle, sent.c.moment == stage, place)
        address = str(Destination("user", user))
        for row in await self._database.rows(query.order_by(sent.c.message_id).limit(1), address=address):
            return Shown(read_stage(row.moment), row.message_id, delivered_at(row.message_id, row.sent_at))
        return None

    async def shown_anywhere(self, battle: int, user: int) -> Shown | None:
        return await self._first_of_the_window(battle, user, _IN_THEIR_DMS | _IN_PUBLIC)

    async def shown_by_dm(self, battle: int, user: int) -> Shown | None:
        """The thread's post stands for a DM that is not coming."""
        if shown := await self._first_of_the_window(battle, user, _IN_THEIR_DMS):
            return shown
        coming = exists().where(queued_for(str(Destination("user", user))), outbox.c.battle_id == battle)
        if await self._database.value(select(coming)):
            return None
        # It may have gone since the first look.
        return await self._first_of_the_window(battle, user, _IN_THEIR_DMS) or await self.shown_anywhere(battle, user)
