import pytest

from bot.display.features.fighters.situation import group_lines
from bot.display.text import briefing
from bot.display.text.lines import texts
from bot.display.text.markup import plain
from bot.display.text.odds import odds_lines
from bot.display.text.outlook import outlook
from bot.display.text.story import story
from rules.pieces.feature_pieces import Mine
from tests.rules.table import play, ship


def position(*ships, orders="", until="deploy", earlier=None, **more):
    battle = play(*ships, orders=earlier, until=until, **more).battle
    assert not battle.write("red", orders).refused
    return battle.view("red"), battle.sheet("red")


def said(*ships, **more):
    return plain("\n".join(outlook(*position(*ships, **more))))


GUNSHIP = ship("R1", "fc", "beam-2 all", velocity=6)
TARGET = ship("B1", at=(0, 10))


def test_it_tells_of_the_move_and_the_fire_that_are_written():
    words = said(GUNSHIP, TARGET, orders="R1 s1-2; fire1: R1 fire B1")
    assert "1 to starboard" in words and "then fires on B1" in words


@pytest.mark.parametrize(
    ("more", "orders", "why"),
    [
        ({"down": ["fc1"]}, "", "no fire control is working"),
        ({"at": (0, -50)}, "R1 auto on", "nothing in reach"),
        ({}, "R1 auto off", "its auto fire is off"),
        ({}, "fire1: R1 hold", "holds its fire"),
    ],
)
def test_it_gives_the_true_reason_for_not_firing(more, orders, why):
    assert why in said({**GUNSHIP, **more}, TARGET, orders=orders)


def test_it_tells_of_fighters_that_attack_and_of_those_whose_target_is_dead():
    ships = ship("R1", "bay standard"), ship("B1", at=(0, 10), damage=31), ship("B2", at=(0, 90))
    assert "6 fighters from R1 attack B1 (light cruiser?)" in said(*ships, orders="R1 launch; R1a attack B1")
    later = said(*ships, earlier={"1.plot": "R1 launch; R1a attack B1"}, until="1.fire1", dice={"beam": 5})
    assert "R1 land: their target is gone" in later


def test_odds_look_at_both_half_turns_and_heed_a_written_cloak():
    ships = ship("R1", "fc", "beam-1", "cloak", velocity=20), ship("B1", at=(0, 30))
    middle, end = "\n".join(odds_lines(*position(*ships), None, None)).split("At the end of the turn")
    assert "No gun" in middle and "0.8 damage" in end
    cloaking = "\n".join(odds_lines(*position(*ships, orders="R1 cloak 1"), None, None))
    assert "cannot fire: it is cloaked" in cloaking and "0.8" not in cloaking


def test_a_core_explosion_is_not_put_down_to_the_last_hit():
    game = play(
        ship("R1", "fc", "beam-1"),
        ship("B1", at=(0, 5), down=["power"]),
        until="1.repair",
        dice={"beam": 4, "core": 6, "other": 5, "repair": 1},
    )
    text = plain("\n".join(texts(story(game.battle.view(), [fact for step in game.steps for fact in step.facts()]))))
    assert "is destroyed as its damaged power core explodes." in text and "destroys" not in text


def test_an_owner_is_told_that_a_cloak_is_located_and_that_a_carrier_took_its_fighters_away():
    hunted = play(
        ship("R1", "cloak"),
        ship("B1", "superior", at=(0, 60)),
        options=["cloaks"],
        dice={"sweep": 6},
        orders={"1.plot": "R1 cloak 3", "1.fire1": "B1 sweep"},
        until="1.fire1",
    ).battle.view("red")
    assert "located by Blue" in briefing.look(hunted, hunted.ships["R1"])
    ships = ship("R1", "bay standard", at=(5, 98), velocity=8), ship("R2", at=(5, 5)), ship("B1", at=(90, 5))
    left = play(*ships, table=[100, 100], until="1.fire1").battle.view("red")
    assert "ready" not in "".join(group_lines(left, whole=True))


def test_odds_pass_over_an_early_launch_that_will_be_refused():
    ships = ship("R1", "fc", "beam-1", "smr FP F FS", at=(80, 10)), ship("B1", at=(96, 20), heading=3, velocity=12)
    assert "No gun" in "".join(
        odds_lines(*position(*ships, table=[100, 100], orders="adjust: R1 salvo at B1"), None, None)
    )


def test_a_target_that_is_about_to_crash_is_said_to_be_gone():
    doomed = ship("B1", at=(0, 14), velocity=16)
    words = said(GUNSHIP, doomed, orders="fire1: R1 fire B1", asteroid=[{"at": [0, 9], "radius": 1}])
    assert "looks set to fail: B1 will be out of sight or gone, if it holds its course." in words


def test_a_group_that_cannot_pass_for_morale_is_promised_no_attack():
    view, sheet = position(ship("R1", "bay standard"), TARGET, orders="R1 launch; R1a attack B1")
    view.groups["R1a"].fighters, view.groups["R1a"].pilots = 1, "turkey"
    assert "1 fighter from R1 makes no attack: too few are left to keep their nerve." in outlook(view, sheet)


def test_only_the_nearer_of_two_ships_runs_into_a_mine_and_in_either_half_of_the_turn():
    battle = play(ship("R1", velocity=12), ship("R2", at=(2, 0), velocity=12), ship("B1", at=(0, 60))).battle
    battle.state.mines = {"B100": Mine("B100", "blue", (0, 11), 0)}
    assert [line[:2] for line in outlook(battle.view("red"), {}, "R1") if "runs into a mine" in line] == ["R1"]
    assert "mine" not in "".join(outlook(battle.view("red"), {}, "R2"))


def test_a_ram_at_a_ship_that_has_cloaked_is_not_tried():
    ships = ship("R1"), ship("B1", "cloak", at=(0, 1))
    assert "tries to ram B1" in said(*ships, orders="R1 ram B1")
    assert "too far to ram" in said(*ships, earlier={"1.plot": "R1 ram B1; B1 cloak 1"}, until="1.plot")
