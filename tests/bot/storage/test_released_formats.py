"""What each released format stored opens whole, plays on and verifies."""

import gzip
import json
from operator import attrgetter

import pytest
from sqlalchemy import func, select

from bot.display import routes
from bot.display.routes import read_route
from bot.shipyard import routes as shipyard_routes
from bot.storage.schema import outbox
from rules.orders.sheet import as_text
from rules.referee.record import read_record
from rules.verify import verify
from tests.bot.club import load_match
from tests.bot.service.harness import RED, FileSender, halfturn, open_services, play_out
from tests.fixtures import FIXTURES

RELEASED = sorted((FIXTURES / "released").iterdir())
RECORDS = [path for release in RELEASED for path in sorted(release.rglob("*.json.gz")) if "scenarios" not in path.name]


ROUTES = [
    kind
    for kind in (vars(routes) | vars(shipyard_routes)).values()
    if isinstance(kind, type) and issubclass(kind, routes.Route)
]

PLAYED_DIFFERENTLY_FROM = {
    # S8: a launched decoy may take its ship's id.
    "broods.json.gz": ["1.plot"],
    "nebula.json.gz": ["2.plot"],
    # T3 and O3: what defends, and what is left to auto fire.
    "every-system-0.json.gz": ["2.fire1"],
    "every-system-1.json.gz": ["4.fire2"],
    "every-system-2.json.gz": ["1.fire1"],
}


def unpacked(path):
    return gzip.decompress(path.read_bytes())


async def restored(packed, database_url, tmp_path):
    (tmp_path / "old.db").write_bytes(unpacked(packed))
    assert (await halfturn(database_url, "restore", tmp_path / "old.db")).exit_code == 0
    return await open_services(database_url, FileSender(tmp_path / "posts"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.name)
def test_a_released_record_replays_up_to_where_the_rules_have_changed(path):
    record = read_record(unpacked(path).decode())
    verdict = verify(record)
    assert (verdict.faults, verdict.skipped[:1]) == ([], PLAYED_DIFFERENTLY_FROM.get(path.name, []))
    assert verdict.replayed + len(verdict.skipped) == len(record.resolutions)


async def test_the_first_database_opens_and_plays_on(database_url, tmp_path):
    services = await restored(RELEASED[0] / "database.db.gz", database_url, tmp_path)
    assert (await load_match(services, 1)).battle.sheet("red")
    assert await services.libraries.look(RED, attrgetter("fleets"))
    (tmp_path / "record.json").write_bytes((await play_out(services, 1)).upload.data)
    await services.close()
    assert (await halfturn(database_url, "verify", tmp_path / "record.json")).exit_code == 0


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
        record = read_record((await play_out(services, match.id)).upload.data.decode())
        verdict = verify(record)
        assert (record.commitment, verdict.faults) == (stored["commitment"], []), name
        assert not verdict.skipped or f"{name}.json.gz" in PLAYED_DIFFERENTLY_FROM, name
    await services.close()
