"""Deadlines, absence, extensions, pauses and votes."""

import pytest

from bot.matches.actions import advance, organising, seating, timekeeping, votes
from bot.matches.deadlines import read_deadline
from bot.matches.messages import lookups, prompts, vote_news
from rules.basics.errors import InputError
from tests.bot.matches.game import AT_THE_EDGE, CLOSE_QUARTERS, brawl, deploying, gathering, playing
from tests.bot.transcript import ANN, BOB, CAT, DAY, GUILD, HOUR, ORG, START, script

APART = CLOSE_QUARTERS.replace("[100, 95]", "[100, 20]").replace("turns = 2", "turns = 20")


def deadline_in(game):
    return game.match.clock.due - game.now


def test_one_reminder_and_then_what_was_written_counts():
    game = playing()
    game.ready(ANN)
    game.send(BOB, "+2")
    assert game.due_in == 18 * HOUR and "Waiting for" not in game.look(lookups.status, CAT)
    assert game.wait(18 * HOUR) == script("""
        bob: **Duel at Kestrel** (battle 1) is waiting for your orders. They are due in 6h.
        -# `/quiet` keeps deadlines and reminders out of your nights and days away.
        [Orders](panel:1:1.plot, primary) [Ready](ready:1:1.plot, success) [More](picture:1:1.plot)
            [Key](look:1:key)
        [Table](table:1:1.plot)
        thread (silent): Waiting for orders from @bob. They are due in 6h.
        [Orders](panel:1:1.plot, primary) [Ready](ready:1:1.plot, success) [More](picture:1:1.plot)
            [Key](look:1:key)
        [Table](table:1:1.plot)
    """)
    assert game.due_in == 6 * HOUR and "Waiting for @bob." in game.look(lookups.status, CAT)
    passed = game.wait(6 * HOUR)
    assert "The deadline passed, so the orders stood as written." in passed.to("bob")
    assert "deadline" not in passed.to("ann") and "helm steered" not in passed
    assert game.match.battle.view("blue").fleet[0].velocity == 8
    assert game.match.seat_of(BOB).misses == 0 and "Waiting for" not in game.look(lookups.status, CAT)


def test_with_no_deadline_the_reminder_comes_after_a_day():
    game = playing(deadline="none", organiser=ORG)
    assert game.wait(DAY).headings == script("""
        ann, bob: **Duel at Kestrel** (battle 1) is waiting for your orders.
        thread (silent): Waiting for orders from @ann, @bob.
    """)
    assert (
        game.do(organising.extend, ANN)
        == game.do(organising.extend, ORG)
        == script("""
        refused: This battle has no deadlines.
    """)
    )


def test_a_missed_deadline_does_not_fly_a_ship_off_the_table():
    game = playing(file_text=AT_THE_EDGE.replace("velocity = 5", "velocity = 8"))
    assert "To steer clear of the table's edge as best it could, the helm steered Hammer (slower by" in game.wait(
        DAY
    ).to("ann")
    assert game.ships(ANN)


def test_after_three_misses_running_the_computer_stands_in_until_any_order():
    game = playing(file_text=APART, pace="turn")

    def bob_misses():
        game.ready(ANN)
        return game.wait(DAY)

    bob_misses(), bob_misses(), game.ready(), bob_misses()
    assert "missed" not in bob_misses()
    third = bob_misses()
    assert third.headings == script("""
        thread (silent): @bob has missed 3 deadlines. The computer captain stands in for Blue; any order takes the
            seat back.
        bob: **Brawl** (battle 1): you missed 3 deadlines. The computer captain stands in for Blue; any order takes
            the seat back.
        thread (silent, MapPicture Brawl · Turns 4 to 6): **Turns 4 to 6**
        channel card (silent, MapPicture Brawl · Turns 4 to 6): **Brawl** (battle 1) · turns 4 to 6
        thread stand-in:
        ann (MapPicture Brawl · Turn 7 · moves): **Brawl** (battle 1) · turn 7 · your move · due in 24h
        bob (silent, MapPicture Brawl · Turn 7 · moves): **Brawl** (battle 1) · turn 7 · your move · due in 24h
    """)
    assert "The computer captain is standing in for you." in third.to("bob")
    assert "@bob (away)" in game.look(lookups.status, ANN)
    assert game.ready(ANN).to("thread stand-in")
    assert game.send(BOB, "+1").to("thread") == "(silent) @bob is back in command of Blue."
    assert not game.ready(ANN).to("thread")


@pytest.mark.parametrize("deadline", ["none", "5 days"])
def test_a_battle_that_everyone_left_is_closed(deadline):
    assert "Called off" in playing(deadline=deadline).wait(14 * DAY).to("thread")


def test_a_battle_that_nobody_attends_waits_and_is_closed_after_fourteen_days():
    game = playing(file_text=APART, pace="turn")
    said = game.wait(3 * DAY)
    assert said.to("ann").startswith("**Brawl** (battle 1): you missed 3 deadlines. Nobody is left playing, so the")
    assert "The battle waits until someone comes back." in said.to("ann")
    assert game.due_in == 11 * DAY
    said = game.wait(11 * DAY)
    assert said.readers == ["thread", "channel card", "ann", "bob"]
    assert "**Called off, with no result.** Every player had gone silent." in said.to("ann")
    assert game.stage == "over" and not game.commit.results


def test_a_player_who_comes_back_restarts_the_deadline():
    game = playing(file_text=APART, pace="turn", organiser=ORG)
    game.wait(5 * DAY)
    assert game.do(organising.extend, ORG) == script("""
        refused: No deadline is running: the battle waits until one of its players comes back.
    """)
    game.send(ANN, "+1")
    assert deadline_in(game) == DAY


def test_a_team_carries_on_without_a_silent_player():
    game = playing(scenario="skirmish", deadline="none")
    game.add_teammate(CAT)
    game.ready()
    assert "The rest of the team carries on for Red;" in game.wait(14 * DAY).to("thread")
    assert len(game.ships(ANN)) == 4
    assert "No seat here" in game.do(seating.take_seat, ORG)


@pytest.mark.parametrize(("deadline", "extensions"), [("3 weeks", 0), ("1 week", 2)])
def test_nobody_loses_a_seat_without_missing_a_deadline(deadline, extensions):
    game = playing(deadline=deadline)
    for _ in range(extensions):
        game.do(organising.extend, ANN)
    game.ready(ANN)
    assert "silent for" not in game.wait(21 * DAY - 1) and not game.match.seat_of(BOB).abandoned
    assert "@bob has been silent for at least 14 days" in game.wait(1)
    assert game.do(votes.propose, ANN, "draw").answer == "Agreed."


def test_two_extensions_for_each_side_and_then_by_agreement():
    game = playing()
    assert game.do(organising.extend, ANN) == script("""
        answer: Done.
        thread, ann, bob (silent): **Duel at Kestrel** (battle 1): Red takes extension 1 of 2 · due in 48h.
    """)
    assert "extension 2 of 2 · due in 72h" in game.do(organising.extend, ANN)
    assert game.do(organising.extend, ANN) == script("""
        answer: Waiting for Blue to agree.
        thread, ann, bob: **Duel at Kestrel** (battle 1): Red asks for more time. It needs every side, before this
            window closes.
        [Agree](agree:1:1.plot:extend, primary)
    """)
    assert game.do(organising.extend, ANN).readers == ["answer"]
    assert game.do(votes.propose, BOB, "extend", game.stage) == script("""
        answer: Agreed.
        thread, ann, bob (silent): **Duel at Kestrel** (battle 1): more time is agreed · due in 96h.
    """)
    assert game.do(votes.propose, BOB, "extend", game.stage) == "refused: That offer has lapsed."
    assert "Blue takes extension 1 of 2" in game.do(organising.extend, BOB)
    assert game.due_in == 4 * DAY + 18 * HOUR


def test_a_sides_own_pause_stops_the_clock_for_three_days_once():
    game = playing()
    assert game.do(organising.resume, ANN) == "refused: This battle is not paused."
    game.wait(4 * HOUR)
    assert game.do(organising.pause, ANN) == script("""
        answer: Done.
        thread, ann, bob (silent): **Duel at Kestrel** (battle 1): Red has stopped the clock. It starts again in
            72h, or on `/battle resume`.
    """)
    assert game.do(organising.resume, BOB) == script("""
        refused: That is red's own pause, so only that side can end it early.
    """)
    assert "· paused, resuming in 72h" in game.look(lookups.status, BOB)
    assert game.wait(3 * DAY) == script("""
        answer: Resumed.
        thread, ann, bob: **Duel at Kestrel** (battle 1): the pause is over · due in 20h.
    """)
    assert "Red asks to pause for up to 14 days." in game.do(organising.pause, ANN)
    assert game.do(organising.pause, BOB) == script("""
        answer: Agreed.
        thread, ann, bob (silent): **Duel at Kestrel** (battle 1): the clock is stopped by agreement. It starts
            again in 336h, or on `/battle resume`.
    """)
    game.wait(DAY)
    assert game.do(organising.resume, BOB) == script("""
        answer: Resumed.
        thread, ann, bob: **Duel at Kestrel** (battle 1): the clock is running again · due in 20h.
    """)


def test_play_goes_on_in_a_pause_and_the_next_window_gets_its_whole_time():
    game = playing()
    game.do(votes.propose, ANN, "pause")
    game.wait(DAY)
    assert game.ready().to("thread stand-in")
    game.wait(DAY)
    game.do(votes.resume, ANN)
    assert deadline_in(game) == DAY


def test_a_pause_ends_when_the_side_that_took_it_concedes():
    game = playing(ANN, BOB, CAT, scenario="melee", sides=3)
    game.do(votes.propose, CAT, "pause")
    assert game.look(vote_news.confirm_concession, CAT) == script("""
        Concede battle 1 for green? Your ships leave, and the enemy scores half of what is left of them. It cannot
            be undone.
        [Concede](concede:1, danger)
    """)
    conceded = game.do(votes.concede, CAT)
    assert conceded.answer == "You have conceded." and "**A side withdraws**" in conceded.to("thread")
    assert "due in 24h" in conceded.to("ann") and conceded.messages("cat")[0].silent
    assert game.send(CAT, "ready") == "refused: Your side is out of this battle."
    assert game.do(seating.join, ORG, "green") == "refused: Green is out of this battle."
    assert "Ready" not in game.look(prompts.picture, CAT).splitlines()[-1]


def test_an_organiser_rules_the_clock_with_no_vote():
    game = playing(organiser=ORG)
    assert "not paused" in game.do(organising.resume, ORG)
    assert game.do(organising.extend, ORG) == script("""
        answer: **Duel at Kestrel** (battle 1): the organiser, @org, gives more time · due in 48h.
        thread, ann, bob (silent): **Duel at Kestrel** (battle 1): the organiser, @org, gives more time · due in
            48h.
    """)
    assert "extension 1 of 2" in game.do(organising.extend, ANN)
    assert game.do(organising.pause, ORG).to("ann") == script("""
        (silent) **Duel at Kestrel** (battle 1): the organiser, @org, has stopped the clock. It starts again in 336h
            at the latest.
    """)
    assert game.do(organising.resume, ANN) == script("""
        refused: That is the organiser's pause, so only they can end it early. You can still give orders.
    """)
    game.wait(DAY)
    assert game.do(organising.resume, ORG).to("ann") == script("""
        **Duel at Kestrel** (battle 1): the organiser, @org, has started the clock again · due in 72h.
    """)
    game.do(organising.pause, ANN)
    assert game.do(organising.resume, ANN).answer == "Resumed."


@pytest.mark.parametrize(
    ("proposal", "words", "cause"),
    [("draw", "offers a draw", "agreed"), ("cancel", "proposes to call the battle off", "closed")],
)
def test_ending_it_needs_every_side_before_the_window_closes(proposal, words, cause):
    game = playing(ANN, BOB, CAT, scenario="melee", sides=3)
    offered_in = game.stage
    assert f"Red {words}." in game.do(votes.propose, ANN, proposal)
    assert game.do(votes.propose, BOB, proposal, offered_in) == "answer: Waiting for Green to agree."
    game.ready(ANN, BOB, CAT)
    assert "lapsed" in game.do(votes.propose, CAT, proposal, offered_in)
    assert game.do(votes.propose, CAT, proposal).answer == "Waiting for Red and Blue to agree."
    game.do(votes.propose, ANN, proposal)
    assert game.do(votes.propose, BOB, proposal).answer == "Agreed."
    assert game.match.result.cause == cause
    assert [result.outcome for result in game.commit.results] == (["drawn"] * 3 if proposal == "draw" else [])


def test_a_manager_closes_only_a_battle_of_their_server_that_they_do_not_play():
    game = deploying()
    assert game.do(votes.close_by_manager, ORG, GUILD + 1) == "refused: There is no battle 1 here."
    assert game.do(votes.close_by_manager, ANN, GUILD) == script("""
        refused: You are a player in that battle, so another manager must close it. Or use /battle cancel.
    """)
    said = game.do(votes.close_by_manager, ORG, GUILD)
    assert said.answer == "Battle 1 is closed." and "@org, a server manager, has closed" in said.to("thread")
    assert "**Called off, with no result.** A server manager closed it." in said.to("ann")


def test_a_fault_pauses_the_battle_and_is_tried_again_each_hour():
    game = brawl()
    game.wait(HOUR)
    assert game.do(advance.note_fault) == script("""
        thread, ann, bob: **Brawl** (battle 1) is paused by a fault in the bot. Every order is kept and the clock is
            stopped. It will try again each hour, or on `/battle resume`.
    """)
    assert game.due_in == HOUR and not game.do(advance.note_fault)
    assert not game.ready().to("thread")
    said = game.wait(HOUR)
    assert said.to("thread") and "pause" not in said
    waiting = gathering()
    waiting.wait(DAY)
    assert not waiting.do(advance.note_fault) and waiting.due_in == 7 * DAY


def test_an_outage_is_given_back_once_and_only_from_when_the_window_opened():
    game = playing()
    game.now += 5 * HOUR
    for _ in range(2):
        game.do(timekeeping.give_back, START + 2 * HOUR)
        assert deadline_in(game) == 22 * HOUR
    game.now += HOUR
    game.ready()
    game.now += HOUR
    game.do(timekeeping.give_back, START)
    assert deadline_in(game) == DAY
    game.do(votes.propose, ANN, "pause")
    game.now += HOUR
    game.do(timekeeping.give_back, START)
    game.do(votes.resume, ANN)
    assert deadline_in(game) == DAY
    waiting = gathering()
    waiting.now += DAY
    waiting.do(timekeeping.give_back, START)
    assert waiting.due_in == 7 * DAY


def test_no_deadline_is_enforced_until_discord_has_been_heard_from_since():
    game = playing()
    game.now += DAY - 1
    assert "waiting for your orders" in game.do(advance.advance_if_connected, START)
    game.now += 1
    with pytest.raises(advance.ConnectionInDoubt):
        game.do(advance.advance_if_connected, game.now - 1)
    assert "The deadline passed" in game.do(advance.advance_if_connected, game.now)


def test_a_time_of_day_is_at_least_twelve_hours_off_and_moves_by_whole_days():
    """It is 08:00 UTC."""
    assert deadline_in(playing(deadline="19:59 UTC")) == 36 * HOUR - 60
    game = playing(deadline="20:00 UTC")
    assert deadline_in(game) == 12 * HOUR
    assert "due in 36h" in game.do(votes.propose, ANN, "extend")
    for outage, due in ((15 * 60, 36 * HOUR), (16 * 60, 60 * HOUR)):
        game.now += outage
        game.do(timekeeping.give_back, game.now - outage)
        assert game.match.clock.due == START + due


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("noon utc", "12:00 UTC"),
        ("12 midnight gmt+5:30", "00:00 UTC+5:30"),
        ("12:05 am -12", "00:05 UTC-12"),
        ("daily at 12 p.m. (UTC+14)", "12:00 UTC+14"),
        ("1am New York time", "01:00 America/New York"),
        ("23.59 etc/utc", "23:59 UTC"),
        ("9pm z", "21:00 UTC"),
    ],
)
def test_a_time_of_day_is_said_back(typed, meant):
    assert str(read_deadline(typed).schedule) == meant


def test_every_short_name_is_a_zone_and_every_city_that_is_suggested_for_an_unclear_one():
    names = "et ct mt pt akst brt hst uk wet cet eet msk sast india sgt hkt jst kst awst acdt aet nzt"
    for name in names.split():
        assert read_deadline(f"8pm {name}").schedule.first_from(START) >= START
    for name in ("acst", "aest", "amt", "ast", "bst", "cst", "gst", "ist", "mst", "sst"):
        with pytest.raises(InputError, match=f"^{name.upper()} means more than one") as refused:
            read_deadline(f"8pm {name}")
        cities = str(refused.value).partition("such as ")[2].removesuffix(".").replace(" or ", ", ").split(", ")
        assert len({read_deadline(f"8pm {city}").schedule.zone for city in cities}) > 1
