from collections import Counter
from itertools import product

import pytest

from rules.advice.odds import odds
from rules.mechanics.volley_odds import Barrage, Budget, HullLoss
from rules.orders.families.gunnery import Fire
from tests.rules.table import play, ship


def odds_of(*ships, **more):
    view = play(*ships, until="1.plot", **more).battle.view("red")
    return odds(view, [Fire("R1", "B1", tuple(s.id for s in view.ships["R1"].design.systems if s.arcs))])


def test_odds_for_one_beam_die_against_armour():
    found = odds_of(ship("R1", "fc", "beam-1"), ship("B1", at=(0, 5), armour=[1], damage=31))
    assert found == pytest.approx((0.8, 1 / 12, 1 / 12))


def test_odds_match_the_referee_over_every_roll():
    ships = ship("R1", "2x fc", "torpedo F", "mkp F"), ship("B1", at=(0, 9), armour=[1, 1], damage=26)
    lost = [
        play(
            *ships, orders={"1.fire1": "R1 fire torpedo1 mkp1 at B1"}, dice={"hit": [first, second], "damage": damage}
        )["B1"].damage
        for first, second, damage in product(range(1, 7), repeat=3)
    ]
    found = odds_of(*ships)
    assert found.threshold == pytest.approx(sum(damage >= 28 for damage in lost) / 216)
    assert found.kill == pytest.approx(lost.count(32) / 216)


def test_odds_allow_for_dust_and_say_nothing_of_an_unidentified_hull():
    dusty = odds_of(ship("R1", "fc", "beam-1"), ship("B1", at=(0, 5), damage=31), cloud=[{"at": [0, 2], "radius": 1}])
    assert dusty.kill == pytest.approx(1 / 2 * 1 / 3)
    assert odds_of(ship("R1", "fc", "beam-4 F"), ship("B1", "2x screen", at=(0, 40))) == pytest.approx(
        (0.8, None, None)
    )


def test_odds_follow_rerolls_through_a_layered_shell():
    found = odds_of(ship("R1", "fc", "beam-1"), ship("B1", at=(0, 5), armour=[1, 1], damage=31))
    assert found.kill == pytest.approx(1 / 6 * 1 / 6 * 1 / 2)


def test_a_volley_too_large_to_work_out_gets_its_average_alone(monkeypatch):
    monkeypatch.setattr("rules.mechanics.volley_odds._MOST_STEPS", 10)
    assert odds_of(ship("R1", "fc", "9x beam-1"), ship("B1", at=(0, 5))) == pytest.approx((7.2, None, None))


def test_a_scattergun_gets_no_help_from_a_sensor_through_dust():
    ships = ship("R1", "fc", "superior", "scattergun"), ship("B1", at=(0, 5), damage=31)
    dust = [{"at": [0, 2], "radius": 1}]
    killed = [
        play(*ships, orders={"1.fire1": "R1 fire scattergun1 at B1"}, dice={"cloud": cloud, "beam": beam}, cloud=dust)[
            "B1"
        ].hull
        == 0
        for cloud, beam in product(range(1, 7), repeat=2)
    ]
    assert odds_of(*ships, cloud=dust).kill == pytest.approx(sum(killed) / 36) == 0.25


def test_one_cloud_die_serves_weapons_that_need_different_faces():
    ships = ship("R1", "fc", "superior", "scattergun", "beam-1"), ship("B1", at=(0, 5), damage=31)
    beam_alone, both = 1 / 3, 1 - 2 / 3 * 1 / 2
    assert odds_of(*ships, cloud=[{"at": [0, 2], "radius": 1}]).kill == pytest.approx(2 / 6 * beam_alone + 3 / 6 * both)


def test_grasers_and_beams_against_three_thick_layers_get_their_chances():
    firer = ship("R1", "fc", "2x graser-2 F", "2x beam-3 F")
    found = odds_of(firer, ship("B1", at=(0, 10), mass=200, hull=50, armour=[8, 5, 4], damage=5))
    assert found.threshold == pytest.approx(0.01335, abs=0.0001)


def test_the_chances_add_up_although_rare_rolls_are_not_followed():
    spread = HullLoss([16, 10, 8], 100, Budget()).of(Barrage(Counter({(0, True): 6}), Counter({(0, True): 4})))
    assert sum(spread.values()) == pytest.approx(1, abs=1e-9)
