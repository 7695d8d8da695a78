"""Renames and archives a battle's thread, as an outbox row asks."""

import logging
from collections.abc import Awaitable

import msgspec
from sqlalchemy import bindparam, exists, select

from bot.delivery.sender import Rejected, Sender, Unreachable
from bot.display.message import Destination
from bot.display.text.thread_names import ThreadState
from bot.storage.database import AnyRow, Database
from bot.storage.outbox_entries import THREAD_STATE, queued_for
from bot.storage.schema import battles, outbox

log = logging.getLogger(__name__)

_ANOTHER_BATTLE = select(
    exists().where(battles.c.thread_id == bindparam("thread"), battles.c.id != bindparam("battle"))
)


async def _if_allowed(change: Awaitable[None]) -> None:
    """The thread may be deleted or locked, or its name refused. Its battle loses nothing by that."""
    try:
        await change
    except (Rejected, Unreachable) as error:
        log.info("A thread could not be renamed or archived: %s", error)


async def _still_holds(database: Database, state: ThreadState, thread: int, row: AnyRow) -> bool:
    """Not if a later one is queued, nor a verdict while another battle goes on in the thread."""
    queues = queued_for(row.destination) | queued_for(str(Destination("channel", thread)))
    outdated = exists().where(queues, outbox.c.slot == THREAD_STATE, outbox.c.id > row.id)
    in_use = exists().where(battles.c.thread_id == thread, battles.c.open)
    return not await database.value(select(outdated | in_use if state.verdict else outdated))


async def tend_thread(database: Database, sender: Sender, thread: int, row: AnyRow) -> None:
    state = msgspec.json.decode(row.body, type=ThreadState)
    is_reused = await database.value(_ANOTHER_BATTLE, thread=thread, battle=row.battle_id)
    if is_reused and not state.verdict:
        await _if_allowed(sender.set_archived(thread, False))
    if (state.title or state.verdict or is_reused) and await _still_holds(database, state, thread, row):
        await _if_allowed(sender.rename(thread, state.name_after))
    # Asked again, since a rename can wait for minutes.
    if state.archived and await _still_holds(database, state, thread, row):
        await _if_allowed(sender.set_archived(thread, True))
