import pytest

from bot.matches.deadlines import read_deadline
from rules.basics.errors import InputError
from tests.bot.club import DAY, HOUR, said


@pytest.mark.parametrize(
    ("text", "seconds"), [("10m", 600), (" 2 Days", 2 * DAY), ("1h 30min", 5400), ("1.5 hours", 5400), ("None", None)]
)
def test_a_deadline_as_people_type_it(text, seconds):
    assert read_deadline(text) == (seconds, None)


@pytest.mark.parametrize("text", ["24", "1 month", "1m", "30d", ""])
def test_an_unclear_or_extreme_deadline_is_refused(text):
    with pytest.raises(InputError):
        read_deadline(text)


async def test_one_reminder_and_then_unconfirmed_orders_count(club):
    await club.begin()
    await club.dm(club.ann, "lantern +3")
    await club.slash(club.bob, "ready")
    assert "Waiting for" not in await club.ask(club.bob, "battle status")
    await club.env.advance_time(23 * HOUR)
    assert [sum("waiting for your orders" in dm.content for dm in club.dms(one)) for one in (club.ann, club.bob)] == [
        1,
        0,
    ]
    assert f"Waiting for <@{club.ann.id}>" in await club.ask(club.bob, "battle status")
    await club.restart()
    await club.env.advance_time(HOUR)
    assert (await club.moment(), (await club.ships("red"))[0].velocity) == ("1.fire1", 9)


async def test_two_extensions_and_then_all_must_agree(club):
    await club.begin()
    due = (await club.match()).clock.due
    for _ in range(3):
        await club.slash(club.ann, "battle extend")
    assert (await club.match()).clock.due == due + 2 * DAY
    await club.press(club.bob, "Agree")
    assert (await club.match()).clock.due == due + 3 * DAY


async def test_a_pause_stops_the_clock_ends_by_itself_and_is_allowed_once(club):
    await club.begin()
    due = (await club.match()).clock.due
    await club.slash(club.ann, "battle pause")
    assert "own pause" in await club.ask(club.bob, "battle resume")
    await club.env.advance_time(3 * DAY + HOUR)
    match = await club.match()
    assert (str(match.moment), match.clock.due) == ("1.plot", due + 3 * DAY)
    assert "Waiting for Blue" in await club.ask(club.ann, "battle pause")
    await club.press(club.bob, "Agree")
    await club.env.advance_time(5 * DAY)
    await club.slash(club.bob, "battle resume")
    assert (await club.match()).clock.due == due + 8 * DAY


async def test_a_seat_is_handed_on_only_by_consent_and_with_a_briefing(club):
    await club.begin()
    await club.dm(club.ann, "lantern P1")
    assert "No seat" in await club.ask(club.cat, "battle replace")
    assert "two seats" in await club.ask(club.ann, "battle replace", player=club.bob)
    await club.slash(club.ann, "battle replace", player=club.cat)
    assert "No seat" in said(await club.press(club.dan, "Take the seat"))
    await club.press(club.cat, "Take the seat")
    assert any("You now command Red" in dm.content and "1 to port" in dm.content for dm in club.dms(club.cat))
    assert "What spectators see" in await club.ask(club.ann, "picture")
    assert "never sit on another" in await club.ask(club.bob, "battle replace", player=club.ann)


async def test_the_computer_minds_a_seat_for_its_owner_alone(club):
    await club.begin()
    await club.slash(club.ann, "battle replace", computer=True)
    await club.slash(club.bob, "ready", turn=True)
    assert await club.moment() == "2.plot"
    assert "No seat" in await club.ask(club.cat, "battle replace")
    assert "You play Red" in await club.ask(club.ann, "battle replace")


async def test_fourteen_silent_days_abandon_a_seat_but_waiting_is_not_silence(club):
    await club.begin(deadline="none")
    await club.slash(club.bob, "ready")
    await club.env.advance_time(13 * DAY)
    await club.dm(club.ann, "lantern P1")
    await club.env.advance_time(13 * DAY)
    assert "No seat" in await club.ask(club.cat, "battle replace")
    await club.env.advance_time(DAY)
    assert await club.moment() != "1.plot"
    assert "You play Red" in await club.ask(club.cat, "battle replace")


async def test_a_battle_left_to_an_abandoned_seat_and_the_computer_is_closed(club):
    await club.begin(deadline="none")
    await club.slash(club.bob, "ready")
    await club.env.advance_time(16 * DAY)
    await club.slash(club.bob, "battle replace", computer=True)
    assert await club.moment() == "over"


async def test_an_idle_lobby_is_closed(club):
    await club.ann.slash(club.channel, "battle new")
    await club.env.advance_time(7 * DAY)
    assert "is closed" in club.public_text()
