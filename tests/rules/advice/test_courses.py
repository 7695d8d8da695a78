"""The helm, flying standing courses through the referee."""

import random

import pytest

from benchmarks.sparring import one_order
from bot.display.maps.scene import scene_of
from bot.display.message import MapPicture
from bot.display.text.echo import echo_lines
from bot.display.text.outlook import outlook
from rules.advice.safety import hazards
from rules.basics.geometry import arcs_to, distance
from rules.basics.rule_choice import RuleChoice
from rules.battle import Battle
from rules.captain.commanders import drifter
from rules.doctrine.unasked import with_doctrine
from rules.files.stock import stock_scenario
from rules.orders.families.moves import Move, Next
from rules.orders.faults import BadCourse
from rules.orders.order import of_type
from rules.self_play import play as self_play
from rules.views.facts import DodgeRolled, DriveChecked, GotThrough, Retracked
from tests.rules.advice.test_rehearsal import resolved
from tests.rules.chaos import rules_for
from tests.rules.table import begun, play, ship

GUNS = "fc", "2x beam-2 F"
TABLE = (120, 120)
MOVEMENTS = pytest.mark.parametrize("options", [[], ["vector", "standard"]], ids=["cinematic", "vector"])


def flown(orders, *ships, turns=9, **more):
    return play(*ships, orders={"1.plot": orders}, until=f"{turns}.repair", table=TABLE, **more)


def said(game, unit="R1"):
    return outlook(game.battle.view("red"), game.battle.sheet("red"), unit)[0]


@MOVEMENTS
def test_it_goes_to_a_place_round_an_asteroid_and_stops_there_facing_the_enemy(options):
    fleets = ship("R1", *GUNS, at=(20, 60), velocity=8, heading=6), ship("B1", at=(80, 5))
    game = flown("R1 go to 80,60", *fleets, turns=14, asteroid=[{"at": [50, 55], "radius": 8}], options=options)
    there = game["R1"]
    assert distance(there.at, (80, 60)) < 3 and there.velocity == 0
    assert "F" in arcs_to(there.at, there.heading, game["B1"].at)
    assert not game.facts(DodgeRolled) and not game.facts(DriveChecked)


@MOVEMENTS
def test_ships_close_on_a_far_stronger_enemy_and_spread_round_it_with_their_best_guns_bearing(options):
    ours = ship("R1", *GUNS, at=(20, 20)), ship("R2", "fc", "2x beam-2 AS", at=(20, 20)), ship("R3", *GUNS, at=(20, 20))
    giant = ship("B1", "fc", "6x beam-3 all", at=(70, 70), mass=200)
    game = flown("R1 R2 R3 close on B1", *ours, giant, turns=15, options=options)
    ends = [game[key] for key in ("R1", "R2", "R3")]
    assert all(3 <= distance(one.at, giant["at"]) <= 12 for one in ends)
    assert [arcs_to(one.at, one.heading, giant["at"])[0] for one in ends] == ["F", "AS", "F"]
    assert distance(ends[0].at, ends[2].at) > 1


@MOVEMENTS
def test_it_runs_down_a_slower_ship_and_keeps_its_range_from_one_that_comes_on(options):
    chaser, runner = ship("R1", *GUNS, at=(60, 5)), ship("B1", at=(60, 40), heading=12, velocity=7)
    game = flown("R1 close on B1", chaser, runner, options=options)
    assert distance(game["R1"].at, game["B1"].at) <= 14
    shy, bold = ship("R1", *GUNS, at=(60, 80)), ship("B1", at=(60, 110), velocity=5)
    game = flown("R1 keep 18 from B1", shy, bold, options=options)
    assert 16 <= distance(game["R1"].at, game["B1"].at) <= 19


@MOVEMENTS
@pytest.mark.parametrize("start", [20, 74])
def test_it_settles_just_inside_the_range_from_either_side(options, start):
    game = flown("R1 keep 25 from B1", ship("R1", *GUNS, at=(60, start)), ship("B1", at=(60, 80)), options=options)
    assert 24 <= distance(game["R1"].at, game["B1"].at) <= 25 and game["R1"].velocity == 0


@MOVEMENTS
def test_it_closes_at_the_speed_given_and_slows_in_time_to_stop(options):
    fleets = ship("R1", *GUNS, at=(60, 20), velocity=4), ship("B1", *GUNS, at=(70, 90))
    early, late = (flown("R1 close on B1 speed 12", *fleets, turns=turns, options=options) for turns in (2, 8))
    assert early["R1"].velocity == 12 and "closes on B1 at speed 12" in said(early)
    assert late["R1"].velocity <= 3 and late["R1"].at[1] < 86


@MOVEMENTS
@pytest.mark.parametrize("asteroids", [[], [{"at": [60, 60], "radius": 8}]], ids=["open", "asteroid"])
def test_two_that_close_on_one_another_meet(options, asteroids):
    fleets = ship("R1", *GUNS, at=(60, 40)), ship("B1", *GUNS, at=(60, 80))
    game = flown("R1 close on B1; B1 close on R1", *fleets, turns=8, asteroid=asteroids, options=options)
    assert distance(game["R1"].at, game["B1"].at) <= 12


@MOVEMENTS
def test_it_keeps_coming_until_its_guns_are_in_range_and_says_why_it_then_brakes(options):
    fleets = ship("R1", *GUNS, at=(60, 20), velocity=6), ship("B1", *GUNS, at=(60, 80), velocity=6)
    games = [flown("R1 close on B1", *fleets, turns=turns, options=options) for turns in (1, 2)]
    assert all(game["R1"].velocity >= 6 for game in games)
    assert "closes on B1, braking so as not to overshoot: it" in said(games[-1])


def test_one_course_for_the_fleet_is_said_once():
    ours = [ship(f"R{n}", *GUNS, at=(20 * n, 10)) for n in range(1, 5)]
    battle = play(*ours, ship("B1", at=(10, 110)), ship("B2", at=(90, 110)), table=TABLE, until="deploy").battle
    echo = battle.write("red", "all close on nearest")
    assert echo_lines(battle.view("red"), echo) == ["Your ships close on the nearest enemy."]
    lines = outlook(battle.view("red"), echo.sheet)
    assert [line for line in lines if "close" in line] == ["Your ships close on the nearest enemy."]


def test_a_weak_drive_stops_in_time_under_vector_movement():
    fleets = ship("R1", *GUNS, at=(20, 20), velocity=4, thrust=1), ship("B1", at=(5, 110))
    game = flown("R1 go to 90,70", *fleets, turns=16, options=["vector"])
    assert distance(game["R1"].at, (90, 70)) < 7 and game["R1"].velocity <= 3


def test_a_ship_that_cannot_steer_is_not_said_to():
    fleets = ship("R1", at=(60, 10), down=["drive", "drive"]), ship("R2", at=(5, 5), thrust=0), ship("B1", at=(60, 90))
    game = play(*fleets, until="deploy")
    refused = game.battle.write("red", "R1 close on B1; R2 close on B1").refused
    assert [one.reason for one in refused] == [BadCourse.NO_DRIVE()]
    assert "has no thrust to steer with" in said(game)


def test_a_bare_speed_is_a_move_and_the_echo_shows_how_to_give_it_to_the_course():
    battle = flown("R1 close on B1", ship("R1", at=(60, 10)), ship("B1", at=(60, 90)), turns=1).battle
    echo = battle.write("red", "R1 speed 8")
    assert "`R1 close on B1 speed 8`" in echo_lines(battle.view("red"), echo)[-1]


@MOVEMENTS
def test_it_holds_station_on_a_ship_that_is_itself_on_a_course_at_a_set_speed(options):
    fleets = ship("R1", at=(10, 30), thrust=6), ship("R2", at=(20, 10)), ship("B1", at=(110, 5))
    game = flown("R1 escort R2; R2 go to 100,100 speed 5", *fleets, options=options)
    assert game["R2"].velocity == 5 and distance(game["R1"].at, game["R2"].at) <= 6


@pytest.mark.parametrize("seed", [0, 1, 6, 7])
def test_no_course_loses_a_ship_that_could_be_saved_or_earns_a_warning(seed):
    rng = random.Random(seed)
    rocks = [{"at": [rng.randint(20, 100), y], "radius": rng.randint(3, 8)} for y in (20, 40, 80, 100)]
    goals = "go to 0,0 speed 30", "keep 200 from B1", "close on B1 speed 30", "go to 120,60"
    ours = [
        ship(f"R{n}", *GUNS, at=(60, 60), heading=rng.randint(1, 12), velocity=4, thrust=rng.choice((1, 2, 4, 6)))
        for n in range(1, 5)
    ]
    options = [*rules_for(seed).options, *["vector"] * (seed // 4)]
    game = flown("R1 steady", *ours, ship("B1", at=(119, 119)), turns=1, asteroid=rocks, options=options)
    battle = game.battle
    assert not battle.write("red", "\n".join(f"R{n} {goal}" for n, goal in enumerate(goals, 1))).refused
    while battle.state.turn < 11:
        assert battle.state.window != "plot" or not hazards(battle.view("red"), battle.sheet("red"))
        battle.resolve()
    assert len(battle.view("red").fleet) == 4


def test_it_leaves_by_its_exit_only_when_it_is_sent_there():
    wanted = [{"side": "red", "kind": "exit", "ships": ["R1"], "edge": "east", "points": 50}]
    fleets = ship("R1", at=(90, 60), heading=3, velocity=10), ship("R2", at=(5, 5)), ship("B1", at=(60, 60))
    for order, leaves in (("go to exit", True), ("go to 120,90", True), ("keep 200 from B1", False)):
        assert bool(flown(f"R1 {order}", *fleets, turns=6, objective=wanted).facts(GotThrough)) == leaves


def test_a_written_move_takes_over_for_one_turn_and_course_off_ends_it():
    fleets = ship("R1", at=(60, 10)), ship("B1", at=(60, 110))
    orders = {"1.plot": "R1 close on B1; R1 steady", "3.plot": "R1 course off"}
    speeds = [play(*fleets, orders=orders, until=f"{turn}.repair")["R1"].velocity for turn in (1, 2, 3)]
    assert speeds == [0, 4, 4]


def test_a_course_and_following_end_one_another_and_a_follower_copies_the_helm():
    fleets = ship("R1", at=(60, 10)), ship("R2", at=(70, 10)), ship("B1", at=(60, 110))
    orders = {"1.plot": "R1 follow R2; R2 hold position", "2.plot": "R1 close on B1; R2 follow R1"}
    game = play(*fleets, orders=orders, until="2.repair")
    assert not game["R1"].standing.leader and not game["R2"].standing.course
    assert game["R1"].velocity == game["R2"].velocity == 4


@pytest.mark.parametrize(
    ("orders", "others", "words"),
    [
        ("", ["B2"], "closes on B1: it"),
        ("B1 strike", ["B2"], "closes on B2 (B1 is a hulk): it"),
        ("B1 cloak 3", ["B2"], "closes on B2 (B1 is cloaked): it"),
        ("B1 cloak 3", [], "closes on B1, going by the last sighting: it"),
    ],
)
def test_the_prompt_says_what_it_steers_for_once_its_mark_is_lost(orders, others, words):
    fleets = ship("R1", at=(60, 10)), ship("B1", "cloak", at=(60, 40)), *(ship(key, at=(9, 99)) for key in others)
    game = flown(f"R1 close on B1; {orders}".rstrip("; "), *fleets, turns=1, options=["cloaks"])
    assert words in said(game)


def test_an_escort_whose_friend_is_gone_fights_or_if_it_has_no_guns_stops():
    ours = ship("R1", *GUNS, at=(60, 10)), ship("R2", at=(64, 10), velocity=3), ship("R3", at=(62, 10))
    game = flown("R1 R2 escort R3; R3 strike", *ours, ship("B1", at=(60, 110)), turns=1)
    assert "closes on B1 (R3 is " in said(game) and "comes to rest (R3 is " in said(game, "R2")


def test_a_station_follows_a_friend_that_swaps_its_id_with_a_decoy():
    knight = ship("R1", "decoy 30", name="Knight", at=(60, 10))
    squire = ship("R2", name="Squire", at=(64, 10))
    fleets = [{key: value for key, value in one.items() if key != "id"} for one in (knight, squire)]
    battle = begun(*fleets, ship("B1", at=(60, 400)))
    while battle.state.window != "plot":
        battle.resolve()
    battle.write("red", "Squire escort Knight; Knight decoy1 S1")
    battle, step = resolved(battle, track=2)
    ships = {one.name: one for one in battle.view("red").fleet}
    assert any(isinstance(fact, Retracked) for fact in step.facts("red"))
    assert ships["Squire"].standing.course.mark == ships["Knight"].id


def test_with_a_damaged_computer_it_plots_a_turn_ahead():
    fleets = ship("R1", at=(60, 10), down=["computer"]), ship("B1", at=(5, 110))
    game = flown("R1 go to 60,70", *fleets, turns=12)
    view = game.battle.view("red")
    assert [type(order) for order in with_doctrine(view, [])] == [Next]
    assert distance(game["R1"].at, (60, 70)) < 3


def test_it_leaves_the_thrust_to_whatever_else_the_ship_is_told_to_do():
    nova = ship("R1", "fc", "nova", at=(60, 10))
    eel = ship("R2", "generator 22", "drivenode", "cortex", "stinger F", at=(70, 10), mass=100, thrust=0)
    game = flown("R1 R2 go to 60,90; R1 nova; R2 power attack 22", nova, eel, ship("B1", at=(5, 110)), turns=1)
    assert game["R1"].velocity == game["R2"].velocity == 0
    assert all(move.manoeuvre.accel > 0 for move in of_type(with_doctrine(game.battle.view("red"), []), Move))


def test_a_carrier_holds_its_course_to_launch_and_to_land():
    fleets = ship("R1", "bay standard", at=(60, 10)), ship("B1", at=(5, 110))
    orders = {"1.plot": "R1 go to 100,100; R1 launch; R1a move 60,20"}
    game = play(*fleets, orders=orders, until="1.repair", table=TABLE)
    assert game["R1a"].flying and "goes to 100,100" in said(game)
    game.battle.write("red", "R1a land")
    assert "keeps steady for its fighters" in said(game)
    game.battle.resolve()
    assert not game.battle.state.groups["R1a"].flying


def test_the_map_draws_a_sides_own_courses_and_no_others():
    game = flown("R1 keep 18 from B1", ship("R1", at=(60, 10)), ship("B1", at=(60, 70)), turns=1)
    red, blue = (scene_of(MapPicture("", game.battle.view(side))) for side in ("red", "blue"))
    assert [(link.source, link.target) for link in red.links if link.kind == "course"] == [("R1", "B1")]
    assert (red.ranges_kept, blue.ranges_kept, blue.links) == ([((60, 70), 18)], [], [])


@pytest.mark.parametrize("choice", [RuleChoice.STANDARD, RuleChoice.HIGH_RES])
def test_one_order_fights_a_whole_skirmish(choice):
    battle, _ = Battle.begin(stock_scenario("skirmish").under(choice).setup, b"one order")
    battle.paces = {"red": "half", "blue": "half"}
    steps = list(self_play(battle, {"red": lambda view, _: one_order(view), "blue": drifter}))
    assert sum(bool(step.resolution.orders.get("red")) for step, _ in steps) == 1
    ships = battle.state.ships.values()
    assert sum(one.rows_lost > 0 for one in ships if one.side == "blue") >= 2
    assert not any(one.status == "departed" and one.thrust for one in ships if one.side == "red")


def test_a_line_is_reversed_in_the_sheets_box_whatever_order_it_is_written_in_but_a_ring_is_refused():
    ours = [ship(f"R{number}", at=(20, 20 + 4 * number)) for number in (1, 2, 3)]
    battle = flown("R1 follow R2; R2 hold station on R3", *ours, ship("B1", at=(90, 70)), turns=1).battle
    assert not battle.write("red", "R3 follow R2\nR2 follow R1\nR1 close on B1", whole=True).refused
    assert battle.write("red", "R3 follow R1", whole=True).refused
