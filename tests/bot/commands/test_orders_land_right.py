"""An order is never lost, and never lands in the wrong window or battle."""

import discord

from bot.storage import heartbeat
from tests.bot.club import DAY, HOUR, labels, new_bot, said, shown


async def close_the_plot(club):
    """Bob's ready closes it, and mid-turn fire after it."""
    await club.begin()
    prompt = club.dms(club.ann)[-1]
    for _ in range(2):
        await club.slash(club.ann, "ready")
        await club.slash(club.bob, "ready")
    assert await club.moment() == "1.adjust"
    return prompt


async def test_a_message_on_the_heels_of_a_new_window_is_held_until_confirmed(club):
    await close_the_plot(club)
    await club.env.advance_time(1)
    assert "not applied" in await club.dm(club.ann, "lantern P2")
    assert await club.sheet("red") == {}
    await club.restart()
    await club.ann.user.click(club.dms(club.ann)[-1], label="Use them now")
    assert list(await club.sheet("red")) == ["adjust"]


async def test_a_second_ready_does_not_close_the_next_window(club):
    await club.begin(computer=True)
    await club.slash(club.ann, "ready")
    await club.env.advance_time(1)
    assert "not applied" in await club.ask(club.ann, "ready")
    assert await club.moment() == "1.fire1"


async def test_a_late_amendment_after_a_deadline_is_held(club):
    await club.begin()
    await club.dm(club.ann, "lantern +1")
    await club.dm(club.bob, "ready turn")
    await club.env.advance_time(DAY + 30)
    assert "not applied" in await club.dm(club.ann, "lantern +2")


async def test_a_stale_button_does_nothing_and_says_so(club):
    prompt = await close_the_plot(club)
    assert "earlier prompt" in said(await club.ann.user.click(prompt, label="Ready"))
    assert len((await club.match()).owing) == 2


async def test_a_stale_box_never_overwrites_newer_orders(club):
    await club.begin()
    box = await club.slash(club.ann, "orders")
    await club.dm(club.ann, "lantern P1")
    newer = await club.sheet("red")
    answer = await club.ann.submit_modal(box, {"text": "lantern S2"})
    assert "If you use them: Lantern turns 2 to starboard." in said(answer)
    assert await club.sheet("red") == newer
    await club.ann.click(shown(answer), label="Drop them")
    assert await club.sheet("red") == newer


async def test_with_two_battles_a_reply_finds_its_own_and_anything_else_is_asked_about(club):
    await club.begin()
    prompt = club.dms(club.ann)[-1]
    await club.begin(computer=True)
    await club.dm(club.ann, "lantern P1", reply_to=prompt)
    assert (bool(await club.sheet("red", 1)), bool(await club.sheet("red", 2))) == (True, False)
    assert "Which battle" in await club.dm(club.ann, "lantern S1")
    await club.ann.user.click(club.dms(club.ann)[-1], label="2: Duel at Kestrel")
    assert [(await club.sheet("red", n))["plot"][0].manoeuvre.turn for n in (1, 2)] == [-1, 1]
    assert "Which battle" in said(await club.ann.user.slash("picture"))


async def test_a_reply_to_an_old_prompt_is_held(club):
    prompt = await close_the_plot(club)
    await club.env.advance_time(HOUR)
    assert "not applied" in await club.dm(club.ann, "lantern P1", reply_to=prompt)


async def test_orders_for_a_battle_that_has_just_ended_do_not_go_to_the_other(club):
    await club.begin(computer=True)
    await club.begin()
    await club.bob.click(shown(await club.slash(club.bob, "battle concede")), label="Concede")
    assert "Which battle" in await club.dm(club.ann, "all S1; ready turn")


async def test_an_edit_does_not_count_and_says_so(club):
    await club.begin()
    message = await club.ann.user.send_dm("lantern P1")
    await club.ann.user.edit(message, "lantern S1")
    assert "does not count" in club.dms(club.ann)[-1].content
    assert (await club.sheet("red"))["plot"][0].manoeuvre.turn == -1


async def test_a_repeated_event_is_read_once(club):
    await club.begin()
    message = await club.ann.user.send_dm("lantern P1")
    await club.dm(club.ann, "lantern S1")
    answers = len(club.dms(club.ann))
    await club.env.bot.on_message(message)
    await club.services.tasks.idle()
    await club.env.settle()
    assert (len(club.dms(club.ann)), (await club.sheet("red"))["plot"][0].manoeuvre.turn) == (answers, 1)


async def test_an_order_stands_when_its_reply_fails(club):
    await club.begin()
    club.env.inject_error("PATCH", "/webhooks/*", status=503)
    await club.slash(club.ann, "orders", text="lantern P1")
    assert await club.sheet("red")


async def test_after_an_outage_time_is_given_back_and_dms_are_read_before_anything_resolves(club):
    await club.begin()
    await club.slash(club.bob, "ready")
    await club.env.advance_time(HOUR)
    await heartbeat.beat(club.services.database, club.services.now())
    due = (await club.match()).clock.due
    await club.close()
    await club.env.restart_bot(discord.Client(intents=discord.Intents.default()))
    await club.env.advance_time(2 * DAY)
    for text in ("lantern S2", "lantern P1"):
        await club.ann.user.send_dm(text)
    await club.env.restart_bot(new_bot(club.url))
    match = await club.match()
    assert (str(match.moment), match.clock.due) == ("1.plot", due + 2 * DAY)
    assert (await club.sheet("red"))["plot"][0].manoeuvre.turn == -1
    assert "Ready" in labels(club.dms(club.ann)[-1])


async def test_nothing_resolves_while_disconnected(club):
    await club.begin(deadline="10m")
    await heartbeat.beat(club.services.database, club.services.now())
    await club.env.bot.on_shard_disconnect(0)
    await club.env.advance_time(HOUR)
    club.env.backend.emit("RESUMED", {"__shard_id__": 0})
    await club.env.settle()
    for member in (club.ann, club.bob):
        await club.press(member, "Here")
    await club.env.advance_time(590)
    assert await club.moment() == "1.plot"
    await club.env.advance_time(20)
    assert await club.moment() != "1.plot"


async def test_someone_sending_too_fast_is_told_that_it_did_not_count(club, monkeypatch):
    monkeypatch.setattr("bot.app.ACTION_BURST", 3)
    await club.restart()
    await club.begin()
    assert "turns 1 to port" in await club.dm(club.ann, "lantern P1")
    assert "too fast" in await club.dm(club.ann, "lantern S1")
    await club.env.advance_time(60)
    assert "turns 1 to starboard" in await club.dm(club.ann, "lantern S1")
