import pytest

from rules.advice.safety import rescue
from rules.mechanics.movement import helm
from rules.mechanics.movement.cinematic import Cinematic
from rules.pieces.motion import Manoeuvre
from tests.rules.table import play, ship


def test_m2_each_half_has_its_own_pivot_and_leg():
    game = play(ship("R1", thrust=6, velocity=7), orders={"1.plot": "R1 S3+2"}, until="1.adjust")
    assert game["R1"].trail[1] == pytest.approx((2, 3.464), abs=0.001)
    assert game["R1"].at == pytest.approx((7, 3.464), abs=0.001)
    assert (game["R1"].heading, game["R1"].velocity) == (3, 9)


@pytest.mark.parametrize(
    ("order", "reason"),
    [("R1 S3", "turn at most 2"), ("R1 S2+3", "needs 5"), ("R1 -4", "cannot slow"), ("R1 S2 roll", "roll counting 1")],
)
def test_m1_an_illegal_plot_is_refused_and_the_ship_goes_straight(order, reason):
    game = play(ship("R1", velocity=3), orders={"1.plot": order}, until="1.adjust", refusals=1)
    assert reason in game.refused[0]
    assert game["R1"].at == (0, 3)


def test_m1_a_free_pivot_leaves_no_thrust_for_mid_turn():
    game = play(ship("R1"), orders={"1.plot": "R1 P3", "1.adjust": "R1 +1"}, refusals=1)
    assert (game["R1"].heading, game["R1"].velocity) == (9, 0)


def test_m3_both_pivots_and_a_roll_share_the_turning_limit():
    game = play(ship("R1", velocity=4), orders={"1.plot": "R1 S1 roll", "1.adjust": "R1 S1"}, refusals=1)
    assert game["R1"].heading == 1


def test_m3_a_drive_hit_at_mid_turn_keeps_the_plot_but_takes_the_spare_thrust():
    game = play(
        ship("R1", velocity=4),
        ship("B1", "fc", "needle F", at=(0, 12)),
        orders={"1.plot": "R1 +2", "1.fire1": "B1 fire needle1 at R1 system drive", "1.adjust": "R1 +1"},
        dice={"hit": 6},
        refusals=1,
    )
    assert (game["R1"].at, game["R1"].thrust) == ((0, 6), 2)


def test_m4_the_strain_is_mended_before_an_older_hit():
    game = play(
        ship("R1", velocity=4, down=["drive"]),
        orders={"1.adjust": "R1 +1"},
        dice={"strain": 12, "repair": 6},
        until="1.repair",
    )
    assert (game["R1"].down, game["R1"].velocity) == (["drive"], 4)


def test_m6_the_edge_itself_is_on_the_table():
    ships = ship("R1", at=(5, 36), velocity=4), ship("R2", at=(9, 37), velocity=4), ship("B1", at=(30, 5))
    game = play(*ships, table=[40, 40], until="1.adjust")
    assert (game["R1"].status, game["R2"].status) == ("active", "departed")


@pytest.mark.parametrize(
    ("fixed", "thrust", "flown"),
    [
        (Manoeuvre(3, 3), 3, Manoeuvre(1, 2)),
        (Manoeuvre(-2, -4), 4, Manoeuvre(-2, -2)),
        (Manoeuvre(1, 1), 1, Manoeuvre(1, 0)),
        (Manoeuvre(1, 1), 0, Manoeuvre()),
    ],
)
def test_h4_a_fixed_move_is_cut_down_until_it_fits(fixed, thrust, flown):
    cruiser = play(ship("R1", velocity=9, thrust=thrust))["R1"]
    cruiser.core.fixed = fixed
    assert helm.fixed_plot(Cinematic(), cruiser) == flown


@pytest.mark.parametrize(("order", "refusals", "heading"), [("R1 S1+1", 0, 1), ("R1 P1+1", 1, 1), ("R1 S1", 1, 1)])
def test_h4_a_fixed_move_is_restated_with_the_same_letters(order, refusals, heading):
    game = play(
        ship("R1", velocity=4, down=["computer"]),
        ship("B1", "fc", "needle F", at=(0, 12)),
        orders={"1.plot": "R1 next S2+2", "1.fire1": "B1 fire needle1 at R1 system drive", "2.plot": order},
        dice={"hit": 6},
        until="2.adjust",
        refusals=refusals,
    )
    assert (game["R1"].heading, game["R1"].velocity) == (heading, 5)


def test_the_rescue_is_the_smallest_order_that_keeps_a_ship_on_the_table():
    game = play(
        ship("R1", at=(20, 35), velocity=6), ship("R2", at=(9, 5), velocity=6), ship("B1", at=(1, 1)), table=[40, 40]
    )
    view = game.battle.view("red")
    assert [move.manoeuvre for move in rescue(view, view.ships["R1"])] == [Manoeuvre(0, -2)]
    assert not rescue(view, view.ships["R2"])
