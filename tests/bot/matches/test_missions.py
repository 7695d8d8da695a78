from bot.matches.actions import lobby, seating, votes
from bot.matches.messages import briefings, lookups
from rules.files.stock import stock_design
from tests.bot.matches.game import Game, gathering, new_match
from tests.bot.transcript import ANN, BOB

LANCER, LANTERN, RAMPART = map(stock_design, ("Lancer", "Lantern", "Rampart"))
ONE_SIDED = """
table = [100, 60]
sides.blue = { budget = 250, zone = [80, 10, 90, 50] }
ship = [{ side = "red", design = "Kiln", at = [9, 30] }]
objective = [{ side = "red", kind = "destroy", role = "flagship", points = 90, secret = true }]
"""


def test_each_side_picks_within_its_own_budget_and_again_in_a_rematch():
    game = gathering(scenario="escort", points=500)
    red, blue = (game.match.terms.budget(side) for side in ("red", "blue"))
    assert red < 420 < blue == 500
    assert f"Red brings up to {red} points\n- Blue brings up to 500 points" in game.opening.to("thread lobby")
    assert "Pick a fleet" in game.do(seating.join, BOB).answer
    assert [game.look(lookups.fleet_terms, user).budget for user in (ANN, BOB)] == [red, blue]
    assert game.do(lobby.choose_fleet, ANN, [RAMPART]).startswith("refused")
    assert game.do(lobby.choose_fleet, BOB, [RAMPART]).answer == "Your fleet for battle 1, 420 of 500 points: Rampart."
    assert f"123 of {red} points" in game.do(lobby.choose_fleet, ANN, [LANCER]).answer
    assert (len(game.ships(ANN)), len(game.ships(BOB))) == (4, 2)
    assert "Your freighters: R" in game.look(briefings.briefing, ANN)

    game.do(votes.concede, ANN)
    plan = lobby.plan_rematch(game.match, ANN)
    again = Game.opened(new_match(plan.terms), lobby.open_rematch, leads=plan.leads)
    again.do(lobby.draw_fleet, ANN, 0)
    again.do(seating.join, BOB)
    again.do(lobby.choose_fleet, BOB, [LANCER])
    assert plan.terms.budget("red") == red
    assert [ship.roles for ship in again.match.battle.state.ships.values()].count(("freighter",)) == 3


def test_a_player_is_told_their_flagship_and_the_computer_drafts_its_own():
    game = gathering(scenario="meeting")
    chosen = game.do(lobby.choose_fleet, ANN, [LANCER, LANTERN])
    assert chosen.answer.endswith("Your flagship is the dearest ship: **Lantern**.")
    assert "Lantern" not in chosen.to("thread lobby")
    game.do(lobby.add_computer, ANN)
    assert game.stage.window == "deploy"


def test_a_side_with_no_budget_is_not_asked_and_a_secret_objective_is_not_given_away():
    game = gathering(file_text=ONE_SIDED)
    assert "Blue must press **Pick a fleet**" in game.opening.to("thread lobby")
    assert "Pick a fleet" not in game.opening.answer
    refusal = "refused: This scenario brings its own fleets."
    assert game.look(lookups.fleet_terms, ANN) == game.do(lobby.draw_fleet, ANN, 0) == refusal
    game.do(seating.join, BOB)
    assert "flagship" not in game.do(lobby.choose_fleet, BOB, [LANTERN]).answer + game.look(briefings.briefing, BOB)
    assert game.stage.window == "deploy"
