"""Whatever comes with a DM, its orders count or its writer is told that they did not."""

import pytest

from bot.commands.dm_files import MOST_FILES
from bot.display.text import manual_search
from bot.runtime.workers import Crew
from bot.shipyard import importing
from tests.bot.club import HOUR, InThisProcess

SHIP = b'name = "Mine"\nmass = 10\nhull = 3\nthrust = 2'


@pytest.mark.parametrize(
    ("files", "remark"),
    [
        ([("shot.png", b"\x89PNG\xff" * 300_000)], "turns 1 to port"),
        ([("plan.pdf", b"%PDF\xff")], "`plan.pdf` was not read"),
        ([("notes.txt", b"go left")], "not a fleet file"),
        ([("record.json", b'{"format": 1}')], "Nothing was imported"),
        ([("a.toml", SHIP)] * (MOST_FILES + 1), "None of the files was read"),
    ],
    ids=["screenshot", "binary", "text", "other json", "too many"],
)
async def test_orders_count_whatever_else_comes_with_them(club, files, remark):
    await club.begin()
    assert "turns 1 to port" in await club.dm(club.ann, "lantern P1", attachments=files)
    assert await club.sheet("red")
    assert remark in club.dms(club.ann)[-1].content


async def test_a_fleet_is_imported_beside_a_screenshot_and_a_picture_alone_is_answered(club):
    picture = ("shot.png", b"\x89PNG\xff")
    assert "Imported 1 design" in await club.dm(club.ann, "", attachments=[picture, ("mine.toml", SHIP)])
    assert "holds neither" in await club.dm(club.ann, "", attachments=[picture])


async def test_every_dm_that_is_too_fast_is_refused_out_loud(club, monkeypatch):
    monkeypatch.setattr("bot.app.ACTION_BURST", 1)
    monkeypatch.setattr("bot.app.ACTION_INTERVAL", HOUR)
    await club.restart()
    await club.dm(club.ann, "help")
    for text in ("lantern P1", "lantern P2", "ready"):
        answer = await club.dm(club.ann, text)
        assert ("did not count" in answer, text in answer) == (True, True)


async def test_a_later_update_of_an_edited_message_is_not_taken_for_an_edit(club):
    message = await club.ann.user.send_dm("hello")
    await club.ann.user.edit(message, "hello again")
    await club.env.advance_time(HOUR)
    answers = len(club.dms(club.ann))
    await club.env.bot.get_partial_messageable(message.channel.id).get_partial_message(message.id).pin()
    await club.env.settle()
    assert not any("An edit" in dm.content for dm in club.dms(club.ann)[answers:])


class Noting(InThisProcess):
    def __init__(self):
        self.ran = []

    def call(self, work, seconds):
        self.ran.append(work.func)
        return work()


async def test_files_and_searches_of_the_rules_are_examined_by_a_worker(club):
    worker = Noting()
    await club.restart(Crew([worker], [worker]))
    await club.dm(club.ann, "", attachments=[("message.txt", b"lantern P1")])
    await club.ann.slash(club.channel, "rules", topic="qx " * 2000)
    await club.ann.autocomplete(club.channel, "rules", "topic", "cloak")
    assert {importing.looks_like_a_fleet, manual_search.topic, manual_search.matching_topics} <= set(worker.ran)


async def test_a_design_in_plain_lines_is_imported_in_mid_battle_and_orders_stay_orders(club):
    await club.begin()
    lines = "Tern\nMass: 20\nHull: 6\nThrust: 4\nFTL\nPulse Torpedo"
    answer = await club.dm(club.ann, lines)
    assert ("Imported 1 design" in answer, "assumed: arc F" in answer) == (True, True)
    assert "Grasers" in await club.dm(club.ann, "", attachments=[("tern.txt", f"{lines}\n2 Grasers".encode())])
    assert "export the JSON" in await club.dm(club.ann, "https://example.com/ftShipBuilder/?ship=N4Ig")
    assert "turns 1 to port" in await club.dm(club.ann, "Ship: Lantern\nMove: P1")
