"""Pairings and the table, for every size of league."""

from collections import Counter
from itertools import combinations

import pytest

from bot.display.text.markup import PANEL_TEXT
from bot.leagues import rounds
from bot.leagues.league import League, LeagueChange
from bot.leagues.schedule import table
from bot.leagues.standings_post import standings_post
from bot.leagues.views import LEAST_PLAYERS, MOST_PLAYERS, Decision, Entrant, Pairing
from bot.matches.model.change import BattleReport
from bot.matches.model.terms import Terms
from rules.files.stock import stock_scenario

SIZES = range(LEAST_PLAYERS, MOST_PLAYERS + 1)


def league_of(players, kind):
    entrants = [Entrant(10**18 + number, f"player {number}") for number in range(players)]
    terms = Terms(stock_scenario("duel"))
    return League(
        title="Cup",
        format=kind,
        terms=terms,
        guild=1,
        channel=2,
        organiser=3,
        seed=b"",
        stage="running",
        entrants=entrants,
    )


def play_out(league, report):
    change, battles = LeagueChange(league, 0), iter(range(1, 1000))
    rounds.move_on(change)
    while league.stage == "running":
        for pairing in rounds.unopened(league):
            pairing.battle = next(battles)
            rounds.count_result(change, BattleReport(0, pairing.battle, *report(pairing)))
        rounds.move_on(change)
    return league


def higher_wins(pairing):
    return "red" if pairing.seating[0] == min(pairing.players) else "blue", {"red": 1000, "blue": 1000}


@pytest.mark.parametrize("players", SIZES)
def test_everyone_meets_everyone_once_and_takes_each_side_evenly(players):
    league = play_out(league_of(players, "round robin"), higher_wins)
    met = [one for one in league.pairings if len(one.players) == 2]
    assert sorted(tuple(sorted(one.players)) for one in met) == list(combinations(range(players), 2))
    assert all(sorted(p for one in played for p in one.players) == list(range(players)) for played in league.rounds)
    as_red = Counter(one.seating[0] for one in met)
    assert all(abs(2 * as_red[player] - (players - 1)) <= 1 for player in range(players))
    assert league.champion == 0 and len(standings_post(league.view).text) < PANEL_TEXT


@pytest.mark.parametrize("players", SIZES)
def test_a_knockout_has_byes_in_its_first_round_alone(players):
    league = play_out(league_of(players, "knockout"), higher_wins)
    assert sum(one.decision.how == "played" for one in league.pairings) == players - 1
    assert all(len(one.players) == 2 for played in league.rounds[1:] for one in played)
    assert league.rounds[-1][0].players == [0, 1] and league.champion == 0


def test_when_nobody_turns_up():
    def nobody(_):
        return None, {"red": 0, "blue": 0}, ("red", "blue")

    assert play_out(league_of(5, "knockout"), nobody).champion == 0
    deserted = play_out(league_of(4, "round robin"), nobody)
    assert deserted.champion is None and [row.points for row in table(deserted.view)] == [0] * 4


def test_those_who_are_level_are_split_by_their_own_battle_and_then_by_margin():
    def beat(winner, loser, by):
        return Pairing([winner, loser], decision=Decision("played", winner, {winner: by, loser: 0}))

    league = league_of(4, "round robin")
    league.rounds = [[beat(1, 0, 1), beat(0, 2, 90), beat(0, 3, 90), beat(1, 2, 1), beat(3, 1, 1), beat(2, 3, 1)]]
    assert [row.player for row in table(league.view)] == [1, 0, 2, 3]
    league.rounds = [[beat(0, 1, 5), beat(1, 2, 1), beat(2, 0, 50)]]
    assert [row.player for row in table(league.view)] == [2, 1, 0, 3]
