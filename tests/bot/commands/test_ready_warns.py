"""No Ready loses a ship without a warning first."""

import pytest

from tests.bot.club import DAY, labels, said, shown, words
from tests.bot.commands.test_tapping import Thumb
from tests.rules.great_rock import GREAT_ROCK


@pytest.fixture
async def runner(club):
    """Red's ship, at speed 13 and heading for the great rock, in a window that waits only for Ann."""
    await club.begin(file=("rock.toml", GREAT_ROCK.encode()), pace="turn")
    (key,) = (ship.id for ship in await club.ships("red") if ship.at == (15, 36))
    for order in ("+3", "+4"):
        await club.env.advance_time(20)
        await club.dm(club.ann, f"{key} {order}; ready")
        await club.press(club.bob, "Ready")
    await club.press(club.bob, "Ready")
    await club.env.advance_time(20)
    return key


async def status(club, key):
    return (await club.match()).battle.state.ships[key].status


async def test_every_way_to_be_ready_is_held_back_once(club, runner):
    panel = shown(await club.press(club.ann, "My orders"))
    more = shown(await club.slash(club.ann, "picture"))

    async def in_the_panel():
        await club.ann.click(panel, label="Ready")
        return words(club.again(club.ann, panel))

    async def in_the_thread():
        return said(await club.press(club.ann, "Ready"))

    async def under_more():
        return said(await club.ann.click(more, label="Ready"))

    ways = [in_the_thread, in_the_panel, under_more, lambda: club.ask(club.ann, "ready", turn=True)]
    for way in [*ways, lambda: club.dm(club.ann, "ready")]:
        answer = await way()
        assert "is flying into an asteroid" in answer and "not ready" in answer
        assert await club.moment() == "3.plot"
        # A different danger is a new one.
        await club.dm(club.ann, f"{runner} -1; ready")
        await club.dm(club.ann, f"{runner} clear")
    await club.dm(club.ann, "ready")
    await club.dm(club.ann, "ready")
    assert await status(club, runner) == "destroyed"


async def test_the_warning_offers_the_way_out(club, runner):
    warning = shown(await club.press(club.ann, "Ready"))
    assert labels(warning) == ["Rampart: port 1", "Orders", "Ready anyway"]
    await club.ann.click(warning, label="Rampart: port 1")
    assert "not ready" not in said(await club.press(club.ann, "Ready"))
    assert await club.moment() == "4.plot" and await status(club, runner) == "active"


async def test_ready_anyway_goes_through(club, runner):
    await club.ann.click(shown(await club.press(club.ann, "Ready")), label="Ready anyway")
    assert await status(club, runner) == "destroyed"


async def test_missed_deadlines_keep_the_ship_clear_of_the_rock(club, runner):
    for _ in range(2):
        await club.env.advance_time(DAY + 60)
    assert await club.moment() == "5.plot" and await status(club, runner) == "active"


async def test_a_tap_that_would_lose_a_ship_takes_back_ready(club):
    await club.begin(pace="half")
    await club.press(club.ann, "Ready")
    thumb = await Thumb(club).open()
    await thumb.tap("Other")
    await thumb.choose("Other orders", "Surrender")
    assert "no longer ready" in words(thumb.panel)
    await club.press(club.bob, "Ready")
    assert await club.moment() == "1.plot"


async def test_a_surrender_is_confirmed(club):
    await club.begin(pace="half")
    await club.env.advance_time(20)
    answer = await club.dm(club.ann, "lantern strike; ready")
    assert "Lantern surrenders." in answer and "not ready" in answer
