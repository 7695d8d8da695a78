"""Run once when a new format is released: python -m tests.bot.storage.make_release_fixture"""

import asyncio
import gzip
import json
import random
import re
import tempfile
from functools import partial
from pathlib import Path

from bot.display.message import Note
from bot.display.taps import PagePath
from bot.matches import fog
from bot.matches.actions import lobby, order_entry
from bot.matches.messages import lookups, prompts
from bot.matches.model.incoming import Incoming
from bot.matches.model.meeting import Venue
from bot.matches.model.terms import Terms
from bot.shipyard.importing import import_fleets
from bot.storage.backup import back_up
from bot.storage.schema import STORED_FORMAT
from rules.captain.commanders import captain
from rules.files.scenario import Scenario
from rules.files.stock import stock_scenarios
from rules.orders.sheet import as_text
from tests.bot.club import IN_THIS_PROCESS, load_match
from tests.bot.service.harness import RED, FileSender, open_services, seat_both
from tests.bot.storage.release_club import make_club
from tests.fixtures import FIXTURES
from tests.rules.chaos import random_orders, random_setup


def contenders():
    """Every stock scenario under the captain, and fleets that carry every system under random orders."""
    for name, scenario in stock_scenarios().items():
        yield name, scenario, captain
    for seed in range(3):
        rng = random.Random(seed)
        yield f"every-system-{seed}", Scenario("Every system", "", random_setup(rng), 2), partial(random_orders, rng)


def seat_everyone(change):
    seat_both(change)
    while not change.match.battle:
        lobby.add_computer(change, RED)


async def play(services, scenario, commander, thread, last_turn):
    """To the first mid-turn window of `last_turn` that waits for red, or else to the end."""
    opened = await services.battles.create(Terms(scenario, deadline=None), Venue(1, 2, thread), RED, seat_everyone)
    while (match := await load_match(services, opened.listing.id)).live:
        state = match.battle.state
        if state.turn >= last_turn and state.window in ("fire1", "adjust") and match.seats[0] in match.owing:
            break
        for seat in match.owing:
            for text in (commander(match.battle.view(seat.side)) + "\nunready", "ready"):
                await services.battles.act(match.id, partial(order_entry.give, user=seat.user, text=text))
        await services.tasks.idle()
    return match


def leave_orders_and_mail(change, commander):
    match, seat = change.match, change.match.seats[0]
    text = commander(match.battle.view(seat.side)) + "\nall auto on\nfire2: all hold"
    order_entry.give(change, RED, text)
    change.answers_dm = Incoming(match.id, RED, text, change.now)


def as_it_stands(match, posts):
    view = match.battle.view("red")
    thread = "\n".join(post["text"] for post in posts if post["to"] == f"channel:{match.venue.thread}")
    reader = fog.reader(match, RED)
    rows = [*prompts.buttons(reader.match), *lookups.panel(reader, PagePath()).rows]
    return {
        "battle": match.id,
        "moment": str(match.moment),
        "commitment": re.search(r"Commitment: (\w+)", thread)[1],
        "sheet": as_text(view, match.battle.sheet("red")),
        "ships": {
            key: [*ship.at, ship.heading, ship.velocity, ship.hull, ship.down, ship.stores.shots, ship.cloak.turns]
            for key, ship in match.battle.state.ships.items()
        },
        "routes": [item.route for row in rows for item in row if not isinstance(item, Note)],
    }


async def make(scratch, folder):
    sender = FileSender(scratch / "posts")
    services = await open_services(f"sqlite:///{scratch / 'live.db'}", sender, lanes=IN_THIS_PROCESS)
    (folder / "records").mkdir(parents=True)
    live = {}
    for number, (name, scenario, commander) in enumerate(contenders()):
        finished = await play(services, scenario, commander, 2 * number + 10, 999)
        record = (await services.battles.replay(finished.id, None, RED)).upload.data
        (folder / "records" / f"{name}.json.gz").write_bytes(gzip.compress(record))
        live[name] = await play(services, scenario, commander, 2 * number + 11, 3), commander
    await services.libraries.edit(
        RED, partial(import_fleets, texts=[(FIXTURES / "fleet.toml").read_text(encoding="utf-8")])
    )
    await services.tasks.close(5)
    expected = {}
    for name, (match, commander) in live.items():
        await services.battles.act(match.id, partial(leave_orders_and_mail, commander=commander))
        expected[name] = as_it_stands(await load_match(services, match.id), sender.posts)
    await back_up(services.database, scratch / "scenarios.db")
    await services.close()
    (folder / "scenarios.db.gz").write_bytes(gzip.compress((scratch / "scenarios.db").read_bytes()))
    (folder / "scenarios.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode()))
    (folder / "club.db.gz").write_bytes(gzip.compress((await make_club(scratch)).read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(Path(scratch), FIXTURES / "released" / f"format-{STORED_FORMAT}"))
