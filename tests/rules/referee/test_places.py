from rules.referee.steps.scoring import places
from tests.rules.table import play, ship

TABLE = [100, 100]


def leaver(track, turn):
    """It flies off the table in that turn."""
    return ship(track, at=(105 - 10 * turn, {"R": 10, "B": 50, "G": 90}[track[0]]), heading=3, velocity=10)


def test_the_beaten_are_placed_by_how_long_they_lasted():
    game = play(leaver("R1", 2), leaver("B1", 1), ship("G1"), table=TABLE, until="2.repair")
    assert list(places(game.state).items()) == [("green", 1), ("red", 2), ("blue", 3)]


def test_the_last_to_fall_share_first_place_when_nobody_is_left():
    game = play(leaver("R1", 2), leaver("B1", 1), leaver("G1", 2), table=TABLE, until="2.repair")
    assert places(game.state) == {"red": 1, "green": 1, "blue": 3}


def three_way(**more):
    ships = ship("R1", "fc", "beam-1"), ship("B1", at=(0, 5)), ship("G1", at=(50, 50))
    return play(*ships, orders={"1.fire1": "R1 fire B1"}, dice={"beam": 4}, until="1.repair", **more)


def test_at_the_turn_limit_scores_decide_and_equal_ones_tie():
    assert places(three_way(turns=1).state) == {"red": 1, "blue": 2, "green": 2}


def test_an_agreed_draw_is_shared_and_a_concession_comes_last_whatever_it_scored():
    battle = three_way().battle
    battle.concede("red")
    battle.stop("agreed")
    assert places(battle.state) == {"blue": 1, "green": 1, "red": 3}


def test_with_objectives_a_side_that_has_gone_is_placed_by_its_score():
    wanted = [{"side": "blue", "kind": "exit", "ships": ["B1"], "edge": "east", "points": 500}]
    game = play(leaver("R1", 2), leaver("B1", 1), ship("G1"), table=TABLE, until="2.repair", objective=wanted)
    assert places(game.state) == {"blue": 1, "green": 2, "red": 3}


def test_a_concession_comes_last_in_a_state_that_does_not_say_how_sides_went_out():
    battle = play(ship("R1"), leaver("B1", 1), ship("G1", at=(9, 9)), table=TABLE, until="1.repair").battle
    battle.concede("red")
    for side in battle.state.sides.values():
        side.out_in, side.conceded = 0, False
    assert places(battle.state) == {"green": 1, "blue": 2, "red": 3}
