"""Run once when a new format is released: python -m tests.storage.make_release_fixture"""

import asyncio
import gzip
import tempfile
from functools import partial
from pathlib import Path

from bot.service import lobby, ordering, seating
from bot.service.match import Place, Terms
from bot.shipyard.importing import import_fleets
from bot.storage.backup import back_up
from bot.storage.schema import STORED_FORMAT
from rules.captain.commanders import captain
from rules.files.stock import stock_scenario
from tests.storage.harness import BLUE, RED, FileSender, open_hub, start_duel

FIXTURES = Path(__file__).parents[1] / "fixtures"


async def play(hub, battle, until):
    while (match := await hub.battles.read(battle)).moment != until:
        for seat in match.owing:
            text = captain(match.battle.view(seat.side)) + "\nready"
            await hub.battles.act(battle, partial(ordering.give, user=seat.user, text=text))
        await hub.tasks.idle()
    return match


def seat_both(change):
    lobby.open_lobby(change, None, None, False)
    seating.join(change, BLUE, None)


async def make(scratch):
    """A carrier battle in mid-turn with orders written and mail unsent, a finished duel, and a library."""
    sender = FileSender(scratch / "posts")
    hub = await open_hub(f"sqlite:///{scratch / 'live.db'}", sender)
    await hub.battles.create(Terms(stock_scenario("carriers"), deadline=None), Place(1, 2, 3), RED, seat_both)
    await play(hub, 1, "4.adjust")
    record = (await hub.battles.replay(await play(hub, await start_duel(hub), "over"), None)).upload.data
    await hub.libraries.edit(RED, partial(import_fleets, texts=[(FIXTURES / "fleet.toml").read_text(encoding="utf-8")]))
    await hub.tasks.close(5)
    await hub.battles.act(
        1, lambda change: change.tell(change.match.seats[0], ordering.give(change, RED, "all auto on; all hold"))
    )
    await back_up(hub.database, scratch / "database.db")
    await hub.close()
    return (scratch / "database.db").read_bytes(), record


if __name__ == "__main__":
    folder = FIXTURES / "released" / f"format-{STORED_FORMAT}"
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in zip(("database.db", "record.json"), asyncio.run(make(Path(scratch))), strict=True):
            (folder / f"{name}.gz").write_bytes(gzip.compress(data))
