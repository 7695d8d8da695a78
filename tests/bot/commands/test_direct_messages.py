"""Whatever comes with a DM, its orders count or its writer is told that they did not."""

import discord
import pytest

from bot.commands.direct_messages import MOST_FILES
from bot.display.text import manual_search
from bot.runtime.workers import Lanes
from bot.shipyard import pasting
from bot.storage import heartbeat
from tests.bot.club import HOUR, InThisProcess, new_bot
from tests.fixtures import FIXTURES

SHIP = b'name = "Mine"\nmass = 10\nhull = 3\nthrust = 2'
SCENARIO = """name = "Picket"
table = [96, 72]
ship = [{ side = "red", design = "Lancer" }, { side = "blue", design = "Kiln" }]
"""
CURLED = SCENARIO.replace('"', "”")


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
    await club.restart(Lanes([worker], [worker]))
    await club.dm(club.ann, "", attachments=[("message.txt", b"lantern P1")])
    await club.ann.slash(club.channel, "rules", topic="qx " * 2000)
    await club.ann.autocomplete(club.channel, "rules", "topic", "cloak")
    assert {pasting.recognise, manual_search.topic, manual_search.matching_topics} <= set(worker.ran)


async def test_a_design_in_plain_lines_is_imported_in_mid_battle_and_orders_stay_orders(club):
    await club.begin()
    lines = "Tern\nMass: 20\nHull: 6\nThrust: 4\nFTL\nPulse Torpedo"
    answer = await club.dm(club.ann, lines)
    assert ("Imported 1 design" in answer, "assumed: arc F" in answer) == (True, True)
    assert "Phasers" in await club.dm(club.ann, "", attachments=[("tern.txt", f"{lines}\n2 Phasers".encode())])
    assert "export the JSON" in await club.dm(club.ann, "https://example.com/ftShipBuilder/?ship=N4Ig")
    assert "turns 1 to port" in await club.dm(club.ann, "Ship: Lantern\nMove: P1")


async def test_a_scenario_is_checked_and_handed_back_as_a_file_that_starts_a_battle(club):
    await club.begin()
    for text in (SCENARIO, f"```toml\n{SCENARIO}```", f"All +2 on this?\n```\n{CURLED}```\nready"):
        assert "That is a scenario, Picket, and I find no fault" in await club.dm(club.ann, text)
    handed_back = await club.dms(club.ann)[-1].attachments[0].read()
    for name in ("picket.toml", "picket.txt", "message.txt"):
        assert "/battle new" in await club.dm(club.ann, "", attachments=[(name, SCENARIO.encode())])
    assert "has a fault: not valid TOML" in await club.dm(club.ann, f"{SCENARIO}lantern P1")
    assert '"Mine"' in await club.dm(club.ann, SCENARIO.replace("Kiln", "Mine"))
    files = [("picket.toml", SCENARIO.replace("Kiln", "Mine").encode()), ("mine.toml", SHIP)]
    assert "Imported 1 design" in await club.dm(club.ann, "", attachments=files)
    assert "no fault" in club.dms(club.ann)[-1].content
    assert not any((await club.sheet("red")).values()) and await club.moment() == "1.plot"
    await club.cat.slash(club.channel, "battle new", file=("scenario.toml", handed_back))
    assert (await club.match(2)).terms.scenario.name == "Picket"


async def test_no_other_file_is_taken_for_orders(club):
    await club.begin()
    battle = (FIXTURES / "battle.toml").read_text(encoding="utf-8")
    for text, answer in (
        (battle, "halfturn referee"),
        ('{"format":2,"commitment":"ab","seed":"cd","setup":{"sides":[{"na', "halfturn verify"),
        (f"My new ship:\n```\n{SHIP.decode()}\n```", "Imported 1 design"),
        ('ship = [{ name = "Lantern", mass = 10, hull = 3, thrust = 2, systems = ["fc"] }]', "Imported 1 design"),
        ('name = "Lantern"\nhull = 3\nthrust = 2', "mass"),
    ):
        assert answer in await club.dm(club.ann, text)
        assert answer in await club.dm(club.ann, "", attachments=[("message.txt", text.encode())])
    assert "halfturn verify" in await club.dm(club.ann, "", attachments=[("halfturn-1.json.gz", b"\x1f\x8b")])
    assert not any((await club.sheet("red")).values())


async def forward(club, member, message):
    reference = {"type": 1, "channel_id": str(message.channel.id), "message_id": str(message.id)}
    await member.user.send_dm(reference=reference)
    return club.dms(member)[-1].content


async def test_a_forward_is_read_as_if_it_were_sent_afresh_unless_it_is_the_bots_own(club):
    await club.begin()
    assert "message of mine" in await forward(club, club.ann, club.dms(club.ann)[-1])
    assert "turns 1 to port" in await forward(club, club.ann, await club.bob.send(club.channel, "lantern P1"))
    posted = await club.bob.send(club.channel, "Try it", attachments=[("mine.toml", SHIP)])
    assert "Imported 1 design" in await forward(club, club.ann, posted)


async def test_forwards_are_read_after_an_outage(club):
    await club.begin()
    orders = await club.bob.send(club.channel, "lantern P1")
    file = await club.bob.send(club.channel, "", attachments=[("mine.toml", SHIP)])
    await heartbeat.beat(club.services.database, club.services.now())
    await club.close()
    await club.env.restart_bot(discord.Client(intents=discord.Intents.default()))
    await club.env.advance_time(HOUR)
    for message in (orders, file):
        await forward(club, club.ann, message)
    await club.env.restart_bot(new_bot(club.url))
    assert (await club.sheet("red"))["plot"][0].manoeuvre.turn == -1
    assert "Mine" in await club.ask(club.ann, "fleet list")
