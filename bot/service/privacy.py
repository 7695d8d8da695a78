"""Showing and erasing what is stored about one person."""

from functools import partial

from sqlalchemy import delete, select, update

from bot.display.message import Destination, Message
from bot.finding.offer import disclosed
from bot.leagues import personal_data
from bot.matches.actions import seating
from bot.matches.messages import accounts, quiet_news
from bot.runtime.refusal import Refused
from bot.runtime.workers import Payer
from bot.service.stats import ratings_of
from bot.service.wiring import Services
from bot.shipyard.library import as_files
from bot.storage.database import as_json
from bot.storage.schema import (
    dm_channels,
    held,
    inbox,
    libraries,
    outbox,
    quiet_times,
    ratings,
    results,
    sent,
    server_scenarios,
    typing,
)
from rules.basics.text import listed


async def disclose(services: Services, user: int) -> Message:
    designs, fleets = await services.libraries.look(user, as_files)
    listings = await services.battles.store.all_that_name(user)
    outcomes = await services.database.rows(select(results).where(results.c.user_id == user))
    texts = await services.database.column(select(held.c.text).where(held.c.user_id == user))
    leagues = await services.leagues.store.all_that_name(user)
    saved = select(*server_scenarios.c["guild_id", "name", "text"]).where(server_scenarios.c.user_id == user)
    data = {
        "user": user,
        "dm_channel": await services.dm_channels.of(user),
        "battles": [{**one._asdict(), "stage": str(one.stage), "open": one.open} for one in listings],
        "leagues": [await services.leagues.ask(one.id, personal_data.disclose, user) for one in leagues],
        "results": list(map(as_json, outcomes)),
        "ratings": await ratings_of(services.database, user),
        "designs": designs,
        "fleets": fleets,
        "saved_scenarios": list(map(as_json, await services.database.rows(saved))),
        "held_orders": texts,
        "quiet_times": quiet_news.as_data(await services.battles.quiet.of(user)),
        "typing_at": [one.at for one in await services.dm_orders.timing.typing_of(user)],
        "offers": [disclosed(one, user) for one in await services.finding.store.all_that_name(user)],
    }
    return await services.workers.run(Payer(user), accounts.disclosure, data)


async def erase(services: Services, user: int) -> Message:
    battles = services.battles
    if playing := await battles.store.of_user(user):
        ids = listed([str(listing.id) for listing in playing])
        raise Refused(f"First leave, concede or hand on your seat in battle {ids}. Nothing has been erased.")
    # Offers and leagues first, so that none opens another battle for them.
    await services.finding.forget(user)
    leagues = await services.leagues.store.all_that_name(user)
    for league in leagues:
        await services.leagues.act(league.id, partial(personal_data.forget, user=user), user)
    for listing in await battles.store.all_that_name(user):
        await battles.act(listing.id, partial(seating.forget, user=user), user)
    await services.database.run(
        *(delete(table).where(table.c.user_id == user) for table in (dm_channels, held, libraries, results)),
        # Their DMs stay marked as read, or a restart could read them again and bring back what was erased.
        update(inbox).where(inbox.c.user_id == user).values(user_id=0),
        update(server_scenarios).where(server_scenarios.c.user_id == user).values(user_id=None),
        delete(typing).where(typing.c.user_id == user),
        delete(ratings).where(ratings.c.user_id == user),
        delete(quiet_times).where(quiet_times.c.user_id == user),
        *(delete(table).where(table.c.destination == str(Destination("user", user))) for table in (outbox, sent)),
    )
    scrubbed = await services.scrubber.scrub()
    still_named = any(listing.open for listing in await battles.store.all_that_name(user))
    marks = [await services.leagues.ask(one.id, personal_data.keeps_a_mark, user) for one in leagues]
    return accounts.erased(scrubbed, still_a_veteran=still_named, marked_in_a_league=any(marks))
