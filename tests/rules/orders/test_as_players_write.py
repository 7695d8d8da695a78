"""Each kind of thing that players write does what its plain form does."""

import pytest

from bot.display.text.reasons import worded
from rules.orders.order import spell
from tests.rules.table import play, ship

ARMS = (
    "3x fc",
    "beam-3 FP F FS",
    "2x beam-2 FP F FS",
    "2x beam-1",
    "torpedo F",
    "2x sml FP F FS",
    "magazine 3",
    "2x pds",
)


def position(until="deploy"):
    return play(
        ship(
            "R14", *ARMS, "2x subpack F", "decoy 20", name="RNS Petrel", thrust=6, heading=3, velocity=8, down=["fc3"]
        ),
        ship("R27", "fc", "2x bay standard", name="Old Rookery", at=(-4, -4), heading=3, velocity=6),
        ship("B52", "fc", "2x screen", name="ESU Gannet", at=(18, 0)),
        ship("B61", "fc", name="Skua", at=(18, 3)),
        until=until,
    ).battle


def written(text, until="deploy"):
    echo = position(until).write("red", text)
    return sorted(spell(line.order) for line in echo.accepted), [worded(refusal.reason) for refusal in echo.refused]


MOVES = {
    "R14 P1+2": [
        *(
            "R14 1P+2",
            "R14 left 30 degrees, +2",
            "R14 +2 1P",
            "R14 1 port, +2",
            "R14 L1 +2",
            "R14 8 1P +2 10",
            "R14 V8 P1+2 V10",
            "R14 P1/+2",
        ),
        *("R14 (8) P1+2 (10)", "R14 P1+2 = 10", "R14 P1 +2 -> 10", "R14 turn one point to port and accelerate by two"),
        *("R14 heading 2, speed 10", "R14 come to course 2 and speed up to 10", "R14 turn port to heading 2, 2 faster"),
        *("R14 turn: P1, thrust: +2", "R14 left by 1; accel +2", "R14:\n- Turn: 1 port\n- Speed: +2", "R14\n1P+2"),
        *(
            "R14 - 1P+2",
            "R14 – P1+2",
            "R14, P1+2.",
            "R14 -> P1+2",
            "2) R14 P1+2",
            "• __R14__: *P1+2*",
            "> R14 P1+2 // go",
        ),
        *("petrel P1+2", "RNS Petrel (R14): P1+2", "R14 Petrel: P1+2", "[R14] RNS Petrel P1+2", "R14 (Petrel) P1+2"),
        *("Turn 1 orders:\nMovement:\nR14 P1+2", "Ship: Petrel\nHelm orders: P1+2", "R14 P1+2 # closing; then fire"),
    ],
    "R14 -2": [
        "R14 slow down 2",
        "R14 8 -> 6",
        "R14 - 2",
        "R14 decelerate to 6",
        "R14 brake 2",
        "R14 decel -2",
        "R14 reduce speed by 2",
    ],
    "R14 steady": ["R14 hold course", "R14 maintain course and speed", "R14 Move: none", "R14 no change", "R14 +0"],
}
OTHERS = {
    "R14 fire beam2 beam3 at B52": [
        *("R14 fire beam-2 at B52", "R14 fire class 2 beams on Gannet", "R14 shoot both class-2s at the gannet"),
        *("R14 Fire: 2x class 2 at B52", "R14 fire at B52 with the class 2 batteries", "R14 beams class 2 at B52"),
    ],
    "R14 fire beam1 beam2 beam3 torpedo1 at B52": [
        "R14 fire on Gannet",
        "R14 fire everything at B52",
        "R14 attack B52",
        "Petrel: all at Gannet",
    ],
    "R14 fire beam1 beam2 beam3 at B52": ["R14 fire all beams at B52", "R14 Weapons: beams -> Gannet"],
    "R14 fire beam1 at B52; R14 fire torpedo1 at B61": [
        *("R14 fire beam1 at B52, torpedo at B61", "R14 fire class 3 at Gannet and the pulse torpedo at Skua"),
        "R14 fire beam1 at B52; fire torp at B61",
    ],
    "R14 hold": ["R14 cease fire", "R14 Fire orders: none"],
}
LAUNCHES = {
    "R14 salvo sml1 at 18,0": [
        "R14 fire SML at 18,0",
        "R14 launch salvo at (18, 0)",
        "R14 fire a salvo missile at 18,0",
    ],
    "R14 salvo sml1 at B52; R14 salvo sml2 at B52": ["R14 fire both SMLs at B52", "R14 fire 2 salvos at Gannet"],
    "R14 P1; R14 salvo sml1 at B52": ["R14 P1, salvo at B52", "R14 port 1 then fire sml at B52"],
    "R14 P1; R27 +2": ["R14 P1, R27 +2", "Petrel:\nP1\n\nRookery:\n+2"],
    "R27 launch bay1 bay2": ["all launch", "rookery launch all fighters", "R27 scramble fighters"],
    "R27 launch bay1; R27a screen R14": ["R27 launch R27a; R27a protect Petrel", "R27a launch and escort R14"],
    "R27 launch bay1 bay2; R27a attack B52; R27b attack B52": [
        "R27 launch; all attack B52",
        "R27 launch fighters and attack Gannet",
        "R27:\nlaunch both\nattack B52",
        "R27 launch; R27 fighters strike Gannet",
    ],
    "R14 decoy1 S1": ["R14 launch decoy S1"],
    "R27 +1": ["all except R14 +1", "everyone but petrel: +1"],
}


def cases(*tables):
    return [(typed, plain) for table in tables for plain, forms in table.items() for typed in forms]


@pytest.mark.parametrize(("typed", "plain"), cases(MOVES, LAUNCHES))
def test_a_plot(typed, plain):
    assert written(typed) == (sorted(plain.split("; ")), [])


@pytest.mark.parametrize(("typed", "plain"), cases(OTHERS))
def test_a_fire_order(typed, plain):
    assert written(typed, "1.plot") == (sorted(plain.split("; ")), [])


@pytest.mark.parametrize(
    "typed", ["R14 repair firecon with 2 DCP", "R14 fix fire control, 2 parties", "R14 mend fc3 x2"]
)
def test_a_repair(typed):
    assert written(typed, "1.fire2") == (["R14 repair fc3 2"], [])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("R14 turn 2", "which way"),
        ("R14 P1, S1", "at most one turn"),
        ("R14 heading 9", "port or starboard"),
        ("R14 accelerate to 6", "6 is slower"),
        ("R14 fire beam 2 at B52", "beam2 alone, or every beam-2"),
        ("R14 fire subpack at B52", "subpack1 or subpack2"),
        ("R14 Rookery P1", 'understand "rookery"'),
        ("Turn 2 orders:", "this is turn 1"),
        ("R14, R27 warp 9", 'understand "warp"'),
        ("all cloak 1", "no working cloak"),
        ("R14 fire SML and beams at B52", "an order each"),
        ("R14:", "gives it no order"),
        ("adjust: R14 heading 2", "as a change"),
    ],
)
def test_a_mistake_is_reported_once_and_nothing_is_guessed(typed, cause):
    accepted, (reason,) = written(typed)
    assert not accepted and cause in reason


def test_orders_under_a_ship_that_is_not_understood_go_to_no_other():
    assert written("R14:\nP1\nAlbatross:\n+2")[0] == written("R14 P1; R99 S1; +2")[0] == ["R14 P1"]


def test_a_heading_at_mid_turn_allows_for_the_turn_that_is_still_to_come():
    battle = position()
    battle.write("red", "R14 P1")
    battle.resolve(), battle.resolve()
    assert [spell(line.order) for line in battle.write("red", "R14 heading 1").accepted] == ["R14 P1"]


@pytest.mark.parametrize(
    ("typed", "example"),
    [
        ("R14 P5", "R14 P3"),
        ("R14 -7", "R14 -6"),
        ("petral starbord 1", "R14 S1"),
        ("R14 fyre B52", "R14 fire B52"),
        ("R27 P1; R27 launch", ""),
        ("R14 cloak 1", ""),
        ("R99 +1", ""),
        ("R14 fire at Gannet then Skua", "R14 target B52, B61"),
        ("R14 P1 // R27 S1", "R27 S1"),
    ],
)
def test_an_example_is_the_nearest_legal_order_or_there_is_none(typed, example):
    assert [refusal.example for refusal in position().write("red", typed).refused] == [example]


def test_all_says_whom_it_passed_over():
    echo = position().write("red", "all +5")
    assert ([one.unit for one in echo.passed_over], echo.refused, len(echo.accepted)) == (["R27"], [], 1)


def test_a_number_after_a_kind_of_system_says_which_and_not_how_many_parties():
    assert written("R14 repair fire control 2", "1.fire2") == ([], ["fc2 is not damaged"])
