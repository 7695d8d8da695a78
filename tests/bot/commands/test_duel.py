import json

import discord
import pytest
from typer.testing import CliRunner

from bot.cli import app
from rules.orders.sheet import as_text
from tests.bot.club import box_text, labels, said, shown


@pytest.mark.makes_files
async def test_a_duel_from_challenge_to_verified_record(club, tmp_path):
    await club.ann.slash(club.channel, "battle new", scenario="duel", opponent=club.bob)
    assert "kept for someone else" in said(await club.press(club.cat, "Join blue"))
    await club.slash(club.bob, "battle join")
    await club.play(until="2.plot")
    await club.dm(club.ann, "lantern +1")
    before = await club.match()
    await club.restart()
    assert await club.match() == before
    await club.play()

    assert " hits " in club.public_text()
    assert "wins" in club.channel.history()[-1].content
    finale = club.posts()[-1]
    replay, page, write_up, record = [await attachment.read() for attachment in finale.attachments]
    assert replay.startswith(b"GIF") and b"<h1>Duel at Kestrel</h1>" in page
    assert b"# Duel at Kestrel" in write_up and b"halfturn-1-map-2.png" in write_up
    assert (await club.match()).seed.hex() in finale.content
    assert not any(str(member.id).encode() in record + page + write_up for member in (club.ann, club.bob))

    def verify(change):
        data = json.loads(record)
        change(data)
        (tmp_path / "record.json").write_text(json.dumps(data))
        return CliRunner().invoke(app, ["verify", str(tmp_path / "record.json")])

    honest = verify(lambda _: None)
    assert honest.exit_code == 0
    assert honest.output.split()[1] in club.public_text()

    def tamper(data):
        die = next(one for one in data["resolutions"] if one["moment"].endswith("fire2") and one["dice"])["dice"][0]
        die[2] = die[2] % 6 + 1

    assert verify(tamper).exit_code == 1


async def test_each_window_is_one_dm_and_only_one_that_needs_an_answer_notifies(club):
    await club.begin()
    await club.dm(club.ann, "ready turn")
    seen = {member: len(club.dms(member)) for member in (club.ann, club.bob)}
    await club.slash(club.bob, "ready")
    (for_ann,), (for_bob,) = (club.dms(member)[count:] for member, count in seen.items())
    assert (for_ann.flags.silent, for_bob.flags.silent) == (True, False)
    assert [attachment.filename for attachment in for_bob.attachments] == ["map.png"]


async def test_two_brisk_players_finish_a_turn_with_one_message_each(club):
    await club.begin()
    for member, name in ((club.ann, "lantern"), (club.bob, "corsair")):
        await club.dm(member, f"{name} +4; fire2: {name} hold; ready turn")
    assert await club.moment() == "2.plot"
    assert "Next: turn 2" in club.posts()[-1].content


async def test_ready_turn_lapses_when_an_early_order_is_refused(club):
    await club.begin()
    await club.dm(club.ann, "adjust: lantern S5; ready turn")
    await club.dm(club.bob, "ready turn")
    assert await club.moment() == "1.adjust"
    assert "Refused" in club.dms(club.ann)[-1].content
    assert "Refused" in await club.ask(club.ann, "picture")


async def test_a_refused_order_holds_back_ready(club):
    await club.begin()
    await club.slash(club.bob, "ready")
    assert "not ready" not in await club.dm(club.bob, "thanks!")
    assert "not ready" in await club.dm(club.ann, "lantern P9; ready")
    assert await club.moment() == "1.plot"


async def test_the_box_is_the_sheet_and_outlives_a_restart(club):
    await club.begin()
    await club.dm(club.ann, "lantern P1; fire2: lantern hold")
    box = await club.slash(club.ann, "orders")
    track = (await club.ships("red"))[0].id
    assert box_text(box) == f"{track} P1\nfire2:\n{track} hold"
    await club.restart()
    await club.ann.submit_modal(box, {"text": "lantern S2"})
    assert as_text((await club.match()).battle.view("red"), await club.sheet("red")) == f"{track} S2"


async def test_teammates_are_approved_share_orders_and_must_all_be_ready(club):
    await club.begin(scenario="skirmish")
    assert "has been asked" in await club.ask(club.cat, "battle join", side="red")
    assert "What spectators see" in await club.ask(club.cat, "picture")
    assert "Only red's first player" in said(await club.press(club.bob, "Let them join"))
    await club.press(club.ann, "Let them join")
    await club.dm(club.cat, "all P1")
    assert "changed your side's orders" in club.dms(club.ann)[-1].content
    for member in (club.ann, club.bob):
        await club.slash(member, "ready")
    assert await club.moment() == "1.plot"
    await club.slash(club.cat, "battle leave")
    assert await club.moment() != "1.plot"
    assert "never sit on another" in await club.ask(club.cat, "battle join", side="blue")


async def test_a_free_for_all_starts_short_and_goes_on_after_a_concession(club):
    await club.ann.slash(club.channel, "battle new", scenario="melee")
    assert "needs 2 sides" in await club.ask(club.ann, "battle start")
    for member in (club.bob, club.cat):
        await club.slash(member, "battle join")
    assert "Only the organiser" in await club.ask(club.bob, "battle start")
    await club.slash(club.ann, "battle start")
    await club.play(until="2.plot")
    await club.cat.click(shown(await club.slash(club.cat, "battle concede")), label="Concede")
    assert await club.moment() == "2.plot"
    assert "Waiting for Blue" in await club.ask(club.ann, "battle draw")
    await club.press(club.bob, "Agree")
    assert "A draw, by agreement" in club.posts()[-1].content
    assert "0 won, 1 lost, 0 drawn" in await club.ask(club.cat, "stats")
    assert "1 battle finished, by 3 players" in await club.ask(club.dan, "stats")


async def test_cancelling_needs_every_side_and_an_early_end_publishes_no_record(club):
    await club.ann.slash(club.channel, "battle new")
    await club.slash(club.bob, "battle join")
    await club.slash(club.ann, "battle cancel")
    assert await club.moment() != "over"
    await club.slash(club.bob, "battle cancel")
    assert await club.moment() == "over"
    assert not any(one.filename.endswith("json") for post in club.posts() for one in post.attachments)
    assert "before any shot" in await club.ask(club.ann, "battle replay")


async def test_an_offer_lapses_with_its_window(club):
    await club.begin()
    await club.slash(club.ann, "battle draw")
    await club.play(until="1.fire1")
    assert "lapsed" in said(await club.press(club.bob, "Agree"))


@pytest.mark.makes_files
async def test_replay_from_a_side_and_a_rematch_in_the_same_thread(club):
    await club.begin(reports="channel", pace="turn")
    assert "once a battle is over" in await club.ask(club.ann, "battle replay", side="blue")
    await club.play(until="5.plot")
    assert sum("turn 4, " in message.content for message in club.channel.history()) > 2
    await club.bob.click(shown(await club.slash(club.bob, "battle concede")), label="Concede")
    _, page, write_up, _ = club.last_with("Replay").attachments
    assert (await page.read()).startswith(b"<!doctype html>") and b"## The ships" in await write_up.read()
    replay = shown(await club.slash(club.cat, "battle replay", side="Blue"))
    assert [one.filename for one in replay.attachments] == [
        "replay.gif",
        "halfturn-1-blue.html",
        "halfturn-1-blue-write-up.zip",
        "halfturn-1.json",
    ]
    assert "not playing" in said(await club.press(club.cat, "Rematch"))
    for member in (club.bob, club.ann):
        await club.press(member, "Rematch")
    assert (len(club.channel.threads), (await club.moment(2)).startswith("deploy")) == (1, True)


async def test_commands_in_the_wrong_place_or_from_a_spectator(club):
    assert "server" in said(await club.ann.user.slash("battle find"))
    assert "battle's thread" in said(await club.ann.slash(club.channel, "picture"))
    assert "no battle under way" in await club.dm(club.ann, "R1 P1")
    await club.begin()
    assert "not playing" in await club.ask(club.cat, "orders", text="lantern P1")
    assert "not playing" in said(await club.press(club.cat, "My orders"))
    assert "Already playing" in await club.ask(club.ann, "battle join", side="blue")
    assert "Duel at Kestrel" in said(await club.cat.slash(club.channel, "battle list"))
    assert labels(shown(await club.slash(club.cat, "battle status"))) == []


async def test_a_missing_permission_is_named(club):
    overwrites = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = club.guild.create_text_channel("strict", overwrites=overwrites)
    assert "Attach Files" in said(await club.ann.slash(channel, "battle new"))
    assert not channel.threads


async def test_a_battle_in_a_hidden_channel_is_hidden(club):
    overwrites = {club.cat: discord.PermissionOverwrite(view_channel=False)}
    await club.ann.slash(club.guild.create_text_channel("staff", overwrites=overwrites), "battle new")
    assert "no battle 1" in said(await club.cat.slash(club.channel, "battle join", battle="1"))
    assert "No battles" in said(await club.cat.slash(club.channel, "battle list"))


async def test_closed_dms_lock_nobody_out_and_are_not_retried(club):
    closed = f"/channels/{club.bob.user.dm_channel.id}/messages"
    club.env.inject_error("POST", closed, status=403, code=50007, times=None)
    await club.ann.slash(club.channel, "battle new")
    assert "cannot DM you" in await club.ask(club.bob, "battle join")
    await club.slash(club.ann, "ready")
    await club.press(club.bob, "Ready")
    await club.slash(club.bob, "orders", text="corsair P1; ready turn")
    await club.slash(club.ann, "ready", turn=True)
    assert await club.moment() == "2.plot"
    assert club.posts()[-1].content.endswith(f"<@{club.bob.id}>") and not club.posts()[-1].flags.silent
    assert sum(request.path == closed for request in club.env.http_requests) <= 2


async def test_names_stay_text(club):
    name = "@everyone **x** <@1> [a](http://b.co)"
    scenario = f"""
        name = "{name}"
        table = [60, 60]
        ship = [
            {{ side = "red", design = "Lantern", name = "{name}", at = [20, 20] }},
            {{ side = "blue", design = "Lantern", name = "# _y_ `z`", at = [20, 30], heading = 6 }},
        ]"""
    await club.ann.slash(club.channel, "battle new", file=("s.toml", scenario.encode()), computer=True)
    await club.dm(club.ann, "@everyone `**oops**")
    await club.slash(club.ann, "ready", turn=True)
    assert "A player wrote this scenario" in club.public_text()
    for message in (*club.posts(), *club.dms(club.ann)):
        assert not any(raw in message.content for raw in ("@everyone", "**x**", "<@1>", "http://", " _y_")), (
            message.content
        )
