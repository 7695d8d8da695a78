"""Quiet hours and days away. It is Friday 15 January 2027, 08:00 UTC."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.display.message import Destination
from bot.matches.actions import advance, postponing, seating, timekeeping, undeliverable, votes
from bot.matches.messages import lookups, quiet_news
from bot.matches.model.postponement import Party, delays_for
from bot.matches.model.quiet import NO_QUIET_TIMES, Holiday, QuietTimes, Weekly
from bot.matches.model.schedule import Zone
from bot.matches.quiet_times import with_typed
from rules.basics.errors import InputError
from tests.bot.matches.game import gathering, playing
from tests.bot.matches.test_clock import APART, deadline_in
from tests.bot.transcript import ANN, BOB, CAT, DAY, HOUR, START, script, shown

IN_LONDON = with_typed(NO_QUIET_TIMES, "23:00-08:00 London", None, START)


def day(moment):
    return time.strftime("%a %d %b %H:%M", time.gmtime(moment))


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        (
            "23:00-08:00 Europe/London",
            "23:00-08:00 London; 11pm – 8am; from 23 to 8 UK time; 2300-0800; 23h-8h; 11-8am",
        ),
        ("23:00-07:00 America/New York", "11pm to 7am ET; between 11 p.m. and 7 (Eastern Time); NYC 11pm-7am nightly"),
        ("00:00-07:30 UTC+5:30", "midnight till 7.30am GMT+5:30; 00:00-07:30 +0530; 12am-7:30 utc+5:30"),
        ("22:00-07:00 America/New York", "10pm ET -> 7am ET; I sleep after 10 at night and before 7 in the morning ET"),
        ("10:00-12:00 Europe/London", "10am ~ noon my time"),
        ("weekdays 09:00-17:00 Europe/Paris", "weekdays 9-5pm CET; 09:00-17:00 Mon-Fri Paris"),
    ],
)
def test_hours_as_people_type_them(meant, typed):
    for one in (*typed.split("; "), meant):
        assert quiet_news.hours_name(with_typed(IN_LONDON, one, None, START).hours) == meant, one


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        ("weekends Europe/London", "weekends; Sat and Sun; every weekend; Sat-Sun; away on weekends; Sat/Sun London"),
        ("Fridays Asia/Tokyo", "Fridays Tokyo; every Friday JST"),
    ],
)
def test_days_of_the_week_as_people_type_them(meant, typed):
    for one in (*typed.split("; "), meant):
        assert quiet_news.days_off_name(with_typed(IN_LONDON, None, one, START).days) == meant, one


@pytest.mark.parametrize(
    ("start", "back", "typed"),
    [
        ("Sun 10 Jan 00:00", "Mon 18 Jan 00:00", "10-17 Jan; Jan 10–17; from the 10th to the 17th of January 2027"),
        ("Sun 10 Jan 00:00", "Mon 18 Jan 00:00", "2027-01-10 to 2027-01-17; Sun 10 Jan - Sun 17 Jan; 10jan-17jan UTC"),
        ("Mon 28 Dec 00:00", "Thu 21 Jan 00:00", "28 Dec to 20 Jan; December 28th through January 20th"),
        ("Fri 15 Jan 00:00", "Mon 18 Jan 00:00", "until Monday; I'm away till Mon; back on the 18th; until 18 Jan"),
        ("Fri 15 Jan 00:00", "Mon 18 Jan 00:00", "through Sunday; today to Sunday; Friday to Sunday; until next week"),
        ("Fri 15 Jan 00:00", "Fri 22 Jan 00:00", "until Friday"),
        ("Fri 15 Jan 08:00", "Mon 18 Jan 08:00", "3 days; for three days; the next 3 days; 72h; 3 days London"),
        ("Mon 18 Jan 00:00", "Mon 25 Jan 00:00", "next week; a week from Monday; 7 days starting 18 Jan"),
        ("Sat 16 Jan 00:00", "Mon 18 Jan 00:00", "this weekend; for the weekend"),
        ("Sat 16 Jan 00:00", "Sun 17 Jan 00:00", "tomorrow; Saturday; on 16 Jan"),
        ("Mon 18 Jan 00:00", "Thu 21 Jan 00:00", "18/1-20/1; 1/18 to 1/20; between 18 and 20 Jan; Mon 18th - Wed 20th"),
        ("Mon 18 Jan 00:00", "Thu 21 Jan 00:00", "this Mon-Wed; Monday through Wednesday; leaving Mon, back Thu"),
        ("Mon 18 Jan 00:00", "Thu 21 Jan 00:00", "3 nights from the 18th; I'll be away Mon 18 - Wed 20 Jan inclusive"),
        ("Fri 15 Jan 00:00", "Sun 17 Jan 00:00", "today and tomorrow; 15 & 16 Jan; 15/1-16/1 Dublin"),
        ("Fri 15 Jan 00:00", "Mon 01 Feb 00:00", "until the end of January; rest of the month"),
        ("Mon 01 Feb 00:00", "Mon 01 Mar 00:00", "all of February; next month"),
        ("Thu 01 Jul 04:00", "Sat 03 Jul 04:00", "1-2 July New York; July 1-2 (ET)"),
    ],
)
def test_a_holiday_as_people_type_it(start, back, typed):
    for one in typed.split("; "):
        holiday = with_typed(IN_LONDON, None, one, START).holiday
        assert (day(holiday.start), day(holiday.end)) == (start, back), one


@pytest.mark.parametrize(
    ("hours", "away", "cause"),
    [
        ("23:00-08:00", None, "needs a zone"),
        ("11pm-7am IST", None, "more than one"),
        ("11-7 London", None, "day or night"),
        ("8pm-9am London", None, "up to 12 hours"),
        ("1am-3am, 9am-5pm UTC", None, "one stretch"),
        ("10-17 Jan", None, 'under "away"'),
        (None, "11pm-7am ET", 'under "hours"'),
        (None, "weekends", "needs a zone"),
        (None, "Mon-Sat UTC", "up to 5 days"),
        (None, "10/2 UTC", "two ways"),
        (None, "20-27 UTC", "Name the month"),
        (None, "28-3 Feb UTC", "end before they begin"),
        (None, "30 Feb UTC", "no such date"),
        (None, "Mon 19 Jan UTC", "is a Tuesday"),
        (None, "1-2 Jan 2027 UTC", "are over"),
        (None, "10 weeks", "up to 60 days"),
        (None, "every other weekend UTC", "every week"),
        (None, "weekends and 20-27 Jan UTC", "one at a time"),
        (None, "tomorrow and Tuesday UTC", "one stretch"),
        (None, "from Monday UTC", "first and last days"),
        (None, "in 2 weeks", "leave or come back"),
        (None, "Mon-Wed UTC", "once or each week"),
        (None, "13/13 UTC", "no such date"),
        (None, "soon", "such as weekends"),
    ],
)
def test_a_refusal_names_its_cause(hours, away, cause):
    with pytest.raises(InputError, match=cause):
        with_typed(NO_QUIET_TIMES, hours, away, START)


def test_what_is_set_is_shown():
    times = with_typed(with_typed(NO_QUIET_TIMES, "11pm-7am", "weekends ET", START), None, "3 weeks", START)
    assert shown(quiet_news.summary(times, START)) == script("""
        **Quiet hours:** 23:00-07:00 America/New York
        **Away each week:** weekends America/New York
        **Away:** from now, back Fri 05 Feb 08:00
        A battle waits for you for only 14 days, so you may miss deadlines. After three, the computer stands in
            until you are back, but a league's battle is forfeited. `/battle pause` gives more time.
        A deadline that falls in these times moves to after them. I send no reminders then, and my DMs arrive
            silently. Opponents see only the due time.
        -# In each battle, your side can hold up play for 14 days in all, or 7 days in a league. After that,
            deadlines can fall in your quiet times. The first 12 hours of a delay do not count, so a night's sleep
            is usually free. Deadlines under 1 hour never move.
        [Clear hours](unquiet:hours) [Clear days](unquiet:days) [I am back](unquiet:holiday)
    """)


def setting(game, user, hours=None, away=None):
    game.quiet[user] = with_typed(game.quiet.get(user, NO_QUIET_TIMES), hours, away, game.now)
    return game.do(postponing.reconsider, user)


def apart(**options):
    return playing(file_text=APART, pace="turn", **options)


def test_a_running_battles_deadline_and_reminder_wait_for_the_morning():
    game = apart()
    assert setting(game, BOB, "00:00-09:00 London") == script("""
        answer: **Brawl** (battle 1) is due Sat 16 Jan 11:00.
        thread, ann, bob (silent): **Brawl** (battle 1): the deadline has moved · due in 27h.
    """)
    assert game.wait(21 * HOUR).readers == ["ann", "thread"]
    assert game.wait(4 * HOUR).headings == "bob: **Brawl** (battle 1) is waiting for your orders. They are due in 2h."
    assert "The deadline passed" in game.wait(2 * HOUR)


@pytest.mark.parametrize(
    ("deadline", "hours", "away", "due"),
    [
        ("Mon Thu 20:00 UTC", "11pm-7am UTC", "5 days", "Thu 21 Jan 20:00"),
        ("Mon Thu 20:00 UTC", "11pm-7am UTC", "a week", "Mon 25 Jan 20:00"),
        ("Sat 20:00 UTC", None, "10 days", "Sat 30 Jan 20:00"),
        ("20:00 UTC", None, "every Fri-Sun UTC", "Mon 18 Jan 20:00"),
        ("Mon Sat 14:00 UTC", "Saturdays 9am-5pm UTC", None, "Mon 18 Jan 14:00"),
        # These have no free time within the cap.
        ("Mon Thu 20:00 UTC", None, "20 days", "Tue 02 Feb 08:00"),
        ("Mon Thu 20:00 UTC", "7pm-11pm UTC", None, "Tue 19 Jan 01:00"),
        ("Mon 20:00 UTC", None, "Mondays UTC", "Tue 19 Jan 12:00"),
    ],
)
def test_a_schedule_moves_to_its_own_next_free_time_where_it_has_one(deadline, hours, away, due):
    game = apart(deadline=deadline)
    setting(game, BOB, hours, away)
    assert day(game.match.clock.due) == due


def test_one_who_is_back_early_alone_is_told_that_the_due_time_stands_and_what_it_has_cost():
    game = apart()
    setting(game, BOB, away="7 days")
    game.wait(2.75 * DAY)
    assert setting(game, BOB, away="none") == script("""
        answer: **Brawl** (battle 1) is still due Fri 22 Jan 20:00. A due time never comes forward, but play goes on
            as soon as everyone has answered. Your side has used 1 day 6 hours of its 14 days. Waiting until then
            would make it 6 days.
    """)


def test_in_a_lobby_only_their_owner_hears_what_they_would_do():
    assert setting(gathering(deadline="Mon Thu 20:00 UTC"), ANN, away="a week") == script("""
        answer: If **Duel at Kestrel** (battle 1) began now, your times would move its deadline to Mon 25 Jan 20:00.
    """)


def test_a_prompt_at_night_is_silent_unless_that_would_lose_the_turn():
    for deadline, is_silent in (("2h", True), ("10m", False)):
        game = apart(deadline=deadline)
        told = setting(game, BOB, "07:00-12:00 UTC")
        assert ("**in your quiet time**: deadlines under 1 hour never move" in told.answer) != is_silent
        prompts = game.ready()
        assert [one.silent for one in prompts.messages("ann") + prompts.messages("bob")] == [False, is_silent]
        assert deadline_in(game) == (6 * HOUR if is_silent else 600)


def test_where_quiet_hours_cover_the_clock_the_deadline_stays_and_its_sleeper_is_told():
    game = apart()
    game.quiet = {ANN: with_typed(NO_QUIET_TIMES, "7am-7pm UTC", None, START)}
    assert "in your quiet time" in setting(game, BOB, "7pm-7am UTC").to("ann") and deadline_in(game) == DAY
    assert game.wait(23 * HOUR).readers == ["bob"] and game.due_in == HOUR


def test_with_dms_closed_the_threads_reminder_looks_the_same_but_does_not_ping():
    posts = []
    for hours in ("1am-3am UTC", "1pm-3pm UTC"):
        game = apart()
        game.do(undeliverable.note_unreachable, Destination("user", BOB))
        setting(game, BOB, hours)
        posts += game.wait(18 * HOUR).messages("thread")
    asleep, awake = posts
    assert (asleep.mentions, awake.mentions) == ((), (BOB,))
    assert (asleep.text, asleep.silent) == (awake.text, awake.silent)


def test_a_reminder_that_is_late_or_of_a_short_deadline_keeps_out_of_them_too():
    game = apart()
    setting(game, BOB, "3am-5am UTC")
    game.now += 19.5 * HOUR
    assert game.do(advance.advance).readers == ["ann", "thread"]
    game = apart(deadline="40m")
    setting(game, BOB, "7am-9am UTC")
    assert not game.wait(HOUR / 2).to("bob") and game.match.clock.reminded


def test_a_ready_check_waits_quietly_for_the_morning():
    game = apart(deadline="10m")
    setting(game, BOB, "7am-11am UTC")
    game.now += HOUR
    called = game.do(timekeeping.give_back, START)
    assert called.messages("bob")[0].silent and deadline_in(game) == 28 * HOUR


def test_the_final_report_is_silent_too():
    game = apart()
    setting(game, BOB, "7am-11am UTC")
    assert {one.silent for one in game.do(votes.concede, ANN).messages("bob")} == {True}


def stall(game, users):
    """They move their quiet times on just before each deadline. Gives how long the window lasted."""
    opened, stage = game.now, game.stage
    while game.stage == stage:
        game.wait(deadline_in(game) - 60)
        for user in users:
            game.quiet.pop(user, None)
            told = setting(game, user, away="6 days")
        game.wait(60)
    return game.now - opened, told


def test_a_whole_team_cannot_stall_past_the_cap_however_often_they_clear_and_set():
    game = playing(scenario="skirmish", pace="turn")
    game.add_teammate(CAT)
    lasted, told = stall(game, (ANN, CAT))
    assert lasted == 15.5 * DAY and "your side has used its 14 days in this battle" in told.answer
    assert not game.match.seat_of(ANN).abandoned


def test_a_deadline_is_moved_only_three_times_and_never_forward():
    game = apart()
    told = [setting(game, BOB, away=f"{days} days") for days in (2, 3, 4, 5, 1)]
    assert [bool(one.to("ann")) for one in told] == [True, True, True, False, False]
    assert "already moved it 3 times" in told[3].answer and deadline_in(game) == 4.5 * DAY


def test_only_the_time_that_was_waited_is_spent():
    game = apart()
    setting(game, BOB, away="10 days")
    game.wait(2.5 * DAY)
    setting(game, BOB, away="none")
    game.ready()
    assert game.match.postponement.spent == {"blue": DAY} and deadline_in(game) == DAY


def test_a_free_night_has_to_be_earned_again():
    game = apart(deadline="2h")
    for hours in ("09:00-19:00 UTC", "22:00-08:00 UTC"):
        setting(game, BOB, hours)
        game.wait(deadline_in(game))
    assert game.match.postponement.spent == {"blue": 9 * HOUR}


def test_a_pause_and_an_extension_end_outside_them_too():
    game = apart()
    setting(game, BOB, away="Sundays UTC")
    assert "due in 76h" in game.do(votes.propose, ANN, "extend")
    game = apart()
    setting(game, BOB, away="Tuesdays UTC")
    game.do(votes.propose, ANN, "pause")
    assert "the pause is over · due in 52h" in game.wait(3 * DAY)


def test_silence_counts_only_from_the_end_of_a_holiday():
    game = apart(deadline="none")
    setting(game, BOB, away="30 days")
    game.ready(ANN)
    assert game.wait(30 * DAY).readers == [] and game.wait(8 * HOUR).readers == ["bob"]
    assert "@bob has been silent" in game.wait(14 * DAY - 8 * HOUR)


def test_nothing_of_a_player_stays_once_they_have_left():
    game = playing(scenario="skirmish")
    game.add_teammate(CAT)
    setting(game, CAT, "01:00-04:00 UTC")
    assert list(game.match.postponement.reminders) == [CAT]
    game.do(seating.leave, CAT)
    assert not game.match.postponement.reminders


def seen_by_ann(owner, hours=None, away=None, answers=()):
    game = playing(ANN, BOB, CAT, scenario="melee", sides=3)
    for user in answers:
        game.ready(user)
    told = [setting(game, owner, hours, away)]
    seen = [game.look(lookups.status, ANN)]
    while game.stage.window == "plot":
        told.append(game.wait(game.due_in))
    return seen, [(one.now, one.to("ann")) for one in told if one.to("ann")], told


def test_twins_that_differ_in_the_hours_the_zone_and_whose_they_are_look_the_same():
    twins = [seen_by_ann(BOB, "00:00-09:00 London"), seen_by_ann(CAT, "11:30-18:00 Tokyo")]
    threads = [[(one.now, one.to("thread")) for one in told if one.to("thread")] for *_, told in twins]
    assert twins[0][:2] == twins[1][:2] and threads[0] == threads[1]


def test_the_due_time_does_not_tell_who_has_answered():
    waited_for, answered = (seen_by_ann(BOB, away="3 days", answers=one)[:2] for one in ((), (BOB,)))
    assert waited_for[0] == answered[0] and waited_for[1][:2] == answered[1][:2]


ZONES = st.sampled_from([Zone("Europe/London"), Zone("America/Santiago"), Zone(offset=345)])
HOURS = st.builds(
    lambda zone, at, long: Weekly(zone, (), at, at + long), ZONES, st.integers(0, 1439), st.integers(1, 720)
)
DAYS = st.builds(Weekly, ZONES, st.sets(st.integers(0, 6), min_size=1, max_size=5).map(tuple))
MOMENTS = st.integers(65 * 24, 85 * 24).map(lambda hours: START + hours * HOUR)
HOLIDAYS = st.builds(lambda at, days: Holiday(at, at + days * DAY), MOMENTS, st.integers(1, 30))
PLAYERS = st.builds(QuietTimes, st.none() | HOURS, st.none() | DAYS, st.none() | HOLIDAYS)


@settings(max_examples=60)
@given(st.lists(PLAYERS, min_size=1, max_size=4), MOMENTS, st.integers(0, 14))
def test_no_side_is_given_more_than_its_cap_and_one_player_within_it_is_never_troubled(players, due, days):
    parties = {str(side): Party([times], days * DAY) for side, times in enumerate(players)}
    delays = delays_for(due, due - DAY, parties, 12 * HOUR)
    assert sum(one.end - one.start for one in delays if one.is_free) <= 12 * HOUR
    for side in parties:
        assert sum(one.end - one.start for one in delays if one.side == side and not one.is_free) <= days * DAY
    alone = delays_for(due, due - DAY, {"red": Party(players[:1], 60 * DAY)})
    assert not players[0].covers(alone[-1].end if alone else due)
