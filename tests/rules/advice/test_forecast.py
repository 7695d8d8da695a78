import random
from collections import Counter

import pytest

from bot.display.features.fighters.situation import group_lines
from bot.display.text import situation
from bot.display.text.lines import texts
from bot.display.text.markup import plain
from bot.display.text.odds import odds_lines
from bot.display.text.outlook import outlook
from bot.display.text.story import story
from rules.advice.forecast import forecast
from rules.basics.dice import ForcedDice
from rules.basics.windows import MOVING
from rules.battle import Battle
from rules.orders.families.gunnery import Fire
from rules.orders.order import of_type
from rules.views.facts import Appeared, Attack, CloudLock, Destroyed, Ended, Exposed, Identified, Retracked, Threshold
from tests.rules.chaos import random_orders, random_setup
from tests.rules.table import play, ship


def half_turns(seed):
    """Red's forecast and what then happened. Blue holds its course and its fire, and every die is a 1."""
    rng = random.Random(seed)
    battle, _ = Battle.begin(random_setup(rng, vector=seed % 5 == 0), b"seed")
    battle.paces = {"red": ("half", "full")[seed % 2]}
    while battle.state.turn < 4 and not battle.state.result:
        for side in battle.state.fighting[1:]:
            battle.write(side, "all auto off; all defend off")
        view = battle.view("red")
        if view.window not in MOVING:
            battle.resolve(ForcedDice({"other": 1}))
            continue
        battle.write("red", random_orders(rng, view))
        ahead = forecast(view, battle.sheet("red"))
        steps = [battle.resolve(ForcedDice({"other": 1}))]
        moved = battle.view("red")
        steps += [] if battle.state.result else [battle.resolve(ForcedDice({"other": 1}))]
        yield view, ahead, moved, [fact for step in steps for fact in step.facts("red")]


def surprises(before, moved, facts):
    """What red's picture could not have told it."""
    news = Identified | Retracked | Appeared | Destroyed | Threshold | CloudLock | Exposed | Ended
    return any(isinstance(fact, news) for fact in facts) or before.contacts.keys() != moved.contacts.keys()


def test_what_the_forecast_says_is_what_the_referee_does():
    compared = Counter()
    for before, ahead, moved, facts in (one for seed in range(60) for one in half_turns(seed)):
        if surprises(before, moved, facts):
            continue
        for ship_ in before.fleet:
            assert ahead.view.ships[ship_.id].motion == moved.ships[ship_.id].motion
        flying = {key: group.at for key, group in moved.groups.items() if group.flying}
        assert {key: group.at for key, group in ahead.view.groups.items() if group.flying} == flying
        attacks = {(fact.source, fact.target) for fact in facts if isinstance(fact, Attack) and fact.side == "red"}
        fire = {(order.unit, order.target) for order in of_type(ahead.orders, Fire)}
        assert {pair for pair in attacks if pair[0] in moved.ships} == fire
        assert {pair for pair in attacks if pair[0] in moved.groups} == {
            (key, blow.target) for key, blow in ahead.attacks.items()
        }
        ordnance = [
            sorted(marker.attacking for marker in view.markers.values() if marker.side == "red" and marker.attacking)
            for view in (ahead.view, moved)
        ]
        assert ordnance[0] == ordnance[1]
        compared.update(all=1, fire=bool(fire), fighters=bool(ahead.attacks), ordnance=bool(ordnance[0]))
    assert min(compared.values()) >= 5, compared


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
    assert "R1a attacks B1" in said(*ships, orders="R1 launch; R1a attack B1")
    later = said(*ships, earlier={"1.plot": "R1 launch; R1a attack B1"}, until="1.fire1", dice={"beam": 5})
    assert "R1a lands: its target is gone" in later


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
    assert "is destroyed." in text and "destroyed by" not in text


def test_an_owner_is_told_that_a_cloak_is_located_and_that_a_carrier_took_its_fighters_away():
    hunted = play(
        ship("R1", "cloak"),
        ship("B1", "superior", at=(0, 60)),
        options=["cloaks"],
        dice={"sweep": 6},
        orders={"1.plot": "R1 cloak 3", "1.fire1": "B1 sweep"},
        until="1.fire1",
    ).battle.view("red")
    assert "located by Blue" in situation.look(hunted, hunted.ships["R1"])
    ships = ship("R1", "bay standard", at=(5, 98), velocity=8), ship("R2", at=(5, 5)), ship("B1", at=(90, 5))
    left = play(*ships, table=[100, 100], until="1.fire1").battle.view("red")
    assert "ready" not in "".join(group_lines(left))


def test_odds_pass_over_an_early_launch_that_will_be_refused():
    ships = ship("R1", "fc", "beam-1", "smr FP F FS", at=(80, 10)), ship("B1", at=(96, 20), heading=3, velocity=12)
    assert "No gun" in "".join(
        odds_lines(*position(*ships, table=[100, 100], orders="adjust: R1 salvo at B1"), None, None)
    )
