"""The line that stands in for a post while play is quiet, as Discord sees it."""

from unittest.mock import patch

import pytest
from simcord.http import router

from tests.bot.club import said, words


@pytest.fixture
async def lull(club):
    """Far apart, and a turn in."""
    await club.begin(pace="turn", scenario="convoy")
    while await club.moment() != "2.plot":
        await both_ready(club)
    return club


async def both_ready(club):
    for member in (club.ann, club.bob):
        await club.slash(member, "ready")


def lines(club):
    return [post for post in club.posts() if "⏳ No shots" in words(post)]


async def test_a_quiet_turn_is_one_edit_even_after_a_restart_and_a_post_removes_the_line(lull):
    [line] = lines(lull)
    await lull.restart()
    with patch.object(router, "dispatch", wraps=router.dispatch) as requests:
        await both_ready(lull)
    assert [call.args[1] for call in requests.call_args_list if str(lull.thread.id) in call.args[2]] == ["PATCH"]
    assert [one.id for one in lines(lull)] == [line.id] and "turn 3" in words(lull.posts()[-1])
    assert "Ready" in said(await lull.press(lull.ann, "Ready"))
    await lull.press(lull.bob, "Ready")
    assert words(lull.posts()[-1]).startswith("**Turns 1 to 3") and not lines(lull)


async def test_it_is_sent_again_below_a_later_message(lull):
    await lull.slash(lull.ann, "orders", text="say Hello")
    await both_ready(lull)
    assert lines(lull) == lull.posts()[-1:] and "Hello" in words(lull.posts()[-2]) and not lull.faults()
