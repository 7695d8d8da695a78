"""Whoever reads a key, and adds up the dice by it, gets what the referee got."""

import re

import pytest

from bot.display.text.dice import dice_lines
from bot.display.text.markup import plain
from rules.basics.dice import ForcedDice
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.features.fighters.facts import Dogfight
from rules.views.facts import Attack, Defended
from tests.rules.table import play, ship

FACES = range(1, 7)


def key_to(game, fact, beginning):
    lines = map(plain, dice_lines(game.battle.view(), [fact]))
    [key] = [
        line for line in lines if re.search(f"^[^:]*{beginning}[^:]*:", line) and "rolls" not in line.split(".")[0]
    ]
    return key.partition(": ")[2]


def by_the_key(key, face, screen=0):
    clauses = re.split(r"Against one screen,|against two,", key)
    clause = clauses[screen if len(clauses) > 1 else 0].split(".")[0]
    for low, high, score in re.findall(r"(\d)(?: (?:or|to) (\d))? (?:scores|kills) (\d+|what)", clause):
        if int(low) <= face <= int(high or low):
            return face if score == "what" else int(score)
    return 0


def check(key, dice, scored, screen=0):
    """Every die that is rolled again shows a 1."""
    assert sum(by_the_key(key, chain[0], screen) for chain in dice) == scored, key
    assert all(len(chain) == 1 for chain in dice) or "rolls again" in key, key


def forced(face):
    return [6, 1] * 12 if face == 6 else face


@pytest.mark.parametrize("enemy", ["standard", "heavy"])
@pytest.mark.parametrize("kind", FIGHTER_TYPES)
def test_dogfights(kind, enemy):
    ships = ship("R1", "fc", f"bay {kind}"), ship("B1", "fc", f"bay {enemy}", at=(0, 14))
    orders = {"1.plot": "R1 launch; R1a move 0,7; B1 launch; B1a move 0,8", "1.adjust": "B1a intercept R1a"}
    for face in FACES:
        game = play(*ships, orders=orders, dice={"dogfight": forced(face)}, until="1.fire2")
        [fight] = [one for one in game.facts(Dogfight) if one.group == "R1a"]
        key = key_to(game, fight, "in a dogfight")
        check(key, fight.dice, fight.kills)
        assert ("rolls again" in key) != FIGHTER_TYPES[kind].clumsy


@pytest.mark.parametrize(("pilots", "cef"), [("turkey", 12), ("average", 0), ("turkey", 0)])
def test_turkeys_and_groups_with_no_fuel(pilots, cef):
    ships = ship("R1", "fc", "bay standard"), ship("B1", "fc", "bay standard", at=(0, 14))
    orders = {"1.plot": "R1 launch; R1a move 0,7; B1 launch; B1a move 0,8", "1.adjust": "B1a intercept R1a"}
    for face in FACES:
        game = play(*ships, orders=orders, until="1.adjust")
        game["R1a"].pilots, game["R1a"].cef = pilots, cef
        facts = game.battle.resolve(ForcedDice({"dogfight": forced(face), "other": 1})).facts()
        [fight] = [one for one in facts if isinstance(one, Dogfight) and one.group == "R1a"]
        check(key_to(game, fight, "in a dogfight"), fight.dice, fight.kills)


@pytest.mark.parametrize("screen", range(3))
@pytest.mark.parametrize(
    ("fitting", "orders", "title"),
    [
        ("beam-2 all", {"1.fire1": "R1 fire B1"}, "Beam dice"),
        ("mkp F", {"1.fire1": "R1 fire mkp1 at B1"}, "An MKP"),
        ("plasma-2 FP F FS", {"1.plot": "R1 plasma at 0,10"}, "Plasma"),
        *((f"bay {kind}", {"1.plot": "R1 launch; R1a attack B1"}, "a ship") for kind in ("fast", "attack", "torpedo")),
    ],
)
def test_attacks(fitting, orders, title, screen):
    ships = ship("R1", "fc", fitting), ship("B1", *["screen"] * screen, at=(0, 10))
    for face in FACES:
        dice = {"beam": forced(face), "hit": face, "damage": face}
        game = play(*ships, orders=orders, dice=dice, until="1.fire1")
        [attack] = game.facts(Attack)
        check(key_to(game, attack, title), attack.dice, attack.damage, screen)


@pytest.mark.parametrize("gun", ["pds", "beam-1", "kgun-1", "scattergun"])
@pytest.mark.parametrize(
    ("fitting", "order"),
    [("smr FP F FS", "R1 salvo at B1"), ("missile", "R1 missile B1"), ("bay heavy", "R1 launch; R1a attack B1")],
)
def test_point_defence(gun, fitting, order):
    ships = ship("R1", "fc", fitting), ship("B1", "fc", gun, at=(0, 14))
    for face in FACES:
        game = play(*ships, orders={"1.plot": order}, dice={"pd": forced(face)}, until="1.fire1")
        [shot] = game.facts(Defended)
        check(key_to(game, shot, "against"), shot.dice, shot.kills)


@pytest.mark.parametrize("gun", ["kgun-1", "kgun-3 F", "torpedo F"])
def test_a_second_die(gun):
    ships = ship("R1", "fc", gun), ship("B1", at=(0, 10))
    for face in FACES:
        game = play(*ships, orders={"1.fire1": "R1 fire B1"}, dice={"hit": 6, "damage": face}, until="1.fire1")
        [attack] = game.facts(Attack)
        assert by_the_key(key_to(game, attack, "second die"), face) == attack.damage
