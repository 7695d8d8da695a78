"""A quick answer goes through, and a message that was begun before its prompt does not."""

from unittest.mock import AsyncMock

import pytest

from bot.commands.direct_messages import TYPING_BURST
from bot.service import privacy
from tests.bot.club import DAY, HOUR, IN_THIS_PROCESS, labels, new_bot, said
from tests.bot.matches.game import CLOSE_QUARTERS
from tests.bot.twins.transcripts import undrawn

BRAWL = ("brawl.toml", CLOSE_QUARTERS.replace("turns = 2", "turns = 9").encode())


@pytest.fixture
def simcord_bot(database_url, monkeypatch):
    """With no processes to start and no pictures to draw."""
    monkeypatch.setattr("bot.delivery.posts._drawn", lambda _: undrawn(None))
    return new_bot(database_url, lanes=IN_THIS_PROCESS)


async def brawl(club, **options):
    """At the first plot, with both players waited for."""
    await club.ann.slash(club.channel, "battle new", file=BRAWL, pace="turn", **options)
    await club.slash(club.bob, "battle join")
    await club.env.advance_time(10)


async def close_window(club, *members):
    for member in members or (club.ann, club.bob):
        await club.press(member, "Ready")


async def is_held(club, member, after, text="all auto off", reply_to=None):
    await club.env.advance_time(after)
    return "not applied" in await club.dm(member, text, reply_to)


async def test_nothing_is_held_in_a_duel_that_both_answer_in_3_seconds_with_or_without_typing(club):
    await club.begin(pace="half", turns=2)
    members, held = {member.id: member for member in (club.ann, club.bob)}, []
    while (match := await club.match()).live and len(held) < 40:
        await club.env.advance_time(2)
        await club.type(club.ann)
        await club.env.advance_time(1)
        held += [await is_held(club, members[seat.user], 0, "all auto on\nready") for seat in match.owing]
    assert len(held) >= 6 and not any(held)


async def test_a_draft_that_its_prompt_interrupts_is_held_even_across_a_restart(club):
    await brawl(club)
    await club.press(club.ann, "Ready")
    await club.type(club.ann)
    await close_window(club, club.bob)
    await club.restart(IN_THIS_PROCESS)
    for _ in range(3):
        await club.env.advance_time(8)
        await club.type(club.ann)
    assert await is_held(club, club.ann, 3)
    assert await club.sheet("red") == {}
    assert not await is_held(club, club.ann, 3)


async def test_typing_that_was_sent_or_given_up_holds_nothing(club):
    await brawl(club)
    await club.type(club.bob)
    await club.env.advance_time(15)
    typed_at = club.services.now()
    await club.type(club.ann)
    await club.env.advance_time(2)
    await club.dm(club.ann, "ready")
    await club.type(club.ann, at=typed_at)
    await close_window(club, club.bob)
    await club.type(club.bob)
    assert not await is_held(club, club.ann, 3)
    assert not await is_held(club, club.bob, 0)


async def test_whoever_did_not_close_the_window_may_have_paused_for_thought(club):
    await brawl(club)
    await club.press(club.ann, "Ready")
    await club.type(club.ann)
    await club.type(club.bob)
    await club.env.advance_time(20)
    await close_window(club, club.bob)
    assert await is_held(club, club.ann, 3)
    assert not await is_held(club, club.bob, 0)
    await club.type(club.ann)
    await club.env.advance_time(1)
    await close_window(club)
    assert not await is_held(club, club.ann, 3, reply_to=club.last_with("Ready", club.ann))


async def test_after_a_deadline_only_what_is_plainly_an_answer_goes_through(club):
    await brawl(club, deadline="2m")
    await club.type(club.bob)
    await club.env.advance_time(110)
    assert await is_held(club, club.ann, 3)
    assert "not applied" in await club.ask(club.ann, "orders", text="all auto off")
    await club.type(club.ann)
    assert not await is_held(club, club.ann, 0)
    await club.type(club.bob)
    assert await is_held(club, club.bob, 0)
    assert not await is_held(club, club.bob, 0, "ready")


async def test_whoever_was_cut_off_may_still_be_writing_when_the_next_window_has_passed_without_them(club):
    await club.begin(pace="turn", deadline="2m")
    while (await club.match()).seat_of(club.ann.id).present:
        await close_window(club, club.bob)
        await club.env.advance_time((await club.match()).clock.due - club.services.now() + 5)
    await close_window(club, club.bob)
    assert await is_held(club, club.ann, 3)
    await club.env.advance_time(85)
    await close_window(club, club.bob)
    assert not await is_held(club, club.ann, 3)


async def test_a_prompt_counts_from_when_it_was_delivered(club, monkeypatch):
    monkeypatch.setattr("bot.delivery.outbox_worker.FIRST_RETRY", 100)
    await brawl(club)
    await club.press(club.ann, "Ready")
    club.env.inject_error("POST", f"/channels/{club.ann.user.dm_channel.id}/messages", status=503)
    await close_window(club, club.bob)
    await club.env.advance_time(10)
    assert "not applied" in said(await club.ann.user.slash("orders", text="all auto off"))
    await club.ann.user.send_dm("all auto off")
    await club.env.advance_time(90)
    assert "not applied" in club.dms(club.ann)[-1].content
    assert await is_held(club, club.ann, 1)
    assert not await is_held(club, club.ann, 2)


async def test_with_dms_closed_the_threads_post_is_the_prompt(club):
    path = f"/channels/{club.ann.user.dm_channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50007, times=None)
    await brawl(club)
    await close_window(club)
    for seconds, held in ((1, True), (2, False)):
        await club.env.advance_time(seconds)
        assert ("not applied" in await club.ask(club.ann, "orders", text="all auto off")) == held


async def test_an_order_is_held_when_windows_that_its_writer_skipped_pass_as_they_type(club):
    await club.begin()
    await club.slash(club.ann, "ready", turn=True)
    await club.type(club.ann)
    while await club.moment() != "2.plot":
        await club.env.advance_time(3)
        await close_window(club, club.bob)
    assert await is_held(club, club.ann, 3)


async def test_an_order_is_held_when_the_turns_that_its_writer_ran_on_through_pass_as_they_type(club):
    await club.begin(pace="half")
    await club.dm(club.ann, "run on")
    await club.type(club.ann)
    await club.dm(club.bob, "run on")
    assert await club.moment() != "1.plot"
    assert await is_held(club, club.ann, 3)
    assert not await is_held(club, club.bob, 0)


async def test_with_two_battles_a_dm_is_asked_about_and_is_still_held_by_the_one_that_it_is_late_for(club):
    await brawl(club)
    await club.env.advance_time(HOUR)
    await brawl(club, deadline="5m")
    await club.type(club.ann)
    await close_window(club)
    await club.env.advance_time(3)
    assert "Which battle" in await club.dm(club.ann, "all auto off")
    slow, live, _ = sorted(labels(question := club.dms(club.ann)[-1]))
    assert "not applied" in said(await club.ann.user.click(question, label=live))
    assert await club.sheet("red", 2) == {}
    await club.dm(club.ann, "all auto off")
    await club.ann.user.click(club.dms(club.ann)[-1], label=slow)
    assert await club.sheet("red", 1)


async def test_typing_that_is_reported_late_still_counts_from_when_it_was(club):
    await brawl(club)
    typed_at = club.services.now()
    await club.env.advance_time(2)
    await close_window(club)
    await club.type(club.ann, at=typed_at)
    await club.env.advance_time(5)
    await club.type(club.ann)
    assert await is_held(club, club.ann, 1)


async def test_a_flood_of_typing_is_not_read_and_old_typing_is_not_kept(club, monkeypatch):
    timing = club.services.dm_orders.timing
    for member in (club.ann, club.bob):
        await club.type(club.ann)
        await club.dm(member, "help")
        await club.env.advance_time(HOUR)
    await club.type(club.ann)
    assert len(await timing.typing_of(club.ann.id)) == 1
    monkeypatch.setattr(timing, "note_typing", noted := AsyncMock())
    for _ in range(2 * TYPING_BURST):
        await club.type(club.bob)
    assert noted.await_count == TYPING_BURST


async def test_typing_is_kept_only_of_those_known_and_is_disclosed_and_erased(club):
    timing = club.services.dm_orders.timing
    await club.dm(club.ann, "help")
    await club.env.advance_time(DAY)
    for member in (club.ann, club.cat):
        await club.type(member)
    assert not await timing.typing_of(club.cat.id)
    [typed] = await timing.typing_of(club.ann.id)
    assert str(int(typed.at)).encode() in (await privacy.disclose(club.services, club.ann.id)).upload.data
    await privacy.erase(club.services, club.ann.id)
    assert not await timing.typing_of(club.ann.id)
