"""Two players, and those who join a campaign after its start."""

from collections import Counter

import pytest

from bot.leagues import entering, personal_data, redraw, rulings
from bot.leagues.campaign import refitting
from bot.leagues.views import Entrant
from tests.bot.leagues.cup import running
from tests.bot.leagues.test_refits import DONE, LANCER, WREN, refit
from tests.bot.leagues.test_schedules import league_of
from tests.bot.transcript import ANN, BOB, CAT, DAN, DAY, EVE, ORG, script


def campaign(players, **options):
    return running(players, points=300, allowance=20, **options)


def test_two_players_fight_a_campaign_of_three_rounds_and_change_sides():
    cup, reds = campaign(2), []
    while cup.league.stage == "running":
        reds += [sides["red"] for sides in cup.battles.values()]
        cup.result(BOB)
        cup.wait(2 * DAY)
    assert reds == [ANN, BOB, ANN] and cup.table == [("bob", 3, 0, 0, 9), ("ann", 0, 0, 3, 0)]


@pytest.mark.parametrize("format", ["round robin", "knockout"])
def test_a_plain_league_of_two_is_one_battle(format):
    assert "@bob is the champion" in running(2, format=format).result(BOB)


def test_a_newcomer_meets_whoever_had_the_bye_and_nobody_else_is_disturbed():
    cup = refit()
    cup.do(refitting.finish, BOB, DONE)
    cup.do(refitting.finish, ANN, DONE)
    said = cup.do(entering.join, DAN, "dan")
    assert said.headings == script("""
        answer: You are in **Cup** (league 9) from round 2, with no points for those that you missed.
        bob: Someone has joined, which changes your next round.
        channel (silent): **Cup** (league 9): @dan joins for round 2, with a new fleet.
        dan: **Cup** · refit for round 2
    """)
    assert "Next you meet @dan" in said.to("bob") and "Waiting for @bob, @cat and @dan" in cup.standings
    assert "You start with Lancer and Wren." in cup.do(entering.register, DAN, [LANCER, WREN])
    assert "cannot fight here" in cup.do(entering.register, DAN, [LANCER] * 3)
    assert "its fleets are fixed" in cup.do(entering.register, BOB, [LANCER])
    cup.wait(2 * DAY)
    newcomer = cup.league.entrant(DAN)
    assert (newcomer.fleet, newcomer.banked) == ([LANCER, WREN], 0)
    assert {frozenset(sides.values()) for sides in cup.battles.values()} == {
        frozenset({ANN, CAT}),
        frozenset({BOB, DAN}),
    }
    assert {row[0]: row[4] for row in cup.table} == {"ann": 3, "bob": 3, "cat": 0, "dan": 0}
    assert "its fleets are fixed" in cup.do(entering.register, DAN, [LANCER])


def test_a_newcomer_never_starts_with_a_bye_and_has_time_to_pick_a_fleet():
    cup = campaign(2)
    cup.result(BOB)
    cup.wait(2 * DAY - 1)
    assert "You have no battle in that round" in cup.do(entering.join, CAT, "cat").to("ann")
    assert cup.due_in == DAY
    cup.wait(DAY)
    assert list(cup.battles.values()) == [{"red": BOB, "blue": CAT}] and "Round 2 of 3" in cup.standings


def test_one_who_joins_during_a_round_comes_in_at_the_next_and_takes_the_place_of_one_who_left():
    cup = campaign(4)
    assert cup.do(entering.join, EVE, "eve").readers == ["answer", "channel"]
    cup.leave(DAN)
    cup.result(BOB)
    cup.result(ANN)
    cup.wait(2 * DAY)
    assert sorted(user for sides in cup.battles.values() for user in sides.values()) == [ANN, BOB, CAT, EVE]


def test_nobody_starts_afresh_by_leaving_or_by_being_erased():
    cup = refit()
    cup.leave(CAT)
    assert "You have been in league 9, and cannot start afresh. An organiser" in cup.do(entering.join, CAT, "cat")
    cup.do(personal_data.forget, CAT)
    assert cup.do(entering.join, CAT, "cat") == "refused: You have been in league 9, and cannot start afresh."
    assert "can never take another" in cup.do(rulings.offer_place, ORG, False, "bob", CAT)
    cup.do(entering.close, ORG, False, "running")
    assert not cup.league.departed


def test_who_else_cannot_join_late():
    assert "Only a round-robin campaign" in campaign(3, format="knockout").do(entering.join, DAN, "dan")
    assert "no round still to come" in campaign(2, rounds=1).do(entering.join, DAN, "dan")
    cup = campaign(2)
    assert "join once they are over" in cup.do(entering.join, ORG, "org")
    cup.do(rulings.grant, EVE, True, "ann", 1, "table")
    assert "has made a ruling" in cup.do(entering.join, EVE, "eve")


@pytest.mark.parametrize("players", [3, 4, 7, 12, 32])
def test_redrawn_rounds_share_out_opponents_byes_and_sides(players):
    league = league_of(players - 1, "round robin")
    league.rounds.append(redraw.fresh_round(league.view))
    league.entrants.append(Entrant(5, "late", missed=1))
    for _ in range(min(2 * players, 12)):
        league.rounds.append(redraw.fresh_round(league.view))
        assert sorted(player for one in league.rounds[-1] for player in one.players) == list(range(players))
    battles = [one for one in league.pairings if len(one.players) == 2]
    met = Counter(frozenset(one.players) for one in battles)
    assert max(met.values()) <= -(-len(league.rounds) // (players - 1)) + (players < 20)
    byes = Counter(one.players[0] for one in league.pairings if len(one.players) == 1)
    assert max(byes.values(), default=0) - min(byes[player] for player in range(players)) <= 1
    red, blue = (Counter(one.seating[side] for one in battles) for side in (0, 1))
    assert all(abs(red[player] - blue[player]) <= 3 for player in range(players))
