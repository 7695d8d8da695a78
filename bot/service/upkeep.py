"""The chores: clearing old rows, and keeping threads open."""

from sqlalchemy import Text, cast, delete, select

from bot.display.message import Destination
from bot.matches.messages import listings
from bot.runtime.durations import DAY
from bot.service.league_store import STANDINGS_SLOT
from bot.service.match_runner import MatchRunner
from bot.storage.database import Database
from bot.storage.schema import battles, held, inbox, leagues, outbox, sent, typing

QUIET_THREAD = 6 * DAY
"""Discord archives one after seven days, and then refuses its commands and buttons."""
KEPT_FOR = 30 * DAY
UNREAD_SINCE = "unread since"
"""The setting that says from when DMs are still to be read. The heartbeat moves on before everyone's are."""


async def clear_old_rows(database: Database, now: float) -> None:
    before = now - KEPT_FOR
    # Those that are yet to be read again must be known, or their orders would count twice.
    read_before = min(before, await database.setting(UNREAD_SINCE, float) or before)
    still_open = select(battles.c.id).where(battles.c.open)
    standings = select(STANDINGS_SLOT + cast(leagues.c.id, Text)).where(leagues.c.stage != "over")
    of_no_open_battle = sent.c.battle_id.is_(None) | sent.c.battle_id.not_in(still_open)
    of_no_open_league = sent.c.slot.is_(None) | sent.c.slot.not_in(standings)
    await database.run(
        delete(inbox).where(inbox.c.read_at < read_before),
        delete(typing).where(typing.c.typed_at < now - DAY),
        delete(held).where(held.c.created_at < before),
        delete(outbox).where(outbox.c.failure.is_not(None), outbox.c.created_at < before),
        delete(sent).where(sent.c.sent_at < before, of_no_open_battle, of_no_open_league),
    )


async def keep_threads_open(battles: MatchRunner) -> None:
    for listing in await battles.store.with_quiet_threads(battles.now() - QUIET_THREAD):
        message = await battles.look(listing.id, listings.still_open)
        if listing.thread_id and message:
            await battles.post(Destination("channel", listing.thread_id), message, listing.id)
