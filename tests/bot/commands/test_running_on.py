from tests.bot.club import IN_THIS_PROCESS, labels, said, shown, words
from tests.bot.twins.fleets import LANTERN, MASK, scenario

FAR_APART = ("far.toml", scenario(LANTERN, MASK | {"at": [180, 60], "heading": 9}).encode())


async def test_running_on_by_button_and_by_dm_survives_a_restart_and_loses_no_order(club):
    await club.begin(pace="half", file=FAR_APART)
    panel = shown(await club.press(club.ann, "My orders"))
    await club.ann.click(panel, label="Run on")
    assert labels(club.again(club.ann, panel)) == ["Stop running on"]
    assert "· running on" in await club.dm(club.ann, "run on")
    await club.restart(IN_THIS_PROCESS)
    heard = len(club.dms(club.ann))
    await club.slash(club.bob, "ready")
    assert await club.moment() == "3.plot" and len(club.dms(club.ann)) == heard
    await club.env.advance_time(60)
    assert "turn 3 · your move" in await club.dm(club.ann, "all +1")
    assert not await club.sheet("red")
    await club.ann.user.click(club.last_with("Use them now", club.ann), label="Use them now")
    assert await club.sheet("red")
    await club.ann.user.click(club.last_with("Run on", club.ann), label="Run on")
    await club.dm(club.bob, "run on")
    # The first two turns were folded before the restart, and each line for a quiet turn has taken the last one's place.
    placed, post, line = club.posts()[-3:]
    assert words(placed).startswith("**All are placed") and words(line).startswith("-# ⏳ No shots. Next: turn 6")
    assert words(post).startswith("**Turns 1 to 3") and post.attachments


async def test_the_computer_plays_on_through_a_run(club):
    await club.begin(pace="half", file=FAR_APART, computer=True, difficulty="easy")
    before = [ship.velocity for ship in await club.ships("blue")]
    assert "Running on" in await club.ask(club.ann, "orders", text="run on")
    assert (await club.match()).moment.turn > 3
    assert [ship.velocity for ship in await club.ships("blue")] != before


async def test_the_tutorial_neither_offers_it_nor_skips_a_lesson(club):
    await club.ann.slash(club.channel, "tutorial")
    assert "Run on" not in labels(club.posts()[-1])
    assert "one step at a time" in said(await club.slash(club.ann, "orders", text="run on"))
    assert "two halves" in words(club.posts()[-1])
