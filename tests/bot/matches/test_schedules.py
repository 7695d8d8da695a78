"""Deadlines on days of the week, and every so many days."""

from importlib.resources import files

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.matches.actions import timekeeping, votes
from bot.matches.deadlines import read_deadline, write_deadline
from bot.matches.messages import lookups
from bot.matches.messages.deadline_words import in_brief, time_allowed
from bot.matches.model.choices import Deadline
from bot.matches.model.schedule import Schedule
from bot.matches.model.terms import ServerSettings
from rules.basics.errors import InputError
from tests.bot.commands.test_long_and_daily_deadlines import at
from tests.bot.matches.game import gathering, playing
from tests.bot.matches.test_clock import APART, deadline_in
from tests.bot.transcript import ANN, BOB, DAY, HOUR

MEANT = {
    "7 days": "weekly; Weekly.; once a week; every week; a week; one week; 1 week per turn; a turn a week",
    "14 days": "fortnightly; a fortnight; every other week; every two weeks",
    "24 hours": "daily; nightly; every day; once a day; a day",
    "2 days": "every other day; every 2 days; two days; once every 48 hours; "
    "forty-eight hours; within a couple of days; 48h deadline",
    "12 hours": "twice a day; half a day",
    "90 minutes": "1 hour and 30 minutes; 1h30m; an hour and a half; 1,5 hours; ninety minutes; 5400 seconds",
    "Mondays, Wednesdays and Fridays at 21:00 America/Chicago": "Mon-Wed-Fri 9pm CT; M/W/F 9pm CST Chicago; "
    "3x a week, Mo We Fr 9pm Central (UTC-6); Monday's, Wednesday's or Friday's before 9pm CT please",
    "Saturdays at 01:00 Europe/London": "Friday night 1am GMT (London); Friday nights at 1 BST London",
    "every 2 weeks on Sundays at 09:00 UTC": "fortnightly Sun 9:00 UTC",
    "every 4 days at 23:59 UTC": "every 4th day, end of day UTC; every 4 nights at 11:59 UTC",
    "Mondays and Thursdays at 20:00 Europe/London": "Mon Thu 20:00 London; thurs, mon @ 8pm UK time; "
    "every Monday & Thursday at 8 p.m. (British Summer Time); 8pm London on Mon/Thu; Mon 8pm and Thu 8pm London; "
    "weekly on Mon. and Thur. 20h00 england; Monday and Thursday evenings at 8 London; Mon+Thu 2000 Europe/London; "
    "Mon Thu 20h London, UK; 8pmUK on Mondays and Thursdays only",
    "Mondays and Thursdays at 20:00 America/New York": "Mondays and Thursdays at 8pm New York",
    "Tuesdays and Fridays at 12:00 UTC+5:30": "Tue/Fri noon UTC+5:30; tues fri 12pm +0530; GMT+5:30 Tue Fri midday",
    "every 2 days at 20:00 America/New York": "every 2 days at 8pm ET; 8pm EST every other day; 2d 20:00 Boston",
    "weekdays at 18:00 Europe/Paris": "weekdays 18:00 CET; Mon-Fri 6pm Central European Time; Mon – Fri 18.00 France; "
    "every weekday at 18 Paris; Monday to Friday, 18:00h CEST; daily except weekends 6pm CET; weeknights at 6 CET",
    "weekends at 09:00 Asia/Kolkata": "weekends 9am India Standard Time; Sat Sun 9 in the morning Mumbai",
    "17:00 America/New York": "5pm Eastern Standard Time; 5PM eastern daylight time; nightly at 5 ET; Mon-Sun 5p NYC",
    "Mondays at 00:00 UTC": "Sunday midnight UTC; Sundays 24:00 Greenwich Mean Time; Mon 12am GMT; "
    "Sunday night at 12 UTC",
    "Mondays, Saturdays and Sundays at 08:00 UTC": "Sat-Mon 8:00 UTC",
    "every 7 days at 20:00 America/Chicago": "weekly at 8pm Central Standard Time",
    "every 2 weeks on Sundays at 20:00 Europe/Berlin": "every other Sunday 8pm Germany; fortnightly Sun 20:00 Munich",
}


@pytest.mark.parametrize("meant", MEANT)
def test_a_deadline_as_people_type_it(meant):
    for typed in MEANT[meant].split("; "):
        assert write_deadline(read_deadline(typed)) == meant, typed


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Mon Thu 20:00", "no zone"),
        ("Tue/Fri", "no time"),
        ("weekends London", "no time"),
        ("weekdays 6pm CST", "CST means more than one"),
        ("8pm Brazil", "Brazil means more than one"),
        ("Mon at 8 London", "morning or evening"),
        ("Mon 8pm Thu 6pm London", "one time of day"),
        ("8pm my time", "does not tell me"),
        ("8pm Perth Scotland", "no time zone called"),
        ("biweekly", "two things"),
        ("twice a week", "Name the days"),
        ("every 36 hours at 8pm ET", "whole days"),
        ("every 3 days Mon 8pm ET", "either the days"),
        ("every 5 weeks at 8pm ET", "4 weeks"),
        ("every 0 days at 8pm ET", "4 weeks"),
        ("Mon Thx 8pm London", '"thx" there'),
        ("8pm CET (UTC+5)", "no time zone called"),
        ("3 working days", "counts every day"),
        ("48h, skip weekends", "counts every day"),
        ("tomorrow 8pm ET", "not one date"),
        ("weekly or so", "its unit"),
        ("8pm UTC, after at least 2 hours", "cannot be chosen"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_deadline(typed)


KEYS = [key for key in files("tzdata").joinpath("zones").read_text().split() if "/" in key and key[:4] != "Etc/"]
ZONES = st.tuples(st.sampled_from(KEYS), st.just(0)) | st.tuples(st.just(""), st.integers(-12 * 60, 14 * 60))
BEATS = st.one_of(
    st.tuples(st.just(()), st.integers(1, 28)),
    st.tuples(st.tuples(st.integers(0, 6)), st.integers(1, 4)),
    st.tuples(st.sets(st.integers(0, 6), max_size=6).map(sorted).map(tuple), st.just(1)),
)
SCHEDULES = st.builds(
    lambda hour, minute, zone, beat: Schedule(hour, minute, *zone, *beat),
    *(st.integers(0, 23), st.integers(0, 59), ZONES, BEATS),
)
LENGTHS = st.none() | st.integers(2, 28 * 24 * 60).map(lambda minutes: minutes * 60)


@settings(max_examples=100)
@given(SCHEDULES.map(lambda one: Deadline(one.usual_length, one)) | LENGTHS.map(Deadline))
def test_whatever_is_printed_reads_back(deadline):
    assert {read_deadline(write(deadline)) for write in (write_deadline, in_brief, time_allowed)} == {deadline}


def test_no_zone_has_a_name_that_is_taken_for_something_else():
    assert [read_deadline(str(Schedule(20, zone=key))).schedule.zone for key in KEYS] == KEYS


def test_a_stored_time_of_day_is_a_daily_schedule():
    stored = msgspec.json.decode(b'{"daily":{"hour":20,"zone":"Europe/London"}}', type=ServerSettings)
    assert Deadline(stored.deadline, stored.schedule) == read_deadline("8pm London")


@pytest.mark.parametrize(
    ("typed", "opens", "dues"),
    [
        ("Mon Thu 20:00", "03-24 08:00", "03-25 20:00, 03-29 20:00, 04-01 20:00"),
        ("Mon Thu 20:00", "03-24 08:01", "03-29 20:00"),
        ("weekdays 18:00", "10-29 07:00", "11-01 18:00, 11-02 18:00"),
        ("every 2 days at 8pm", "03-25 21:00", "03-27 20:00, 03-29 20:00"),
        ("Sundays 01:30", "03-21 01:30", "03-28 02:30, 04-04 01:30"),
        ("every other Monday 8pm", "10-18 20:01", "11-01 20:00, 11-15 20:00"),
    ],
)
def test_it_keeps_its_beat_when_the_clocks_change(typed, opens, dues):
    deadline, moment = read_deadline(f"{typed} London"), at(opens)
    for due in dues.split(", "):
        moment = deadline.due_from(moment)
        assert moment == at(due)


def test_the_next_two_due_times_are_echoed():
    """It is Friday 15 January, 08:00 UTC."""
    game = gathering(deadline="Mon Thu 20:00 London")
    echo = "A battle begun now would be due Mon 18 Jan 20:00, then Thu 21 Jan 20:00, unless a player's `/quiet`"
    assert echo in game.opening.answer and echo in game.opening.to("thread lobby")
    assert "due Fri 22 Jan 08:00, then Fri 29 Jan 08:00," in gathering(deadline="weekly").opening.answer
    status = playing(deadline="weekdays 18:00 CET").look(lookups.status, ANN)
    assert "Next due: Mon 18 Jan 17:00, then Tue 19 Jan 17:00," in status
    assert "would be due" not in gathering().opening


def test_only_a_real_loss_of_time_moves_a_weekly_deadline():
    game = playing(deadline="Fridays 08:00 UTC")
    for outage, left in ((DAY, 6 * DAY), (2 * DAY, 11 * DAY)):
        game.now += outage
        game.do(timekeeping.give_back, game.now - outage)
        assert deadline_in(game) == left
    game.do(votes.propose, ANN, "extend")
    assert deadline_in(game) == 18 * DAY and game.due_in == 18 * DAY - 42 * HOUR


def test_a_fortnightly_player_has_a_second_chance_before_losing_the_seat():
    game = playing(file_text=APART, pace="turn", deadline="every other Friday 09:00 UTC")
    for is_lost in (False, True):
        game.ready(ANN)
        game.wait(deadline_in(game))
        assert game.match.seat_of(BOB).abandoned == is_lost
