import random
from math import dist

import pytest

from rules.advice.nearness import enemy_within
from rules.advice.running_on import Interruption, Run, expects_to_fight, interruption
from rules.basics.windows import MOVING
from rules.battle import Battle
from rules.captain.commanders import runner
from rules.files.stock import stock_scenario
from rules.orders.families.gunnery import Hold
from rules.pieces.feature_pieces import Mine
from rules.self_play import game_seed, play
from tests.rules.advice.test_whereabouts import steering, unmask_the_agile
from tests.rules.chaos import random_setup, rules_for
from tests.rules.table import begun, ship
from tests.thoroughness import runs


def facing(gap, red=(), blue=(), speed=0, pace="half", others=(), **more):
    """Everything is identified, and each has thrust 4."""
    ships = ship("R1", *red, velocity=speed), ship("B1", *blue, at=(0, gap), velocity=speed), *others
    battle = begun(*ships, **{"rules": "high-res", **more})
    while battle.state.window == "deploy":
        battle.resolve()
    battle.paces = dict.fromkeys(battle.state.sides, pace)
    return battle


def ending(battle, red="", blue=""):
    """Red runs on from now. The window that is open when that ends, and why."""
    run = Run.begin(battle.view(), "red", battle.paces["red"])
    for side, text in (("red", red), ("blue", blue)):
        assert not battle.write(side, text).refused
    while True:
        facts = battle.resolve().facts()
        if why := interruption(run, battle.view(), "red", facts):
            return str(battle.state.moment), why


@pytest.mark.parametrize("rules", ["high-res", "standard"])
def test_with_nothing_to_see_it_lasts_three_turns(rules):
    assert ending(facing(200, rules=rules)) == ("4.plot", Interruption("turns"))


@pytest.mark.parametrize(
    ("gap", "pace", "rules", "moment"),
    [
        (70, "half", "high-res", "3.plot"),  # 46 apart, and each can make 5 in half a turn.
        (71, "half", "high-res", "3.adjust"),
        (71, "turn", "high-res", "3.plot"),
        (68, "half", "standard", "2.plot"),  # 56 apart, and each can make 10.
        (69, "half", "standard", "3.plot"),
    ],
)
def test_it_ends_in_time_for_the_move_that_could_bring_an_enemy_within_36(gap, pace, rules, moment):
    assert ending(facing(gap, speed=6, pace=pace, rules=rules)) == (moment, Interruption("near", "B1"))


def test_begun_with_an_enemy_that_near_it_ends_at_12():
    battle = facing(40, speed=6)
    assert battle.run_for("red").limit == 12
    assert ending(battle) == ("3.plot", Interruption("near", "B1"))


def test_begun_alongside_an_enemy_with_no_gun_bearing_it_heeds_no_range():
    assert ending(facing(4)) == ("4.plot", Interruption("turns"))


def test_a_shot_between_others_ends_it():
    green = ship("G1", "fc", "beam-1", at=(0, 205))
    battle = facing(200, others=[green])
    battle.write("green", "G1 auto on")
    assert ending(battle) == ("1.adjust", Interruption("shot"))


@pytest.mark.parametrize(
    ("system", "order", "cause"),
    [("bay standard", "launch", "launch"), ("minelayer 3", "mine", "launch"), ("cloak", "cloak 3", "vanished")],
)
def test_what_an_enemy_does_ends_it_and_what_the_side_itself_ordered_does_not(system, order, cause):
    def battle():
        return facing(300, red=[system], blue=[system], options=["cloaks"])

    assert ending(battle(), blue=f"B1 {order}") == ("1.fire1", Interruption(cause, "B1"))
    assert ending(battle(), red=f"R1 {order}")[0].startswith(("3.", "4."))


def test_a_nova_in_flight_is_a_shot_though_it_has_hit_nothing():
    battle = facing(200, blue=["fc", "nova"])
    assert ending(battle, blue="B1 nova")[1].cause == "shot" and not battle.run_for("red")


def test_it_ends_before_a_ship_can_reach_a_mine():
    battle = facing(300, speed=10)
    battle.state.mines["B1m"] = Mine("B1m", "blue", (0, 30), 0)
    assert ending(battle) == ("2.adjust", Interruption("trap", trap="mine"))


def test_a_hold_covers_the_rest_of_the_turn():
    battle = facing(200, red=["fc", "beam-1"])
    battle.write("red", "R1 hold; run on")
    assert battle.sheet("red")["fire2"] == [Hold("R1")] and expects_to_fight(battle.view("red"), battle.sheet("red"))


def test_a_decoy_of_its_own_is_no_news_but_its_ship_coming_out_of_cloak_is():
    sensors = {"rules": "high-res+sensors", "options": ["cloaks"]}
    assert ending(facing(200, red=["decoy 40"], **sensors), red="R1 decoy1 +1")[1].cause == "turns"
    assert ending(facing(200, blue=["decoy 40"], **sensors), blue="B1 decoy1 +1")[1].cause == "appeared"
    assert ending(facing(200, red=["cloak"], **sensors), red="R1 cloak 1")[1] == Interruption("appeared", "R1")


@pytest.mark.parametrize(("secret", "cause"), [(False, "circle"), (True, "turns")])
def test_a_circle_that_changes_hands_ends_it_unless_the_circle_is_a_secret(secret, cause):
    circle = {"side": "blue", "kind": "hold", "at": [0, 180], "radius": 12, "points": 10, "secret": secret}
    assert ending(facing(200, speed=6, objective=[circle]))[1].cause == cause


@pytest.mark.parametrize(
    ("battle", "offered"),
    [
        ({"gap": 200}, True),
        ({"gap": 200, "turns": 1}, False),  # No prompt is left to skip.
        ({"gap": 58, "speed": 6}, True),
        ({"gap": 50, "speed": 6}, False),  # It would end at the very next prompt.
        ({"gap": 30}, True),
        ({"gap": 30, "blue": ["fc", "beam-3 F"]}, False),
        ({"gap": 26, "speed": 6}, False),
        ({"gap": 4}, True),
        ({"gap": 4, "red": ["fc", "beam-1"]}, False),
    ],
)
def test_it_is_offered_only_where_it_would_skip_a_prompt(battle, offered):
    assert bool(facing(**battle).run_for("red")) == offered


def test_it_is_not_offered_while_fighters_could_strike():
    battle = facing(30, blue=["bay standard"])
    battle.write("blue", "B1 launch")
    battle.resolve(), battle.resolve()
    assert battle.view().flights and not battle.run_for("red")


@pytest.mark.parametrize("number", range(runs(8, 40)))
def test_however_they_steer_no_ship_comes_nearer_than_was_thought_possible(number):
    rng = random.Random(number)
    setup = random_setup(rng, apart=True, vector=number % 3 == 0, rules=rules_for(number))
    battle, _ = Battle.begin(setup, bytes([number]))
    checked = 0
    while not battle.state.result and battle.state.turn < 4:
        unmask_the_agile(battle.state)
        before, own = battle.view(), battle.state.fighting[0]
        for side in battle.state.fighting:
            if side != own or before.window == "plot":
                battle.write(side, steering(rng, battle.view(side)))
        battle.resolve()
        moved = [one for one in battle.view().live_contacts if one.id in {seen.id for seen in before.live_contacts}]
        gaps = [dist(a.at, b.at) for a in moved for b in moved if a.side == own != b.side]
        if before.window in MOVING and gaps:
            checked += 1
            assert enemy_within(before, own, min(gaps) + 0.01)
    assert checked


def test_a_computer_player_that_runs_on_is_not_asked_meanwhile():
    asked = []

    def noted(view, secret):
        asked.append(str(view.moment))
        return runner(view, secret)

    battle, _ = Battle.begin(stock_scenario("convoy").setup, game_seed("running", 0))
    battle.paces = dict.fromkeys(battle.state.sides, "half")
    for _, refused in play(battle, {"red": noted, "blue": runner}):
        assert not refused
        if len(asked) == 3:
            break
    assert asked[1] == "1.plot"
    assert int(asked[2][0]) >= 3
