"""An organiser's commands and buttons, on the real bot."""

from bot.setup.saving import ScenarioFile
from tests.bot.club import labels, menus, said, shown, words
from tests.bot.leagues.season import Season
from tests.bot.leagues.test_missions import ESCORT_FILE


def posted(season, label):
    return next(message for message in reversed(season.posts) if label in labels(message))


async def choose(member, message, prompt, value):
    menu = next(menu for placeholder, menu in menus(message).items() if placeholder.startswith(prompt))
    return await member.select(message, [value], custom_id=menu.custom_id)


async def test_an_organiser_runs_a_campaign_through_restarts_and_stale_buttons(club):
    season = Season(club, 2)
    org, here = season.organiser, club.channel
    await season.open(points=200, allowance=20, turns=1)
    missions = shown(await org.click(season.post, label="Missions"))
    await choose(org, missions, "Set its mission", "meeting")
    assert "Round 2: Convoy escort" in said(await org.slash(here, "league mission", round=2, scenario="Convoy escort"))
    for player in season.players:
        await player.click(season.post, label="Agree")
    await season.start()
    assert (await club.match(1)).terms.scenario.name == "Meeting engagement"
    assert "Round 1 has begun" in said(await choose(org, missions, "Set its mission", "raid"))

    [bob] = await org.autocomplete(here, "league replace", "player", "bo")
    assert "You entered" not in said(await org.slash(here, "league replace", player=bob["value"], newcomer=club.cat))
    assert "Only the league's" in said(await club.ann.slash(here, "league grant", player="ann", points=9, kind="table"))
    offer = posted(season, "Take the place")
    assert "someone else" in said(await club.dan.click(offer, label="Take the place"))
    # The bot stops between the league's change and the battle's.
    club.services.leagues.waker.hold()
    assert "Your fleet" in said(await club.cat.click(offer, label="Take the place"))
    assert (await club.match(1)).seat_of(club.bob.id)
    await club.restart()
    assert (await club.match(1)).seat_of(club.cat.id) and "You now command" in season.told(club.cat)
    assert "not playing" in said(await club.bob.slash(club.thread, "ready"))
    assert "no longer open" in said(await club.cat.click(offer, label="No, thanks"))

    question = shown(await org.slash(here, "league result", player="cat", outcome="won"))
    await org.click(question, label=labels(question)[0])
    assert (await club.match(1)).closed and "A ruling in its league called it off" in club.public_text()
    assert "in Convoy escort" in season.told(club.ann)
    await org.slash(here, "league grant", player="ann", points=15, kind="refit")
    assert "granted" in words(season.posts[-1]) and "granted 15 more" in season.told(club.ann)

    picker = shown(await club.dan.click(shown(await club.dan.click(season.post, label="Join")), label="Pick a fleet"))
    assert "You start with" in said(await club.dan.click(picker, label="Pick for me"))
    assert "your fleet for Convoy escort" in said(await club.dan.slash(here, "league fleet"))
    history = said(await club.bob.click(season.post, label="History"))
    assert all(part in history for part in ("by a ruling", "replaced", "15 refit points"))
    for player in (club.ann, club.cat, club.dan):
        await club.dm(player, "ok", reply_to=club.last_with("The mission", player))
    assert (await club.match(2)).seat_of(club.dan.id) and "Round 2 of 3 · Convoy escort" in season.standings


async def test_a_rounds_mission_can_be_any_scenario_that_the_server_has_saved(club):
    season, store, guild = Season(club, 2), club.services.scenarios, club.guild.id
    for number in range(20):
        name = f"Run {number:02}"
        file = ScenarioFile(name=name, about="", secret=False, text=ESCORT_FILE.replace("Convoy escort", name))
        await store.add(guild, file, club.ann.id, manager=True)
    org, (first, *_, last) = season.organiser, await store.listings(guild)
    await season.open(points=200, allowance=20)
    missions = shown(await org.click(season.post, label="Missions"))
    assert "Round 1: Run 19" in said(await choose(org, missions, "Set its mission (continued)", f"#{last.id}"))
    await store.delete(guild, first.id, club.ann.id, manager=True)
    assert "has been deleted" in said(await choose(org, missions, "Set its mission", f"#{first.id}"))
