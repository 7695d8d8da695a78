"""Showing and erasing what is stored about one person."""

from functools import partial

import msgspec
from sqlalchemy import delete, select

from bot.display.message import Destination, Message
from bot.matches.actions import seating
from bot.matches.messages import accounts, refusals
from bot.service.library_store import LibraryStore
from bot.service.match_runner import MatchRunner
from bot.shipyard.library import as_files
from bot.storage.schema import held, inbox, libraries, outbox, results, sent
from rules.basics.errors import InputError


async def disclose(battles: MatchRunner, shelves: LibraryStore, user: int) -> Message:
    designs, fleets = await shelves.look(user, as_files)
    database = battles.database
    listings = await battles.store.of_user(user, only_open=False, seated=False)
    outcomes = await database.rows(select(results).where(results.c.user_id == user))
    texts = await database.rows(select(held.c.text).where(held.c.user_id == user))
    data = {
        "user": user,
        "battles": [{**one._asdict(), "stage": str(one.stage), "open": one.open} for one in listings],
        "results": [row._asdict() for row in outcomes],
        "designs": designs,
        "fleets": fleets,
        "held_orders": [row.text for row in texts],
    }
    file = msgspec.json.format(msgspec.json.encode(data))
    return accounts.disclosure(len(listings), len(outcomes), len(designs), len(fleets), file)


async def erase(battles: MatchRunner, user: int) -> Message:
    if playing := await battles.store.of_user(user):
        raise InputError(refusals.still_seated([listing.id for listing in playing]))
    for listing in await battles.store.of_user(user, only_open=False, seated=False):
        await battles.act(listing.id, partial(seating.forget, user=user), user)
    await battles.database.run(
        *(delete(table).where(table.c.user_id == user) for table in (held, inbox, libraries, results)),
        *(delete(table).where(table.c.destination == str(Destination("user", user))) for table in (outbox, sent)),
    )
    return accounts.erased(still_a_veteran=bool(await battles.store.of_user(user, seated=False)))
