"""What an organiser who does not play may do: replace a player, set a result and grant points."""

import pytest

from bot.display.routes import read_route
from bot.leagues import entering, personal_data, routes, ruling_news, rulings
from bot.leagues.campaign import refit_panel, refitting
from bot.matches.messages import lookups
from rules.campaign.aftermath import Homecoming
from tests.bot.leagues.cup import Cup, running
from tests.bot.leagues.test_refits import DONE, HERE, LANCER, WREN, refit
from tests.bot.transcript import ANN, BOB, CAT, DAN, DAY, EVE, FAY, NAMES, ORG, script


def replace(cup, player, heir):
    cup.do(rulings.offer_place, ORG, False, NAMES[player], heir)
    return cup.do(rulings.take_place, heir, NAMES[heir], routes.TakePlace(9, player - 1, heir))


def rule(cup, player, outcome, number=None):
    """Asks, and presses the button."""
    asked = cup.look(lambda reader: [ruling_news.confirm_result(reader, False, NAMES[player], outcome, number)], ORG)
    if isinstance(asked, str):
        return asked
    [[button]] = asked[0].rows
    return cup.do(rulings.set_result, ORG, False, read_route(button.route, [routes.SetResult]))


POWERS = [
    (rulings.offer_place, "bob", FAY),
    (rulings.grant, "bob", 1, "table"),
    (rulings.set_result, routes.SetResult(9, 1, 1, "won", 1)),
]


@pytest.mark.parametrize("power", POWERS, ids=lambda power: power[0].__name__)
def test_only_an_organiser_or_manager_who_has_never_played_may_rule(power):
    action, *arguments = power
    assert "has not started" in Cup(3).do(action, ORG, False, *arguments)
    cup = running(3, organiser=ANN)
    assert "Only the league's organiser" in cup.do(action, DAN, False, *arguments)
    assert "You entered league 9, so you cannot" in cup.do(action, ANN, True, *arguments)
    cup.do(rulings.offer_place, EVE, True, "ann", DAN)
    cup.do(rulings.take_place, DAN, "dan", routes.TakePlace(9, 0, DAN))
    assert "You entered league 9, so you cannot" in cup.do(action, ANN, True, *arguments)
    cup.do(personal_data.forget, ANN)
    assert "You entered league 9, so you cannot" in cup.do(action, ANN, True, *arguments)
    assert "channel" in cup.do(action, EVE, True, *arguments).readers


def test_an_heir_who_accepts_takes_the_place_and_the_battle_with_a_deadline_of_their_own():
    cup = running(3)
    game, route = cup.game_of(BOB), routes.TakePlace(9, 1, DAN)
    side, due_in = game.match.seat_of(BOB).side, game.due_in
    assert cup.do(rulings.offer_place, ORG, False, "<@2>", DAN).to("channel") == script("""
        (pings dan, pings bob) @dan: @org invites you to take over from @bob in **Cup** (league 9): their results
            and any battle under way.
        [Take the place](takeover:9:1:4, success) [No, thanks](notakeover:9:1:4)
    """)
    assert cup.league.entrant(BOB) and "someone else" in cup.do(rulings.take_place, EVE, "eve", route)
    assert cup.do(rulings.take_place, DAN, "dan", route) == script("""
        answer: You are in **Cup** (league 9). The battle under way comes to you by DM.
        bob: @org has given your place in **Cup** (league 9) to @dan.
        channel (pings dan): **Cup** (league 9): @org replaced @bob with @dan.
    """)
    assert game.match.seat_of(DAN).side == side and game.due_in > due_in and not cup.due_in
    assert "not playing" in game.look(lookups.sheet_box, BOB)
    assert "no longer open" in cup.do(rulings.take_place, DAN, "dan", route)
    assert "@dan beat @cat" in cup.result(DAN) + cup.standings


def test_an_offer_is_declined_or_withdrawn_by_nobody_else():
    cup, route = running(3), routes.DeclinePlace(9, 1, DAN)
    cup.do(rulings.offer_place, ORG, False, "Bob", DAN)
    assert "asked already" in cup.do(rulings.offer_place, ORG, False, "bob", DAN)
    assert "Only the league's organiser" in cup.do(rulings.drop_offer, BOB, False, route)
    assert "@dan will not take @bob's place" in cup.do(rulings.drop_offer, DAN, False, route).to("channel")
    cup.do(rulings.offer_place, ORG, False, "bob", DAN)
    assert "is withdrawn" in cup.do(rulings.drop_offer, ORG, False, route).to("channel")
    assert "no longer open" in cup.do(rulings.take_place, DAN, "dan", routes.TakePlace(9, 1, DAN))


def test_nobody_who_knows_another_fleet_or_runs_the_league_takes_a_place():
    cup = refit()
    assert "no such player" in cup.do(rulings.offer_place, ORG, False, "zed", DAN)
    assert "never take another" in cup.do(rulings.offer_place, ORG, False, "bob", CAT)
    assert "Name someone else" in cup.do(rulings.offer_place, ORG, False, "bob", ORG)
    assert "organiser cannot take over" in cup.do(rulings.offer_place, EVE, True, "bob", ORG)
    cup.do(rulings.offer_place, ORG, False, "ann", DAN)
    assert "This refit is yours to finish" in replace(cup, BOB, DAN).to("dan")
    assert "never take another" in cup.do(rulings.take_place, DAN, "dan", routes.TakePlace(9, 0, DAN))
    assert "never take another" in cup.do(rulings.offer_place, ORG, False, "cat", BOB)
    assert "cannot start afresh" in cup.do(entering.join, BOB, "bob")
    assert "not in league 9" in cup.do(refitting.finish, BOB, DONE)
    assert cup.league.entrant(DAN).refit.ships == [LANCER]


def test_one_who_dropped_out_can_be_let_back_in_with_the_fleet_that_they_had():
    cup = running(3, points=300, allowance=0)
    cup.leave(ANN)
    fleet = cup.league.entrant(ANN).fleet
    cup.result(BOB)
    said = replace(cup, ANN, ANN)
    assert "@org let @ann back in" in said.to("channel") and "Next you meet @ann" in said.to("cat")
    cup.wait(2 * DAY)
    assert cup.game_of(ANN) and cup.league.entrant(ANN).fleet == fleet


def test_erasure_reaches_rulings_and_offers_and_the_export_shows_them():
    cup = refit()
    replace(cup, BOB, DAN)
    cup.do(rulings.offer_place, ORG, False, "cat", EVE)
    assert cup.look(personal_data.disclose, BOB)["rulings"] and cup.look(personal_data.disclose, EVE)["offers"]
    assert {BOB, EVE} <= set(cup.commit.people)
    for user in (BOB, EVE, ORG):
        cup.do(personal_data.forget, user)
    [ruling] = cup.league.rulings
    assert set(cup.commit.people) == {ANN, CAT, DAN} and (ruling.by, ruling.outgoing, ruling.heir) == (0, 0, DAN)


def test_a_result_is_set_in_the_table_and_can_change_the_champion_of_a_league_that_is_over():
    cup = running(2)
    cup.result(BOB)
    assert rule(cup, BOB, "won") == "refused: That is the result already."
    assert rule(cup, BOB, "won", 2) == "refused: Round 2 has not begun."
    assert rule(cup, BOB, "lost") == script("""
        answer: Done, and announced in the league's channel.
        channel (pings ann, pings bob): **Cup** (league 9): @org ruled that @ann beat @bob in round 1.
        -# Ratings, `/stats` and any losses stay as they were fought.
        channel: **Cup** (league 9), by that ruling: @ann is the champion!
    """)
    assert "@ann beat @bob, by a ruling" in cup.standings
    rule(cup, BOB, "drew")
    assert cup.table == [("ann", 0, 1, 0, 1), ("bob", 0, 1, 0, 1)]
    assert "had no opponent in round 1" in rule(running(3), ANN, "won")


def test_a_battle_under_way_is_called_off_and_its_report_counts_for_nothing():
    cup = running(2, points=300, allowance=0)
    game, fleet = cup.game_of(ANN), cup.league.entrant(ANN).fleet
    stale = cup.do(rulings.set_result, ORG, False, routes.SetResult(9, 1, 0, "won", 0))
    assert "Battle 1 is called off, and its fleets return as they sailed" in stale.answer and game.match.live
    late = cup.report(BOB, homes={})
    cup.change(lambda change: rulings.set_result(change, ORG, False, routes.SetResult(9, 1, 0, "won", 1)))
    assert cup.commit.wake_at == 0
    cup.change(reports=[late])
    assert cup.table[0] == ("ann", 1, 0, 0, 3) and cup.league.entrant(ANN).refit.ships == fleet
    assert not cup.commit.called_off


def test_a_knockouts_result_can_be_set_until_its_winners_next_battle_is_decided():
    cup = running(4, format="knockout")
    cup.result(ANN)
    cup.result(BOB)
    final = cup.game_of(ANN)
    assert "no draws" in rule(cup, ANN, "drew")
    assert "Battle 3 is called off. @dan plays in the final." in rule(cup, DAN, "won").to("channel")
    assert final.match.closed and set(cup.battles[4].values()) == {BOB, DAN}
    assert "no battle left to play" in cup.do(rulings.offer_place, ORG, False, "ann", EVE)
    cup.result(DAN)
    assert "its winner's part in the final is settled" in rule(cup, ANN, "won", 1)
    assert "@bob is the champion" in rule(cup, BOB, "won")


@pytest.mark.parametrize("wait", [0, 2 * DAY], ids=["in the refit", "after it"])
def test_one_whom_a_ruling_puts_through_a_knockout_campaign_is_refitted(wait):
    cup = running(4, format="knockout", points=300, allowance=0)
    for winner in (ANN, BOB):
        cup.result(winner, homes={user: Homecoming([], [LANCER], []) for user in (ANN, BOB, CAT, DAN)})
    cup.wait(wait)
    assert "What is left buys, new: Lancer" in rule(cup, DAN, "won").to("dan")
    assert not cup.league.entrant(ANN).refit
    cup.wait(0 if wait else 2 * DAY)
    assert cup.game_of(DAN) is cup.game_of(BOB) and LANCER in cup.league.entrant(DAN).fleet


def test_one_whom_a_ruling_puts_into_a_round_that_has_begun_gets_their_grant_and_only_once():
    cup = running(4, format="knockout", points=300, allowance=0)
    cup.do(rulings.grant, ORG, False, "dan", 1000, "refit")
    cup.result(ANN, homes={})
    cup.result(BOB, homes={})
    cup.wait(2 * DAY)
    rule(cup, DAN, "won")
    banked = cup.league.entrant(DAN).banked
    rule(cup, ANN, "won")
    rule(cup, DAN, "won")
    assert cup.game_of(DAN) and cup.league.entrant(DAN).banked == banked >= 850


def test_a_final_that_is_given_to_one_who_has_left_has_no_champion():
    cup = running(2, format="knockout")
    cup.leave(BOB)
    cup.result(ANN)
    assert "Its winner has left, so there is no champion" in rule(cup, BOB, "won")


def test_refit_points_come_on_top_of_relief_and_only_a_grant_can_be_taken_back():
    cup = running(2, points=300, allowance=0)
    assert "@org granted @bob 30 refit points" in cup.do(rulings.grant, ORG, False, "bob", 30, "refit").to("channel")
    assert "You have **180** to spend" in cup.result(BOB, homes={}).to("bob")
    cup.do(refitting.finish, BOB, DONE)
    assert "You have **190** to spend" in cup.do(rulings.grant, ORG, False, "bob", 10, "refit").to("bob")
    assert "Waiting for @ann and @bob" in cup.standings
    cup.do(refitting.buy, BOB, routes.BuyShip(*HERE), WREN)
    assert "which is 40 points" in cup.do(rulings.grant, ORG, False, "bob", -41, "refit")
    assert "@org took 40 refit points from @bob" in cup.do(rulings.grant, ORG, False, "bob", -40, "refit")
    assert (
        "You have **150** to spend" in cup.look(refit_panel.overview, BOB) and not cup.league.entrant(BOB).refit.bought
    )


def test_table_points_count_in_the_table_and_grants_that_mean_nothing_are_refused():
    cup = running(3)
    cup.result(BOB)
    cup.do(rulings.grant, ORG, False, "cat", 4, "table")
    assert cup.table[0] == ("cat", 0, 0, 1, 4) and "points that were granted: @cat +4." in cup.standings
    for league, points, kind, why in (
        (cup, 0, "table", "other than 0"),
        (cup, 500, "table", "too many table points"),
        (cup, 5, "refit", "not a campaign"),
        (running(2, format="knockout"), 1, "table", "has no table"),
        (running(2, points=300, allowance=0, rounds=1), 5, "refit", "no refit still to come"),
    ):
        assert why in league.do(rulings.grant, ORG, False, "bob", points, kind)


def test_a_league_takes_only_so_many_rulings(monkeypatch):
    monkeypatch.setattr("bot.leagues.league.MOST_ACTS", 1)
    cup = running(2)
    cup.do(rulings.grant, ORG, False, "bob", 1, "table")
    assert "its limit" in cup.do(rulings.offer_place, ORG, False, "bob", DAN)
