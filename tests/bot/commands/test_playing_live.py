"""The ready check and the line of who is still to answer, as Discord shows them."""

import pytest

from tests.bot.club import HOUR, IN_THIS_PROCESS, labels
from tests.bot.commands.test_answering_at_once import BRAWL, brawl, simcord_bot

__all__ = ["simcord_bot"]


def lines(messages):
    return [line for message in messages for line in message.content.splitlines() if "⏳" in line]


async def test_the_line_is_edited_in_place_and_only_the_newest_message_has_it(club):
    ann, bob = (f"<@{member.id}>" for member in (club.ann, club.bob))
    await brawl(club, deadline="2m")
    assert lines(club.dms(club.bob)) == [f"-# ⏳ Still to answer: you and {ann}"]
    prompt, counts = club.dms(club.bob)[-1], (len(club.dms(club.bob)), len(club.posts()))
    await club.restart(IN_THIS_PROCESS)
    await club.dm(club.ann, "ready")
    edited = club.dms(club.bob)[-1]
    assert counts == (len(club.dms(club.bob)), len(club.posts()))
    assert [one.id for one in edited.attachments] == [one.id for one in prompt.attachments] != []
    assert len(edited.components) == len(prompt.components) and edited.flags == prompt.flags
    assert lines([edited]) == ["-# ⏳ Still to answer: you"]
    assert lines(club.posts()) == lines(club.dms(club.ann)[-1:]) == [f"-# ⏳ Still to answer: {bob}"]
    assert len(lines(club.dms(club.ann))) == 1
    await club.press(club.bob, "Ready")
    assert lines(club.posts()) == [f"-# ⏳ Still to answer: {ann} and {bob}"]
    await club.slash(club.ann, "battle draw")
    await club.press(club.bob, "Agree")
    assert not lines([*club.posts(), *club.dms(club.ann), *club.dms(club.bob)])


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (503, 0)])
async def test_a_line_that_cannot_be_edited_costs_nothing_else(club, status, code):
    await brawl(club, deadline="2m")
    club.env.inject_error("GET", "/channels/*/messages/*", status=status, code=code, times=None)
    for member in (club.ann, club.bob):
        await club.press(member, "Ready")
    match = await club.match()
    assert match.has_thread and not any(seat.dm_closed for seat in match.seats)
    assert "turn 2" in club.dms(club.ann)[-1].content


async def test_edits_that_are_held_up_are_made_once(club, monkeypatch):
    monkeypatch.setattr("bot.delivery.outbox_worker.FIRST_RETRY", 100)
    await brawl(club, deadline="10m")
    club.env.inject_error("POST", f"/channels/{club.thread.id}/messages", status=503)
    await club.dm(club.ann, "say Good luck")
    edits = []
    club.env.backend.subscribers.append(lambda event, data: event == "MESSAGE_UPDATE" and edits.append(data))
    for text in ("ready", "unready", "ready"):
        await club.dm(club.ann, text)
    await club.env.advance_time(100)
    assert lines(club.posts()) == [f"-# ⏳ Still to answer: <@{club.bob.id}>"]
    assert sum(one["channel_id"] == str(club.thread.id) for one in edits) == 1


async def test_a_check_is_answered_by_its_button_or_in_words_even_after_a_restart(club):
    await club.ann.slash(club.channel, "battle new", file=BRAWL, deadline="2m")
    await club.env.advance_time(HOUR)
    await club.slash(club.bob, "battle join")
    await club.restart(IN_THIS_PROCESS)
    await club.env.advance_time(HOUR)
    assert "has not begun" in await club.dm(club.ann, "not now")
    assert "You are here" in await club.dm(club.ann, "Ready!")
    assert "You are here" in await club.dm(club.ann, "yes")
    assert lines(club.posts()) == [f"-# ⏳ Not here yet: <@{club.bob.id}>"]
    await club.bob.user.click(club.last_with("Here", club.bob), label="Here")
    assert await club.moment() == "1.plot"


async def test_a_word_for_a_check_never_lands_in_another_battle_or_passes_deployment(club):
    await brawl(club)
    slow = club.thread
    await club.ann.slash(club.channel, "battle new", deadline="2m")
    await club.env.advance_time(HOUR)
    await club.slash(club.bob, "battle join")
    assert "Which battle" in await club.dm(club.ann, "ready")
    assert "Here for 2: Duel at Kestrel" in labels(club.dms(club.ann)[-1])
    await club.bob.slash(slow, "orders", text="say Still there?")
    await club.dm(club.ann, "here")
    assert (await club.match(2)).live and len((await club.match(1)).owing) == 2
    await club.env.advance_time(1)
    assert "not applied" in await club.ask(club.ann, "ready")
    await club.env.advance_time(2)
    assert "not applied" not in await club.ask(club.ann, "ready")


async def test_a_player_who_keeps_changing_their_mind_causes_only_so_many_edits(club):
    await brawl(club, deadline="2m")
    for text in ["ready", "unready"] * 6:
        await club.dm(club.ann, text)
    assert not lines([*club.posts(), *club.dms(club.bob)])
    for member in (club.ann, club.bob):
        await club.press(member, "Ready")
    assert lines(club.posts())
