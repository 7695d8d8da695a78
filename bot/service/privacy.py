"""Showing and erasing what is stored about one person."""

from functools import partial

import msgspec
from sqlalchemy import delete, select

from bot.display.message import Button, Message, Upload, route
from bot.matches.model.change import Change
from bot.matches.model.match import COMPUTER
from bot.service.match_runner import MatchRunner
from bot.shipyard.library import Library
from bot.storage.outbox_entries import to_user
from bot.storage.schema import held, inbox, libraries, outbox, results, sent
from rules.basics.errors import InputError
from rules.basics.text import count, listed
from rules.files.design_file import write_design


async def disclose(battles: MatchRunner, library: Library, user: int) -> Message:
    database = battles.database
    listings = await battles.store.of_user(user, only_open=False, seated=False)
    outcomes = await database.rows(select(results).where(results.c.user_id == user))
    texts = await database.rows(select(held.c.text).where(held.c.user_id == user))
    data = {
        "user": user,
        "battles": [listing._asdict() for listing in listings],
        "results": [row._asdict() for row in outcomes],
        "designs": [write_design(design) for design in library.designs],
        "fleets": {fleet.name: [write_design(design) for design in fleet.ships] for fleet in library.fleets},
        "held_orders": [row.text for row in texts],
    }
    text = (
        f"I store your Discord id with {count(len(listings), 'battle')}, {count(len(outcomes), 'result')}, "
        f"{count(len(library.designs), 'design')} and {count(len(library.fleets), 'fleet')}, and the ids of our recent "
        "messages. The file holds it. Whoever runs this bot can read its database, secret orders included.\n"
        "Erasing cannot be undone. Battles stay without your id, and what is already posted in Discord stays there."
    )
    upload = Upload("halfturn-data.json", msgspec.json.format(msgspec.json.encode(data)))
    return Message(text, [[Button("Erase my data", route("erase", "ask"), "danger")]], upload=upload)


async def erase(battles: MatchRunner, user: int) -> Message:
    if playing := await battles.store.of_user(user):
        ids = listed([str(listing.id) for listing in playing])
        raise InputError(f"First leave, concede or hand on your seat in battle {ids}. Nothing has been erased.")
    for listing in await battles.store.of_user(user, only_open=False, seated=False):
        await battles.act(listing.id, partial(_forget, user=user))
    await battles.database.run(
        *(delete(table).where(table.c.user_id == user) for table in (held, inbox, libraries, results)),
        *(delete(table).where(table.c.destination == to_user(user)) for table in (outbox, sent)),
    )
    remembered = await battles.store.of_user(user, seated=False)
    caveat = " A battle that you once sat in keeps your id until it ends, so that you cannot join its other side."
    return Message("Your data is erased." + caveat * bool(remembered))


def _forget(change: Change, user: int) -> None:
    match = change.match
    match.organiser = COMPUTER if match.organiser == user else match.organiser
    match.closer = None if match.closer == user else match.closer
    match.reserved = {side: guest for side, guest in match.reserved.items() if guest != user}
    match.applicants.pop(user, None)
    match.declined = [other for other in match.declined if other != user]
    match.seats = [seat for seat in match.seats if seat.user != user]
    for seat in match.seats:
        seat.heir = None if seat.heir == user else seat.heir
