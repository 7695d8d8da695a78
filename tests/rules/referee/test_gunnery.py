import pytest

from rules.views.facts import Attack, Threshold
from tests.rules.table import play, ship


@pytest.mark.parametrize(
    ("weapon", "gap", "dice", "damage"),
    [
        ("beam-4 F", 36, {"beam": 5}, 2),
        ("beam-4 F", 36.01, {"beam": 5}, 1),
        ("subpack F", 13, {"beam": 6, "reroll": 4}, 3),
        ("torpedo F", 30, {"hit": 6, "damage": 4}, 4),
        ("torpedo F", 24.5, {"hit": 5, "damage": 4}, 0),
        ("needle F", 12, {"hit": 5}, 1),
        ("kgun-6 F", 6, {"hit": 2, "damage": 6}, 6),
        ("kgun-6 F", 6, {"hit": 2, "damage": 5}, 12),
        ("mkp F", 12, {"hit": 6}, 8),
        ("scattergun", 6, {"beam": 6, "reroll": 5}, 2),
        ("pulser-M F", 24, {"beam": 4}, 2),
        ("pulser-L F", 36, {"beam": 4}, 1),
    ],
)
def test_g4_each_weapon(weapon, gap, dice, damage):
    name = weapon.split()[0].split("-")[0]
    game = play(
        ship("R1", "fc", weapon), ship("B1", at=(0, gap)), orders={"1.fire1": f"R1 fire {name}1 at B1"}, dice=dice
    )
    assert game["B1"].damage == damage


def test_g2_fire_leaves_out_what_must_be_named_and_what_no_fire_control_is_left_for():
    game = play(
        ship("R1", "fc", "needle F", "subpack F", "beam-1", "torpedo F", "kgun-1"),
        ship("B1", at=(0, 5)),
        orders={"1.fire1": "R1 fire B1"},
    )
    assert [attack.weapon for attack in game.facts(Attack)] == ["beam-1", "kgun-1"]


def test_g1_a_target_on_the_edge_of_the_aft_arc_is_still_open_under_thrust():
    game = play(
        ship("R1", "fc", "beam-1", velocity=0),
        ship("B1", at=(3, -(27**0.5))),
        orders={"1.plot": "R1 +1", "1.fire1": "R1 fire B1"},
        dice={"beam": 4},
    )
    assert game["B1"].damage == 1


def test_g5_piercing_goes_first_whatever_the_order_of_fire():
    game = play(
        ship("R1", "fc", "beam-2 all", "kgun-3 F"),
        ship("B1", at=(0, 5), armour=[1]),
        orders={"1.fire1": "R1 fire B1"},
        dice={"beam": 4, "hit": 6, "damage": 6},
    )
    assert (game["B1"].armour, game["B1"].damage) == ([0], 3)


def test_t3_the_first_target_keeps_the_last_fire_control():
    game = play(
        ship("R1", "2x fc", "2x beam-1", down=["comms"]),
        ship("B1", "fc", "needle F", at=(0, 5)),
        ship("B2", at=(1, 5)),
        orders={"1.fire1": "R1 fire beam2 at B2; R1 fire beam1 at B1; B1 fire needle1 at R1 system fc1"},
        dice={"hit": 6, "beam": 4},
    )
    assert (game["B1"].damage, game["B2"].damage) == (0, 1)


def test_h1_spent_weapons_cargo_and_stealth_do_not_roll():
    game = play(
        ship("R1", "fc", "subpack F", "cargo 3", "stealth-1", "streamlining full", damage=3),
        ship("B1", "fc", "beam-1", at=(0, 5)),
        orders={"1.fire1": "R1 fire subpack1 at B1", "1.fire2": "R1 fire subpack1 at B1; B1 fire R1"},
        dice={"beam": [1, 1, 1, 4, 1], "threshold": 12},
    )
    assert sorted(game["R1"].down) == ["drive", "fc1"]


def test_h3_rows_four_and_five_together_need_eleven_with_the_bonus():
    def hit_core(face):
        ships = ship("R1", "fc", "beam-5 F"), ship("B1", at=(0, 5), damage=15)
        game = play(*ships, orders={"1.fire1": "R1 fire B1"}, dice={"beam": 4, "core": face, "which": 6})
        assert game.facts(Threshold)[0].rows == (4, 5)
        return game["B1"].down

    assert (hit_core(9), hit_core(10)) == ([], ["power"])


def test_h5_unordered_parties_go_three_at_a_time_by_priority():
    down = ["beam1", "sensors", "screen1", "fc1"]
    game = play(ship("R1", "beam-3 F", "screen", "fc", mass=70, down=down), dice={"repair": 4}, until="1.repair")
    assert game["R1"].down == ["beam1", "sensors"]


def test_h5_more_parties_than_are_left_is_refused():
    game = play(
        ship("R1", "fc", "pds", down=["fc1", "pds1"]),
        orders={"1.repair": "R1 repair pds1 3; R1 repair fc1 3"},
        refusals=1,
    )
    assert "2 parties left" in game.refused[0]


def test_h4_the_bridge_recovers_by_itself():
    def in_control(until):
        return play(ship("R1", down=["bridge"]), dice={"effect": 2}, until=until)["R1"].in_control

    assert (in_control("2.fire2"), in_control("2.repair")) == (False, True)


def test_h4_dump_auto_waits_for_the_repair():
    def status(repair):
        game = play(
            ship("R1", down=["power"]), orders={"1.plot": "R1 dump auto"}, dice={"repair": repair}, until="1.repair"
        )
        return game["R1"].status

    assert (status(4), status(3)) == ("active", "hulk")


def test_h6_only_the_named_systems_get_an_emergency_party():
    game = play(
        ship("R1", "fc", "beam-1"),
        ship("B1", at=(0, 5), damage=3),
        orders={"1.plot": "B1 emergency 3 bridge power", "1.fire1": "R1 fire B1"},
        dice={"beam": 4, "altcore": 12, "which": 1, "repair": 6, "casualty": 5},
    )
    assert (game["B1"].down, len(game["B1"].crew)) == (["computer"], 5)


def test_t4_the_turn_limit_scores_hull_destroyed_and_half_of_what_fled():
    game = play(
        ship("R1", "fc", "beam-4 F", at=(20, 5)),
        ship("B1", at=(20, 15)),
        ship("B2", at=(40, 1), velocity=4),
        orders={"1.fire1": "R1 fire B1"},
        dice={"beam": 4},
        table=[50, 50],
        turns=1,
        until="1.repair",
    )
    points = 50 + 2 * 16 + 2 * 10
    assert (game.state.result.winner, game.state.result.cause) == ("red", "points")
    assert game.state.result.scores == {"red": points * 4 / 32 + points / 2, "blue": 0}


def test_t4_two_ships_that_kill_each_other_draw():
    duellists = [ship(key, "fc", "beam-1", at=(0, y), damage=31) for key, y in (("R1", 0), ("B1", 5))]
    game = play(*duellists, orders={"1.fire1": "R1 fire B1; B1 fire R1"}, dice={"beam": 4}, until="3.plot")
    assert (game.state.result.winner, game.state.turn) == (None, 1)
