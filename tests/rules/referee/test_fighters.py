import pytest

from rules.features.fighters.facts import Dogfight
from rules.views.facts import Attack
from tests.rules.table import play, ship

MEET = "R1 launch; R1a move 0,20; B1 launch; B1a move 0,30"


def carriers(red="standard", blue="standard"):
    return ship("R1", *(f"bay {kind}" for kind in red.split())), ship("B1", f"bay {blue}", at=(0, 50))


@pytest.mark.parametrize(
    ("kind", "dice", "damage"),
    [("standard", {"beam": 4}, 0), ("attack", {"beam": 4}, 6), ("torpedo", {"hit": [3, 4, 5, 6, 1]}, 15)],
)
def test_f1_attacks_on_a_screened_ship(kind, dice, damage):
    ships = ship("R1", f"bay {kind}"), ship("B1", "screen", at=(0, 20))
    assert (
        play(*ships, orders={"1.plot": "R1 launch; R1a attack B1"}, dice=dice, until="1.fire1")["B1"].damage == damage
    )


def test_f1_fast_longrange_and_interceptor_groups():
    orders = {"1.plot": "R1 launch; R1a move 0,99; R1c attack B99"}
    game = play(ship("R1", "bay fast", "bay longrange", "bay interceptor"), orders=orders, refusals=1)
    assert (game["R1a"].at, game["R1b"].cef) == ((0, 36), 18)


def test_f1_heavy_fighters_shrug_off_fours_and_half_a_scattergun():
    ships = ship("R1", "bay heavy"), ship("B1", "2x pds", "scattergun", at=(0, 20))
    game = play(*ships, orders={"1.plot": "R1 launch; R1a attack B1"}, dice={"pd": 4}, until="1.fire1")
    assert game["R1a"].fighters == 5


@pytest.mark.parametrize(("die", "turn"), [(1, None), (2, 4), (5, 4), (6, 3)])
def test_f2_a_spent_torpedo_group_goes_home_and_rearms(die, turn):
    ships = ship("R1", "bay torpedo"), ship("B1", at=(0, 20))
    orders = {"1.adjust": "R1 launch; R1a attack B1", "3.plot": "R1 launch"}
    game = play(*ships, orders=orders, dice={"rearm": die}, refusals=die != 6)
    assert (game["R1a"].ready_from, game["R1a"].flying, game["R1a"].torpedoes_spent) == (turn, die == 6, die == 1)
    assert game["R1a"].cef == (11 if die == 1 else 12)


def test_f2_half_the_bays_take_a_landing_and_the_carrier_then_holds_its_course():
    orders = {"1.plot": "R1 launch", "2.plot": "R1a land; R1b land; R1c land", "2.adjust": "R1 +1"}
    assert [
        g.flying for g in play(ship("R1", "3x bay standard"), orders=orders, until="2.plot").state.groups.values()
    ] == [False, False, True]
    assert not play(ship("R1", "3x bay standard"), orders=orders, refusals=1).state.flying


def test_f2_nothing_lands_on_a_turning_carrier():
    assert play(ship("R1", "bay standard"), orders={"1.plot": "R1 launch", "2.plot": "R1 S1; R1a land"})["R1a"].flying


def test_f2_groups_aboard_die_with_the_carrier_and_those_aloft_do_not():
    ships = ship("R1", "2x bay standard", damage=31), ship("B1", "fc", "beam-1", at=(0, 9))
    game = play(*ships, orders={"1.plot": "R1 launch bay2", "1.fire1": "B1 fire R1"}, dice={"beam": 4})
    assert (game["R1a"].fighters, game["R1b"].fighters) == (0, 6)


def test_f3_a_group_steers_by_dead_reckoning_and_not_by_the_plot():
    ships = ship("R1", "bay standard"), ship("B1", at=(0, 22), velocity=4)
    assert play(*ships, orders={"1.plot": "R1 launch; R1a attack B1; B1 S2+2"})["R1a"].at == (0, 20)


@pytest.mark.parametrize(("initiative", "caught"), [(["red", "blue"], False), (["blue", "red"], True)])
def test_f3_the_loser_of_the_initiative_moves_first(initiative, caught):
    orders = {"1.plot": MEET, "1.adjust": "R1a intercept B1a; B1a move 0,60"}
    assert bool(play(*carriers(), orders=orders, initiative=initiative)["R1a"].engaged) == caught


def test_f3_a_group_may_be_given_another_ship_or_told_to_hold():
    ships = ship("R1", "2x bay standard"), ship("B1", at=(0, 20)), ship("B2", at=(5, 20))
    orders = {"1.plot": "R1 launch; R1a attack B1; R1b attack B1", "1.fire1": "R1a attack B2; R1b hold"}
    assert [(one.source, one.target) for one in play(*ships, orders=orders).facts(Attack)] == [("R1a", "B2")]


def test_f3_a_screen_rides_with_its_ship_and_fires_at_a_salvo():
    game = play(
        ship("R1", "smr FP F FS"),
        ship("B1", "bay standard", at=(0, 30), velocity=20),
        orders={"1.plot": "R1 salvo at B1; B1 launch; B1a screen B1"},
        dice={"lock": 5, "pd": [5, 5, 5, 4], "effect": [6, 5, 6]},
        until="1.fire1",
    )
    assert (game["B1a"].at, game["B1a"].fighters, game["B1"].damage) == ((0, 20), 4, 2)


def test_f5_a_furball_shares_kills_with_the_odd_one_to_the_first_enemy():
    orders = {"1.plot": f"{MEET}; R1b move 0,20", "1.adjust": "R1a intercept B1a; R1b intercept B1a"}
    game = play(*carriers("standard standard"), orders=orders, dice={"dogfight": [4, 4, 4, 1]}, until="1.fire2")
    assert [game[key].fighters for key in ("R1a", "R1b", "B1a")] == [4, 5, 6]
    assert [game[key].cef for key in ("R1a", "R1b", "B1a")] == [11, 11, 11]


def test_f5_attack_fighters_kill_only_on_a_six():
    orders = {"1.plot": MEET, "1.adjust": "R1a intercept B1a"}
    game = play(*carriers("attack"), orders=orders, dice={"dogfight": [1] * 6 + [6, 5], "reroll": 5}, until="1.fire2")
    assert game["B1a"].fighters == 5


@pytest.mark.parametrize(("kind", "left"), [("standard", 4), ("fast", 6)])
def test_f5_breaking_off_costs_a_round_unless_the_leaver_is_faster(kind, left):
    orders = {"1.plot": MEET, "1.adjust": "R1a intercept B1a", "2.plot": "R1a break; R1a move 0,10"}
    game = play(*carriers(kind), orders=orders, dice={"dogfight": [1] * 12 + [4, 4, 1]})
    assert (game["R1a"].fighters, game["R1a"].at, game["B1a"].engaged) == (left, (0, 10), [])
    assert len(game.facts(Dogfight)) == (3 if left == 4 else 2)


def test_f5_an_engaged_group_neither_moves_nor_attacks():
    orders = {"1.plot": MEET, "1.adjust": "R1a intercept B1a", "2.plot": "B1a attack R1"}
    game = play(*carriers(), orders=orders, until="2.fire1")
    assert (game["B1a"].at, game.facts(Attack)) == ((0, 30), [])
