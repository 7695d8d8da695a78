import pytest

from bot.display.text.reasons import worded
from rules.advice.forecast import forecast
from rules.basics.dice import ForcedDice
from rules.doctrine.unasked import as_it_will_be
from rules.orders.families.moves import Move
from rules.orders.order import spell
from rules.orders.sheet import reopen, write
from rules.views.facts import Asked, Attack, Launched
from tests.rules.table import play, ship

GUNS = "2x fc", "2x beam-2 all"
NEAR, WEAK, BIG = ship("B1", at=(0, 8)), ship("B2", at=(9, 9), damage=20), ship("B3", at=(-9, 9), mass=150)


def fired(facts):
    return [(fact.weapon, fact.target) for fact in facts if isinstance(fact, Attack)]


def targets(orders, *ships):
    game = play(ship("R1", *GUNS), *ships, orders={"1.plot": f"R1 auto on; {orders}"}, until="1.fire1")
    return {target for _, target in fired(game.facts(Attack))}


def test_target_ranks_contacts_and_then_goes_on_down_its_list():
    for wanted, hit in (("nearest", "B1"), ("weakest", "B2"), ("largest", "B3"), ("B4, B3, weakest", "B3")):
        assert targets(f"R1 target {wanted}", NEAR, WEAK, BIG, ship("B4", at=(0, 50))) == {hit}


def test_open_holds_auto_fire_until_the_range_is_short():
    assert targets("R1 open 7", NEAR) == set()
    assert targets("R1 open 8; R1 target B2", NEAR, WEAK) == targets("R1 open 7; R1 open any", NEAR) == {"B1"}


def test_expend_spends_limited_shots_and_launches_in_every_half_turn():
    armed = ship("R1", "fc", "subpack F", "smr FP F FS", "missile", "needle F")
    game = play(armed, NEAR, orders={"1.plot": "R1 auto on; R1 expend on"}, until="1.fire2")
    assert game["R1"].stores.shots == {"subpack1": 0, "smr1": 0, "missile1": 0}
    assert "needle" not in dict(fired(game.facts(Attack)))
    assert not play(armed, NEAR, orders={"1.plot": "R1 auto on"}, until="1.fire2").facts(Launched)


def test_expend_throws_no_bolt_near_a_friend_and_keeps_a_disguise():
    bolt = ship("R1", "plasma-2 FP F FS"), ship("R2", at=(0, 12)), NEAR
    hidden = ship("R1", "ecm", "smr FP F FS"), ship("B1", at=(0, 20))
    for ships in (bolt, hidden):
        assert not play(*ships, orders={"1.plot": "R1 auto on; R1 expend on"}).facts(Launched)


def test_a_follower_copies_as_nearly_as_it_can_unless_it_has_its_own_order():
    line = [ship(f"R{n}", thrust=thrust, velocity=6, at=(5 * n, 0)) for n, thrust in ((1, 6), (2, 4), (3, 6), (4, 6))]
    orders = "R3 follow R2; R2 follow R1; R4 follow R1; R4 -1; R1 P3+2"
    game = play(*line, orders={"1.plot": orders, "1.adjust": "R1 +1", "2.plot": "R1 -2"}, until="2.plot")
    assert [(game[f"R{n}"].heading, game[f"R{n}"].velocity) for n in (1, 2, 3, 4)] == [
        (9, 7),
        (10, 6),
        (10, 6),
        (12, 4),
    ]


def test_nobody_follows_in_a_circle_and_a_carrier_that_launches_holds_its_course():
    ships = ship("R1", velocity=4), ship("R2", "bay standard", velocity=4)
    game = play(*ships, orders={"1.plot": "R2 follow R1; R1 follow R2; R2 launch; R1 S2"}, refusals=1, until="1.adjust")
    assert (game["R1"].heading, game["R2"].heading, game["R2a"].flying) == (2, 12, True)


def test_a_line_that_is_re_formed_is_no_ring_when_its_orders_are_checked_again():
    ships = ship("R1"), ship("R2", at=(3, 0)), ship("R3", at=(6, 0))
    battle = play(*ships, orders={"1.plot": "R2 follow R1"}, until="1.repair").battle
    view = battle.view("red")
    sheet = write(view, {}, "R2 follow off; R1 follow R2; R2 follow R3").sheet
    assert reopen(view, sheet).sheet == sheet


@pytest.mark.parametrize("undoing", ["R1 strike", "a teammate's empty sheet"])
def test_a_ring_that_is_closed_by_an_order_falling_away_stops_nothing(undoing):
    ships = ship("R1"), ship("R2", at=(3, 0)), ship("R3", at=(6, 0))
    battle = play(*ships, orders={"1.plot": "R1 follow R2"}, until="1.repair").battle
    assert not battle.write("red", "R1 follow R3; R2 follow R1; R2 +1").refused
    if undoing == "R1 strike":
        battle.write("red", undoing)
    else:
        battle.write("red", "", whole=True, commanded=("R1",))
    view = battle.view("red")
    assert forecast(view, as_it_will_be(view, battle.sheet("red"))).view.ships["R2"].velocity == 1
    battle.resolve()
    assert battle.state.ships["R2"].velocity == 1


def test_a_squadron_stands_wherever_a_ship_can():
    battle = play(*(ship(f"R{n}") for n in (1, 2, 3)), until="deploy").battle
    assert not battle.write("red", "squadron van = R1 R2; van +1; R3 follow van").refused
    battle.resolve(), battle.resolve()
    assert [one.velocity for one in battle.view("red").fleet] == [1, 1, 1]
    echo = battle.write("red", "squadron van = R2, R3; all except van +2")
    assert [spell(line.order) for line in echo.accepted if isinstance(line.order, Move)] == ["R1 +2"]
    assert "already means" in worded(battle.write("red", "squadron fire = R1").refused[0].reason)


def test_a_group_takes_its_next_target_from_its_carrier():
    ships = (
        ship("R1", "bay standard"),
        ship("B1", at=(0, 10), damage=31),
        ship("B2", at=(9, 20)),
        ship("B3", at=(0, 12)),
    )
    orders = {"1.plot": "R1 launch; R1a attack B1; R1 target B2, nearest"}
    game = play(*ships, orders=orders, dice={"beam": 4}, until="1.fire2")
    assert [target for _, target in fired(game.facts(Attack))] == ["B1", "B2"]


def paced(pace, *ships, **more):
    battle = play(*ships, until="deploy", **more).battle
    battle.paces = dict.fromkeys(("red", "blue"), pace)
    battle.write("red", "all auto on")
    return battle


def half_turn(battle):
    steps = [battle.resolve(ForcedDice({"other": 1})) for _ in range(2)]
    return fired(steps[1].facts("red")), steps[0].refused.get("red", [])


def test_fire_written_with_the_move_is_the_first_choice_and_the_rest_falls_to_doctrine():
    ships = ship("R1", "3x fc", "beam-2 all", "beam-1", "needle F", "torpedo F"), NEAR, ship("B2", at=(0, -20))
    orders = "R1 fire beam1 torpedo1 at B2; R1 fire needle1 at B1 system drive"
    battle = paced("half", *ships)
    battle.write("red", orders)
    shots, (refusal,) = half_turn(battle)
    assert sorted(shots) == [("beam-2", "B2"), ("needle", "B1"), ("torpedo", "B1")]
    assert refusal.fell_back and "torpedo1 does not bear" in worded(refusal.reason)
    assert ("needle", "B1") not in half_turn(battle)[0]
    strict = paced("full", *ships)
    strict.write("red", orders)
    shots, (refusal,) = half_turn(strict)
    assert (shots, refusal.fell_back) == ([("needle", "B1")], False)


def test_at_turn_pace_a_fire_order_counts_for_both_halves():
    battle = paced("turn", ship("R1", *GUNS), NEAR, WEAK)
    battle.write("red", "R1 fire B2")
    assert half_turn(battle)[0] == half_turn(battle)[0] == [("beam-2", "B2")] * 2


def windows_asked(pace, orders="", **red):
    battle, asked = paced(pace, ship("R1", *GUNS, **red), ship("B1", *GUNS, at=(0, 8))), {}
    battle.write("red", orders)
    while battle.state.turn == 1:
        asked[battle.state.window] = sorted(battle.awaited())
        battle.resolve(ForcedDice({"other": 1}))
    return {window: sides for window, sides in asked.items() if sides}


def test_which_windows_wait():
    both = ["blue", "red"]
    assert windows_asked("turn", down=["power"]) == {"plot": both}
    assert windows_asked("half", down=["beam1", "fc1"]) == {"plot": both, "adjust": both}
    assert windows_asked("half", "ask me before firing") == {"plot": both, "fire1": both, "adjust": both}
    assert windows_asked("half", down=["power"]) == {"plot": both, "adjust": both, "repair": ["red"]}
    assert windows_asked("half", down=["bridge"]) == {"plot": ["blue"], "adjust": ["blue"]}


def test_asking_is_announced_only_when_the_move_resolves():
    battle = paced("half", ship("R1"), NEAR)
    before = battle.view("blue")
    battle.write("red", "ask")
    assert battle.view("blue") == before and Asked("red") in battle.resolve().facts()
