import json

import pytest
from sqlalchemy import select

from bot.storage.schema import quiet_times
from tests.bot.club import DAY, said, shown


async def test_days_away_are_set_in_a_dm_reach_old_and_new_battles_and_are_erased(club):
    bob, now = club.bob.user, club.services.now
    assert "You have no quiet hours" in said(await bob.slash("quiet"))
    await club.begin()
    assert "(battle 1) is due" in said(await bob.slash("quiet", away="3 days"))
    await club.cat.slash(club.channel, "battle new")
    await club.slash(club.bob, "battle join")
    for battle in (1, 2):
        assert (await club.match(battle)).clock.due == pytest.approx(now() + 3.5 * DAY, abs=60)
    assert club.dms(club.bob)[-1].flags.suppress_notifications

    assert "no longer away" in said(await bob.slash("quiet", away="2 days from the 1st of July UTC"))
    await bob.slash("quiet", away="3 days")
    summary = shown(await bob.slash("quiet", hours="11pm-7am ET"))
    await bob.click(summary, label="I am back")
    assert "Away" not in said(await bob.slash("quiet"))
    [file] = shown(await bob.slash("privacy")).attachments
    assert json.loads(await file.read())["quiet_times"]["hours"] == "23:00-07:00 America/New York"

    await club.dan.user.slash("quiet", away="weekends UTC")
    asked = await club.dan.user.click(shown(await club.dan.user.slash("privacy")), label="Erase my data")
    await club.dan.user.click(shown(asked), label="Yes, erase it all")
    assert await club.services.database.column(select(quiet_times.c.user_id)) == [bob.id]
