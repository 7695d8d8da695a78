"""What is typed to the bot during a refit, or in reply to a league."""

import discord
import pytest

from bot.leagues import dm_answers
from bot.storage import heartbeat
from tests.bot.club import HOUR, labels, new_bot
from tests.bot.leagues.season import Season


async def refitting(club):
    season = Season(club, 4)
    await season.open(points=100, allowance=20)
    assert "Spring cup (league 1) has not started yet" in await club.dm(club.ann, "ready")
    await season.start()
    await season.play_round()
    return season


async def done(season):
    return {season.member(one.user).name for one in (await season.league()).entrants if one.refit_done}


@pytest.mark.parametrize(
    ("text", "by_itself", "in_reply"),
    [
        *((text, True, True) for text in ("done", "Done!", "I’m done, thanks", "/ready", "all done 👍", "OK, ready")),
        *((text, False, True) for text in ("ok", "Looks good.", "yes")),
        *((text, False, False) for text in ("not done", "done?", "unready", "done after I buy a Wren", "R1 P1; ready")),
    ],
)
def test_the_words_that_accept_a_refit(text, by_itself, in_reply):
    assert (dm_answers.says_done(text), dm_answers.assents(text)) == (by_itself, in_reply)


async def test_done_finishes_a_refit_and_other_words_are_told_how_to_change_it(club):
    season = await refitting(club)
    notice = club.last_with("Done", club.ann)
    # It may have been typed for the battle that has just ended.
    assert "That changed nothing" in await club.dm(club.bob, "ready")
    for reply_to in (notice, None):
        assert "press Change it. To accept it, say done" in await club.dm(club.ann, "buy a wren", reply_to)
        assert labels(club.dms(club.ann)[-1]) == ["Done", "Change it"]
    assert not await done(season)

    assert "You are done" in await club.dm(club.ann, "done", notice)
    await club.env.advance_time(60)
    assert "You are done" in await club.dm(club.bob, "ready")
    assert await done(season) == {"ann", "bob"}

    await heartbeat.beat(club.services.database, club.services.now())
    await club.close()
    await club.env.restart_bot(discord.Client(intents=discord.Intents.default()))
    await club.env.advance_time(HOUR)
    await club.cat.user.send_dm("done")
    await club.env.restart_bot(new_bot(club.url))
    assert "the round opens now" in await club.dm(club.dan, "Done.")

    battle = next(battle for battle, players in (await season.battles()).items() if club.ann in players)
    assert "The refit for round 2 is over" in await club.dm(club.ann, "ready", notice)
    assert "not applied" in await club.dm(club.ann, "all +1", notice)
    match = await club.match(battle)
    assert not match.seat_of(club.ann.id).is_ready(match.moment)


async def test_with_a_battle_under_way_too_only_a_reply_says_which_is_meant(club):
    season = await refitting(club)
    notice = club.last_with("Done", club.ann)
    await club.ann.slash(club.channel, "battle new", computer=True)
    await club.env.advance_time(60)
    assert "Which are you done with?" in await club.dm(club.ann, "done")
    question = club.dms(club.ann)[-1]
    assert "Which are you done with?" in await club.dm(club.ann, "ready", question)
    assert (await club.match(3)).moment.window == "deploy"

    await club.ann.user.click(question, label=labels(question)[0])
    await club.env.advance_time(60)
    assert "turns 1 to port" in await club.dm(club.ann, "all P1")
    await club.dm(club.ann, "ready", club.last_with("Ready", club.ann))
    moment = await club.moment(3)
    assert (moment != "1.plot", await done(season)) == (True, set())
    assert "You are done" in await club.dm(club.ann, "ready", notice)
    assert (await club.moment(3), await done(season)) == (moment, {"ann"})


async def test_a_reply_to_a_result_is_told_how_the_league_stands(club):
    season = Season(club, 4)
    await season.open()
    await season.start()
    battle, (loser, _) = next(iter((await season.battles()).items()))
    await season.lose(loser, battle)
    assert "Spring cup (league 1) needs nothing from you now" in await club.dm(loser, "done", club.dms(loser)[-1])
