"""Whole leagues, through the real bot."""

import json

import pytest
from sqlalchemy import select

from bot.leagues.schedule import table
from bot.service import upkeep
from bot.storage.schema import leagues
from rules.captain.commanders import captain
from tests.bot.club import DAY, answers, labels, menus, said, shown, words
from tests.bot.leagues.season import Season

SLOOP = "mass = 10\nhull = 3\nthrust = 2\nsystems = ['fc', 'beam-1']"


async def results(season):
    league = await season.league()
    return [(league.entrants[row.player].name, row.won, row.drawn, row.lost) for row in table(league.view)]


async def test_six_play_a_round_robin_through_a_drop_out_and_a_restart(club):
    season = Season(club, 6)
    await season.open()
    await season.start()
    assert len(club.channel.threads) == 3
    assert "Round 1 of 5" in season.standings
    assert "round 1: you are" in season.told(club.ann)
    await season.play_round()
    assert "round 1: you beat" in season.told(club.ann) and "round 1: you lost to" in season.told(season.players[5])
    await season.confirm(season.players[5], "league leave")
    assert f"<@{season.players[5].id}> forfeited" in season.standings
    await club.restart()
    for _ in range(4):
        await season.play_round()

    assert await results(season) == [
        (name, 5 - n, 0, n) for n, name in enumerate(("ann", "bob", "cat", "dan", "eve", "fay"))
    ]
    assert f"<@{club.ann.id}> is the champion" in season.standings
    assert [attachment.filename for attachment in season.post.attachments] == ["table.png"]
    assert len(season.posts) == 3, "the greeting, the standings, and the champion"
    assert "is the champion" in season.told(club.dan)
    assert not club.dms(season.organiser)


async def test_five_play_a_knockout_with_byes_and_a_tie(club):
    season = Season(club, 5)
    await season.open(format="knockout")
    await season.start()
    assert season.standings.count("has a bye") == 3
    [(first, players)] = (await season.battles()).items()
    await season.draw(first)
    [(second, swapped)] = (await season.battles()).items()
    assert swapped == players[::-1] and len(club.channel.threads) == 1
    await season.draw(second)
    assert f"it goes to <@{players[0].id}>, who came first in the draw" in season.told(players[1])
    assert "The semi-finals" in season.standings and len(await season.battles()) == 2
    await season.play_round()
    [finalists] = (await season.battles()).values()
    await season.play_round()
    assert f"<@{min(finalists, key=season.players.index).id}> is the champion" in season.standings
    assert [attachment.filename for attachment in season.post.attachments] == ["bracket.png"]


async def test_no_shows_forfeit_and_are_dropped_with_nobody_tending_it(club):
    season = Season(club, 4)
    await season.open(deadline="1 hour")
    await season.start()
    while (await season.league()).stage != "over":
        for battle, players in (await season.battles()).items():
            if club.ann in players:
                await club.ann.slash(club.channel, "ready", battle=str(battle))
        await club.env.advance_time(3601)
    assert (await results(season))[0] == ("ann", 3, 0, 0)
    assert [entrant.name for entrant in (await season.league()).entrants if not entrant.left] == ["ann"]
    assert "having forfeited 2 battles running" in season.told(club.bob)
    assert "stands in" not in season.told(club.bob)
    assert f"<@{club.ann.id}> is the champion" in season.standings


async def test_fleets_seeds_and_records_stay_secret_until_the_end(club):
    season = Season(club, 3)
    await season.open(points=100, table="small", turns=1)
    for player in season.players[:2]:
        await player.slash(
            club.channel,
            "fleet import",
            text=f"name = 'Mine'\n[[ship]]\nname = 'Secret{player.id}'\n{SLOOP}",
        )
        picker = shown(await player.click(season.post, label="Pick a fleet"))
        [menu] = menus(picker).values()
        assert "Secret" in said(await player.select(picker, [menu.options[0].value], custom_id=menu.custom_id))
    await season.start()
    assert "I picked it for you" in season.told(club.cat)
    [(battle, (red, blue))] = (await season.battles()).items()
    [third] = [player for player in season.players if player not in (red, blue)]
    assert "two players alone" in said(await third.slash(club.channel, "battle join", battle=str(battle), side="red"))
    while (match := await club.match(battle)).live:
        await season.member(match.owing[0].user).slash(club.channel, "ready", battle=str(battle))

    public = [*season.posts, *(m for thread in club.channel.threads for m in thread.history() if not m.flags.ephemeral)]
    looks = [
        shown(await viewer.slash(club.channel, command, **options))
        for viewer in (season.organiser, third)
        for command, options in (("battle replay", {"battle": str(battle)}), ("league standings", {}))
    ]
    for message in (*public, *looks):
        assert not any(secret in words(message) for secret in (f"Secret{red.id}", f"Secret{blue.id}", match.seed.hex()))
        assert not any(
            one.filename.endswith(".json") or "fog lifted" in (one.description or "") for one in message.attachments
        )
    refused = said(await red.slash(club.channel, "battle replay", battle=str(battle), side="blue"))
    assert "Until its league ends" in refused
    own = shown(await red.slash(club.channel, "battle replay", battle=str(battle)))
    picture, page, write_up = own.attachments
    assert write_up.filename == f"halfturn-{battle}-red-write-up.zip"
    assert (picture.description[-10:], page.filename) == ("red's view", f"halfturn-{battle}-red.html")

    await season.play_round()
    await season.play_round()
    replay = shown(await season.organiser.slash(club.channel, "battle replay", battle=str(battle)))
    assert [one.filename for one in replay.attachments] == [
        "replay.gif",
        f"halfturn-{battle}.html",
        f"halfturn-{battle}-write-up.zip",
        f"halfturn-{battle}.json",
    ]


async def test_a_league_outlives_the_erasure_of_a_player_and_of_its_organiser(club):
    season = Season(club, 3)
    await season.open(points=100)
    await season.start()
    [players] = (await season.battles()).values()
    [resting] = [player for player in season.players if player not in players]
    for member in (resting, season.organiser):
        disclosure = shown(await member.slash(club.channel, "privacy"))
        assert json.loads(await disclosure.attachments[0].read())["leagues"][0]["title"] == "Spring cup"
        question = answers(await member.click(disclosure, label="Erase my data"))[-1].message
        erased = said(await member.click(question, label=labels(question)[0]))
        assert ("keeps a short hash" in erased) == (member is resting)
        snapshot = await club.services.database.value(select(leagues.c.snapshot))
        assert str(member.id).encode() not in snapshot and f'"{member.user.name}"'.encode() not in snapshot
    await season.play_round()
    assert (await results(season))[-1] == ("A former player", 0, 0, 2)
    assert "is the champion" in season.standings and str(resting.id) not in season.standings
    assert not (await season.league()).departed


async def test_who_may_start_and_close_it_and_what_closing_does(club):
    season = Season(club, 4)
    assert "needs a deadline" in said(await club.ann.slash(club.channel, "league new", name="x", deadline="none"))
    await season.open()
    assert "already in" in said(await club.ann.slash(club.channel, "league join"))
    assert "Only its organiser" in said(await club.ann.slash(club.channel, "league start"))
    await season.start()
    assert "already started" in said(await season.organiser.slash(club.channel, "league join"))
    assert "Only its organiser" in said(await club.ann.slash(club.channel, "league close"))
    await season.confirm(club.add_manager(), "league close")
    assert len(await season.battles()) == 2
    await upkeep.clear_old_rows(club.services.database, club.services.now() + 40 * DAY)
    await season.play_round()
    assert "closed early, with no champion" in season.standings and len(club.channel.threads) == 2


async def test_a_round_opens_past_the_limit_on_battles_and_without_threads(club, monkeypatch):
    monkeypatch.setattr("bot.service.starting.MAX_OPEN_BATTLES", 0)
    season = Season(club, 4)
    await season.open()
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=2)
    await season.start()
    assert len(await season.battles()) == 2 and not club.channel.threads
    assert "Commitment" in season.told(club.ann)


async def test_one_that_is_never_started_closes(club):
    season = Season(club, 1)
    await season.open()
    assert "at least 2 players" in said(await season.organiser.slash(club.channel, "league start"))
    await club.env.advance_time(31 * DAY)
    assert "closed before it began" in season.standings and not labels(season.post)


@pytest.mark.parametrize("deployed", [False, True])
async def test_giving_up_before_a_shot_does_not_show_what_a_fleet_is_worth(club, deployed):
    season = Season(club, 4)
    await season.open(points=600)
    await season.start()
    battle, (red, blue) = next(iter((await season.battles()).items()))
    while deployed and (match := await club.match(battle)).moment.window == "deploy":
        await season.member(match.owing[0].user).slash(club.channel, "ready", battle=str(battle))
    await season.lose(red, battle)
    score = (await club.match(battle)).result.scores["blue"]
    assert score > 100 and f"<@{blue.id}> beat <@{red.id}>\n" in season.standings
    public = [words(message) for thread in club.channel.threads for message in thread.history()]
    assert not any(f" {score:.0f}" in text for text in public if "wins" in text)
    assert table((await season.league()).view)[0].margin == score


async def test_leaving_a_league_makes_room_for_another(club, monkeypatch):
    monkeypatch.setattr("bot.service.league_runner.MAX_OPEN_LEAGUES", 1)
    season = Season(club, 4)
    await season.open()
    await season.start()
    for member in (club.ann, season.organiser):
        assert "at a time" in said(await member.slash(club.channel, "league new", name="Plate"))
    await season.confirm(club.ann, "league leave")
    assert "is open" in said(await club.ann.slash(club.channel, "league new", name="Plate"))


async def test_a_manager_who_has_entered_cannot_close_it_or_a_rivals_battle(club):
    season = Season(club, 3)
    season.players.append(manager := club.add_manager())
    await season.open()
    await season.start()
    [battle] = [key for key, players in (await season.battles()).items() if manager not in players]
    assert "another manager" in said(await manager.slash(club.channel, "admin close", battle=str(battle)))
    assert "another manager" in said(await manager.slash(club.channel, "league close"))
    assert (await club.match(battle)).live
    await club.add_manager().slash(club.channel, "admin close", battle=str(battle))
    assert not (await club.match(battle)).live


@pytest.mark.parametrize(("command", "warning"), [("leave", "You forfeit"), ("close", "no champion")])
async def test_a_question_from_before_the_start_is_put_again_with_its_new_cost(club, command, warning):
    season = Season(club, 3)
    await season.open()
    member = club.ann if command == "leave" else season.organiser
    question = shown(await member.slash(club.channel, f"league {command}"))
    await season.start()
    again = shown(await member.click(question, label=labels(question)[0]))
    league = await season.league()
    assert warning in words(again) and not (league.closing or league.entrant(club.ann.id).left)
    await member.click(again, label=labels(again)[0])
    league = await season.league()
    assert league.closing or league.entrant(club.ann.id).left


async def test_the_scores_of_secret_fleets_wait_for_the_end(club):
    season = Season(club, 3)
    await season.open(points=100, table="small", turns=8, rounds=2)
    await season.start()
    [battle] = await season.battles()
    while (match := await club.match(battle)).live:
        seat = match.owing[0]
        await season.member(seat.user).user.send_dm(f"{captain(match.view_of(seat))}\nready")
    [verdict] = [words(one) for one in club.channel.threads[0].history() if "stay secret" in words(one)]
    assert match.has_record and "scored" not in verdict and "(battle score" not in season.standings
