"""A short deadline never starts on someone who has left."""

import pytest

from bot.matches.actions import amending, lobby, seating, timekeeping, votes
from bot.matches.messages import lookups
from bot.matches.model.meeting import COMPUTER, LeagueLink
from tests.bot.matches.game import Game, brawl, gathering, new_match, terms
from tests.bot.transcript import ANN, BOB, CAT, DAY, HOUR, START, script


def joined_an_hour_later(**options):
    game = gathering(deadline="2m", **options)
    game.wait(HOUR)
    return game, game.do(seating.join, BOB)


def missing(game):
    return game.match.ready_check.missing if game.match.ready_check else []


def test_a_lobby_that_is_joined_later_asks_whoever_has_not_just_acted():
    game, said = joined_an_hour_later()
    assert game.stage == "lobby"
    assert said.answer == "You play Blue in battle 1. It waits for @ann to press **Here**."
    assert said.to("ann") == script("""
        **Ready to play?** **Duel at Kestrel** (battle 1) gives you 2 minutes to answer each time, so it begins only
            once everyone is here.
        -# If not, it waits. `/battle leave` gives up your seat.
        -# ⏳ Not here yet: you
        [Here](here:1, success)
    """)
    assert "Not here yet: @ann" in said.to("thread") and not said.to("bob")
    assert "[Here](here:1, success) [Leave]" in said.to("thread lobby")
    assert "not playing" in game.do(lobby.say_here, CAT)
    assert "is under way" in game.do(lobby.say_here, ANN).answer
    assert game.match.clock.due == game.now + 120
    assert game.do(lobby.say_here, ANN).readers == ["answer"]


@pytest.mark.parametrize(("deadline", "after"), [("2m", 120), ("1h", DAY)])
def test_people_at_the_keyboard_and_longer_deadlines_lose_no_time(deadline, after):
    game = gathering(deadline=deadline)
    game.wait(after)
    game.do(seating.join, BOB)
    assert game.match.live


def test_an_answer_goes_stale_and_an_unanswered_check_costs_nothing():
    game, _ = joined_an_hour_later(points=300)
    for user in (ANN, BOB):
        game.do(lobby.draw_fleet, user, 1)
        game.wait(HOUR)
    assert "Ready to play?" in game.do(lobby.say_here, ANN).to("bob")
    assert not game.do(lobby.say_here, ANN).to("bob")
    game.wait(3 * DAY)
    assert "Ready to play?" in game.do(lobby.say_here, BOB).to("ann")
    assert (game.stage, len(game.match.fleets), missing(game)) == ("lobby", 2, [ANN])
    game.wait(7 * DAY)
    assert game.stage == "over" and not (game.commit.results or game.commit.rated or game.match.ready_check)


def test_leaving_or_changing_the_terms_calls_the_check_off():
    game, _ = joined_an_hour_later()
    game.do(amending.begin_editing, ANN)
    assert not missing(game)
    game.wait(HOUR)
    assert set(missing(game)) == {ANN, BOB}
    assert [one.text for one in game.do(seating.leave, BOB).messages("bob new line")] == [""]
    assert not missing(game) and "still gathering" in game.do(lobby.say_here, ANN)


@pytest.mark.parametrize("begin", [lobby.start, lobby.add_computer])
def test_the_organiser_cannot_begin_without_a_player_who_has_left(begin):
    game, _ = joined_an_hour_later(scenario="melee", sides=3)
    game.wait(HOUR)
    game.do(begin, ANN)
    assert missing(game) == [BOB]
    game.do(lobby.say_here, BOB)
    assert game.match.live


def test_a_rematch_and_a_matched_offer_ask_whoever_waited():
    rematch = Game.opened(new_match(terms(deadline="2m")), lobby.open_rematch, leads={"red": ANN, "blue": BOB})
    rematch.wait(HOUR)
    rematch.do(seating.join, BOB)
    found = Game.opened(new_match(terms(deadline="2m")), lobby.open_for_two, rival=BOB, taken_at=START)
    assert missing(rematch) == missing(found) == [ANN]
    alone = Game.opened(new_match(terms(deadline="2m")), lobby.open_rematch, leads={"red": ANN, "blue": COMPUTER})
    assert alone.match.live


def league_battle():
    seats = {"link": LeagueLink(1, "Cup", "round 1"), "users": {"red": ANN, "blue": BOB}, "fleets": {}}
    return Game.opened(new_match(terms(deadline="2m"), organiser=COMPUTER), lobby.open_for_league, **seats)


def test_a_leagues_battle_allows_a_day_until_both_are_here():
    game = league_battle()
    assert "Until then you have" in game.opening.to("ann") and game.match.clock.due == game.now + DAY
    game.wait(HOUR)
    game.do(lobby.say_here, ANN)
    said = game.send(BOB, "all auto off")
    assert "its short deadline is running" in said.to("ann") and game.match.clock.due == game.now + 120


def test_nobody_can_hold_up_a_league_by_staying_away():
    game = league_battle()
    for _ in range(4):
        if game.match.live:
            game.send(ANN, "ready")
            game.wait(DAY)
    assert game.match.result.winner == "red"


@pytest.mark.parametrize(("seconds", "asked"), [(200, []), (HOUR, [BOB])])
def test_a_long_pause_ends_with_a_check(seconds, asked):
    game = brawl(deadline="2m")
    game.do(votes.propose, ANN, "pause")
    game.wait(seconds)
    game.do(votes.resume, ANN)
    assert missing(game) == asked and game.match.clock.due == game.now + (DAY if asked else 120)


def test_a_long_outage_ends_with_a_check():
    game = brawl(deadline="2m")
    since = game.now
    game.now += HOUR
    game.do(timekeeping.give_back, since)
    assert missing(game) == [ANN, BOB] and "to press **Here**" in game.look(lookups.status, CAT)


@pytest.mark.parametrize(("deadline", "is_shown"), [("2m", True), ("1h", False)])
def test_the_line_tells_only_what_status_tells_anyone(deadline, is_shown):
    game = brawl(deadline=deadline)
    said = game.ready(ANN)
    assert ("Still to answer: @bob" in said) == ("Waiting for @bob" in game.look(lookups.status, CAT)) == is_shown
