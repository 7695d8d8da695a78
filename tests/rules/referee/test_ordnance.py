import pytest

from rules.views.facts import Defended, Spent
from tests.rules.table import play, ship

RACK = "smr FP F FS"


def salvo_at(*defenders, orders="", **dice):
    """A salvo with six locked missiles, each doing 1, on B1."""
    sheets = {"1.plot": "R1 salvo at 0,20", **({"1.fire1": orders} if orders else {})}
    return play(ship("R1", RACK), *defenders, orders=sheets, dice={"lock": 6, **dice}, until="1.fire1")


def test_o1_a_magazine_feeds_one_salvo_to_each_launcher():
    systems = "2x sml FP F FS", "magazine 1"
    orders = {"1.plot": "R1 salvo at 0,9", "1.adjust": "R1 salvo at 0,9; R1 salvo at 0,9"}
    game = play(ship("R1", *systems), orders=orders, refusals=1)
    assert game["R1"].stores.shots == {"magazine1": 0}


def test_o1_extended_range_and_damaged_sensors():
    play(ship("R1", "smr er FP F FS"), orders={"1.plot": "R1 salvo at 0,36"})
    game = play(ship("R1", "smr er FP F FS", down=["sensors"]), orders={"1.plot": "R1 salvo at 0,19"}, refusals=1)
    assert "reaches 18" in game.refused[0]


@pytest.mark.parametrize("orders", ["R1 +1; R1 salvo at 0,-9", "R1 salvo at 0,-9; R1 +1"])
def test_g1_of_thrust_and_an_aft_salvo_the_later_is_refused(orders):
    game = play(ship("R1", "smr AS A AP"), orders={"1.plot": orders}, refusals=1)
    assert (game["R1"].velocity, game["R1"].stores.shots["smr1"]) == ((1, 2) if orders.startswith("R1 +") else (0, 1))


def test_o2_stealth_shrinks_the_reach_so_a_further_ship_takes_it():
    game = salvo_at(ship("B1", "stealth-2", at=(0, 24.5)), ship("B2", at=(5, 20)))
    assert (game["B1"].damage, game["B2"].damage) == (0, 6)


@pytest.mark.parametrize(
    ("weapon", "dice", "kills"),
    [
        ("pds", {"pd": 6, "reroll": 4}, 3),
        ("pulser-C F", {"pd": 5}, 1),
        ("beam-1", {"pd": 6, "reroll": 4}, 1),
        ("beam-1", {"pd": 6, "reroll": 5}, 2),
        ("kgun-1", {"pd": 6, "reroll": 5}, 1),
        ("scattergun", {"pd": 4}, 4),
        ("beam-2 all", {"pd": 5}, 0),
    ],
)
def test_o3_each_weapon_that_defends(weapon, dice, kills):
    assert salvo_at(ship("B1", weapon, at=(0, 20)), **dice)["B1"].damage == 6 - kills


def test_o3_a_weapon_with_a_fire_order_does_not_defend():
    game = salvo_at(ship("B1", "fc", "pulser-M all", at=(0, 20)), orders="B1 fire R1", pd=5)
    assert game["B1"].damage == 6


def test_o3_pds_are_dealt_in_turn_unless_told_otherwise():
    def threats(fire):
        ships = ship("R1", RACK, "bay standard"), ship("B1", "3x pds", at=(0, 20))
        orders = {"1.plot": "R1 salvo at B1; R1 launch; R1a attack B1", "1.fire1": fire}
        return [fact.threat == "R1a" for fact in play(*ships, orders=orders).facts(Defended)]

    assert threats("B1 hold") == [False, True, False]
    assert threats("B1 defend pds1 pds2 pds3 against R1a") == [True] * 3


@pytest.mark.parametrize(
    ("systems", "order", "refusals", "fighters"),
    [
        (["adfc", "pds"], "B2 defend pds1 against R1a", 0, 5),
        (["pds"], "B2 defend pds1 against R1a", 1, 6),
        (["adfc", "beam-1"], "B2 defend beam1 against R1a", 1, 6),
        (["scattergun"], "B2 hold", 0, 6),
        (["scattergun"], "B2 defend scattergun1 against R1a", 0, 3),
    ],
)
def test_o3_covering_a_friend(systems, order, refusals, fighters):
    ships = ship("R1", "bay standard"), ship("B1", at=(0, 20)), ship("B2", *systems, "stealth-1", at=(0, 26))
    orders = {"1.plot": "R1 launch; R1a attack B1", "1.fire1": order}
    game = play(*ships, orders=orders, dice={"pd": 5}, refusals=refusals)
    assert game["R1a"].fighters == fighters


def test_o3_a_covering_scattergun_hurts_its_friend_on_a_one():
    ships = ship("R1", "bay standard"), ship("B1", at=(0, 20)), ship("B2", "scattergun", at=(3, 20))
    game = play(*ships, orders={"1.plot": "R1 launch; R1a attack B1", "1.fire1": "B2 defend scattergun1 against R1a"})
    assert game["B1"].damage == 1


def test_o5_a_missile_flies_three_half_turns_and_no_more():
    def damage(gap):
        game = play(
            ship("R1", "missile"), ship("B1", at=(0, gap)), orders={"1.plot": "R1 missile at B1"}, until="2.fire2"
        )
        assert not game.state.ordnance
        return game["B1"].damage, len(game.facts(Spent))

    assert (damage(60), damage(61)) == ((2, 0), (0, 1))


def test_o5_a_missile_pivots_for_its_target_and_passes_other_ships():
    ships = ship("R1", "missile"), ship("B1", at=(12, 16)), ship("B2", at=(0, 9))
    game = play(*ships, orders={"1.plot": "R1 missile at B1"}, until="1.fire1")
    assert (game["B1"].damage, game["B2"].damage) == (2, 0)


@pytest.mark.parametrize(("face", "damage"), [(5, 2), (6, 0)])
def test_o5_point_defence_needs_a_six(face, damage):
    ships = ship("R1", "missile"), ship("B1", "pds", at=(0, 18))
    assert (
        play(*ships, orders={"1.plot": "R1 missile at B1"}, dice={"pd": face}, until="1.fire1")["B1"].damage == damage
    )


@pytest.mark.parametrize(("hit", "wrecked"), [(3, []), (4, ["fc1"])])
def test_o5_a_needle_warhead(hit, wrecked):
    ships = ship("R1", "fc", "missile needle"), ship("B1", "fc", at=(0, 18), armour=[2])
    game = play(
        *ships, orders={"1.plot": "R1 missile at B1 system fc1"}, dice={"hit": hit, "damage": 3}, until="1.fire1"
    )
    assert (game["B1"].wrecked, game["B1"].armour, game["B1"].damage) == (wrecked, [2], 1)


@pytest.mark.parametrize(("hit", "effect", "failed"), [(3, 6, 0), (4, 4, 0), (4, 5, 3), (6, 4, 3), (6, 3, 0)])
def test_o5_an_emp_warhead_against_one_screen(hit, effect, failed):
    ships = ship("R1", "missile emp"), ship("B1", "fc", "screen", at=(0, 18))
    game = play(*ships, orders={"1.plot": "R1 missile at B1"}, dice={"hit": hit, "effect": effect}, until="1.fire1")
    assert (len(game["B1"].down), game["B1"].damage) == (failed, 0)


def test_o6_defences_wear_a_bolt_down_and_it_burns_fighters():
    game = play(
        ship("R1", "plasma-4 FP F FS"),
        ship("B1", "pds", "scattergun", "beam-1", "bay standard", at=(0, 20)),
        orders={"1.plot": "R1 plasma at B1; B1 launch"},
        dice={"pd": 6, "reroll": 5, "damage": 2},
        until="1.fire1",
    )
    assert (game["B1"].damage, game["B1a"].fighters) == (2, 4)
