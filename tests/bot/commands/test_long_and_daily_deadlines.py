from datetime import datetime
from zoneinfo import ZoneInfo

import msgspec
import pytest

from bot.matches.actions import timekeeping
from bot.matches.deadlines import read_deadline
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.matches.model.schedule import Schedule
from bot.matches.model.terms import ServerSettings, Terms
from rules.basics.errors import InputError
from rules.files.stock import stock_scenario
from tests.bot.club import DAY, said

LONDON = ZoneInfo("Europe/London")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("20:00 UTC", "20:00 UTC"),
        ("8pm Europe/London", "20:00 Europe/London"),
        ("8 pm ET", "20:00 America/New York"),
        ("19:30 UTC+2", "19:30 UTC+2"),
        ("noon Tokyo", "12:00 Asia/Tokyo"),
        ("daily at 21:00 CET", "21:00 Europe/Paris"),
        ("12 a.m. (São Paulo time)", "00:00 America/Sao Paulo"),
        ("9.15 GMT-3:30 every day", "09:15 UTC-3:30"),
        ("10:00 America/New_York", "10:00 America/New York"),
        ("10:00 Amsterdam", "10:00 Europe/Amsterdam"),
    ],
)
def test_a_time_of_day_as_people_type_it(text, meant):
    assert str(read_deadline(text).schedule) == meant
    assert read_deadline(meant) == read_deadline(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("20:00", "no zone"),
        ("daily at 8pm", "no zone"),
        ("8pm IST", "more than one time zone"),
        ("8pm Narnia", "no time zone called"),
        ("25:00 UTC", "not a time of day"),
        ("13pm UTC", "not a time of day"),
        ("8pm UTC+15", "offset"),
        ("5 weeks", "4 weeks"),
        ("2 months", "its unit"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_deadline(text)


def at(text):
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=LONDON).timestamp()


def opened(text, hour=20):
    terms = Terms(stock_scenario("duel"), schedule=Schedule(hour, zone="Europe/London"))
    match = Match(terms=terms, venue=None, organiser=1, seed=b"")
    timekeeping.open_window(match, at(text))
    return match


@pytest.mark.parametrize(
    ("opens", "hour", "due"),
    [
        ("01-05 08:00", 20, "01-05 20:00"),
        ("01-05 08:01", 20, "01-06 20:00"),
        ("03-27 20:00", 20, "03-28 20:00"),
        ("03-27 20:00", 8, "03-29 08:00"),
        ("10-30 21:00", 8, "10-31 08:00"),
        ("03-27 09:00", 1, "03-28 02:00"),
    ],
)
def test_it_is_due_at_the_first_such_time_after_twelve_real_hours(opens, hour, due):
    assert opened(opens, hour).clock.due == at(due)


@pytest.mark.parametrize(("day", "following"), [("03-27", "03-28"), ("10-30", "10-31")])
def test_an_extension_keeps_the_time_when_the_clocks_change(day, following):
    match = opened(f"{day} 07:00")
    timekeeping.extend(match)
    assert match.clock.due == at(f"{following} 20:00")


@pytest.mark.parametrize(
    ("start", "end", "due"),
    [
        ("15:00", "15:02", "03-27"),
        ("15:00", "17:00", "03-28"),
        ("19:55", "19:59", "03-28"),
        ("19:58", "20:01", "03-28"),
    ],
)
def test_lost_time_moves_it_by_whole_days_or_not_at_all(start, end, due):
    down, paused = opened("03-27 07:00"), opened("03-27 07:00")
    timekeeping.give_back(Change(match=down, now=at(f"03-27 {end}")), at(f"03-27 {start}"))
    paused.clock.pause(at(f"03-27 {start}"), DAY, "red")
    timekeeping.resume(paused, at(f"03-27 {end}"))
    assert down.clock.due == paused.clock.due == at(f"{due} 20:00")


def test_older_settings_decode():
    assert msgspec.json.decode(b'{"deadline":600}', type=ServerSettings) == ServerSettings(deadline=600)


async def test_a_servers_time_of_day_is_enforced_and_reaches_the_rematch(club):
    mod = club.add_manager()
    assert "daily at 20:00 Europe/London" in said(
        await mod.slash(club.channel, "admin defaults", deadline="8pm london")
    )
    await club.begin()
    assert "Due at 20:00 Europe/London" in await club.ask(club.ann, "battle status")
    times = (await club.match()).clock
    await club.env.advance_time(times.due - times.opened_at + 60)
    match = await club.match()
    assert str(match.moment) != "1.plot"
    assert f"{datetime.fromtimestamp(match.clock.due, LONDON):%X}" == "20:00:00"
    await club.slash(club.ann, "battle draw")
    await club.press(club.bob, "Agree")
    await club.press(club.ann, "Rematch")
    assert (await club.match(2)).terms.schedule == match.terms.schedule
    assert "2 days" in said(await mod.slash(club.channel, "admin defaults", deadline="2d"))
