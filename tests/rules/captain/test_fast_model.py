"""The captain's arrays against the real rules."""

import math
import random
from collections import Counter
from functools import partial
from itertools import chain
from statistics import fmean
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

from rules.basics.geometry import advance
from rules.captain import hazards
from rules.captain.actors import Actor
from rules.captain.commanders import advise
from rules.captain.firepower import (
    STEP,
    armament_of,
    bolt_damage,
    facing,
    firepower,
    lines_between,
    protection_of,
    salvo_damage,
)
from rules.captain.legs import box_weight
from rules.captain.poses import HEADING, VX, VY, X, Y, fly_on, poses_of
from rules.captain.rationale import Rationale
from rules.designs.catalogue import WEAPONS
from rules.designs.design import Design
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.features.boarding import captain as boarding
from rules.features.boarding.model import boarding_fault
from rules.features.boarding.referee import _wins
from rules.features.fighters.captain import dogfight_average
from rules.features.fighters.model import dogfight_bonus, dogfight_kills
from rules.features.ramming.captain import collision_damage
from rules.files.stock import stock_design
from rules.mechanics.asteroids import carried_clear, crash_chance, each_carried_clear
from rules.mechanics.movement import movement_on
from rules.mechanics.shots import average_beam_die, expected_damage
from rules.mechanics.weapons import aim_at
from rules.pieces.abilities import Act
from rules.pieces.battlefield import Asteroid, Battlefield
from rules.pieces.feature_pieces import Mine
from rules.pieces.motion import Manoeuvre, Motion
from rules.pieces.setup import new_decoy, new_ship
from rules.pieces.ship import ThisTurn
from rules.views.facts import Attack, Scraped
from rules.views.view import Contact
from tests.rules.table import play, ship

FIELD = Battlefield()
ROCKS = (Asteroid((0, 0), 9), Asteroid((12, 3), 6), Asteroid((-15, 20), 8), Asteroid((10, -22), 7))


def anywhere(rng, spread=30, fastest=14):
    return Motion(
        (rng.uniform(-spread, spread), rng.uniform(-spread, spread)), rng.randint(1, 12), rng.randint(0, fastest)
    )


def pose(motion, burns=False, vector=False):
    return poses_of([([motion], burns)], vector)[:, 0]


def piece_of(design, field):
    return (
        new_decoy("R1", "red", 40, field) if design == "decoy" else new_ship("R1", "red", stock_design(design), field)
    )


@pytest.mark.parametrize(
    ("asteroids", "rules"), [((), ()), (ROCKS, ()), (ROCKS, ("standard",))], ids=["open", "rocks", "standard"]
)
@pytest.mark.parametrize("options", [(), ("vector",)], ids=["cinematic", "vector"])
@pytest.mark.parametrize("design", ["Lantern", "Albatross", "Wren", "Tusk", "decoy"])
def test_every_step_is_a_legal_move_that_ends_where_the_rules_put_it(design, options, asteroids, rules):
    rng, field = random.Random(design), Battlefield(options=(*options, *rules, "decoy_endurance"), asteroids=asteroids)
    movement, piece = movement_on(field), piece_of(design, field)
    for _ in range(10):
        motion = anywhere(rng, fastest=40)
        # A vector plot names clock points, so the bold ones are those of a ship that faces 12, turned with it.
        motion = (
            replace(motion, heading=12, drift=advance((0, 0), rng.randint(1, 12), motion.velocity))
            if options
            else motion
        )
        motion = carried_clear(field, motion)
        plots = movement.bold_plots(piece, motion)
        assert not any(movement.plot_fault(piece, motion, plot) for plot in plots)
        paths = [(each_carried_clear(field, movement.whole_move(motion, plot)), plot.burns) for plot in plots]
        real = poses_of(paths, field.is_vector)
        fast = fly_on(field, piece, pose(motion, vector=field.is_vector))[:, :, 0, : len(plots)]
        assert np.allclose(fast[[X, Y, HEADING]], real[[X, Y, HEADING]], atol=0.01)
        # Under vector movement the model does not round the speed.
        assert np.allclose(fast[[VX, VY]], real[[VX, VY]], atol=1 if options else 0.01)


@pytest.mark.parametrize(
    ("shooter", "target"),
    [("Lantern", "Rampart"), ("Lancer", "Wren"), ("Long Meridian", "Lantern"), ("Bulwark", "Eclipse")],
)
def test_the_tables_give_the_real_average_damage_at_the_far_end_of_each_step(shooter, target):
    rng, reached = random.Random(shooter), 0
    own, other = (new_ship("", "", stock_design(name), FIELD) for name in (shooter, target))
    for _ in range(200):
        own.motion, own.rolled = Motion(heading=rng.randint(1, 12)), rng.random() < 0.3
        own.now, own.down = ThisTurn(Manoeuvre(accel=rng.randint(0, 1))), ["sensors"] * rng.randint(0, 1)
        angle, length = math.radians(30 * rng.randrange(12) + rng.uniform(5, 25)), STEP * rng.randint(1, 12)
        far_end, inside = ((gap * math.sin(angle), gap * math.cos(angle)) for gap in (length, length - 0.2))
        aim = aim_at(FIELD, own, Contact("", "", "ship", far_end, known=other))
        real = sum(expected_damage(shot) for gun in own.ready(*WEAPONS) if (shot := aim.shot(gun)))
        here = pose(own.motion, own.under_thrust)
        [line] = lines_between(here, pose(Motion(inside))) + facing(here)
        assert firepower(armament_of(own), protection_of(other))[line] == pytest.approx(real, abs=1e-4)
        reached += bool(real)
    assert reached > 30


def test_it_knows_when_a_ship_can_be_boarded():
    rng = random.Random(1)
    pairs = [(anywhere(rng, 4, 3), anywhere(rng, 4, 3)) for _ in range(400)]
    allowed = [not boarding_fault(*pair) for pair in pairs]
    assert [bool(boarding.alongside(pose(one), pose(other))[0]) for one, other in pairs] == allowed and any(allowed)


@pytest.mark.parametrize("cloaked", [0, 1])
@pytest.mark.parametrize("design", ["Lantern", "decoy"])
def test_it_fears_an_asteroid_as_much_as_the_rules_would_roll_against_the_ship(design, cloaked):
    rng, view = random.Random(1), play(ship("R1"), ship("B1", at=(0, 50))).battle.view("red")
    view = replace(view, field=Battlefield(asteroids=ROCKS, options=("decoy_endurance",)))
    actor, risks = Actor(piece_of(design, view.field)), set()
    actor.ship.cloak.turns = cloaked
    for _ in range(200):
        start = carried_clear(view.field, anywhere(rng, 20))
        end = replace(start, at=start.ahead(start.velocity / 2))
        feared = hazards.damage(view, actor, pose(start), pose(end)[:, None], 0)[0, 0]
        risks.add(risk := crash_chance(view.field, actor.ship, start.at, [end]))
        assert feared / hazards.cost_of_a_wreck(actor) == pytest.approx(0 if cloaked else risk)
    assert len(risks) > 4


def test_over_a_whole_move_it_fears_one_dodge_and_the_edge_only_at_the_end():
    rng, view = random.Random(1), play(ship("R1"), ship("B1", at=(0, 50))).battle.view("red")
    view = replace(view, field=Battlefield(asteroids=ROCKS, options=("standard",)))
    actor, risks = Actor(piece_of("Lantern", view.field)), set()
    starts = [anywhere(rng, 20) for _ in range(200)]
    for start in (one for one in starts if not view.field.blocked(one.at, one.at)):
        ends = view.movement.whole_move(start, Manoeuvre(2))
        feared = hazards.damage(view, actor, pose(start), poses_of([(ends, False)], False), 0).sum()
        risks.add(risk := crash_chance(view.field, actor.ship, start.at, ends))
        assert feared / (box_weight(view) * hazards.cost_of_a_wreck(actor)) == pytest.approx(risk)
    assert len(risks) > 4
    view = replace(view, field=Battlefield((20, 20), options=("standard",)))
    out_and_back = poses_of([([Motion((-1, 5)), Motion((1, 9))], False)], False)
    assert not hazards.damage(view, actor, pose(Motion((1, 1))), out_and_back, 0).any()


def test_it_expects_from_dust_and_mines_the_dice_that_the_referee_rolls():
    rng = random.Random(1)
    starts = [anywhere(rng, 14, 20) for _ in range(25)]
    pieces = [
        ship(f"R{n}", at=(200 * n + one.at[0], one.at[1]), heading=one.heading, velocity=one.velocity + 4)
        for n, one in enumerate(starts, 1)
    ]
    clouds = [{"at": (200 * n + x, 0), "radius": 7} for n in range(1, 26) for x in (-4, 4)]
    mines = [Mine(f"B{n}a{y}", "blue", (200 * n, y), -1) for n in range(1, 26) for y in (-12, -4, 4, 12)]
    battle = play(*pieces, cloud=clouds, until="deploy").battle
    battle.state.mines.update({mine.id: mine for mine in mines})
    view = battle.view("red")
    facts = [fact for _ in range(3) for fact in battle.resolve().facts("lifted")]
    dice = Counter(fact.ship for fact in facts if isinstance(fact, Scraped))
    dice += Counter(fact.target for fact in facts if isinstance(fact, Attack) for _ in fact.dice)
    for piece in view.fleet:
        ends = poses_of([(view.movement.whole_move(piece.motion, Manoeuvre()), False)], False)
        feared = hazards.damage(view, Actor(piece), pose(piece.motion), ends, 0).sum()
        assert feared == pytest.approx(dice[piece.id] * average_beam_die(0))
    assert {1, 2, 3} <= set(dice.values())


@pytest.mark.parametrize("down", [[], ["fc1"], ["bridge"], ["beam1", "sensors"]])
def test_the_tables_hold_the_guns_that_the_ship_may_fire(down):
    piece = play(ship("R1", "fc", "beam-1", "scattergun", "subpack F"), until="deploy")["R1"]
    piece.down = down
    able = [gun for gun in piece.design.systems if gun.kind in WEAPONS and piece.may(Act.ATTACK, gun)]
    assert [mount.system for mount in armament_of(piece).mounts] == able
    piece.shrouded = True
    assert [mount.system for mount in armament_of(piece).mounts] == able


def test_it_expects_no_fire_in_this_turn_from_a_ship_that_has_given_it_up():
    pair = ship("R1", "fc"), ship("B1", "fc", "shroud", "3x beam-2 all", at=(0, 8))
    views = [
        play(*pair, orders={"1.plot": text}, until="1.fire1").battle.view("red") for text in ("B1 +0", "B1 shroud")
    ]
    assert [advise(view).reason.kind is Rationale.UNARMED for view in views] == [True, False]


@pytest.mark.parametrize("kind", FIGHTER_TYPES.values(), ids=FIGHTER_TYPES)
def test_a_fighter_kills_as_many_as_its_dice_would(kind):
    chains = [(6,) * sixes + (face,) for sixes in range(6) for face in range(1, 6)]
    chains = [(face,) for face in range(1, 7)] if kind.clumsy else chains
    bonus = dogfight_bonus(kind, "average")
    for enemy in FIGHTER_TYPES.values():
        real = sum(dogfight_kills([dice], [enemy.screen], bonus, kind.clumsy)[0] / 6 ** len(dice) for dice in chains)
        assert dogfight_average(kind, 1, enemy) == pytest.approx(real, abs=0.01)


@pytest.mark.parametrize("defenders", [1, 3, 6])
def test_it_knows_the_rough_odds_of_a_boarding(defenders):
    rng = random.Random(defenders)
    referee = SimpleNamespace(dice=SimpleNamespace(roll=lambda *_: rng.randint(1, 6)), tell=lambda _: None)
    for attackers in range(1, defenders + 5):
        pair = [new_ship("", "", Design("", 200, 4 * factors, 0), FIELD) for factors in (attackers, defenders)]
        won = fmean(_wins(referee, *pair) for _ in range(300))
        assert boarding.capture_chance(*pair) == pytest.approx(won, abs=0.17)


def test_a_collision_does_what_the_referee_rolls():
    pair = ship("R1", hull=3, mass=12), ship("B1", hull=10, at=(0, 1))
    dice = [{"nerve": 6, "ram": [6, 1], "damage": face} for face in range(1, 7)]
    games = [play(*pair, orders={"1.plot": "R1 ram B1"}, dice=one, until="1.fire1") for one in dice]
    rammer, victim = (Actor(one) for one in play(*pair, until="deploy").state.ships.values())
    assert collision_damage(victim, rammer) == fmean(min(20, game["B1"].damage) for game in games)


def average_struck(launcher, defences, dice):
    """By the referee, over 36 launches at ships that lie still."""
    pairs = [
        (ship(f"R{n}", "fc", launcher, at=(99 * n, 0)), ship(f"B{n}", *defences, at=(99 * n, 20), hull=40, mass=200))
        for n in range(1, 37)
    ]
    kind = "plasma" if "plasma" in launcher else "salvo"
    orders = {"1.plot": ";".join(f"R{n} {kind} at B{n}" for n in range(1, 37))}
    game = play(*chain(*pairs), orders=orders, dice=dice, until="1.fire1")
    return sum(fact.damage for fact in game.facts(Attack)) / 36


@pytest.mark.parametrize("screens", [0, 2])
def test_a_plasma_bolt_does_what_the_referee_rolls(screens):
    rolled = average_struck("plasma-1 FP F FS", ["screen"] * screens, {"damage": [*range(1, 7)] * 6})
    assert bolt_damage(1, screens) == pytest.approx(rolled)


@pytest.mark.parametrize("guns", [0, 2, 6])
def test_a_salvo_does_what_the_referee_rolls(guns):
    faces = partial(random.Random(guns).sample, [*range(1, 7)] * 36, 216)
    dice = {"lock": [*range(1, 7)] * 6, "damage": [3, 4] * 63, "pd": faces(), "reroll": [*faces(), 1]}
    assert salvo_damage(guns) == pytest.approx(average_struck("smr FP F FS", ["pds"] * guns, dice), abs=0.6)
