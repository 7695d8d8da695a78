"""What each released format stored opens whole, plays on and verifies."""

import gzip
import json
import math
import sqlite3
import time
from contextlib import closing
from functools import partial
from operator import attrgetter

import msgspec
import pytest
from msgspec.json import Decoder
from sqlalchemy import func, select

from bot.display import routes
from bot.display.message import Message
from bot.display.routes import read_route
from bot.leagues.campaign import refitting
from bot.leagues.routes import FinishRefit
from bot.leagues.stored import read_league
from bot.matches.actions import advance, order_entry
from bot.matches.messages import lookups
from bot.matches.model.change import BattleReport
from bot.matches.model.terms import ServerSettings
from bot.matches.stored import read_history, read_match, write_match
from bot.runtime.durations import DAY
from bot.service.stats import ratings_of
from bot.service.wiring import Services
from bot.shipyard import routes as shipyard_routes
from bot.shipyard.library import Library
from bot.storage.schema import STORED_FORMAT, metadata, outbox
from rules.orders.sheet import as_text
from rules.referee.record import make_record, read_record
from rules.verify import verify
from tests.bot.club import IN_THIS_PROCESS, load_match
from tests.bot.service.harness import RED, FileSender, halfturn, open_services, play_out, play_to_the_end
from tests.bot.storage.release_club import CAMPAIGN, CHANNEL, GUILD, LEAGUE, PLAYERS, SIGNING_UP, concede, load_league
from tests.fixtures import FIXTURES
from tests.thoroughness import runs

RELEASED = sorted((FIXTURES / "released").iterdir())
RECORDS = {
    f"{release.name}/{path.name.removesuffix('.json.gz')}": path
    for release in RELEASED
    for path in sorted(release.rglob("*.json.gz"))
    if "scenarios" not in path.name
}


ROUTES = [
    kind
    for kind in (vars(routes) | vars(shipyard_routes)).values()
    if isinstance(kind, type) and issubclass(kind, routes.Route)
]

PLAYED_DIFFERENTLY_FROM = {
    # S8: a launched decoy may take its ship's id.
    "format-1/broods": ["1.plot"],
    "format-1/nebula": ["2.plot"],
    # T3 and O3: what defends, and what is left to auto fire.
    "format-1/every-system-0": ["2.fire1"],
    "format-1/every-system-1": ["4.fire2"],
    "format-1/every-system-2": ["1.fire1"],
}


def unpacked(path):
    return gzip.decompress(path.read_bytes())


async def restore(packed, database_url, tmp_path):
    (tmp_path / "old.db").write_bytes(unpacked(packed))
    assert (await halfturn(database_url, "restore", tmp_path / "old.db")).exit_code == 0


async def restored(packed, database_url, tmp_path, now=time.time):
    await restore(packed, database_url, tmp_path)
    return await open_services(database_url, FileSender(tmp_path / "posts"), now, IN_THIS_PROCESS)


async def final_record(services, battle):
    if (await load_match(services, battle)).live:
        await services.battles.act(battle, partial(advance.stop, cause="closed"))
    match, history = await load_match(services, battle), read_history(await services.battles.store.journal(battle))
    return read_record(msgspec.json.encode(make_record(match.seed, match.sealed_setup, history)).decode())


@pytest.mark.parametrize("name", RECORDS)
def test_a_released_record_replays_up_to_where_the_rules_have_changed(name):
    record = read_record(unpacked(RECORDS[name]).decode())
    verdict = verify(record)
    assert (verdict.faults, verdict.skipped[:1]) == ([], PLAYED_DIFFERENTLY_FROM.get(name, []))
    assert verdict.replayed + len(verdict.skipped) == len(record.resolutions)


async def test_the_first_database_opens_and_plays_on(database_url, tmp_path):
    services = await restored(RELEASED[0] / "database.db.gz", database_url, tmp_path)
    assert (await load_match(services, 1)).battle.sheet("red")
    assert await services.libraries.look(RED, attrgetter("fleets"))
    (tmp_path / "record.json").write_bytes((await play_out(services, 1)).upload.data)
    await services.close()
    assert (await halfturn(database_url, "verify", tmp_path / "record.json")).exit_code == 0


async def test_a_tutorial_in_mid_play_is_played_to_its_end(database_url, tmp_path):
    services = await restored(FIXTURES / "released/format-2/tutorial.db.gz", database_url, tmp_path)
    assert "Lantern" in (await services.battles.ask(1, lookups.panel, RED)).text
    while (match := await load_match(services, 1)).live:
        await services.battles.act(1, partial(order_entry.give, user=RED, text="ready"))
        await services.tasks.idle()
    assert "You win" in "".join(match.told.pages[-1].lines)
    assert verify(await final_record(services, 1)).faults == []
    await services.close()


@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.name)
async def test_every_scenario_opens_in_mid_turn_and_plays_on(release, database_url, tmp_path, monkeypatch):
    services = await restored(release / "scenarios.db.gz", database_url, tmp_path)
    await services.tasks.idle()
    assert await services.database.value(select(func.count()).select_from(outbox)) == 0, "its unsent mail is delivered"
    monkeypatch.setattr(services.outbox_worker, "deliver", lambda _: None)
    for name, stored in json.loads(unpacked(release / "scenarios.json.gz")).items():
        match = await load_match(services, stored["battle"])
        assert str(match.moment) == stored["moment"], name
        assert as_text(match.battle.view("red"), match.battle.sheet("red")) == stored["sheet"], name
        assert {
            key: [*ship.at, ship.heading, ship.velocity, ship.hull, ship.down, ship.stores.shots, ship.cloak.turns]
            for key, ship in match.battle.state.ships.items()
        } == stored["ships"], name
        assert [str(read_route(route, ROUTES)) for route in stored["routes"]] == stored["routes"], name
        # For the sake of time, only the oldest is played to its end.
        last_turn = runs(match.moment.turn, math.inf) if release == RELEASED[0] else match.moment.turn
        await play_to_the_end(services, match.id, last_turn)
        record = await final_record(services, match.id)
        verdict = verify(record)
        assert (record.commitment, verdict.faults) == (stored["commitment"], []), name
        assert not verdict.skipped or f"{release.name}/{name}" in PLAYED_DIFFERENTLY_FROM, name
    await services.close()


BODIES = {
    "battles": ("snapshot", lambda body: flattened(read_match(body))),
    "leagues": ("snapshot", read_league),
    "league_reports": ("body", Decoder(BattleReport).decode),
    "libraries": ("body", Decoder(Library).decode),
    "server_libraries": ("body", Decoder(Library).decode),
    "outbox": ("body", Decoder(Message).decode),
}
CLUBS = [path for release in RELEASED for path in release.glob("club.db.gz")]


def lost(old, new, path):
    """The paths of what the old JSON holds and the value read from it does not. Fields may have been added."""
    written = json.loads(msgspec.json.encode(new))
    if isinstance(new, msgspec.Struct) and isinstance(old, dict):
        # A field that has its default is not written.
        new = written | {field.encode_name: getattr(new, field.name) for field in msgspec.structs.fields(new)}
    if isinstance(new, dict) and isinstance(old, dict):
        named = {str(key): value for key, value in new.items()}
        return [gone for key in old for gone in lost(old[key], named.get(key), f"{path}/{key}")]
    if isinstance(new, list | tuple) and len(old) == len(new):
        return [gone for place, one in enumerate(old) for gone in lost(one, new[place], f"{path}/{place}")]
    return [] if old == written else [path]


def flattened(match):
    """As it is written back, but for its terms, whose defaults are left out."""
    return json.loads(write_match(match)) | {"terms": match.terms}


def old_rows(tmp_path, query):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        return connection.execute(query).fetchall()


@pytest.mark.parametrize("packed", CLUBS, ids=lambda path: path.parent.name)
async def test_every_stored_body_is_read_with_nothing_lost(packed, database_url, tmp_path):
    await restore(packed, database_url, tmp_path)
    services = Services(database_url, FileSender(tmp_path / "posts"), time.time, lanes=IN_THIS_PROCESS)
    await services.open()
    for name, (column, read) in BODIES.items():
        table = metadata.tables[name]
        [key] = table.primary_key
        before = old_rows(tmp_path, f"SELECT {column} FROM {name} ORDER BY {key.name}")
        after = await services.database.rows(select(table.c[column]).order_by(key))
        assert before, name
        for (old,), (new,) in zip(before, after, strict=True):
            assert lost(json.loads(old), read(new), name) == []
        if "format" in table.c:
            assert set(await services.database.column(select(table.c.format))) == {STORED_FORMAT}
    await services.close()


@pytest.mark.parametrize("packed", CLUBS, ids=lambda path: path.parent.name)
async def test_a_club_keeps_its_libraries_and_ratings_and_its_leagues_play_on(packed, database_url, tmp_path):
    (tmp_path / "old.db").write_bytes(unpacked(packed))
    [(stopped_at, unsent)] = old_rows(tmp_path, "SELECT max(created_at), count(*) FROM outbox")
    services = await restored(packed, database_url, tmp_path, lambda: stopped_at)
    await services.tasks.idle()
    assert unsent and not await services.database.rows(select(outbox.c.id)), "its unsent mail is delivered"
    assert await services.servers.settings(GUILD) == ServerSettings([CHANNEL], 2 * DAY, True, pace="turn")
    shared = await services.libraries.look(RED, attrgetter("shared"), GUILD)
    assert [one.name for one in (*shared.designs, *shared.fleets)] == ["Doorward", "Harbour watch"]
    [rating] = await ratings_of(services.database, RED)
    assert [(rating["mu"], rating["battles"])] == old_rows(
        tmp_path, f"SELECT mu, battles FROM ratings WHERE user_id = {RED}"
    )

    for player in (await load_league(services, CAMPAIGN)).view.refitting:
        finish = partial(refitting.finish, user=player.user, route=FinishRefit(CAMPAIGN, 2))
        await services.leagues.act(CAMPAIGN, finish, player.user)
    await services.tasks.idle()
    campaign = await load_league(services, CAMPAIGN)
    assert len(campaign.rounds) == 2 and all(pairing.battle for pairing in campaign.pairings)
    assert "Wren" in [ship.name for ship in campaign.entrant(RED).fleet]

    while undecided := (league := await load_league(services, LEAGUE)).undecided:
        await concede(services, undecided[0].battle)
    assert league.entrants[league.champion].user == min(PLAYERS)
    assert await services.leagues.store.new_id() == SIGNING_UP + 1
    await services.close()
