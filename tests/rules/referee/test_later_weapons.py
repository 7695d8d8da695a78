"""L2 and L3."""

from collections import Counter

import pytest

from bot.display.text.dice import dice_lines
from rules.captain.commanders import captain
from rules.designs.notation import gun_of
from rules.designs.weapon import HIT_ORDER, Shot, absorb, outside_in
from rules.mechanics.shots import average_damage, roll_shot
from rules.mechanics.volley_odds import Barrage, Budget, HullLoss
from rules.views.facts import Attack, Defended
from tests.rules.advice.test_odds_sampled import QuickDice
from tests.rules.table import play, ship


def fired(weapon, gap, dice, *defences, order="R1 fire B1", armour=(), **more):
    ships = ship("R1", "fc", weapon), ship("B1", *defences, at=(0, gap), armour=list(armour))
    return play(*ships, orders={"1.fire1": order}, dice=dice, **more)


def told(game):
    return " ".join(dice_lines(game.battle.view(), game.facts(Attack)))


@pytest.mark.parametrize(("gap", "damage"), [(18, 9), (19, 6), (36, 6), (37, 3), (54, 3)])
def test_a_graser_loses_a_die_with_each_18(gap, damage):
    assert fired("graser-3 F", gap, {"beam": 4, "damage": 3})["B1"].damage == damage


def test_each_point_is_a_hit_with_its_own_die():
    game = fired("graser-2 F", 10, {"beam": [6, 2], "reroll": 4, "damage": [1, 2, 5]})
    assert game["B1"].damage == 8
    assert "rolls 6+4, 2 for 3 hits, and then 1, 2, 5 for **8 damage**" in told(game)
    assert "rolls 1, 1 for no hits" in told(fired("graser-2 F", 10, {}))


def test_screens_and_dust_count_against_a_graser():
    dice, dust = {"beam": [4, 6], "damage": 3, "cloud": 6}, [{"at": [0, 5], "radius": 1}]
    assert fired("graser-2 F", 10, dice, "screen")["B1"].damage == 6
    assert fired("graser-2 F", 10, dice, "screen", cloud=dust)["B1"].damage == 3


def test_each_reroll_starts_its_half_hit_a_layer_deeper():
    target = fired("graser-1 F", 10, {"beam": 6, "reroll": [6, 4], "damage": 3}, armour=(9, 9, 9))["B1"]
    assert (target.armour, target.damage) == ([18 - 2 - 2, 18 - 2 - 4, 18 - 4], 1)


def test_with_noreroll_a_6_earns_nothing_more():
    game = fired("graser-1 noreroll F", 10, {"beam": 6, "reroll": 4, "damage": 3})
    assert game["B1"].damage == 6 and "A no-reroll graser never rolls again" in told(game)


def test_a_graser_shares_the_beams_fire_control_and_passes_a_reflex_field():
    ships = ship("R1", "fc", "beam-1", "graser-1 F"), ship("B1", "reflex", at=(0, 10))
    game = play(
        *ships, orders={"1.plot": "B1 reflex", "1.fire1": "R1 fire B1"}, dice={"beam": 4, "damage": 3, "reflex": 6}
    )
    assert (game["B1"].damage, game["R1"].damage) == (3, 1)


def test_a_graser_is_no_point_defence():
    ships = ship("R1", "smr FP F FS"), ship("B1", "fc", "graser-1 all", at=(0, 10))
    game = play(*ships, orders={"1.plot": "R1 salvo at B1"}, until="1.fire1")
    assert game.facts(Attack) and not game.facts(Defended)


@pytest.mark.parametrize(("gap", "needs"), [(9, 2), (10, 3), (27, 4), (36, 5), (45, 6)])
def test_a_long_torpedo_has_bands_of_9(gap, needs):
    hit, miss = (fired("torpedo long F", gap, {"hit": face, "damage": 4}) for face in (needs, needs - 1))
    assert (hit["B1"].damage, miss["B1"].damage) == (4, 0)
    assert "long-range torpedo at" in told(hit) and f", {gap} mu: needs {needs}+" in told(hit)


def test_neither_reaches_further():
    fired("torpedo long F", 46, {}, refusals=1)
    fired("graser-1 F", 19, {}, refusals=1)


@pytest.mark.parametrize(
    ("named", "weapons"),
    [
        ("graser2", ["graser-2 noreroll"]),
        ("grasers", ["graser-1", "graser-2 noreroll"]),
        ("class 1 graser", ["graser-1"]),
        ("class 2", ["graser-2 noreroll"]),
        ("the long-range torpedo", ["torpedo long"]),
        ("lrpt", ["torpedo long"]),
        ("torpedoes", ["torpedo", "torpedo long"]),
    ],
)
def test_they_are_ordered_by_name(named, weapons):
    firer = ship("R1", "fc", "graser-1 F", "graser-2 noreroll F", "torpedo F", "torpedo long F")
    game = play(firer, ship("B1", at=(0, 10)), orders={"1.fire1": f"R1 fire {named} at B1"})
    assert [attack.weapon for attack in game.facts(Attack)] == weapons


def test_auto_fire_and_the_captain_use_their_whole_reach():
    ships = ship("R1", "2x fc", "graser-3 F", "torpedo long F"), ship("B1", at=(0, 44))
    assert len(play(*ships, orders={"1.fire1": "R1 auto on"}).facts(Attack)) == 2
    orders = captain(play(*ships, until="1.plot").battle.view("red"))
    assert "graser1" in orders and "torpedo1" in orders


@pytest.mark.parametrize(
    ("weapon", "screen", "points"), [("graser-2", 0, 4.8), ("graser-2", 2, 2.8), ("graser-2 noreroll", 1, 3)]
)
def test_a_grasers_average(weapon, screen, points):
    shot = Shot(gun_of(weapon), 0, screen)
    spread = HullLoss([], 500, Budget()).of(Barrage.of([shot]))
    assert average_damage(shot) == pytest.approx(2 * 3.5 * points / 6)
    assert sum(lost * chance for lost, chance in spread.items()) == pytest.approx(average_damage(shot), abs=1e-4)


@pytest.mark.parametrize("armour", [[3], [2, 3], [2, 0, 1, 2]])
def test_the_odds_follow_grasers_through_layers_of_armour(armour):
    shots = [Shot(gun_of(name), 0) for name in ("graser-2", "graser-1 noreroll", "beam-2", "kgun-2", "torpedo long")]
    spread, dice, samples = HullLoss(armour, 20, Budget()).of(Barrage.of(shots)), QuickDice(), 3000
    losses = Counter()
    for _ in range(samples):
        hits = sorted(
            (hit for shot in shots for hit in roll_shot(shot, dice)[1].hits), key=lambda hit: HIT_ORDER[hit.kind]
        )
        left = list(armour)
        losses[min(20, sum(absorb(left, outside_in(armour), hit) for hit in hits))] += 1 / samples
    assert sum(spread.values()) == pytest.approx(1)
    for least in range(21):
        exact, seen = (sum(chance for lost, chance in one.items() if lost >= least) for one in (spread, losses))
        assert exact == pytest.approx(seen, abs=0.025)
