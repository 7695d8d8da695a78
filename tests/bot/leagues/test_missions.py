"""A mission for each round, and the ships that sail on it."""

from bot.leagues import agreeing, entering, fleet_panel, mission_panel, missions, routes, sailing
from bot.leagues.campaign import refit_panel, refitting
from bot.matches.actions import votes
from bot.shipyard.library import fingerprint
from rules.files.scenario import read_scenario
from rules.files.stock import stock_design
from rules.pickup import cost
from tests.bot.leagues.cup import Cup, running
from tests.bot.leagues.test_refits import DONE, LANCER, TINDER, WREN
from tests.bot.transcript import ANN, BOB, CAT, DAN, DAY, ORG, script

FLEET = [LANCER, LANCER, TINDER]
ESCORT_FILE = """
name = "Convoy escort"
table = [100, 60]
sides.red = { budget = 380, zone = [5, 10, 20, 50] }
sides.blue = { budget = 600, zone = [80, 10, 95, 50] }
ship = [{ side = "red", name = "Freighter", count = 3, mass = 20, hull = 4, thrust = 2 }]
"""
ESCORT = read_scenario(ESCORT_FILE, stock_design)


def with_fleets(fleet=FLEET, points=300, **options):
    cup = Cup(2, points=points, **options)
    for user in (ANN, BOB):
        cup.do(entering.register, user, fleet)
    return cup


def plan(cup, number, mission, user=ORG, manager=False):
    return cup.do(missions.set_mission, user, manager, number, mission)


def names(ships):
    return sorted(ship.name for ship in ships)


def concede(cup, user):
    game = cup.game_of(user)
    game.do(votes.concede, user)
    return cup.tend(reports=[game.commit.report])


def test_ships_that_a_budget_has_no_room_for_stay_home_and_the_missions_own_never_join_the_fleet():
    cup = with_fleets(allowance=0)
    plan(cup, 1, ESCORT)
    assert "Missions: Convoy escort in round 1" in cup.standings
    assert "**Staying home**: Lancer" in cup.start().to("ann")
    game = cup.game_of(ANN)
    assert names(game.reader(ANN).view.fleet)[-2:] == ["Lancer", "Tinder"] and len(game.ships(ANN)) == 5
    assert names(game.reader(BOB).view.fleet) == names(FLEET)
    concede(cup, BOB)
    assert names(cup.league.entrant(ANN).fleet) == names(cup.league.entrant(BOB).fleet) == names(FLEET)


def test_a_refit_tells_the_mission_and_the_side_and_is_reopened_if_the_mission_changes():
    cup = with_fleets(allowance=0)
    cup.start()
    plan(cup, 2, ESCORT)
    said = concede(cup, BOB)
    assert "You play Red in **Convoy escort**" in said.to("bob") and "Staying home" in said.to("bob")
    assert "You play Blue in **Convoy escort**" in said.to("ann") and "Staying home" not in said.to("ann")
    assert "[Who sails](sortie:9)" in cup.look(refit_panel.overview, BOB)
    cup.do(refitting.finish, ANN, DONE)
    assert plan(cup, None, "raid").headings == script("""
        answer (panel, TablePicture Station raid): ### Cup · missions
        channel (silent): **Cup** (league 9): @org set **Station raid** for round 2.
        bob, ann: The next mission has been changed.
    """)
    assert plan(cup, 2, "raid").readers == ["answer"] and "Waiting for @ann and @bob" in cup.standings
    cup.wait(2 * DAY)
    assert cup.game_of(ANN).match.terms.scenario.name == "Station raid"
    assert plan(cup, 2, "usual") == "refused: Round 2 has begun, so its mission is fixed."
    assert plan(cup, 4, "raid") == "refused: League 9 has no round 4: its last is 3."


def test_a_plain_league_plays_uneven_budgets_with_the_ships_that_a_player_chooses():
    cup = with_fleets([LANCER, TINDER, TINDER, WREN], file_text=ESCORT_FILE, rounds=2)
    assert "Each battle is Convoy escort. Each player keeps one secret fleet." in cup.standings
    assert "**Sailing**, for 177: Lancer and Tinder" in cup.look(fleet_panel.show, BOB)
    cup.do(sailing.send_ship, BOB, fingerprint(["Tinder"]))
    assert "**Staying home**: Lancer" in cup.do(sailing.send_ship, BOB, "a stale choice")
    cup.start()
    assert len(cup.game_of(BOB).ships(BOB)) == 4
    concede(cup, BOB)
    assert names(cup.game_of(BOB).reader(BOB).view.fleet)[-3:] == ["Tinder", "Tinder", "Wren"]


def test_a_player_with_no_ship_that_fits_is_lent_a_fleet_and_keeps_none_of_it():
    cup = with_fleets([LANCER], points=cost([LANCER], 2), allowance=0, file_text=ESCORT_FILE)
    assert "you are lent a stock fleet" in cup.start().to("ann")
    assert "Lancer" not in names(cup.game_of(ANN).reader(ANN).view.fleet)
    concede(cup, BOB)
    assert cup.league.entrant(ANN).fleet == [LANCER]


def test_a_round_keeps_the_leagues_rules_and_limits():
    cup = with_fleets(allowance=0, rules="standard", limits="no fighters")
    plan(cup, 1, "meeting")
    cup.start()
    assert cup.game_of(ANN).match.terms.fleet_terms == cup.league.terms.fleet_terms
    said = concede(cup, BOB) + cup.look(mission_panel.show, ANN, False, 1) + cup.look(refit_panel.overview, ANN)
    assert "half-turn" not in said and "doubled" not in said
    assert "cannot" in cup.do(refitting.buy, ANN, routes.BuyShip(9, 2), stock_design("Rookery"))


def test_who_may_set_a_mission_and_which():
    cup = running(3, organiser=ANN, points=300)
    assert "Only the league's organiser" in plan(cup, 2, "raid", BOB, True) and "refused" in plan(cup, 2, "raid", DAN)
    assert "Set its mission" not in cup.look(mission_panel.show, CAT, False)
    assert "channel" in plan(cup, 2, "raid", ANN).readers and "channel" in plan(cup, 3, "raid", DAN, True).readers
    assert "gives both sides their ships" in plan(cup, 2, "duel", ANN)
    assert (
        "only a built-in mission" in plan(cup, 2, ESCORT, ANN) and "channel" in plan(cup, 2, ESCORT, DAN, True).readers
    )
    plan(cup, 2, "usual", ANN)
    assert list(cup.league.missions) == [3]
    given = running(3)
    assert "for players' own fleets" in plan(given, 2, "raid") and "channel" in plan(given, 2, "skirmish").readers


def test_at_the_start_a_round_robin_grows_to_hold_its_missions_and_a_knockout_says_that_it_cannot():
    cup, knockout = with_fleets(allowance=0), with_fleets(format="knockout")
    plan(cup, 4, "raid")
    plan(knockout, 3, "raid")
    assert "Two players meet 4 times" in cup.standings
    assert "not every mission" not in cup.start() and "Round 1 of 4" in cup.standings
    assert "It has no round 3, so not every mission is played." in knockout.start()


def test_entrants_are_asked_again_when_a_mission_is_swapped_for_another_of_the_same_name():
    cup = with_fleets()
    plan(cup, 1, ESCORT)
    for user in (ANN, BOB):
        cup.do(agreeing.agree, user, cup.league.edition)
    plan(cup, 1, read_scenario(ESCORT_FILE.replace("380", "200"), stock_design))
    assert "[Missions](missions:9:0)" in cup.wait(DAY).to("ann") and cup.league.to_agree == [BOB, ANN]


def test_a_fleet_is_not_shown_for_a_round_that_will_never_come():
    assert "no round still to come" in running(2, points=300).look(fleet_panel.show, ANN)


def test_a_players_own_scenario_can_be_a_rounds_mission_and_shows_none_of_its_secrets():
    text = """
        name = "Ambush"
        table = [100, 60]
        objective = [{ side = "blue", kind = "hold", at = [70, 30], radius = 9, points = 10, secret = true }]
        [sides.red]
        budget = 500
        zone = [5, 10, 20, 50]
        briefing = "Beware."
        [sides.blue]
        zone = [80, 10, 95, 50]
        [[ship]]
        side = "blue"
        design = "Sentinel"
    """
    cup = with_fleets(allowance=0)
    shown = plan(cup, 1, read_scenario(text, stock_design))
    assert "A player wrote this" in shown and not any(secret in shown for secret in ("Sentinel", "Beware", "70,30"))
    assert "The mission gives Blue its ships, so all of yours stay home." in cup.start().to("bob")
    concede(cup, ANN)
    assert cup.league.entrant(BOB).fleet == FLEET


def test_players_own_scenarios_cannot_swell_a_league_without_end(monkeypatch):
    monkeypatch.setattr(missions, "MOST_WRITTEN_SYSTEMS", 2 * len(LANCER.systems))
    mission = read_scenario(
        ESCORT_FILE.split("ship =")[0] + 'ship = [{ side = "red", design = "Lancer" }]', stock_design
    )
    cup = Cup(2, points=600, rounds=4)
    for number in (1, 2, 2):
        plan(cup, number, mission)
    assert "systems at most, over all rounds" in plan(cup, 3, mission)
    plan(cup, 4, "raid")
    assert list(cup.league.missions) == [1, 2, 4]
