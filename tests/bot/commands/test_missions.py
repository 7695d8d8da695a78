from bot.display.text.markup import plain
from tests.bot.club import DAY, labels, said, shown, words

RUN = b"""
name = "The run"
table = [100, 60]
turns = 5
sides.red.briefing = "The **admiral** is aboard, @everyone."
ship = [
  { side = "red", design = "Drayhorse", at = [95, 30], heading = 3, velocity = 8 },
  { side = "blue", design = "Wren", at = [5, 30] },
]
objective = [
  { side = "red", kind = "exit", ships = ["Drayhorse"], edge = "east", points = 200 },
  { side = "blue", kind = "hold", at = [7, 33], radius = 9, points = 11, secret = true },
]
"""
LANE = b"""
table = [100, 60]
turns = 2
ship = [
  { side = "red", design = "Drayhorse", at = [95, 30], heading = 3, velocity = 8 },
  { side = "red", design = "Lantern", at = [90, 10], heading = 12, velocity = 0 },
  { side = "blue", design = "Wren", at = [5, 30], velocity = 0 },
]
objective = [{ side = "blue", kind = "hold", at = [7, 33], radius = 9, points = 11 }]
"""
MULE = b'name = "Mule"\nmass = 20\nhull = 6\nthrust = 2\nsystems = ["fc", "beam-1"]'
MULES = b'table = [80, 60]\nship = [{ side = "red", design = "mule" }, { side = "blue", design = "Wren" }]'


def dms(club, member):
    return plain("\n".join(map(words, club.dms(member))))


async def test_a_mission_from_the_lobby_to_a_freighter_that_gets_through_on_a_missed_deadline(club):
    await club.ann.slash(club.channel, "battle new", file=("run.toml", RUN))
    assert "get Drayhorse off the east edge: 200 a ship" in club.public_text() and club.posts()[0].attachments
    assert "admiral" not in await club.ask(club.ann, "briefing")
    await club.slash(club.bob, "battle join")

    *_, briefing, prompt = club.dms(club.ann)
    assert r"\*\*admiral\*\*" in briefing.content and "@everyone" not in briefing.content and briefing.attachments
    assert "Mission: get Drayhorse off the east edge" in prompt.content and "gets through" in prompt.content
    assert "admiral" in said(await club.press(club.ann, "Briefing"))
    assert "admiral" in await club.dm(club.ann, "briefing")
    assert "Briefing" in labels(shown(await club.slash(club.ann, "picture")))
    assert "7,33" in dms(club, club.bob) and "(secret)" in await club.ask(club.bob, "briefing")
    rules = await club.ask(club.bob, "briefing")
    assert "every turn still to play" in rules and "half of what is left of it, unless it gets through" in rules
    spectator = await club.ask(club.dan, "briefing")
    assert "admiral" not in club.public_text() + dms(club, club.bob) + spectator
    assert "7,33" not in club.public_text() + dms(club, club.ann) + spectator + await club.ask(club.ann, "briefing")

    await club.env.advance_time(DAY + 60)
    report = plain(words(club.posts()[-1]))
    assert "wins on points" in report and (await club.match()).result.winner == "red"
    assert "200: get Drayhorse off the east edge (1 ship at 200)" in report
    assert "200: get Drayhorse off the east edge" in club.dms(club.ann)[-1].content
    assert "11: hold the circle at 7,33 (secret; 1 turn at 11)" in report
    assert "44: hold the circle at 7,33 (secret; 4 unplayed turns at 11, awarded unopposed)" in report
    for unwanted in ("beaten", "leave the table", "steer clear"):
        assert unwanted not in club.public_text() + dms(club, club.ann)


async def test_a_partial_score_says_so_and_a_ship_that_merely_left_is_itemised(club):
    await club.begin(pace="turn", file=("lane.toml", LANE))
    await club.slash(club.bob, "ready")
    await club.slash(club.ann, "ready")  # the first was held back, to warn her of the ship that leaves
    assert "Blue 11" not in club.public_text()
    assert "Known score: Red no known points, Blue 11 or more." in dms(club, club.bob)
    assert "Known score: Red no known points, Blue 11 or more." in await club.ask(club.bob, "briefing")
    briefing = await club.ask(club.ann, "briefing")
    assert "Blue 50 or more.\nThe score counts only what is certain. Blue may have up to 11 more" in briefing
    await club.env.advance_time(DAY + 60)
    report = plain(words(club.posts()[-1]))
    assert "half of what was left of Drayhorse, for leaving the battle" in report and "damage done" not in report


async def test_a_mission_given_up_before_any_shot_keeps_its_secret_objectives(club):
    await club.ann.slash(club.channel, "battle new", file=("run.toml", RUN))
    await club.slash(club.bob, "battle join")
    await club.ann.click(shown(await club.slash(club.ann, "battle concede")), label="Concede")
    assert "fleets stay secret" in club.public_text()
    assert "7,33" not in club.public_text() + dms(club, club.ann) + await club.ask(club.ann, "briefing")


async def test_a_free_for_all_gives_every_player_a_place(club):
    await club.ann.slash(club.channel, "battle new", scenario="melee", sides=3, turns=1, pace="turn")
    for member in (club.bob, club.cat):
        await club.slash(member, "battle join")
    for member in (club.ann, club.bob, club.cat):
        await club.slash(member, "ready")
    await club.ann.click(shown(await club.slash(club.ann, "battle concede")), label="Concede")
    for member in (club.bob, club.cat):
        await club.slash(member, "ready")
    report = plain(words(club.posts()[-1]))
    assert "Joint 1st: 🟦 Blue" in report and "Joint 1st: 🟩 Green" in report
    assert report.index("3rd: 🟥 Red") > report.index("Green")


async def test_a_scenario_may_name_a_design_of_its_author_or_of_the_server_but_nobody_elses(club):
    async def attempt(member):
        return said(await member.slash(club.channel, "battle new", file=("mules.toml", MULES)))

    manager = club.add_manager()
    await manager.slash(club.channel, "fleet import", file=("mule.toml", MULE))
    assert "none in your library" in await attempt(club.ann)
    assert "is open" in await attempt(manager)
    await manager.slash(club.channel, "fleet share", name="Mule")
    assert "is open" in await attempt(club.ann)
    assert (await club.match(2)).terms.scenario.setup.pieces[0].design.mass == 20
