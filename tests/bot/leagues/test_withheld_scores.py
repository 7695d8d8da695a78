"""In a league on points, scores would tell everyone what the fleets are worth."""

import re

from msgspec.structs import replace

from bot.display.text.markup import plain
from bot.leagues.schedule import table
from bot.leagues.views import Decision, Pairing
from tests.bot.club import said, words
from tests.bot.leagues.season import Season
from tests.bot.leagues.test_schedules import league_of


async def test_no_score_is_public_until_the_league_ends(club):
    season = Season(club, 3)
    await season.open(points=300, pace="turn")
    await season.start()
    [(battle, (red, blue))] = (await season.battles()).items()
    match = await club.match(battle)
    while not any(one.points for one in match.battle.known_scores().values()):
        await club.play(until=f"{match.moment.turn + 1}.plot", battle=battle)
        match = await club.match(battle)
    assert match.live

    async def looks(member, *commands):
        return "\n".join([said(await member.slash(club.channel, name, battle=str(battle))) for name in commands])

    shown = await looks(season.organiser, "picture", "briefing", "battle status")
    await season.lose(red, battle)
    for member in (season.organiser, red, blue):
        shown += await looks(member, "picture", "briefing", "battle status")
    shown += await looks(red, "battle replay") + season.standings
    shown += plain("\n".join(words(post) for thread in club.channel.threads for post in thread.history()))
    shown = re.sub("Sensor roll.*", "", shown)
    assert not re.search(r"(Red|Blue)( \(<@\d+>\))? \d|[Ss]core:|scored|battle score \d", shown)

    await season.confirm(season.organiser, "league close")
    await season.play_round()
    assert f"battle score {(await club.match(battle)).result.scores['blue']:.0f}" in season.standings


def test_secret_scores_split_no_tie_in_the_table_until_the_end():
    league = league_of(4, "round robin")
    league.terms, league.stage = replace(league.terms, points=300), "running"
    wins = Decision("played", 0, {0: 10, 1: 0}), Decision("played", 2, {2: 200, 3: 0})
    league.rounds = [[Pairing(list(win.scores), decision=win) for win in wins]]
    assert table(league.view)[0].player == 0
    league.stage = "over"
    assert table(league.view)[0].player == 2
