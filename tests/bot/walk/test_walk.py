"""A short walk, and proof that each of its checks catches a planted fault."""

import pytest
from sqlalchemy import delete

from bot.matches.model.views import Outgoing
from bot.service.deadlines import Deadlines
from bot.service.wiring import Services
from bot.storage.schema import outbox
from rules.battle import Battle
from tests.bot.walk import pursuits
from tests.bot.walk.journey import go, summary, wind_down
from tests.bot.walk.walk import WalkFailed, walking
from tests.thoroughness import runs


async def test_a_short_walk(tmp_path):
    async with walking(1, tmp_path) as walk:
        await go(walk, runs(450, 2000))
        await wind_down(walk)
    assert walk.events["kills"] and walk.losses.verified and walk.pictures.checked and walk.wire.injected, summary(walk)


async def test_a_seed_repeats_its_walk(tmp_path_factory):
    trails = []
    for _ in range(2):
        async with walking(2, tmp_path_factory.mktemp("walk")) as walk:
            await go(walk, 40)
            trails.append((list(walk.trail), walk.ledger.rows("SELECT * FROM battles")))
    assert trails[0] == trails[1]


def a_handler_that_raises(monkeypatch):
    monkeypatch.setattr("bot.matches.messages.order_replies.echoed", lambda *_: 1 / 0)


def a_battle_that_is_not_woken(monkeypatch):
    monkeypatch.setattr(Deadlines, "note", lambda *_: None)


def a_picture_for_the_other_side(monkeypatch):
    tell = Outgoing.tell

    def tell_everyone(bag, _, message):
        for seat in bag.match.players:
            tell(bag, seat, message)

    monkeypatch.setattr(Outgoing, "tell", tell_everyone)


def mail_that_is_dropped(monkeypatch):
    def drop(services, _):
        services.tasks.start(services.database.run(delete(outbox)))

    monkeypatch.setattr(Services, "_deliver", drop)


def orders_that_another_side_wipes(monkeypatch):
    write = Battle.write

    def wiping(battle, side, *arguments, **options):
        battle.sheets = {side: battle.sheet(side)}
        return write(battle, side, *arguments, **options)

    monkeypatch.setattr(Battle, "write", wiping)


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("plant", "verdict"),
    [
        (a_handler_that_raises, "error logged: A request failed"),
        (a_battle_that_is_not_woken, r"stall: battle \d+ is overdue"),
        (a_picture_for_the_other_side, "wrong side: .* went to"),
        (mail_that_is_dropped, r"lost: message \d+"),
        (orders_that_another_side_wipes, r"lost: \w+'s orders"),
    ],
)
async def test_a_planted_fault_fails_the_walk(tmp_path, monkeypatch, plant, verdict):
    plant(monkeypatch)
    with pytest.raises(WalkFailed, match=rf"(?s)^Seed 3 failed at step \d+, after:\n.*\n{verdict}"):
        async with walking(3, tmp_path) as walk:
            await go(walk, 500, {pursuits.play: 1})
